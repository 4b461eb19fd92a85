"""What depends on a process's environment and history, each in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import plugin

PRELUDE = "import onnxruntime as ort, plugin; from support import *\n"


def python(code, device):
    here = Path(__file__).parent
    path = os.pathsep.join(
        [str(here), str(here.parent / "checks"), os.environ.get("PYTHONPATH", "")]
    )
    environment = os.environ | {"HIP_ORT_DEVICE": device, "PYTHONPATH": path}
    command = [sys.executable, "-c", PRELUDE + code]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@pytest.mark.skipif(Path("/dev/kfd").exists(), reason="this machine has an AMD GPU")
def test_with_no_gpu_nothing_is_offered_and_the_log_says_why():
    done = python("print(len(plugin.devices()))", "")
    assert (done.returncode, done.stdout) == (0, "0\n")
    assert "No AMD GPU is offered: this machine has no AMD GPU" in done.stderr
    assert "fix: " in done.stderr


@pytest.mark.parametrize("device, advice", [("auto", "such as sim:gfx803"), ("sim:gfx1", "gfx803")])
def test_a_wrong_choice_of_device_is_refused(device, advice):
    message = python("plugin.devices()", device).stderr.splitlines()[-1]
    assert f'cannot use HIP_ORT_DEVICE="{device}"' in message
    assert advice in message


def test_a_simulated_gpu_says_what_it_is_and_a_session_takes_one():
    code = """print([device.ep_metadata["target"] for device in plugin.devices()])
options = ort.SessionOptions()
options.add_provider_for_devices(plugin.devices(), {})
ort.InferenceSession(model("y = Relu(x)", {"x": floats(2)}), options, enable_fallback=False)"""
    done = python(code, "sim:gfx803,sim:gfx906")
    assert done.stdout == "['sim:gfx803', 'sim:gfx906']\n"
    assert "Not a Radeon" in done.stderr
    assert "a session runs on one GPU" in done.stderr


def test_the_library_can_be_registered_again_and_the_process_exits_with_a_session_open():
    code = """for _ in range(2):
    check("y = Relu(x)", {"x": floats(9)})
    plugin.devices.cache_clear()
    ort.unregister_execution_provider_library("hip")
plugin.devices()
options = ort.SessionOptions()
options.set_provider_selection_policy(ort.OrtExecutionProviderDevicePolicy.PREFER_GPU)
kept = ort.InferenceSession(model("y = Relu(x)", {"x": floats(2)}), options)
print(kept.get_providers()[0])"""
    done = python(code, "sim:gfx803")
    assert (done.returncode, done.stdout) == (0, "HipExecutionProvider\n"), done.stderr


@pytest.mark.newest(reason="1.25 frees its own allocator while the tensor has it")
def test_a_tensor_and_a_session_may_outlive_the_registration(monkeypatch):
    # So that glibc spoils freed memory.
    monkeypatch.setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165")
    code = """session = plugin.on_gpu(model("y = Relu(x)", {"x": floats(2)}))
tensor = ort.OrtValue.ortvalue_from_numpy(floats(9), "gpu", 0, plugin.AMD)
ort.unregister_execution_provider_library("hip")
del tensor, session"""
    assert python(code, "sim:gfx803").returncode == 0


def test_memory_stays_near_what_is_in_use_while_shapes_vary():
    code = """feeds = {"x": floats(1, 1), "shape": ints(1, 1)}
body = "v = Expand(x, shape)  e = Exp(v)  s = Softmax(e)  y = ReduceMax(s)  z = Add(x, w)"
options = unoptimised()
options.log_severity_level = 0
session = plugin.on_gpu(model(body, feeds, "y z", {"w": floats(2**22)}), options=options)
for rows in range(400, 460, 3):
    session.run(["y"], feeds | {"shape": ints(rows, 1000)})"""
    weights, most_in_use, held = plugin.memory_in(python(code, "sim:gfx803").stderr)
    assert weights == 2**24
    assert held <= 1.5 * most_in_use
