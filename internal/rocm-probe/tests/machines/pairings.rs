//! Cards, kernels and releases that do not go together, and their neighbours that do.

use hsaco::HipVersion;
use rocm_probe::{Diagnosis, Severity, Start};

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, checked, codes_of};

const RX_5500: Card = Card { version: 100102, device_id: 0x7340, ..RX_5700 };
const STRIX_HALO: Card = Card { version: 110501, device_id: 0x1586, ..RX_7900 };
const RX_9070: Card = Card { version: 120001, device_id: 0x7550, ..RX_9060 };

fn machine(cards: &[Card], linux: &str, hip: &str) -> Fixture {
    Fixture::hardware(cards).file("/proc/sys/kernel/osrelease", linux).rocm(hip)
}

fn alarms(diagnosis: &Diagnosis) -> Vec<(Severity, &'static str)> {
    let alarms = diagnosis.findings.iter().filter(|finding| finding.severity != Severity::Note);
    alarms.map(|finding| (finding.severity, finding.code)).collect()
}

/// Each of `bad` gets one warning and stays usable, and none of `good` gets any.
#[track_caller]
fn assert_warned(card: Card, bad: &[(&str, &str)], good: &[(&str, &str)]) {
    for (versions, expected) in [(bad, &[(Severity::Warning, "bad-pairing")][..]), (good, &[])] {
        for (linux, hip) in versions {
            let diagnosis = machine(&[card], linux, hip).diagnose();
            assert_eq!(alarms(&diagnosis), expected, "Linux {linux} and HIP {hip}");
            assert!(diagnosis.has_usable_gpu());
        }
    }
}

fn after(machine: &Fixture, working: &[usize], failed: &[usize]) -> Diagnosis {
    let start = Start { version: None, working: working.into(), failed: failed.into() };
    machine.machine().diagnose_after(&start)
}

