"""Tiny seeded models, which `transformers` saves: one for each setting that changes the logits."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

Settings = dict[str, Any]

COMMON: Settings = {
    "model_type": "llama",
    "vocab_size": 260,
    "hidden_size": 64,
    "intermediate_size": 88,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 256,
    "eos_token_id": None,
}
STRETCHED: Settings = {"factor": 4.0, "original_max_position_embeddings": 64}
LLAMA3: Settings = {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0}
YARN: Settings = {"rope_type": "yarn", "beta_fast": 8, "beta_slow": 2, "attention_factor": 1.3}

# Each is written into config.json as it stands here, so both of the rotation's spellings are read.
MODELS: dict[str, Settings] = {
    "plain": {"num_key_value_heads": None},
    "one-key-head": {"num_key_value_heads": 1, "head_dim": 24, "rms_norm_eps": 0.01},
    "biases": {"attention_bias": True, "mlp_bias": True},
    "tied": {"tie_word_embeddings": True},
    "tied-as-output": {"tie_word_embeddings": True},
    "tied-but-both-stored": {"tie_word_embeddings": True},
    "shards": {},
    "several-ends": {"eos_token_id": list(range(0, 256, 3))},
    "old-linear": {"rope_theta": 500.0, "rope_scaling": {"type": "linear", "factor": 4.0}},
    "old-llama3": {"rope_theta": 500.0, "rope_scaling": LLAMA3 | STRETCHED},
    "old-yarn": {"rope_scaling": {"type": "yarn"} | STRETCHED},
    "new-default": {"rope_parameters": {"rope_type": "default", "rope_theta": 500.0}},
    "new-llama3": {"rope_parameters": LLAMA3 | STRETCHED | {"rope_theta": 500.0}},
    "new-yarn": {"rope_parameters": YARN | STRETCHED | {"rope_theta": 500.0}},
    "mistral": {"model_type": "mistral", "sliding_window": None},
    "mistral-window": {"model_type": "mistral", "sliding_window": 7},
    "qwen2": {"model_type": "qwen2", "sliding_window": 4, "use_sliding_window": False},
}


def save_models(parent: Path) -> list[Path]:
    """Saves each model in a folder of its own."""
    for seed, (name, changes) in enumerate(MODELS.items()):
        torch.manual_seed(seed)
        save_model(parent / name, COMMON | changes)
    return [parent / name for name in MODELS]


def save_model(folder: Path, settings: Settings) -> None:
    text = json.dumps(settings)
    model = AutoModelForCausalLM.from_config(AutoConfig.for_model(**json.loads(text)))
    for name, parameter in model.named_parameters():
        parameter.normal_(1.0 if "norm" in name else 0.0, 0.2)
    is_sharded = folder.name == "shards"
    model.to(torch.bfloat16).save_pretrained(folder, max_shard_size="50KB" if is_sharded else "1GB")
    # The sharded model keeps the whole config.json that transformers writes.
    if not is_sharded:
        (folder / "config.json").write_text(text)
    if folder.name.startswith("tied-"):
        tensors = load_file(folder / "model.safetensors")
        tensors["lm_head.weight"] = tensors["model.embed_tokens.weight"].flip(0)
        if folder.name == "tied-as-output":
            del tensors["model.embed_tokens.weight"]
        save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    save_tokenizer(folder)


def save_tokenizer(folder: Path) -> None:
    """One token for each byte."""
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({letter: place for place, letter in enumerate(letters)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
