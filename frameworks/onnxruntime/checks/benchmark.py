"""Times the plugin beside eager PyTorch in f32, and beside the WebGPU plugin if it is installed.

Each run starts and ends with arrays on the host. Only GPT-2's cache stays on the GPU, except
with WebGPU.
"""

import argparse
import importlib.util
import re
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import inputs
import models
import numpy as np
import onnxruntime as ort

import plugin

# The arguments of `inputs.make`.
CASES: dict[str, list[tuple[int, ...]]] = {
    "minilm": [(1, 128), (32, 128)],
    "resnet50": [(1, 224), (32, 224)],
    "dinov2": [(1, 224), (32, 224)],
    "gpt2": [(1, 1, 128), (1, 128, 1)],
    "whisper": [(1, 32, 3000), (8, 32, 3000)],
}
SAMPLES, SAMPLE_SECONDS = 5, 0.1
Work = Callable[[], object]


def milliseconds(work: Work) -> float:
    for _ in range(3):
        work()
    samples = []
    for _ in range(SAMPLES):
        start, runs = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < SAMPLE_SECONDS:
            work()
            runs += 1
        samples.append(elapsed / runs)
    return 1000 * statistics.median(samples)


def in_onnx_runtime(session: Any, arrays: inputs.Arrays, *, binds_cache: bool = False) -> Work:
    feeds = models.feeds_of(session, arrays)
    cache = {name: x for name, x in feeds.items() if name.startswith("past")}
    if not (cache and binds_cache):
        return lambda: session.run(None, feeds)
    for name, array in cache.items():
        feeds[name] = ort.OrtValue.ortvalue_from_numpy(array, "gpu", 0, plugin.AMD)
    batch, heads, past, size = arrays[-1].shape
    grown = [batch, heads, past + arrays[0].shape[1], size]
    presents = [port.name for port in session.get_outputs()[1:]]

    def work() -> object:
        binding = session.io_binding()
        for name, value in feeds.items():
            (binding.bind_ortvalue_input if name in cache else binding.bind_cpu_input)(name, value)
        binding.bind_output("logits")
        for name in presents:
            room = ort.OrtValue.ortvalue_from_shape_and_type(
                grown, np.float32, "gpu", 0, plugin.AMD
            )
            binding.bind_ortvalue_output(name, room)
        session.run_with_iobinding(binding)
        return binding.get_outputs()[0].numpy()

    return work


def in_pytorch(module: Any, name: str, arrays: inputs.Arrays) -> Work:
    import torch

    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
    tensors = [torch.tensor(array) for array in arrays]
    if name == "gpt2":
        tensors[2:] = [tensor.cuda() for tensor in tensors[2:]]

    def forward() -> Any:
        with torch.inference_mode():
            result = module(*(tensor.cuda() for tensor in tensors))
        return result[0] if name == "gpt2" else result

    # ONNX Runtime reuses the host's memory too. Fresh pages would take longer than some models.
    room = forward().cpu().clone()
    return lambda: room.copy_(forward())


def webgpu_device() -> Any:
    if importlib.util.find_spec("onnxruntime_ep_webgpu") is None:
        return None
    import onnxruntime_ep_webgpu as webgpu

    ort.register_execution_provider_library("webgpu", webgpu.get_library_path())
    return next((d for d in ort.get_ep_devices() if d.ep_name == webgpu.get_ep_name()), None)


def compare_speed(folder: Path, names: list[str]) -> None:
    import networks

    for name in names:
        session = plugin.on_gpu(models.model_file(folder, name))
        module = networks.load(name).module.cuda()
        for sizes in CASES[name]:
            arrays = inputs.make(name, *sizes)
            ours = milliseconds(in_onnx_runtime(session, arrays, binds_cache=True))
            theirs = milliseconds(in_pytorch(module, name, arrays))
            print(f"{name} {sizes}: {ours:.2f} ms, PyTorch {theirs:.2f}: {theirs / ours:.2f} times")


def time_webgpu(folder: Path, names: list[str]) -> None:
    device = webgpu_device()
    for name in names if device else []:
        options = ort.SessionOptions()
        options.add_provider_for_devices([device], {})
        session = ort.InferenceSession(
            models.model_file(folder, name), options, enable_fallback=False
        )
        for sizes in CASES[name]:
            took = milliseconds(in_onnx_runtime(session, inputs.make(name, *sizes)))
            print(f"{name} {sizes}: WebGPU {took:.2f} ms")


def first_run(path: str, name: str, on_gpu: bool) -> float:
    """In seconds, from before the plugin is registered."""
    arrays, start = inputs.make(name, *CASES[name][0]), time.perf_counter()
    in_onnx_runtime((plugin.on_gpu if on_gpu else plugin.on_cpu)(path), arrays)()
    return time.perf_counter() - start


def memory(path: str, name: str) -> str:
    """After inputs of both sizes, and for GPT-2 a growing cache."""
    growing: list[tuple[int, ...]] = (
        [(1, 1, past) for past in range(128, 192)] if name == "gpt2" else []
    )
    options = ort.SessionOptions()
    options.log_severity_level = 0
    with plugin.captured_log() as log:
        session = plugin.on_gpu(path, options=options)
        for sizes in 3 * CASES[name] + growing:
            in_onnx_runtime(session, inputs.make(name, *sizes))()
    weights, peak, held = (count / 1e6 for count in plugin.memory_in(log.text))
    return f"{held:.0f} MB held, for {peak:.0f} in use with {weights:.0f} of weights"


def in_new_process(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the exported models are kept")
    parser.add_argument("--only", default="", help="a pattern that the models' names must contain")
    arguments = parser.parse_args()
    names = [name for name in CASES if re.search(arguments.only, name)]
    in_new_process(compare_speed, arguments.folder, names)
    for name in names:
        path = models.model_file(arguments.folder, name)
        ours, cpu = (in_new_process(first_run, path, name, on_gpu) for on_gpu in (True, False))
        held = in_new_process(memory, path, name)
        print(
            f"{name}: loading and a first run take {ours:.2f} s, and on the CPU {cpu:.2f}; {held}"
        )
        sys.stdout.flush()
    in_new_process(time_webgpu, arguments.folder, names)


if __name__ == "__main__":
    main()
