"""The networks that the plugin is checked and timed on, as PyTorch modules."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import inputs
import torch
import transformers
from huggingface_hub import hf_hub_download
from torch import Tensor, nn


@dataclass
class Network:
    """A module whose inputs and outputs are all tensors, and the axes of each input that are free."""

    module: nn.Module
    axes: dict[str, list[int]]
    outputs: list[str]


class FirstOutput(nn.Module):  # type: ignore[misc]
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, *tensors: Tensor) -> Tensor:
        return self.model(*tensors)[0]


class CachedGpt2(nn.Module):  # type: ignore[misc]
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: Tensor, mask: Tensor, *past: Tensor) -> tuple[Tensor, ...]:
        cache = transformers.DynamicCache(list(zip(past[::2], past[1::2], strict=True)))
        result = self.model(tokens, attention_mask=mask, past_key_values=cache, use_cache=True)
        layers = result.past_key_values.layers
        return result.logits, *(part for layer in layers for part in (layer.keys, layer.values))


class Whisper(nn.Module):  # type: ignore[misc]
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, spectrogram: Tensor, tokens: Tensor) -> Tensor:
        return self.model(spectrogram, decoder_input_ids=tokens, use_cache=False).logits


def load(name: str, frames: int = 3000) -> Network:
    """`frames` shortens Whisper's window, which is fixed when it is exported."""
    image = {"image": [0, 2, 3]}
    text = [0, 1]
    if name == "minilm":
        model = transformers.BertModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
        ports = dict.fromkeys(["input_ids", "attention_mask", "token_type_ids"], text)
        return Network(FirstOutput(model).eval(), ports, ["last_hidden_state"])
    if name == "resnet50":
        model = transformers.ResNetForImageClassification.from_pretrained("microsoft/resnet-50")
        return Network(FirstOutput(model).eval(), image, ["logits"])
    if name == "dinov2":
        model = transformers.Dinov2Model.from_pretrained("facebook/dinov2-small")
        return Network(FirstOutput(model).eval(), image, ["features"])
    if name == "gpt2":
        model = transformers.GPT2LMHeadModel.from_pretrained("openai-community/gpt2")
        parts = range(2 * model.config.n_layer)
        past = {f"past_{part}": [0, 2] for part in parts}
        ports = {"tokens": text, "mask": text, **past}
        present = [f"present_{part}" for part in parts]
        return Network(CachedGpt2(model).eval(), ports, ["logits", *present])
    model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")
    encoder = model.model.encoder
    model.config.max_source_positions = frames // 2
    places = encoder.embed_positions.weight[: frames // 2]
    encoder.embed_positions = nn.Embedding.from_pretrained(places)
    return Network(Whisper(model).eval(), {"spectrogram": [0], "tokens": text}, ["logits"])


def save(name: str, path: Path, frames: int) -> None:
    """MiniLM is the published file. The others are exported from PyTorch."""
    if name == "minilm":
        shutil.copyfile(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), path)
        return
    # No length is 1, which the exporter would take for a fixed one.
    sizes = {"gpt2": (2, 3, 5), "whisper": (2, 3, frames)}.get(name, (2, 56))
    example = tuple(torch.tensor(array) for array in inputs.make(name, *sizes))
    network, free = load(name, frames), torch.export.ShapesCollection()
    for tensor, axes in zip(example, network.axes.values(), strict=True):
        free[tensor] = dict.fromkeys(axes, torch.export.Dim.AUTO)
    with torch.no_grad():
        torch.onnx.export(
            network.module,
            example,
            path,
            input_names=list(network.axes),
            output_names=network.outputs,
            dynamic_shapes=free.dynamic_shapes(network.module, example),
            external_data=False,
            verbose=False,
        )