#[test]
fn n1_an_rx_570_under_a_kernel_that_refuses_its_queues() {
    let on = |kernels: &[&'static str]| Vec::from_iter(kernels.iter().map(|&k| (k, "6.3.0")));
    let bad = on(&["6.12.0", "6.12.20-amd64", "6.13-rc1", "6.14.0-29-generic", "6.15.7"]);
    let good = on(&["6.1.0-37", "6.11.11", "6.12.21", "6.12.38+deb13", "6.15.8", "7.0.1", ""]);
    assert_warned(RX_570, &bad, &good);
    assert_warned(RX_6700, &[], &bad);
    assert_diagnoses! {
        "Linux 6.12.9" => machine(&[RX_570], "6.12.9", "6.3.0"),
        "in a container" => machine(&[RX_570], "6.14.2", "5.7.1").file("/.dockerenv", ""),
        "HIP 7 as well" => machine(&[RX_570], "6.12.9", "7.1.0"),
        "no HIP yet" => machine(&[RX_570], "6.12.9", "6.3.0").remove("/opt"),
    }
}

#[test]
fn n1_the_kernel_is_the_cause_only_of_a_failure_that_has_no_other() {
    let two = machine(&[RX_7900, RX_570], "6.12.9", "6.3.0");
    let verdict = |diagnosis: Diagnosis| (alarms(&diagnosis), diagnosis.explains_failure);
    let pairing = |severity| vec![(severity, "bad-pairing")];
    assert_eq!(verdict(after(&two, &[], &[0, 1])), (pairing(Severity::Error), true));
    assert_eq!(verdict(after(&two, &[0], &[1])), (pairing(Severity::Warning), true));
    assert_eq!(verdict(after(&two, &[], &[0])), (pairing(Severity::Warning), false));
    assert_eq!(verdict(after(&two, &[0, 1], &[])), (vec![], false));

    let locked = two.deny("/dev/kfd", "660 109 render outsider");
    let errors = Vec::from_iter(after(&locked, &[], &[0, 1]).errors().map(|error| error.code));
    assert_eq!(errors, ["device-permission"]);

    // A GPU that is left out on purpose explains nothing.
    let hidden = Fixture::healthy(&[RX_7900, RAPHAEL]).set("HIP_VISIBLE_DEVICES", "0");
    assert!(!after(&hidden, &[], &[0, 1]).explains_failure);
}

#[test]
fn n2_strix_halo_needs_a_rocm_that_counts_its_registers_as_the_kernel_does() {
    let bad = [("6.18.4", "6.4.3"), ("7.0.0", "7.1.1"), ("6.19.2", "7.10.0"), ("6.12.64", "7.9.0")];
    let good = [("6.18.4", "7.2.0"), ("7.0.0", "7.11.0"), ("7.1.3", "7.15.0"), ("6.18.3", "7.1.0")];
    assert_warned(STRIX_HALO, &bad, &good);
    let backported = |hip| {
        let properties = format!("{NODES}/1/properties");
        machine(&[STRIX_HALO], "6.14.0-1018-oem", hip).edit(
            &properties,
            "domain",
            "cwsr_size 9\ndomain",
        )
    };
    let reported = || machine(&[STRIX_HALO], "6.18.4", "7.1.0");
    assert_diagnoses! {
        "Linux 6.18.4 and HIP 7.1" => reported(),
        "a suitable HIP is installed too" =>
            reported().hip_in("/opt/rocm-7.10.0/lib", "7.10.0").hip_in("/opt/rocm-7.2.0/lib", "7.2.0"),
        "HIP does not know the card" => machine(&[STRIX_HALO], "6.18.4", "5.6.0"),
        "no HIP yet" => reported().remove("/opt"),
        "the driver's change is backported" => backported("7.1.0"),
        "the same with HIP 7.2" => backported("7.2.0"),
        "a kernel from before the change" => machine(&[STRIX_HALO], "6.17.9", "7.1.0"),
    }
    // Posing as a gfx1100, it gets that card's register count, which is right.
    let posing = reported().set("HSA_OVERRIDE_GFX_VERSION", "11.0.0").diagnose();
    assert!(!codes_of(&posing).contains(&"bad-pairing"));
}

#[test]
fn n3_rdna1_under_rocm_10() {
    let bad = [("6.12.101", "7.15.0"), ("7.2.0", "7.16.0")];
    let good = [("6.11.0", "7.15.0"), ("6.12.101", "7.2.0"), ("7.2.0", "6.4.3")];
    assert_warned(RX_5500, &bad, &good);
    assert_warned(RX_5700, &bad, &good);
    assert_warned(RX_6600, &[], &bad);
    assert_diagnoses! {
        "an RX 5500" => machine(&[RX_5500], "6.12.101+deb13-amd64", "7.15.0"),
        "beside a card that needs a new kernel" => machine(&[RX_5500, RX_9070], "6.17.0", "7.15.0"),
    }
}

#[test]
fn n3_the_version_that_hip_gives_counts_where_the_files_tell_none() {
    let machine = Fixture::hardware(&[RX_5500])
        .file("/proc/sys/kernel/osrelease", "6.12.101")
        .library("/usr/lib/libamdhip64.so.7", &[]);
    assert_eq!(alarms(&machine.diagnose()), []);
    let start = Start { version: Some(HipVersion::new(7, 15)), working: vec![], failed: vec![0] };
    assert_eq!(
        alarms(&machine.machine().diagnose_after(&start)),
        [(Severity::Error, "bad-pairing")]
    );
}

#[test]
fn n4_reserved_memory_that_the_kernel_does_not_offer() {
    let reserving = |card: Card, offered_mib, linux, hip| {
        machine(&[Card { mebibytes: offered_mib, ..card }], linux, hip)
            .file("/sys/bus/pci/devices/0000:03:00.0/mem_info_vram_total", "103079215104\n")
    };
    assert_diagnoses! {
        "HIP 7.2" => reserving(STRIX_HALO, 15872, "6.14.0", "7.2.0"),
        "HIP 6.4, which a new kernel would break" => reserving(STRIX_HALO, 15872, "6.14.0", "6.4.3"),
        "another integrated GPU" => reserving(RADEON_780M, 15872, "6.12.38", "6.4.3"),
    }
    for fine in [
        reserving(STRIX_HALO, 98304, "6.14.0", "7.2.0"),
        reserving(STRIX_HALO, 120_000, "6.14.0", "7.2.0"),
        reserving(RX_7900, 15872, "6.14.0", "7.2.0"),
    ] {
        assert_eq!(alarms(&checked(&fine.machine())), []);
    }
    let started = after(&reserving(STRIX_HALO, 15872, "6.14.0", "7.2.0"), &[0], &[]);
    assert_eq!(alarms(&started), [(Severity::Warning, "memory-out-of-reach")]);
}

#[test]
fn n5_one_release_is_named_for_all_the_cards() {
    let pair = |hip| machine(&[RX_580, RX_9070], "6.16.0", hip);
    assert_diagnoses! {
        "HIP 5.7" => pair("5.7.1"),
        "HIP 7.2" => pair("7.2.0"),
        "HIP 7.2, with 5.7 installed too" => pair("7.2.0").hip_in("/opt/rocm-5.7.1/lib", "5.7.1"),
        "HIP 6.4" => pair("6.4.3"),
        "no HIP yet" => pair("6.4.3").remove("/opt"),
        "no release serves both" => machine(&[RX_580, STRIX_HALO], "6.18.4", "7.2.0"),
    }
}

#[test]
fn n6_an_rx_580_fails_every_gpu_until_hip_7_16() {
    let usable = |hip| {
        let gpus = machine(&[RX_580, RX_7900], "6.16.0", hip).diagnose().gpus;
        Vec::from_iter(gpus.iter().map(|gpu| gpu.is_usable()))
    };
    for hip in ["7.0.0", "7.14.0", "7.15.0"] {
        assert_eq!(usable(hip), [false, false], "{hip}");
    }
    assert_eq!(usable("7.16.0"), [false, true]);
}

#[test]
fn n7_a_patched_hip_that_starts_is_believed() {
    let alone = machine(&[RX_570], "6.16.0", "7.14.0");
    assert_eq!(codes_of(&after(&alone, &[0], &[])), ["miopen-not-found"]);

    let skipped = after(&machine(&[RX_570, RX_7900], "6.16.0", "7.2.0"), &[1], &[]);
    assert_eq!(alarms(&skipped), [(Severity::Warning, "hip-dropped-gpu")]);
    assert!(!skipped.findings[0].summary.contains("every other GPU"));

    let taught = machine(&[RX_9070], "6.16.0", "5.7.1");
    assert_eq!(alarms(&after(&taught, &[0], &[])), []);
}

#[test]
fn n24_newer_pci_ids_and_processors_are_known() {
    for (id, processor, is_integrated) in [
        (0x1114, "gfx1152", true),
        (0x7460, "gfx1101", false),
        (0x7461, "gfx1101", false),
        (0x75a0, "gfx950", false),
        (0x75a3, "gfx950", false),
    ] {
        let gpu = Fixture::empty().pci(3, id, None).diagnose().gpus.remove(0);
        assert_eq!(
            (&*gpu.target.unwrap().processor(), gpu.is_integrated),
            (processor, is_integrated)
        );
        assert!(gpu.name.is_some());
    }
    for version in [110504, 110700] {
        let diagnosis =
            machine(&[Card { version, device_id: 1, ..RAPHAEL }], "7.2.0", "7.16.0").diagnose();
        assert!(diagnosis.gpus[0].is_integrated && alarms(&diagnosis).is_empty(), "{version}");
    }
}
