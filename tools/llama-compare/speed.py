"""Times the `generate` example beside eager `transformers`, on one GPU and in one type.

The models have the shapes of published ones, and seeded weights. Neither side counts the prompt.
"""

import argparse
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import torch
from tiny import Settings, save_tokenizer
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedModel
from transformers.utils import logging

SIZES = [
    "vocab_size",
    "hidden_size",
    "intermediate_size",
    "num_hidden_layers",
    "num_attention_heads",
    "num_key_value_heads",
    "tie_word_embeddings",
]
SHAPES = {
    "SmolLM2-135M": [49152, 576, 1536, 30, 9, 3, True],
    "Llama-3.2-1B": [128256, 2048, 8192, 16, 32, 8, True],
    "Llama-2-7B": [32000, 4096, 11008, 32, 32, 32, False],
}
TYPES = {"f32": torch.float32, "bf16": torch.bfloat16}
PROMPT = "The capital of France is"


def seeded(shape: str, folder: Path) -> PreTrainedModel:
    """Saves the model in bf16, and gives it on the GPU."""
    settings: Settings = dict(zip(SIZES, SHAPES[shape], strict=True))
    torch.manual_seed(0)
    with torch.device("cuda"):
        model = LlamaForCausalLM(LlamaConfig(eos_token_id=None, **settings)).eval()
    model.to(torch.bfloat16).save_pretrained(folder)
    save_tokenizer(folder)
    return model


def our_rate(command: list[str], runs: int) -> tuple[float, str]:
    """The median of the tokens a second, and what a run says of its loading and its memory."""
    # The first run fills the system's caches, and does not count.
    logs = [
        subprocess.run(command, capture_output=True, check=True).stderr.decode()
        for _ in range(1 + runs)
    ][1:]
    rates = [float(re.findall(r"then .* ([\d.]+) tokens/s", log)[0]) for log in logs]
    remarks = re.findall(r"loaded +in \S+ s|memory .*", logs[-1])
    return statistics.median(rates), "; ".join(remarks)


def their_rate(model: PreTrainedModel, tokens: int, runs: int) -> float:
    prompt = torch.tensor([list(PROMPT.encode())], device="cuda")

    def seconds(count: int) -> float:
        start, mask = time.perf_counter(), torch.ones_like(prompt)
        model.generate(prompt, attention_mask=mask, max_new_tokens=count, do_sample=False).cpu()
        return time.perf_counter() - start

    seconds(3)
    return statistics.median((tokens - 1) / (seconds(tokens) - seconds(1)) for _ in range(runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="target/release/examples/generate")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["SmolLM2-135M"])
    parser.add_argument("--types", nargs="+", choices=TYPES, default=list(TYPES))
    parser.add_argument("--quantize", nargs="*", default=[], help="also time these, in f32")
    parser.add_argument("--tokens", type=int, default=128)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    tokens, runs = arguments.tokens, arguments.runs

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    for shape in arguments.shapes:
        with tempfile.TemporaryDirectory() as folder:
            model = seeded(shape, Path(folder))
            command = [arguments.program, "--device", arguments.device, "--model", folder]
            command += ["--prompt", PROMPT, "--tokens", str(tokens)]
            for name in arguments.types:
                ours, remarks = our_rate([*command, "--dtype", name], runs)
                theirs = their_rate(model.to(TYPES[name]), tokens, runs)
                rates = f"{ours:.0f} tokens/s, transformers {theirs:.1f}: {ours / theirs:.1f} times"
                print(f"{shape}, {name}: {rates}; {remarks}", flush=True)
            for bits in arguments.quantize:
                ours, remarks = our_rate([*command, "--quantize", bits], runs)
                print(f"{shape}, {bits} bits: {ours:.0f} tokens/s; {remarks}", flush=True)


if __name__ == "__main__":
    main()
