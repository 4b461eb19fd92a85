"""What is fused, what must not be, and that either way the result is the CPU provider's."""

import numpy as np
import pytest
from support import check, floats, ints

each = pytest.mark.parametrize
LOWEST = np.finfo(np.float32).min
NUMBERS = {"zero": 0, "half": 0.5, "one": 1, "two": 2, "three": 3, "epsilon": 1e-3, "root": 2**0.5}
NUMBERS |= {"cubic": 0.044715, "slope": (2 / np.pi) ** 0.5, "lowest": LOWEST, "low": -3}
NUMBERS["never"] = -np.inf
CONSTANTS = {name: np.float32(value) for name, value in NUMBERS.items()}


def steps(body, outputs="y", opset=12, **feeds):
    used = {name: x for name, x in CONSTANTS.items() if name in body}
    return check(body, feeds, outputs, used, opset=opset)


LAYER_NORM = """
    m = ReduceMean<axes = [AXIS]>(x)  c = Sub(x, m)  s = Pow(c, two)  v = ReduceMean<axes = [AXIS]>(s)
    e = Add(v, epsilon)  d = Sqrt(e)  n = Div(c, d)  t = Mul(w, n)  y = Add(t, b)"""


@each("weights", [(4,), (3, 1), (5, 2, 3, 4)])
def test_a_layer_norm(weights):
    body = LAYER_NORM.replace("AXIS", "2")
    assert steps(body, x=floats(2, 3, 4), w=floats(*weights), b=floats(4)) == ["LayerNormalization"]


def test_a_norm_along_another_axis_or_with_an_inner_reader_is_left():
    feeds = {"x": floats(2, 3, 4), "w": floats(4), "b": floats(4)}
    assert len(steps(LAYER_NORM.replace("AXIS", "1"), **feeds)) == 9
    assert len(steps(LAYER_NORM.replace("AXIS", "-1"), "y d", **feeds)) == 9
    assert steps(LAYER_NORM.replace("AXIS", "-1"), "y n", **feeds) == [
        "LayerNormalization",
        "Mul",
        "Add",
    ]


def test_an_rms_norm():
    body = """s = Pow(x, two)  v = ReduceMean<axes = [-1]>(s)  e = Add(v, epsilon)  d = Sqrt(e)
        r = Div(one, d)  n = Mul(x, r)  y = Mul(w, n)"""
    assert steps(body, x=floats(2, 3, 4), w=floats(4)) == ["RMSNormalization"]


def test_gelus_but_not_their_likenesses():
    exact = "a = Div(x, root)  e = Erf(a)  g = Add(e, one)  p = Mul(x, g)  y = Mul(p, half)"
    rough = """c = Pow(x, three)  d = Mul(c, cubic)  s = Add(x, d)  a = Mul(s, slope)  t = Tanh(a)
        g = Add(t, one)  h = Mul(x, half)  y = Mul(h, g)"""
    assert steps(exact, x=floats(9, 9)) + steps(rough, x=floats(9, 9)) == ["Gelu", "FastGelu"]
    assert len(steps(exact.replace("root", "two"), x=floats(9, 9))) == 5
    assert len(steps(exact.replace("Mul(x,", "Mul(z,"), x=floats(9, 9), z=floats(9, 9))) == 5


def test_a_softmax():
    body = "m = ReduceMax<axes = [0]>(x)  d = Sub(x, m)  e = Exp(d)  s = ReduceSum<axes = [0]>(e)  y = Div(e, s)"
    assert steps(body, x=floats(3, 4)) == ["Softmax"]
    assert len(steps(body.replace("Sum<axes = [0]", "Sum<axes = [1]"), x=floats(3, 4))) == 5


@each("residual", [(2, 3, 4), (3, 1), (5, 2, 3, 4)])
def test_a_convolution_with_a_residual_of_any_shape(residual):
    body = "c = Conv(x, w)  s = Add(r, c)  y = Relu(s)"
    assert steps(body, x=floats(2, 2, 6), w=floats(3, 2, 3), r=floats(*residual)) == ["FusedConv"]


