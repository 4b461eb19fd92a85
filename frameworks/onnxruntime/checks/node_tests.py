"""Runs ONNX's node tests through ONNX Runtime on the plugin, with the CPU fallback off."""

import argparse
import ctypes
import re
import sys
import warnings
from collections import defaultdict
from typing import Any

import numpy as np
import onnx
import onnxruntime as ort
from onnx import TensorProto, helper, numpy_helper
from onnx.backend.test.loader import load_model_tests

import plugin

OUR_TYPES = {
    getattr(TensorProto, name)
    for name in ["FLOAT", "FLOAT16", "BFLOAT16", "INT32", "INT64", "UINT8", "UINT32", "BOOL"]
}
# ONNX's own runner allows bf16 this much.
BF16_TOLERANCE = 2**-6
CLAIMED_SHARE = 0.75


class LeftOut(Exception):
    """Why a case is not claimed."""


def open_session(model: onnx.ModelProto, *, optimises: bool) -> Any:
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    if not optimises:
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        with plugin.captured_log() as log:
            return plugin.on_gpu(model.SerializeToString(), options=options)
    except Exception as error:
        if report := re.search(r'left to the CPU\. (?:the )?(\w+).*?(?:"|more): ([^;]*)', log.text):
            raise LeftOut(f"{report[1]}: {report[2].splitlines()[0]}") from error
        if loads_on_cpu(model):
            raise
        raise LeftOut("ONNX Runtime cannot load the model, with or without us") from error


def loads_on_cpu(model: onnx.ModelProto) -> bool:
    try:
        plugin.on_cpu(model.SerializeToString())
    except Exception as error:  # noqa: BLE001  Its errors have no common base.
        return "NOT_IMPLEMENTED" in str(error)
    return True


def as_array(value: Any) -> Any:
    return numpy_helper.to_array(value) if isinstance(value, TensorProto) else np.asarray(value)


def run(session: Any, feeds: dict[str, Any]) -> list[Any]:
    """Through ONNX Runtime's own tensors, since its conversions to and from NumPy lack bf16."""
    wrap = ort.OrtValue.ortvalue_from_numpy_with_onnx_type
    values = {
        name: wrap(np.array(array, order="C"), helper.np_dtype_to_tensor_dtype(array.dtype))
        for name, array in feeds.items()
    }
    return [
        np.frombuffer(
            ctypes.string_at(value.data_ptr(), value.tensor_size_in_bytes()),
            helper.tensor_dtype_to_np_dtype(value.element_type()),
        ).reshape(value.shape())
        for value in session.run_with_ort_values(None, values)
    ]


def check(case: Any, *, as_constants: bool) -> None:
    model = onnx.ModelProto()
    model.CopyFrom(case.model)
    inputs, outputs = case.data_sets[0]
    feeds = {port.name: as_array(x) for port, x in zip(model.graph.input, inputs, strict=True)}
    if as_constants:
        model.graph.initializer.extend(
            numpy_helper.from_array(x, name) for name, x in feeds.items()
        )
        model.graph.ClearField("input")
        model.ir_version, feeds = max(model.ir_version, 4), {}
    results = run(open_session(model, optimises=not as_constants), feeds)
    for found, expected in zip(results, map(as_array, outputs), strict=True):
        assert (found.dtype, found.shape) == (expected.dtype, expected.shape), found
        if expected.dtype.kind in "biu":
            np.testing.assert_array_equal(found, expected)
        else:
            relative = BF16_TOLERANCE if expected.dtype.name == "bfloat16" else case.rtol
            np.testing.assert_allclose(
                *(x.astype(float) for x in (found, expected)), relative, case.atol
            )


def cases_of_our_types() -> list[Any]:
    with warnings.catch_warnings(action="ignore"):
        cases = load_model_tests(kind="node")
    ports = {case.name: [*case.model.graph.input, *case.model.graph.output] for case in cases}
    return [
        case
        for case in cases
        if all(port.type.tensor_type.elem_type in OUR_TYPES for port in ports[case.name])
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a pattern that the cases' names must contain")
    parser.add_argument("--names", action="store_true", help="name each case that is left out")
    parser.add_argument(
        "--constants",
        action="store_true",
        help="make the inputs constants, so that the plugin computes small cases on the host",
    )
    arguments = parser.parse_args()
    plugin.devices()
    cases = [case for case in cases_of_our_types() if re.search(arguments.only, case.name)]
    left_out: dict[str, list[str]] = defaultdict(list)
    passed = failed = 0
    for case in cases:
        try:
            check(case, as_constants=arguments.constants)
            passed += 1
        except LeftOut as reason:
            left_out[str(reason)].append(case.name)
        except Exception as error:  # noqa: BLE001  Every failure is reported.
            print(f"FAILED {case.name}: {' '.join(str(error).split())[:400]}")
            failed += 1
    for why, names in sorted(left_out.items(), key=lambda entry: -len(entry[1])):
        print(f"{len(names):4} {why}", *(names if arguments.names else []))
    share = (passed + failed) / len(cases)
    print(f"Of {len(cases)} cases, {share:.1%} are claimed: {passed} pass, and {failed} fail.")
    return int(failed > 0 or (share < CLAIMED_SHARE and not arguments.only))


if __name__ == "__main__":
    sys.exit(main())
