import re

import numpy as np
import onnx
import onnxruntime as ort
from onnx import helper, numpy_helper

import plugin

random = np.random.default_rng(1)


def floats(*shape):
    return random.standard_normal(shape).astype(np.float32)


def ints(*values, dtype=np.int64):
    return np.array(values, dtype)


def model(body, feeds, outputs="y", constants=None, opset=21, is_fixed=False):
    """`body` has nodes in ONNX's text form. Unless `is_fixed`, the inputs may have any lengths."""
    inputs = [
        helper.make_tensor_value_info(
            name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape if is_fixed else [None] * x.ndim
        )
        for name, x in feeds.items()
    ]
    nodes = (
        onnx.parser.parse_graph(f"g () => () {{ {body} }}").node if isinstance(body, str) else body
    )
    graph = helper.make_graph(
        nodes,
        "test",
        inputs,
        [onnx.ValueInfoProto(name=name) for name in outputs.split()],
        [numpy_helper.from_array(np.asarray(x), name) for name, x in (constants or {}).items()],
    )
    sets = [helper.make_opsetid("", opset), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=sets, ir_version=10).SerializeToString()


def unoptimised():
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    return options


def assert_same(found, expected, tolerance=1e-4):
    for ours, theirs in zip(found, expected, strict=True):
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape)
        if theirs.dtype.kind == "f":
            np.testing.assert_allclose(ours, theirs, tolerance, tolerance)
        else:
            np.testing.assert_array_equal(ours, theirs)


def check(body, feeds, outputs="y", constants=None, tolerance=1e-4, **form):
    """Compares the plugin with the CPU provider, and gives the operator of each of its steps."""
    saved, options = model(body, feeds, outputs, constants, **form), unoptimised()
    expected = plugin.on_cpu(saved, unoptimised()).run(None, feeds)
    options.log_severity_level = 1
    with plugin.captured_log() as log:
        found = plugin.on_gpu(saved, options=options).run(None, feeds)
    assert_same(found, expected, tolerance)
    return re.search(r"in these steps: (.*)", log.text)[1].split()


def check_node(
    operator, *inputs, outputs="y", opset=21, tolerance=1e-4, is_fixed=True, **attributes
):
    """With its inputs on the GPU, and then with them as constants, of which small ones are on the host."""
    names = ["" if x is None else f"x{at}" for at, x in enumerate(inputs)]
    given = {name: np.asarray(x) for name, x in zip(names, inputs, strict=True) if name}
    domain, _, operator = operator.rpartition(".")
    listed = [name.strip("_") for name in outputs.split()]
    node = helper.make_node(operator, names, listed, domain=domain, **attributes)
    for feeds, constants in [(given, {}), ({}, given)][: 1 + is_fixed]:
        check([node], feeds, " ".join(listed), constants, tolerance, opset=opset, is_fixed=is_fixed)
