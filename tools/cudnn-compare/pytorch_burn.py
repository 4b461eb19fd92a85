"""Times in PyTorch what the benchmark in `frameworks/burn` times through Burn.

f32, TF32 off, cudnn.benchmark, eager, on the wall clock. Weights and data are random.
"""

from collections.abc import Callable

import torch
import torchvision
from pytorch_networks import WIDTH, encoder, prepare, report, training
from torch import Tensor, nn

IMAGES = (32, 3, 224, 224)
TOKENS = (32, 128, WIDTH)

Optimizer = type[torch.optim.SGD] | type[torch.optim.Adam]


class Encoder(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.layers, self.classes = encoder(), nn.Linear(WIDTH, 10)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.classes(self.layers(tokens).mean(1))


def digits() -> nn.Module:
    def block(channels: int, filters: int) -> nn.Module:
        return nn.Sequential(nn.Conv2d(channels, filters, 5), nn.ReLU(), nn.MaxPool2d(2))

    return nn.Sequential(block(1, 16), block(16, 32), nn.Flatten(), nn.Linear(512, 10))


def inference(network: nn.Module, shape: tuple[int, ...]) -> Callable[[], object]:
    network, batch = network.cuda().eval(), torch.rand(shape, device="cuda")

    def run() -> object:
        with torch.no_grad():
            return network(batch).cpu()

    return run


def steps(network: nn.Module, kind: Optimizer, shape: tuple[int, ...]) -> Callable[[], object]:
    optimizer, batch = kind(network.cuda().parameters(), 1e-3), torch.rand(shape, device="cuda")
    labels = torch.zeros(shape[0], dtype=torch.long, device="cuda")
    return training(network, optimizer, batch, labels)


def main() -> None:
    prepare()
    resnet, sgd, adam = torchvision.models.resnet18, torch.optim.SGD, torch.optim.Adam
    report("ResNet-18 step with SGD, batch 32", steps(resnet(), sgd, IMAGES))
    report("ResNet-18 step with Adam, batch 32", steps(resnet(), adam, IMAGES))
    report("ResNet-18 inference, batch 32", inference(resnet(), IMAGES))
    report("ResNet-18 inference, batch 1", inference(resnet(), (1, *IMAGES[1:])))
    report("MNIST step with Adam, batch 50", steps(digits(), adam, (50, 1, 28, 28)))
    report("encoder step with Adam, 32x128 tokens", steps(Encoder(), adam, TOKENS))
    report("encoder inference, 32x128 tokens", inference(Encoder(), TOKENS))
    pixels = torch.ones(IMAGES)
    report("uploading 19 MB", lambda: pixels.cuda().flatten()[0].item())


if __name__ == "__main__":
    main()
