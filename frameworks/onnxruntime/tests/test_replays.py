"""Runs whose shapes repeat are replayed, and give what plain runs do."""

import gc
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import assert_same, floats, ints, model, unoptimised

import plugin

WEIGHTS = {"w": floats(16, 16)}
LAYERS = " ".join(f"p{at} = MatMul(h{at}, w)  h{at + 1} = Softmax(p{at})" for at in range(8))


def network(first, last="y = Neg(h8)"):
    return f"{first}  {LAYERS}  {last}"


def logged_runs(body, feeds, outputs="y", constants=WEIGHTS, settings=None):
    """Checks each run, and gives the log of all of them."""
    saved, options = model(body, feeds[0], outputs, constants), unoptimised()
    options.log_severity_level = 0
    for key, value in (settings or {}).items():
        options.add_session_config_entry(key, value)
    with plugin.captured_log() as log:
        session = plugin.on_gpu(saved, options=options)
        results = [session.run(None, each) for each in feeds]
    theirs = plugin.on_cpu(saved, unoptimised())
    for found, each in zip(results, feeds, strict=True):
        assert_same(found, theirs.run(None, each))
    return log.text


def captures(log):
    return log.count("these shapes are replayed")


def test_each_shape_that_repeats_is_captured_once():
    feeds = [{"x": floats(rows, 16)} for rows in [2, 3] * 5 + [4, 4]]
    body = network("h0 = Relu(x)", "y = Neg(h8)  s = Shape(y)")
    assert captures(logged_runs(body, feeds, "y s")) == 2
    assert captures(logged_runs(body, feeds, "y s", settings={"ep.hip.enable_graphs": "0"})) == 0


def test_a_list_that_is_read_on_the_host_is_not_frozen():
    feeds = [{"x": floats(9, 16), "i": ints(row, 1)} for row in [5, 5, 5, 5, 6, 5]]
    assert captures(logged_runs(network("h0 = Gather(x, i)"), feeds)) == 1


def test_a_table_from_the_host_is_not_overwritten():
    body = network(
        "h0 = Relu(x)", "s = Shape(x)  f = Cast<to = 1>(s)  e = Add(f, z)  y = Softmax(e)"
    )
    feeds = [{"x": floats(2, 16), "z": floats(2) * 9} for _ in range(5)]
    assert captures(logged_runs(body, feeds, "y h8")) == 1


def test_a_shape_that_depends_on_data_is_not_replayed():
    body = network("h0 = Relu(x)", "k = Greater(p0, h8)  y = NonZero(k)")
    log = logged_runs(body, [{"x": floats(2, 16)} for _ in range(6)])
    assert (captures(log), log.count("are not replayed: ")) == (0, 1)


@pytest.mark.parametrize("good_runs", [2, 4], ids=["in the capture", "in a replay"])
def test_bad_data_names_its_node(good_runs):
    good = {"table": floats(9, 16), "i": np.full((1, 2), 8)}
    saved = model(network('["rows"] h0 = Gather(table, i)'), good, constants=WEIGHTS)
    session, expected = plugin.on_gpu(saved), plugin.on_cpu(saved).run(None, good)
    for _ in range(good_runs):
        session.run(None, good)
    with pytest.raises(Exception, match=r'Gather "rows".*index 9 is out of range'):
        session.run(None, good | {"i": np.full((1, 2), 9)})
    assert_same(session.run(None, good), expected)


def test_threads_replay_one_session():
    feeds = [{"x": floats(2, 16)} for _ in range(40)]
    saved = model(network("h0 = Relu(x)"), feeds[0], constants=WEIGHTS)
    ours, theirs = plugin.on_gpu(saved), plugin.on_cpu(saved)
    with ThreadPoolExecutor(3) as pool:
        for each, found in zip(feeds, pool.map(lambda x: ours.run(None, x), feeds), strict=True):
            assert_same(found, theirs.run(None, each))


def test_the_oldest_graphs_make_way():
    gc.collect()  # The count includes the graphs of earlier tests' sessions.
    feeds = [{"x": floats(rows, 16)} for rows in [1] * 3 + list(range(2, 18))]
    log = logged_runs(network("h0 = Relu(x)"), feeds)
    held = [int(count) for count in re.findall(r"graphs (\d+)", log)]
    assert held[-1] == held[1] < held[2] == held[-2]


def test_a_run_with_much_memory_is_not_captured():
    feeds = [{"x": np.zeros((2**22 + 1, 16), np.float32)}] * 3
    log = logged_runs(network("h0 = Gather(x, i)"), feeds, constants=WEIGHTS | {"i": ints(0, 1)})
    assert "replayed" not in log
