"""Settings, shapes and older operator sets that ONNX's node tests lack, beside the CPU provider."""

from itertools import product

import numpy as np
import pytest
from support import check_node, floats, ints, random

HUGE = 2**63 - 1
each = pytest.mark.parametrize


@each("step", [1, 2, -1, -3, HUGE - 1])
def test_slices_with_bounds_anywhere(step):
    for start, end in product(
        [-HUGE, -9, -7, -2, 0, 3, 6, 7, 9], [-HUGE, -8, -7, -1, 0, 4, 7, HUGE]
    ):
        check_node("Slice", floats(2, 7), ints(start), ints(end), ints(1), ints(step))


@each("opset", [11, 13])
def test_operators_whose_lists_became_inputs(opset):
    x = floats(2, 1, 6)
    cases = [("Squeeze", "axes", [-2], "y"), ("Unsqueeze", "axes", [3, 0], "y")]
    cases += [("ReduceSum", "axes", [0, 2], "y"), ("Split", "split", [1, 1], "y z")]
    for operator, name, values, outputs in cases:
        inputs, attributes = ([ints(*values)], {}) if opset >= 13 else ([], {name: values})
        check_node(operator, x, *inputs, opset=opset, outputs=outputs, **attributes)
    for operator in ["Softmax", "LogSoftmax", "Hardmax"]:
        check_node(operator, floats(2, 3, 4), axis=1, opset=opset)
    check_node("Squeeze", x, opset=opset)


@each("dtype", [np.int32, np.int64])
def test_integer_arithmetic(dtype):
    a, b = np.array([[7, -7, 7, -7, 0]], dtype), np.array([[2, 2, -2, -2, 5]], dtype)
    for operator in ["Add", "Sub", "Mul", "Div", "Mod", "Min", "Max", "Less", "Equal"]:
        for operands in [(a, b), (a, b[0, :1]), (a[0, :1], b)]:
            check_node(operator, *operands)
    check_node("Mod", a, b, fmod=1)
    check_node("Pow", a, abs(b))
    check_node("Clip", a, dtype(-3), dtype(4))
    for operator in ["Abs", "Neg", "Sign", "ReduceProd", "ReduceMax", "ReduceSumSquare"]:
        check_node(operator, a)


def test_casts_truncate_and_wrap():
    for to in [2, 6, 9, 12, 1]:
        check_node("Cast", np.array([[0, -1, 300, 2**32 + 5, -(2**40)]]), to=to)
    for to in [6, 7, 9, 10]:
        check_node("Cast", np.array([[0, -1.9, 2.9, 0.1, 1000.3]], np.float32), to=to)


@each("bounds", [(0, 5, 1), (5, -90, -1), (3, 3, 2), (9, 2, 1), (0, 200, 3)])
def test_ranges(bounds):
    check_node("Range", *np.array(bounds))
    check_node("Range", *np.array(bounds, np.float32) / 4)


@each("mode", ["constant", "reflect", "edge", "wrap"])
def test_padding_and_cropping(mode):
    for pads in [(0, 1, 2, 0, 2, 1), (1, 0, -1, 0, -2, 1), (0, 0, 0, 0, 0, 0)]:
        check_node("Pad", floats(2, 5, 4), ints(*pads), np.float32(7), mode=mode)


@pytest.mark.newest(reason="the CPU provider of 1.25 reads outside the tensor")
def test_padding_may_wrap_more_than_once():
    check_node("Pad", floats(2, 3), ints(0, 4, 1, 7), mode="wrap")


def test_odd_corners():
    check_node("Sign", np.array([np.nan, -np.inf, 0, 2], np.float32))
    check_node("MaxPool", floats(1, 1, 4), kernel_shape=[3], pads=[1, 1], auto_pad="VALID")


def test_tensors_with_no_elements():
    check_node("Concat", floats(1, 0, 3), floats(2, 2, 3), axis=1, is_fixed=False)
    none, some = floats(2, 0, 3), floats(2, 4, 3)
    check_node("Concat", none, some, none, axis=1)
    check_node("MatMul", floats(2, 0), floats(0, 3))
    check_node("MatMul", none, floats(3, 5))
    check_node("Gather", some, ints(), axis=1)
    check_node("Pad", none, ints(0, 1, 0, 0, 1, 0))
    check_node("Tile", some, ints(1, 0, 2))
    check_node("Conv", floats(0, 2, 4, 4), floats(3, 2, 3, 3))
    check_node("NonZero", np.zeros((2, 3), np.float32))
    for operator in ["Relu", "Softmax", "Transpose", "Shape", "ReduceSum"]:
        check_node(operator, none)


@each("a", [(4,), (3, 4), (2, 3, 4), (2, 1, 3, 4)])
@each("b", [(4,), (4, 5), (2, 4, 5)])
def test_products_of_any_ranks(a, b):
    check_node("MatMul", floats(*a), floats(*b))


@each(
    "equation, shapes",
    [
        ("bhqd,bhkd->bhqk", [(2, 3, 4, 5), (2, 3, 6, 5)]),
        ("bhwc,hkc->bhwk", [(2, 3, 4, 5), (3, 6, 5)]),
        ("...ij,...jk", [(2, 1, 3, 4), (1, 5, 4, 2)]),
        ("i,j->ij", [(3,), (4,)]),
        ("ij,jk,kl->li", [(2, 3), (3, 4), (4, 5)]),
        ("ijk,jl->l", [(2, 3, 4), (3, 5)]),
        ("ba", [(2, 3)]),
    ],
)
def test_einsum(equation, shapes):
    check_node("Einsum", *(floats(*shape) for shape in shapes), equation=equation)


