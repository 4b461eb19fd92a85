"""Opens sessions on the installed plugin, or on the CPU for comparison."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import onnxruntime as ort
import onnxruntime_ep_hip

AMD = 0x1002


@cache
def devices() -> list[Any]:
    ort.register_execution_provider_library("hip", onnxruntime_ep_hip.get_library_path())
    name = onnxruntime_ep_hip.get_ep_name()
    return [device for device in ort.get_ep_devices() if device.ep_name == name]


def on_gpu(model: str | bytes, *, fallback: bool = False, options: Any = None, gpu: int = 0) -> Any:
    """Without `fallback`, it fails unless the plugin claims every node."""
    options = options or ort.SessionOptions()
    options.add_provider_for_devices([devices()[gpu]], {})
    options.add_session_config_entry("session.disable_cpu_ep_fallback", str(int(not fallback)))
    # Python's own fallback would answer an error by running the whole model on the CPU.
    return ort.InferenceSession(model, options, enable_fallback=False)


def on_cpu(model: str | bytes, options: Any = None) -> Any:
    return ort.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@dataclass
class Log:
    text: str = ""


@contextmanager
def captured_log() -> Iterator[Log]:
    """ONNX Runtime's log, without its colours. The text is there once the block has ended."""
    log, original = Log(), os.dup(2)
    with tempfile.TemporaryFile("w+") as file:
        os.dup2(file.fileno(), 2)
        try:
            yield log
        finally:
            os.dup2(original, 2)
            os.close(original)
            file.seek(0)
            log.text = re.sub(r"\x1b\[[\d;]*m", "", file.read())


def memory_in(log: str) -> list[int]:
    """The bytes of weights, the most in use and those held, as a verbose session last logged them."""
    found = re.findall(r"weights (\d+), most in use (\d+), held (\d+)", log)
    return [int(count) for count in found[-1]]
