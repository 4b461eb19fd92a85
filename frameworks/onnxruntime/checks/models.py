"""Exports real models, and compares the plugin's results with those of the CPU provider."""

import argparse
import re
import sys
from pathlib import Path
from typing import Any

import inputs
import numpy as np

import plugin

TOLERANCE = 1e-3
# The arguments of `inputs.make`, for the simulator and for a real GPU.
SMALL = {
    "minilm": (2, 9),
    "resnet50": (1, 32),
    "dinov2": (1, 28),
    "gpt2": (1, 2, 5),
    "whisper": (1, 2, 40),
}
FULL = {
    "minilm": (8, 128),
    "resnet50": (8, 224),
    "dinov2": (8, 224),
    "gpt2": (2, 16, 128),
    "whisper": (2, 16, 3000),
}


def model_file(folder: Path, name: str, frames: int = 3000) -> str:
    """It downloads or exports the model, unless `folder` has it."""
    path = folder / (f"whisper-{frames}.onnx" if name == "whisper" else f"{name}.onnx")
    if not path.exists():
        # Only this needs PyTorch and a model hub.
        import networks

        folder.mkdir(parents=True, exist_ok=True)
        networks.save(name, path, frames)
    return str(path)


def feeds_of(session: Any, arrays: inputs.Arrays) -> dict[str, Any]:
    return {port.name: x for port, x in zip(session.get_inputs(), arrays, strict=True)}


def largest_difference(path: str, arrays: inputs.Arrays) -> float:
    """The session fails to open if any node would run on the CPU."""
    found, expected = (
        session.run(None, feeds_of(session, arrays))
        for session in (opener(path) for opener in (plugin.on_gpu, plugin.on_cpu))
    )
    assert [x.shape for x in found] == [x.shape for x in expected]
    return float(np.max([np.abs(a - b).max() for a, b in zip(found, expected, strict=True)]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the exported models are kept")
    parser.add_argument("--only", default="", help="a pattern that the models' names must contain")
    parser.add_argument("--full", action="store_true", help="use inputs of full size")
    arguments = parser.parse_args()
    differences = []
    for name, sizes in (FULL if arguments.full else SMALL).items():
        if re.search(arguments.only, name):
            path = model_file(arguments.folder, name, sizes[-1])
            differences.append(largest_difference(path, inputs.make(name, *sizes)))
            print(f"{name} {sizes}: within {differences[-1]:.1e} of the CPU provider", flush=True)
    return int(not differences or not all(each <= TOLERANCE for each in differences))


if __name__ == "__main__":
    sys.exit(main())