@each("axes", [1, 2, 3])
@each("auto_pad", ["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"])
def test_windows(axes, auto_pad):
    x, window = floats(2, 4, *[7, 6, 5][:axes]), [3, 2, 3][:axes]
    settings = {"auto_pad": auto_pad, "strides": [2, 1, 2][:axes]}
    if auto_pad == "NOTSET":
        settings["pads"] = [2, 0, 1][:axes] + [0, 1, 1][:axes]
    check_node("Conv", x, floats(6, 2, *window), floats(6), group=2, **settings)
    check_node("ConvTranspose", x, floats(4, 3, *window), floats(6), group=2, **settings)
    for rounds_up in [0, 1] if auto_pad == "NOTSET" else [0]:
        settings |= {"kernel_shape": window, "ceil_mode": rounds_up}
        check_node("MaxPool", x, outputs="y places", **settings)
        check_node("AveragePool", x, **settings)
        check_node("AveragePool", x, count_include_pad=1, **settings)


@each(
    "settings",
    [
        {"output_padding": [2, 1], "pads": [1, 0, 1, 2]},
        {"output_shape": [9, 7]},
        {"output_shape": [13, 8], "dilations": [2, 1]},
        {"output_shape": [8, 6], "auto_pad": "SAME_UPPER"},
    ],
)
def test_transposed_outputs(settings):
    check_node(
        "ConvTranspose",
        floats(1, 2, 4, 4),
        floats(2, 3, 3, 2),
        floats(3),
        strides=[3, 2],
        **settings,
    )


@each("mode", ["nearest", "linear", "cubic"])
@each("mapping", ["half_pixel", "pytorch_half_pixel", "asymmetric"])
def test_resizing(mode, mapping):
    settings = {"mode": mode, "coordinate_transformation_mode": mapping, "nearest_mode": "floor"}
    x, scales = floats(1, 2, 10, 4), np.array([1, 1, 0.7, 2.5], np.float32)
    check_node("Resize", x, None, scales, **settings)
    check_node("Resize", x, None, None, ints(1, 2, 13, 3), **settings)
    check_node("Resize", x, floats(0), floats(0), ints(1, 2, 20, 4), opset=11, **settings)
    if mode != "cubic":
        check_node("Resize", floats(2, 3, 4, 5), None, None, ints(2, 6, 8, 5), **settings)


EMPTY_IN_REVERSE = pytest.mark.newest(reason="the CPU provider of 1.25 mishandles a length of 0")


@each("operator, gates", [pytest.param("RNN", 1, marks=EMPTY_IN_REVERSE), ("GRU", 3), ("LSTM", 4)])
@each("direction", ["forward", "reverse", "bidirectional"])
def test_recurrent_layers_with_ragged_lengths(operator, gates, direction):
    ways, size = 1 + (direction == "bidirectional"), 3
    inputs = [floats(4, 3, 2), floats(ways, gates * size, 2), floats(ways, gates * size, size)]
    inputs += [floats(ways, 2 * gates * size), ints(4, 0, 2, dtype=np.int32), floats(ways, 3, size)]
    settings = {"direction": direction, "hidden_size": size, "outputs": "y h"}
    if operator == "LSTM":
        inputs += [floats(ways, 3, size), floats(ways, 3 * size)]
        settings["outputs"] += " c"
    check_node(operator, *inputs, **settings)
    if operator == "GRU":
        check_node(operator, *inputs, linear_before_reset=1, **settings)


def test_norms_of_any_rank():
    for shape in [(4, 3), (4, 3, 5), (2, 3, 2, 2, 2)]:
        check_node("BatchNormalization", floats(*shape), *floats(3, 3), abs(floats(3)))
    check_node("InstanceNormalization", floats(2, 3, 9), *floats(2, 3))
    check_node("LayerNormalization", floats(2, 3, 4), floats(3, 1), floats(4), axis=1)
    check_node("LRN", floats(2, 6, 2, 2), size=3, alpha=0.5)


def test_halves():
    def halves(*shape):
        return floats(*shape).astype(np.float16)

    cases = [("Conv", (1, 2, 5, 5), (3, 2, 3, 3), (3,)), ("MatMul", (2, 3, 8), (8, 4))]
    cases += [
        ("LayerNormalization", (2, 8), (8,), (8,)),
        ("Softmax", (2, 8)),
        ("Add", (2, 8), (8,)),
    ]
    for operator, *shapes in cases:
        check_node(operator, *(halves(*shape) for shape in shapes), tolerance=2e-3)
    forties = np.full((2, 64), 40, np.float16)
    check_node("Gemm", forties, forties, transB=1, alpha=0.125)
    check_node("Mean", 1000 * forties, 1000 * forties)
    check_node("ReduceL2", 200 * halves(2, 8), tolerance=2e-3)


def test_quantisation_rounds_to_even_and_saturates():
    x = np.array([[-900, -1, 0.25, 0.75, 1.25, 900]], np.float32)
    check_node("QuantizeLinear", x, np.float32(0.5), np.uint8(3))
    codes = random.integers(0, 255, (2, 3), np.uint8)
    check_node("DequantizeLinear", codes, floats(2), codes[:, 0].copy(), axis=0)
