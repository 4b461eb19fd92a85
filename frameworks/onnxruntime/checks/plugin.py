"""Opens sessions on the installed plugin, or on the CPU for comparison."""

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
