"""Times in PyTorch what `cargo bench --bench networks` times: whole networks.

f32, TF32 off, cudnn.benchmark, eager, on the wall clock. Weights and data are random.
"""

import statistics
import time
from collections.abc import Callable

import torch
import torchvision
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval

SAMPLES = 10
STEPS = 40
MNIST_BATCH = 50
WIDTH = 384

Layer = Callable[[Tensor], Tensor]


def resnet18(is_folded: bool) -> Layer:
    """As torchvision builds it, or with each batch norm folded into its convolution, as ours is."""

    def conv(channels: int, filters: int, side: int, stride: int) -> Layer:
        convolution = nn.Conv2d(channels, filters, side, stride, side // 2, bias=False)
        pair = nn.Sequential(convolution, nn.BatchNorm2d(filters)).eval().cuda()
        layer: Layer = fuse_conv_bn_eval(*pair) if is_folded else pair
        return layer

    def block(channels: int, filters: int) -> Layer:
        stride = filters // channels
        first, second = conv(channels, filters, 3, stride), conv(filters, filters, 3, 1)
        shortcut = conv(channels, filters, 1, stride) if stride > 1 else nn.Identity()
        return lambda x: second(first(x).relu_()).add_(shortcut(x)).relu_()

    widths = [64, 64, 64, 128, 128, 256, 256, 512, 512]
    stem, blocks = conv(3, 64, 7, 2), list(map(block, widths, widths[1:]))
    classifier = nn.Linear(512, 1000).cuda()

    def forward(images: Tensor) -> Tensor:
        maps = functional.max_pool2d(stem(images).relu_(), 3, 2, 1)
        for layer in blocks:
            maps = layer(maps)
        return classifier(functional.adaptive_avg_pool2d(maps, 1).flatten(1))

    return forward


def inference(network: Layer, batch: int) -> Callable[[], object]:
    """From images on the device to logits on the host."""
    images = torch.randn(batch, 3, 224, 224, device="cuda")
    return lambda: network(images).cpu()


def resnet18_step(batch: int) -> Callable[[], object]:
    """From images and labels on the device to the loss on the host, with the update."""
    network = torchvision.models.resnet18().cuda()
    optimizer = torch.optim.SGD(network.parameters(), lr=1e-3, momentum=0.9)
    images, labels = torch.randn(batch, 3, 224, 224).cuda(), torch.arange(batch).cuda()
    return training(network, optimizer, images, labels)


def training(
    network: nn.Module, optimizer: torch.optim.Optimizer, inputs: Tensor, labels: Tensor
) -> Callable[[], object]:
    def step() -> object:
        optimizer.zero_grad()
        loss = functional.cross_entropy(network(inputs), labels)
        loss.backward()
        optimizer.step()
        return loss.item()

    return step


def encoder() -> nn.Module:
    """Of MiniLM's size."""
    layer = nn.TransformerEncoderLayer(WIDTH, 12, 4 * WIDTH, activation="gelu", batch_first=True)
    return nn.TransformerEncoder(layer, 6)


def encoding(batch: int) -> Callable[[], object]:
    """From embeddings on the device to each sequence's mean on the host."""
    network, embeddings = encoder().cuda().eval(), torch.randn(batch, 128, WIDTH, device="cuda")
    return lambda: network(embeddings).mean(1).cpu()


def mnist_step() -> Callable[[], object]:
    """From bytes on the host to the loss and the predictions on the host, with Adam's update."""

    def block(channels: int, filters: int) -> nn.Module:
        convolution = nn.Conv2d(channels, filters, 5, bias=False)
        return nn.Sequential(convolution, nn.BatchNorm2d(filters), nn.ReLU(), nn.MaxPool2d(2))

    network = nn.Sequential(block(1, 16), block(16, 24), nn.Flatten(), nn.Linear(384, 10)).cuda()
    optimizer = torch.optim.Adam(network.parameters(), lr=0.003)
    pixels = torch.randint(256, (MNIST_BATCH, 1, 28, 28), dtype=torch.uint8)
    classes = torch.randint(10, (MNIST_BATCH,))

    def step() -> object:
        labels, logits = classes.cuda(), network(pixels.cuda() / 255)
        loss = functional.cross_entropy(logits, labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        predictions = logits.argmax(1)
        return loss.item(), (predictions == labels).sum().item(), predictions.cpu()

    return step


def report(name: str, step: Callable[[], object]) -> None:
    def sample() -> float:
        start = time.perf_counter()
        for _ in range(STEPS):
            step()
        return (time.perf_counter() - start) / STEPS

    sample()  # The search happens here.
    print(f"{name:52} {statistics.median(sample() for _ in range(SAMPLES)) * 1000:7.3f} ms")


def prepare() -> None:
    cudnn = torch.backends.cudnn
    cudnn.benchmark, cudnn.allow_tf32, torch.backends.cuda.matmul.allow_tf32 = True, False, False
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, cuDNN {cudnn.version()}")


def main() -> None:
    prepare()
    for is_folded, remark in [(False, ""), (True, ", batch norms folded")]:
        network = resnet18(is_folded)
        with torch.inference_mode():
            for batch in [1, 32]:
                report(f"ResNet-18 inference, batch {batch}{remark}", inference(network, batch))
    report("ResNet-18 training step, batch 32", resnet18_step(32))
    report(f"MNIST training step, batch {MNIST_BATCH}", mnist_step())
    with torch.inference_mode():
        for batch in [1, 32]:
            report(f"encoder inference, batch {batch}", encoding(batch))


if __name__ == "__main__":
    main()
