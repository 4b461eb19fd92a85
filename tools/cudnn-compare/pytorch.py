"""Times PyTorch's conv2d on the rows of a shapes file, to check cudnn-compare's figures for cuDNN.

Usage: python3 pytorch.py SHAPES.csv [PREFIX [BATCH]]
f32, NCHW, no bias, TF32 off, every cuDNN engine searched, timed as CUDA graph replays.
"""

import csv
import statistics
import sys

import torch

CALLS = 16
SAMPLES = 5


def microseconds(row: dict[str, int], batch: int) -> float:
    def pair(name: str) -> tuple[int, int]:
        return row[f"{name}_h"], row[f"{name}_w"]

    def seeded(*shape: int) -> torch.Tensor:
        return torch.rand(shape, device="cuda") * 2 - 1

    x = seeded(batch or row["n"], row["c"], row["h"], row["w"])
    w = seeded(row["k"], row["c"] // row["groups"], row["r"], row["s"])

    def run() -> None:
        torch.conv2d(x, w, None, pair("stride"), pair("pad"), pair("dil"), row["groups"])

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


def main(path: str, prefix: str = "", batch: str = "0") -> None:
    cudnn = torch.backends.cudnn
    cudnn.benchmark, cudnn.benchmark_limit, cudnn.allow_tf32 = True, 0, False
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, cuDNN {cudnn.version()}")
    times = []
    with open(path, encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            name = row.pop("name")
            if name.startswith(prefix):
                times.append(microseconds({key: int(row[key]) for key in row}, int(batch)))
                print(f"{name:24} {times[-1]:9.1f}")
    print(f"Geometric mean {statistics.geometric_mean(times):.1f} us.")


if __name__ == "__main__":
    main(*sys.argv[1:])
