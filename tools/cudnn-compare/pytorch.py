"""Times PyTorch's conv2d on the rows of a shapes file, to check cudnn-compare's figures for cuDNN.

f32, NCHW, no bias, TF32 off, every cuDNN engine searched, timed as CUDA graph replays. Prints CSV.
"""

import argparse
import csv
import functools
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch

CALLS = 16
SAMPLES = 5
DIRECTIONS = ("forward", "data", "weights")


class Layer(NamedTuple):
    """A row without its name. The field names are the file's column names."""

    n: int
    c: int
    h: int
    w: int
    k: int
    r: int
    s: int
    pad_h: int
    pad_w: int
    stride_h: int
    stride_w: int
    dil_h: int
    dil_w: int
    groups: int


def microseconds(run: Callable[[], object]) -> float:
    run()  # The search happens here.
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(CALLS):
            run()

    def sample() -> float:
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        graph.replay()  # Keeps the GPU busy while the timed replay is queued.
        start.record()
        graph.replay()
        end.record()
        end.synchronize()
        return float(start.elapsed_time(end)) * 1000 / CALLS

    return statistics.median(sample() for _ in range(SAMPLES))


@functools.cache
def time_layer(layer: Layer, direction: str) -> float:
    def seeded(*shape: int) -> torch.Tensor:
        return torch.rand(shape, device="cuda") * 2 - 1

    x = seeded(layer.n, layer.c, layer.h, layer.w)
    w = seeded(layer.k, layer.c // layer.groups, layer.r, layer.s)
    steps = (layer.stride_h, layer.stride_w), (layer.pad_h, layer.pad_w), (layer.dil_h, layer.dil_w)
    forward = functools.partial(torch.conv2d, x, w, None, *steps, layer.groups)
    if direction == "forward":
        return microseconds(forward)
    dy = seeded(*forward().shape)
    wanted = direction == "data", direction == "weights", False
    backward = torch.ops.aten.convolution_backward
    return microseconds(
        lambda: backward(dy, x, w, None, *steps, False, (0, 0), layer.groups, wanted)
    )


def read_rows(shapes: Path, only: str, batch: int | None) -> list[dict[str, str]]:
    """Has cudnn-compare read the file, so that both programs time the same rows."""
    manifest = Path(__file__).with_name("Cargo.toml")
    command = ["cargo", "run", "--quiet", "--release", f"--manifest-path={manifest}", "--"]
    command += [str(shapes), "--list", f"--only={only}", *([f"--batch={batch}"] if batch else [])]
    listing = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if listing.returncode != 0:
        sys.exit(listing.returncode)
    return list(csv.DictReader(listing.stdout.splitlines()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", type=Path)
    parser.add_argument("--only", default="", help="prefixes of the rows' names, with commas")
    parser.add_argument("--batch", type=int, help="replaces every row's batch size")
    parser.add_argument("--direction", default="forward", help=f"any of {','.join(DIRECTIONS)}")
    arguments = parser.parse_args()
    directions = arguments.direction.split(",")
    if not set(directions) <= set(DIRECTIONS):
        parser.error(f"--direction takes any of {','.join(DIRECTIONS)}")
    rows = read_rows(arguments.shapes, arguments.only, arguments.batch)

    cudnn = torch.backends.cudnn
    cudnn.benchmark, cudnn.benchmark_limit, cudnn.allow_tf32 = True, 0, False
    versions = f"PyTorch {torch.__version__}, cuDNN {cudnn.version()}"
    print(f"{torch.cuda.get_device_name()}, {versions}", file=sys.stderr)
    output = csv.writer(sys.stdout, lineterminator="\n")
    output.writerow(["layer", "direction", "their_microseconds"])
    for row in rows:
        layer = Layer(*(int(row[field]) for field in Layer._fields))
        for direction in directions:
            output.writerow([row["name"], direction, f"{time_layer(layer, direction):.2f}"])


if __name__ == "__main__":
    main()
