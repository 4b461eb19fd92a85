"""Records what the 3x3 layers of stride 1 meet in real training, for `cudnn-compare --tensors`.

The networks are a trained ResNet-18 on crops of scikit-image's photos, and a small one with no batch
norm, whose gradients are mostly zeros, after 60 steps on MNIST. The shapes are printed as CSV.
"""

import argparse
from pathlib import Path

import numpy
import timm
import torch
from safetensors.torch import load_file, save_file
from skimage import data
from torch import Tensor, nn
from torch.nn import functional

PHOTO_BATCH, PHOTO_SIDE = 32, 224
DIGIT_BATCH, DIGIT_STEPS = 64, 60

Layers = dict[str, tuple[nn.Conv2d, Tensor, Tensor]]


def record(prefix: str, network: nn.Module, images: Tensor, labels: Tensor | None) -> Layers:
    """Each layer with its input and its output's gradient. Without labels, predictions stand in."""
    seen: Layers = {}

    def watch(name: str, layer: nn.Conv2d) -> None:
        def hook(_: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
            output.register_hook(lambda slopes: seen.update({name: (layer, inputs[0], slopes)}))

        layer.register_forward_hook(hook)

    for name, layer in network.named_modules():
        is_3x3 = isinstance(layer, nn.Conv2d) and layer.kernel_size == (3, 3)
        if is_3x3 and layer.stride == (1, 1) and layer.in_channels > 1:
            watch(f"{prefix}_{name}", layer)
    logits = network(images)
    functional.cross_entropy(logits, logits.argmax(1) if labels is None else labels).backward()
    return dict(sorted(seen.items()))


def resnet18(weights: Path) -> Layers:
    network = timm.create_model("resnet18")
    network.load_state_dict(load_file(weights))
    photos = [data.astronaut(), data.coffee(), data.chelsea(), data.rocket()]
    random, crops = numpy.random.default_rng(0), []
    for photo in photos * (PHOTO_BATCH // len(photos)):
        top, left = (random.integers(length - PHOTO_SIDE) for length in photo.shape[:2])
        crops.append(photo[top : top + PHOTO_SIDE, left : left + PHOTO_SIDE])
    mean, deviation = (torch.tensor(network.pretrained_cfg[key]) for key in ["mean", "std"])
    images = (torch.tensor(numpy.stack(crops)) / 255 - mean) / deviation
    return record("resnet18", network, images.permute(0, 3, 1, 2).contiguous(), None)


def mnist(folder: Path) -> Layers:
    def read(name: str, header: int, each: int) -> Tensor:
        count = DIGIT_STEPS * DIGIT_BATCH * each
        return torch.tensor(numpy.fromfile(folder / name, numpy.uint8, count, offset=header))

    images = read("t10k-images-idx3-ubyte", 16, 28 * 28).view(-1, DIGIT_BATCH, 1, 28, 28) / 255
    labels = read("t10k-labels-idx1-ubyte", 8, 1).view(-1, DIGIT_BATCH).long()
    features = [nn.Conv2d(1, 32, 3), nn.ReLU(), nn.Conv2d(32, 64, 3), nn.ReLU(), nn.MaxPool2d(2)]
    network = nn.Sequential(*features, nn.Flatten(), nn.Linear(64 * 12 * 12, 10))
    optimizer = torch.optim.Adam(network.parameters())
    for batch, classes in zip(images[:-1], labels[:-1], strict=True):
        optimizer.zero_grad()
        functional.cross_entropy(network(batch), classes).backward()
        optimizer.step()
    return record("mnist", network, images[-1], labels[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="timm's resnet18.a1_in1k, as safetensors")
    parser.add_argument("mnist", type=Path, help="a folder with MNIST's test files, unpacked")
    parser.add_argument("output", type=Path, help="the safetensors file to write")
    arguments = parser.parse_args()

    torch.manual_seed(0)
    tensors: dict[str, Tensor] = {}
    print("name,n,c,h,w,k,r,s,pad_h,pad_w,stride_h,stride_w,dil_h,dil_w,groups")
    for name, (layer, x, slopes) in (resnet18(arguments.weights) | mnist(arguments.mnist)).items():
        for role, tensor in [("input", x), ("weights", layer.weight), ("slopes", slopes)]:
            tensors[f"{name}.{role}"] = tensor.detach().contiguous().clone()
        print(name, *x.shape, layer.out_channels, 3, 3, *layer.padding, 1, 1, 1, 1, 1, sep=",")
    save_file(tensors, arguments.output)


if __name__ == "__main__":
    main()
