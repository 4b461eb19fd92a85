"""A run that fails names its node, and leaves the session whole."""

import numpy as np
import onnx
import pytest
from node_tests import LeftOut, as_array, cases_of_our_types, open_session, run
from support import assert_same, floats, ints, model

import plugin

random = np.random.default_rng(2)


def assert_fails_once(saved, good, bad, message):
    session = plugin.on_gpu(saved)
    with pytest.raises(Exception, match=message):
        session.run(None, good | bad)
    assert_same(session.run(None, good), plugin.on_cpu(saved).run(None, good))


def test_a_bad_shape():
    good = {"x": floats(2, 3), "w": floats(3, 4)}
    saved = model('a = Relu(x)  ["dense"] y = MatMul(a, w)', good)
    assert_fails_once(saved, good, {"w": floats(5, 4)}, r'MatMul "dense".*\[2, 3\] by \[5, 4\]')


@pytest.mark.parametrize("shape", [(2,), (2, 50)], ids=["on the host", "on the GPU"])
def test_an_index_out_of_range(shape):
    good = {"table": floats(9, 9), "i": np.full(shape, 8), "j": np.full(shape, -9)}
    body = '["first"] a = Gather(table, i)  ["second"] b = Gather(table, j)  ["last"] y = Add(a, b)'
    for name, node in [("i", "first"), ("j", "second")]:
        message = f'cannot run Gather "{node}".*index 9 is out of range'
        assert_fails_once(model(body, good), good, {name: np.full(shape, 9)}, message)


def test_a_division_by_zero():
    good = {"a": ints([4, 6]), "b": ints([2, 3])}
    saved = model("q = Div(a, b)  y = Neg(q)", good)
    assert_fails_once(saved, good, {"b": ints([2, 0])}, 'the Div that gives "q".*zero')


@pytest.mark.parametrize(
    "rest, node",
    [('["big"] e = Exp(v)  y = ReduceMax(e)', 'Exp "big"'), ("y = Identity(v)", '"y"|"wide"')],
)
def test_running_out_of_memory(rest, node):
    good = {"x": floats(1), "shape": ints(3)}
    saved = model(f'["wide"] v = Expand(x, shape)  {rest}', good)
    assert_fails_once(saved, good, {"shape": ints(2**31 - 1)}, f"({node}).*cannot allocate")


def spoilt(array):
    """With another length, or for integers other values."""
    if array.dtype.kind == "i" and random.random() < 0.6:
        extremes = np.iinfo(array.dtype)
        wrong = random.choice([-1, 0, 1, 7, -9, extremes.max, extremes.min], array.shape)
        return np.where(random.random(array.shape) < 0.5, wrong, array).astype(array.dtype)
    shape = list(array.shape)
    at = random.integers(len(shape) + 1)
    shape[at : at + 1] = random.choice([0, 1, 2, 5], random.integers(3))
    return np.resize(array, shape)


@pytest.mark.newest(reason="it is slow, and needs the latest operator sets")
def test_no_spoilt_input_of_a_node_test_meets_a_bug():
    refused, cases = 0, [case for case in cases_of_our_types() if "_expanded" not in case.name]
    for case in cases:
        free = onnx.ModelProto()
        free.CopyFrom(case.model)
        for port in [*free.graph.input, *free.graph.output]:
            port.type.tensor_type.ClearField("shape")
        try:
            session = open_session(free, optimises=False)
        except LeftOut:
            continue
        feeds = dict(
            zip(
                (port.name for port in free.graph.input),
                map(as_array, case.data_sets[0][0]),
                strict=True,
            )
        )
        for name, array in feeds.items():
            try:
                with plugin.captured_log():
                    run(session, feeds | {name: spoilt(array)})
            except Exception as error:  # noqa: BLE001
                assert "cannot run" in str(error), case.name
                refused += 1
    assert refused > len(cases) / 2