def test_a_convolution_that_is_its_own_residual():
    assert steps("c = Conv(x, w)  y = Add(c, c)", x=floats(1, 2, 6), w=floats(3, 2, 3)) == [
        "Conv",
        "Add",
    ]


@each("addend", [(5,), (2, 3, 5), (3, 1), (4, 1, 1, 5), ()])
def test_a_product_with_an_addend_of_any_shape(addend):
    feeds = {"a": floats(2, 3, 4), "b": floats(4, 5), "c": np.asarray(floats(*addend))}
    assert steps("p = MatMul(a, b)  y = Add(c, p)", **feeds) == ["MatMulAdd"]


ATTENTION = """a = Mul(half, q)  b = Mul(k, FACTOR)  p = MatMul(a, b)  d = Div(p, root)  s = Add(d, mask)
    w = Softmax<axis = -1>(s)  n = IsNaN(w)  z = Where(n, zero, w)  y = MatMul(z, v)"""


@each(
    "queries, cache, mask",
    [
        ((2, 3), (2, 3), (2, 1, 4, 5)),
        ((3,), (3,), (4, 5)),
        ((2, 3), (2, 1), (4, 5)),
        ((3,), (3,), (2, 1, 4, 5)),
        ((2, 2, 3), (2, 2, 3), (4, 5)),
    ],
)
@each("factor", ["half", "f"])
@each("hidden", [-np.inf, LOWEST])
def test_attention_with_any_shapes_and_a_hidden_row(queries, cache, mask, factor, hidden):
    mask = floats(*mask)
    mask[..., 1, :] = mask[..., 2] = hidden
    feeds = {"q": floats(*queries, 4, 8), "k": floats(*cache, 8, 5), "v": floats(*cache, 5, 6)}
    body = ATTENTION.replace("FACTOR", factor)
    assert steps(body, opset=17, mask=mask, f=floats(8, 1), **feeds) == ["Attention"]


@each("fill, is_fused", [("lowest", True), ("low", False)])
def test_scores_that_are_replaced(fill, is_fused):
    body = (
        f"p = MatMul(q, k)  s = Where(shown, p, {fill})  w = Softmax<axis = 2>(s)  y = MatMul(w, v)"
    )
    feeds = {"q": floats(2, 4, 8), "k": floats(2, 8, 5), "v": floats(2, 5, 6)}
    assert (steps(body, shown=np.tri(4, 5, -1, dtype=bool), **feeds) == ["Attention"]) == is_fused


def test_a_guard_on_a_mask_that_is_not_added_is_left():
    body = """p = MatMul(q, k)  w = Softmax<axis = -1>(p)  t = ReduceMax<axes = [-1]>(m)
        n = Equal(t, never)  z = Where(n, zero, w)  y = MatMul(z, v)"""
    feeds = {"q": floats(4, 8), "k": floats(8, 5), "v": floats(5, 6), "m": floats(4, 5)}
    assert "Attention" not in steps(body, **feeds)


def test_halves_do_not_overflow_where_the_kernel_does_not_fit():
    body = "a = Mul(q, f)  b = Mul(k, f)  p = MatMul(a, b)  w = Softmax(p)  y = MatMul(w, v)"
    shapes = {"q": (2, 3, 64), "k": (1, 64, 5), "v": (1, 5, 4)}
    feeds = {name: np.full(shape, 40, np.float16) for name, shape in shapes.items()}
    assert check(body, feeds, constants={"f": np.float16(0.25)}, tolerance=2e-3) == ["Attention"]


def test_inputs_and_values_that_are_read_again_are_not_overwritten():
    body = """a = Relu(x)  v = Reshape(a, flat)  b = Neg(a)  c = Exp(v)  d = Mul(b, b)
        e = Add(x, d)  y = Sub(e, x)  z = Tanh(y)"""
    check(body, {"x": floats(9, 9)}, "y z c", {"flat": ints(-1)})
