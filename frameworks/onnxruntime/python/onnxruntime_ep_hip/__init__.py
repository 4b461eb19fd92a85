"""Runs ONNX models on AMD GPUs, as a plugin execution provider for ONNX Runtime."""

from pathlib import Path

__all__ = ["get_ep_name", "get_ep_names", "get_library_path"]


def get_library_path() -> str:
    """The library to give to `onnxruntime.register_execution_provider_library`."""
    return str(Path(__file__).resolve().with_name("provider") / "libprovider.so")


def get_ep_name() -> str:
    """The `ep_name` of our devices among those of `onnxruntime.get_ep_devices()`."""
    return "HipExecutionProvider"


def get_ep_names() -> list[str]:
    """The names of all the providers in the library."""
    return [get_ep_name()]
