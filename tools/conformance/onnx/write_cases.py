"""Writes the node tests of the installed `onnx` package as files, a folder for each, under a given folder."""

import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, numpy_helper
from onnx.backend.test.loader import load_model_tests


def main() -> None:
    for case in load_model_tests(kind="node"):
        assert case.model and case.data_sets
        graph = case.model.graph
        takes_tensors = all(
            port.type.HasField("tensor_type") for port in [*graph.input, *graph.output]
        )
        # An expanded case repeats another's data, with the operator spelt out in others.
        if "_expanded" in case.name or not takes_tensors:
            continue
        folder = Path(sys.argv[1], case.name, "test_data_set_0")
        folder.mkdir(parents=True)
        (folder.parent / "model.onnx").write_bytes(case.model.SerializeToString())
        for role, values in zip(("input", "output"), case.data_sets[0], strict=True):
            for index, value in enumerate(values):
                if not isinstance(value, TensorProto):
                    value = numpy_helper.from_array(np.asarray(value))
                (folder / f"{role}_{index}.pb").write_bytes(value.SerializeToString())


if __name__ == "__main__":
    main()
