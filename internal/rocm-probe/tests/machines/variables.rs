use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::fixture::*;
use crate::transcript::assert_diagnoses;

const OVERRIDE: &str = "HSA_OVERRIDE_GFX_VERSION";
const ROCR: &str = "ROCR_VISIBLE_DEVICES";
const HIP: &str = "HIP_VISIBLE_DEVICES";
const CUDA: &str = "CUDA_VISIBLE_DEVICES";

fn one() -> Fixture {
    Fixture::healthy(&[RX_6700])
}

fn two() -> Fixture {
    Fixture::healthy(&[RAPHAEL, RX_7900])
}

#[test]
fn overrides() {
    let per_node = |node: u32| format!("{OVERRIDE}_{node}");
    assert_diagnoses! {
        "a carriage return" => one().set(OVERRIDE, "10.3.0\r"),
        "hostile bytes" => one().set(OVERRIDE, OsStr::from_bytes(b"\x1b[2J\xff\xe2\x80\xae`id`")),
        "no such target" => one().set(OVERRIDE, "10.9.0"),
        "a target newer than HIP" =>
            Fixture::hardware(&[RX_6700]).rocm("5.7.1").set(OVERRIDE, "12.0.0"),
        "gfx1100 posing as gfx1101" => Fixture::healthy(&[RX_7900]).set(OVERRIDE, "11.0.1"),
        "the harmed iGPU is hidden" => two().set(OVERRIDE, "11.0.0").set(HIP, "1"),
        "per node wins" => two().set(OVERRIDE, "11.0.0").set(&per_node(1), "10.3.0"),
        "per node covers a malformed one" => one().set(OVERRIDE, "").set(&per_node(1), "10.3.1"),
        "per node counts reachable nodes" =>
            two().remove("/dev/dri/renderD128").set(&per_node(1), "10.3.0"),
        "node 0 is the CPU" => one().set(&per_node(0), "10.3.0"),
        "per node before 6.3" =>
            Fixture::hardware(&[RX_5700]).rocm("6.2.4").set(&per_node(1), "10.3.0"),
        "an old HIP needs it" =>
            Fixture::hardware(&[RAPHAEL]).rocm("5.2.3").set(OVERRIDE, "10.3.0"),
    }
}

#[test]
fn lists_of_devices() {
    let three = Fixture::healthy(&[RX_580, RX_6700, RX_7900]);
    assert_diagnoses! {
        "both lists reorder" => three.set(ROCR, "2,0,1").set(HIP, "2,0"),
        "HIP counts what ROCr leaves" => two().set(ROCR, "1").set(HIP, "1"),
        "meant for NVIDIA" => one().set(CUDA, "1"),
        "HIP's own list wins" => one().set(CUDA, "1").set(HIP, "0"),
        "a blank" => two().set(HIP, "1, 0"),
        "only the iGPU is left" => two().set(HIP, "0"),
        "all" => one().set(ROCR, "all"),
        "an empty entry" => two().set(ROCR, "0,,1").set(HIP, "5"),
        "a card with no UUID" => one().set(ROCR, "GPU-XX"),
        "empty on HIP 6" => one().set(HIP, "").set(CUDA, "0"),
        "empty on HIP 5.2" => Fixture::hardware(&[RX_6700]).rocm("5.2.3").set(HIP, ""),
        "no effect" => one().set("GPU_DEVICE_ORDINAL", "3").set("HSA_XNACK", "true"),
        "xnack on a card without it" => one().set("HSA_XNACK", "1"),
    }
}

#[test]
fn hip_takes_uuids_from_6_2() {
    let indices = |release| {
        let machine = Fixture::hardware(&[RADEON_VII, RX_7900]).rocm(release).set(HIP, "GPU-5c6f");
        Vec::from_iter(machine.diagnose().gpus.iter().map(|gpu| gpu.hip_index))
    };
    assert_eq!((indices("6.1.2"), indices("6.2.0")), (vec![None, None], vec![None, Some(0)]));
}

#[test]
fn the_report_has_the_variables_and_the_borrowed_target() {
    let diagnosis = one().set(OVERRIDE, "10.3.0").set("SECRET", "1").set("USER", "ada").diagnose();
    assert_eq!(diagnosis.variables, [(OVERRIDE.to_owned(), "10.3.0".into())]);
    let targets = [diagnosis.gpus[0].target, diagnosis.gpus[0].reported_target];
    assert_eq!(targets.map(|target| target.unwrap().to_string()), ["gfx1031", "gfx1030"]);
}
