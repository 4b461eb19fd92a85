"""Sharing a model with the CPU, threads, bound tensors and memory."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import onnxruntime as ort
import pytest
from support import assert_same, floats, ints, model, unoptimised

import plugin


def with_fallback(saved, *feeds):
    """Checks each run, and gives the log of all of them."""
    options = unoptimised()
    options.log_severity_level = 0
    with plugin.captured_log() as log:
        session = plugin.on_gpu(saved, fallback=True, options=options)
        results = [session.run(None, each) for each in feeds]
    for found, each in zip(results, feeds, strict=True):
        assert_same(found, plugin.on_cpu(saved).run(None, each))
    return log.text


def test_one_line_says_what_is_left_to_the_cpu_and_why():
    body = """a = Relu(x)  ["det"] d = Det(a)  b = Mul(a, d)  ["wide"] w = Cast<to = 11>(b)
        ["narrow"] n = Cast<to = 1>(w)  y = Add(n, a)"""
    feeds = {"x": floats(4, 4)}
    log = with_fallback(model(body, feeds), feeds, feeds, feeds)
    [line] = [line for line in log.splitlines() if "left to the CPU" in line]
    assert "[W:" in line
    assert line.endswith(
        'These are left to the CPU. Cast "wide", Cast "narrow": the type double is not '
        'supported; Det "det": the operator is not supported'
    )
    assert log.count("1 nodes run on") == 3


@pytest.mark.parametrize(
    "body, reason",
    [
        ("y = AveragePool<kernel_shape = [2], dilations = [2]>(x)", "dilations are not supported"),
        ("y = RNN<hidden_size = 4, clip = 0.5>(x, x, x)", "its attribute clip is not supported"),
        ("y, z = SimplifiedLayerNormalization(x, x)", "its output 1 is not supported"),
    ],
)
def test_a_node_is_claimed_only_with_all_that_it_has(body, reason):
    feeds = {"x": floats(1, 4, 4)}
    assert reason in with_fallback(model(body, feeds, "y z" if "z =" in body else "y"), feeds)


def test_a_models_own_function_is_inlined_whatever_its_name():
    saved = onnx.parser.parse_model("""<ir_version: 10, opset_import: ["": 21, "hip": 1]>
        g (float[2, 2] x) => (float[2, 2] y) { y = hip.MatMulAdd(x, x, x) }
        <domain: "hip", opset_import: ["": 21]> MatMulAdd (a, b, c) => (d) { d = Sum(a, b, c) }""")
    log = with_fallback(saved.SerializeToString(), {"x": floats(2, 2)})
    assert "1 nodes run on" in log
    assert "left to the CPU" not in log


def test_branches_share_the_outer_weights_and_keep_their_own():
    def branch(value):
        own = f"float[9, 9] own = {{{', '.join([str(value)] * 81)}}}"
        return f"g () => (float[?, ?] out) <{own}> {{ p = MatMul(a, outer)  out = MatMul(p, own) }}"

    body = f"a = Relu(x)  y = If<then_branch = {branch(1.0)}, else_branch = {branch(2.0)}>(which)"
    feeds = [{"x": floats(2, 9), "which": np.array(which)} for which in (True, False)]
    log = with_fallback(model(body, feeds[0], constants={"outer": floats(9, 9)}), *feeds)
    assert plugin.memory_in(log)[0] == 3 * 81 * 4


def test_threads_share_a_session_and_keep_their_failures():
    feeds = [{"i": np.full((2, 20 + at), at), "x": floats(20 + at, 16)} for at in range(16)]
    constants = {"table": floats(12, 16), "w": floats(16, 16)}
    saved = model(
        "e = Gather(table, i)  s = Add(e, x)  p = MatMul(s, w)  y = Softmax(p)",
        feeds[0],
        "y",
        constants,
    )
    ours, theirs = plugin.on_gpu(saved), plugin.on_cpu(saved)
    with ThreadPoolExecutor(4) as pool:
        runs = [(each, pool.submit(ours.run, None, each)) for each in 3 * feeds]
    for each, run in runs:
        if each["i"].max() < 12:
            assert_same(run.result(), theirs.run(None, each))
        else:
            assert f"index {each['i'].max()} is out of range" in str(run.exception())


@pytest.mark.parametrize("gpu, holder", [(0, 0), (1, 1), (1, 0)])
def test_a_cache_stays_on_the_card(gpu, holder):
    if len(plugin.devices()) <= gpu:
        pytest.skip("this needs two GPUs")
    past = floats(2, 0, 4)
    body = "present = Concat<axis = 1>(past, x)  r = Relu(past)  y = Concat<axis = 1>(r, present)"
    saved = model(body, {"past": past, "x": past}, "y present")
    ours, theirs = plugin.on_gpu(saved, gpu=gpu), plugin.on_cpu(saved)
    cache = ort.OrtValue.ortvalue_from_numpy(past, "gpu", holder, plugin.AMD)
    for length in range(1, 4):
        x, binding = floats(2, 1, 4), ours.io_binding()
        room = ort.OrtValue.ortvalue_from_shape_and_type(
            [2, length, 4], np.float32, "gpu", holder, plugin.AMD
        )
        binding.bind_cpu_input("x", x)
        binding.bind_ortvalue_input("past", cache)
        binding.bind_output("y")
        binding.bind_ortvalue_output("present", room)
        ours.run_with_iobinding(binding)
        y, present = theirs.run(None, {"past": past, "x": x})
        assert_same(
            [binding.get_outputs()[0].numpy(), room.numpy(), cache.numpy()], [y, present, past]
        )
        cache, past = room, present
    assert cache.device_name() == "hip"


@pytest.mark.parametrize("count", [2**20 - 1, 2**20 + 1, 3_000_001])
def test_a_large_tensor_goes_there_and_back_in_parts(count):
    plugin.devices()
    x = np.arange(count, dtype=np.int32)
    assert_same([ort.OrtValue.ortvalue_from_numpy(x, "gpu", 0, plugin.AMD).numpy()], [x])


def test_a_default_input_can_be_overridden():
    feeds = {"x": floats(9, 9), "w": floats(9, 9)}
    with_fallback(
        model("y = MatMul(x, w)", feeds, constants={"w": floats(9, 9)}), feeds, {"x": feeds["x"]}
    )


def test_shapes_need_no_kernel_even_for_a_tensor_that_would_not_fit():
    body = """v = Expand(x, shape)  s = Shape(v)  n = ReduceProd(s)  f = Cast<to = 1>(s)
        r = Sqrt(f)  c = Cast<to = 7>(r)  y = Concat<axis = 0>(n, c)"""
    feeds = {"x": floats(1), "shape": ints(2**14, 2**16)}
    [found] = plugin.on_gpu(model(body, feeds)).run(None, feeds)
    assert found.tolist() == [2**30, 2**7, 2**8]
