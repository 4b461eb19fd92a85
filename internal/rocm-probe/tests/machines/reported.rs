//! Machines rebuilt from public bug reports. Where the fault was in a code object, the machine
//! itself must raise no alarm.

use crate::fixture::*;
use crate::transcript::assert_diagnoses;

const OVERRIDE: &str = "HSA_OVERRIDE_GFX_VERSION";

fn rocm_5_7(cards: &[Card]) -> Fixture {
    Fixture::hardware(cards).rocm("5.7.1")
}

#[test]
fn founding_cases() {
    let opencl = rocm_5_7(&[RADEON_VII])
        .library("/opt/rocm/lib/libMIOpen.so.1.0.50701", &["libOpenCL.so.1"]);
    assert_diagnoses! {
        "S1: RX 580 with MIOpen" => rocm_5_7(&[RX_580]).miopen(5, &["gfx803"]),
        "S2: Radeon VII with MIOpen for HIP" => rocm_5_7(&[RADEON_VII]).miopen(5, &["gfx906"]),
        "S2: the same with MIOpen for OpenCL" => opencl,
        "S3: RX 6700 XT" => rocm_5_7(&[RX_6700]),
        "S3: the same with the usual advice" => rocm_5_7(&[RX_6700]).set(OVERRIDE, "10.3.0"),
        "S3: 11.0.0 beside an iGPU" => rocm_5_7(&[RX_7900, RAPHAEL]).set(OVERRIDE, "11.0.0"),
        "S4: RX 7900 XTX and an iGPU" => Fixture::hardware(&[RX_7900, RAPHAEL]).rocm("5.5.0"),
        "S5: RX 570 in a container" => rocm_5_7(&[RX_570]).file("/.dockerenv", ""),
    }
}

#[test]
fn targets_and_overrides() {
    let rdna3 = ["gfx1100", "gfx1101", "gfx1102"];
    assert_diagnoses! {
        "M1: gfx1032" => Fixture::healthy(&[RX_6600]),
        "M2: rocBLAS lacks gfx1103" => Fixture::healthy(&[RADEON_780M]).miopen(6, &rdna3),
        "M3: RDNA1 posing as RDNA2" => Fixture::healthy(&[RX_5700]).set(OVERRIDE, "10.3.0"),
        "M4: gfx90c with xnack" => Fixture::healthy(&[RENOIR]).set("HSA_XNACK", "1"),
        "M5: HIP 5.7" => rocm_5_7(&[RX_6600]),
        "M6: an empty override" => Fixture::healthy(&[RX_6600]).set(OVERRIDE, ""),
        "M6: a name" => Fixture::healthy(&[RADEON_780M]).set(OVERRIDE, "gfx1102"),
        "M6: no dots" => Fixture::healthy(&[RX_6600]).set(OVERRIDE, "1030"),
        "M7: one override for two cards" =>
            Fixture::healthy(&[RX_9060, RX_6600]).set(OVERRIDE, "10.3.0"),
        "M8: gfx1103 posing as gfx1100" =>
            Fixture::healthy(&[RADEON_780M]).miopen(6, &rdna3).set(OVERRIDE, "11.0.0"),
    }
}

#[test]
fn devices_and_visibility() {
    let one = || Fixture::healthy(&[RX_6700]);
    let outsider = "660 109 render outsider";
    let barred = (1..=4).fold(Fixture::healthy(&[RADEON_VII; 8]), |machine, node| {
        machine.record(&format!("fault read {NODES}/{node}/properties 1"))
    });
    assert_diagnoses! {
        "M9: no device nodes" => one().remove("/dev"),
        "M10: not in the group" =>
            one().deny("/dev/kfd", outsider).deny("/dev/dri/renderD128", outsider),
        "M11: one render node" =>
            Fixture::healthy(&[RX_6700, RAPHAEL])
                .deny("/dev/dri/renderD129", "660 44 video outsider"),
        "M12: the mode looks right" => one().record("fault open /dev/kfd 22"),
        "M13: no driver" => Fixture::empty().pci(3, 0x73df, None).rocm("6.4.3"),
        "M14: the iGPU comes first" => Fixture::healthy(&[RAPHAEL, RX_7900]),
        "M15: indices beyond a cgroup's share" => barred.set("ROCR_VISIBLE_DEVICES", "4,5,6,7"),
        "M16: an empty list" => one().set("ROCR_VISIBLE_DEVICES", ""),
    }
}

#[test]
fn installations() {
    let one = || Fixture::healthy(&[RX_6700]);
    let other_comgr = one().library("/opt/llvm/lib/libamd_comgr.so.2.4", &[]);
    let old_kernel = Fixture::healthy(&[RX_580]).edit(
        &format!("{NODES}/1/properties"),
        "gfx_target_version 80003\n",
        "",
    );
    assert_diagnoses! {
        "M17: MIOpen for another major" => one().miopen(7, &["gfx1031"]),
        "M18: another comgr" => other_comgr.set("LD_LIBRARY_PATH", "/opt/llvm/lib"),
        "M19: a dependency is missing" => one().remove(&format!("{MULTIARCH}/libnuma.so.1")),
        "M20: only the multiarch folder" =>
            Fixture::hardware(&[RX_6700]).hip_in(MULTIARCH, "7.1.52801"),
        "M21: RX 570 under HIP 7" => Fixture::hardware(&[RX_570]).rocm("7.2.0"),
        "M22: ROC_ENABLE_PRE_VEGA" => rocm_5_7(&[RX_580]).set("ROC_ENABLE_PRE_VEGA", "1"),
        "M23: no cache folder" => one().miopen(6, &["gfx1031"]).file("/home/user/.cache", ""),
        "M24: an old kernel" => old_kernel,
    }
}
