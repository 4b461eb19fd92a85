//! Machines whose files show GPUs, which a test cannot give a child process.

use insta::assert_snapshot;
use rocm_probe::PciAddress;

use super::*;

fn machine(targets: &[&str]) -> Diagnosis {
    let gpu = |(index, target): (usize, &&str)| Gpu {
        pci_address: Some(PciAddress { domain: 0, bus: index as u8 + 1, device: 0, function: 0 }),
        target: target.parse().ok(),
        reported_target: target.parse().ok(),
        hip_index: Some(index),
        ..Gpu::default()
    };
    Diagnosis {
        host: Default::default(),
        gpus: targets.iter().enumerate().map(gpu).collect(),
        libraries: Default::default(),
        variables: Vec::new(),
        findings: Vec::new(),
        explains_failure: false,
    }
}

fn listed(index: usize, bus: u8, target: &str) -> TriedDevice {
    let pci_address = Some(format!("0000:{bus:02x}:00.0"));
    TriedDevice {
        index,
        name: None,
        target: Some(target.into()),
        pci_address,
        integrated: false,
        error: None,
    }
}

fn described(mut diagnosis: Diagnosis, trial: Trial) -> String {
    reconcile(&mut diagnosis, &trial);
    let gpus = diagnosis.gpus.iter().map(|gpu| {
        let state = gpu.obstacle.as_deref().unwrap_or("usable");
        format!("{:?} {} {state}", gpu.hip_index, gpu.target.unwrap())
    });
    let findings = diagnosis.findings.iter();
    let findings = findings.map(|one| format!("{} {}: {}", one.severity, one.code, one.summary));
    gpus.chain(findings).collect::<Vec<_>>().join("\n")
}

#[test]
fn hip_gives_the_order_and_the_modes_and_the_files_the_true_processor() {
    let devices = vec![listed(0, 2, "gfx906:xnack+"), listed(1, 1, "gfx1030")];
    let trial = Trial { devices, ..Trial::default() };
    assert_snapshot!(described(machine(&["gfx1031", "gfx906:xnack-"]), trial), @r"
    Some(1) gfx1031 usable
    Some(0) gfx906:xnack+ usable
    ");
}

#[test]
fn a_gpu_that_hip_leaves_out_is_a_warning_while_another_works() {
    let trial = Trial { devices: vec![listed(0, 2, "gfx1100")], ..Trial::default() };
    assert_snapshot!(described(machine(&["gfx1036", "gfx1100"]), trial), @r"
    None gfx1036 HIP does not list it
    Some(0) gfx1100 usable
    warning runtime-failed: the files show nothing wrong, yet HIP does not list the gfx1036 at 0000:01:00.0
    ");
}

#[test]
fn a_failed_start_is_a_finding_only_if_no_other_explains_it() {
    let failed = || Trial {
        trouble: Some(Trouble::Failed("hipInit failed\nIf this machine has one, ...".into())),
        ..Trial::default()
    };
    assert_snapshot!(described(machine(&["gfx803"]), failed()), @r"
    None gfx803 HIP fails
    error runtime-failed: the files show nothing wrong, yet HIP does not start: hipInit failed
    ");

    let mut barred = machine(&["gfx803"]);
    barred.gpus[0].obstacle = Some("no permission".into());
    barred.add(Finding::new(codes::DEVICE_PERMISSION, Severity::Error, "the cause", "the fix"));
    assert_snapshot!(described(barred, failed()), @r"
    None gfx803 no permission
    error device-permission: the cause
    ");
}

#[test]
fn a_gpu_that_only_hip_shows_disproves_the_files() {
    let mut empty = machine(&[]);
    for code in [codes::NO_AMD_GPU, codes::HIP_NOT_FOUND, codes::KFD_MISSING] {
        empty.add(Finding::new(code, Severity::Error, "the cause", "the fix"));
    }
    let devices = vec![listed(0, 1, "gfx1100")];
    let trial = Trial { library: Some("libamdhip64.so.7".into()), devices, ..Trial::default() };
    assert_snapshot!(described(empty, trial), @"Some(0) gfx1100 usable");
}

#[test]
fn a_device_is_never_counted_twice() {
    let started = |devices| Trial { devices, ..Trial::default() };
    let count = |mut diagnosis: Diagnosis, trial: Trial| {
        reconcile(&mut diagnosis, &trial);
        diagnosis.gpus.len()
    };
    let mut wsl = machine(&[]);
    wsl.gpus.push(Gpu { obstacle: Some("no bridge".into()), ..Gpu::default() });
    assert_eq!(count(wsl, started(vec![listed(0, 9, "gfx1100")])), 1);
    assert_eq!(count(machine(&["gfx906:xnack-"]), started(vec![listed(0, 9, "gfx906:xnack+")])), 1);
    assert_eq!(count(machine(&["gfx906"]), started(vec![listed(0, 9, "gfx1100")])), 2);
}

#[test]
fn a_gpu_that_hip_lists_is_not_said_to_be_hidden() {
    let mut cut = machine(&["gfx1030", "gfx1100"]);
    cut.gpus[1].obstacle = Some("hidden".into());
    cut.add(Finding::new(codes::VISIBLE_DEVICES_CUT, Severity::Warning, "the cause", "the fix"));
    let devices = vec![listed(0, 1, "gfx1030"), listed(1, 2, "gfx1100")];
    assert!(!described(cut, Trial { devices, ..Trial::default() }).contains("the cause"));
}

/// The findings, but for MIOpen's, of a folder with a GPU of each `gfx_target_version`.
#[cfg(unix)]
fn findings_after(trial: Trial, versions: &[u32], linux: &str, hip: &str) -> String {
    let root = tempfile::tempdir().unwrap();
    let write = |path: &str, contents: &[u8]| {
        std::fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(root.path().join(path), contents).unwrap();
    };
    for (node, version) in (1..).zip(versions) {
        let text =
            format!("simd_count 8\ngfx_target_version {version}\nlocation_id {}\n", node << 8);
        write(&format!("sys/class/kfd/kfd/topology/nodes/{node}/properties"), text.as_bytes());
    }
    write("dev/kfd", b"");
    write("proc/sys/kernel/osrelease", linux.as_bytes());
    let name = Some(format!("libamdhip64.so.{hip}"));
    write("usr/lib/libamdhip64.so", &rocm_probe::Linkage { name, ..Default::default() }.to_elf());

    let machine = Machine::with_variables(root.path(), Default::default()).unwrap();
    let trial = Trial { library: Some("libamdhip64.so".into()), ..trial };
    let findings = reconciled(&machine, &machine.diagnose(), &trial).findings.into_iter();
    let findings = findings.filter(|finding| finding.code != codes::MIOPEN_NOT_FOUND);
    findings.map(|one| format!("{} {}: {one}\n", one.severity, one.code)).collect()
}

#[cfg(unix)]
#[test]
fn n1_a_crash_at_the_first_stream_is_put_down_to_the_kernel() {
    let crash = || Trial {
        version: Some(hsaco::HipVersion::new(6, 3)),
        trouble: Some(Trouble::Crashed {
            step: "it was making a stream on device 0".into(),
            status: "signal: 11 (SIGSEGV)".into(),
        }),
        ..Trial::default()
    };
    assert_snapshot!(findings_after(crash(), &[80003], "6.12.9", "6.3"), @r"
    error bad-pairing: HIP fails because Linux 6.12.9 has a known fault with the gfx803 at 0000:01:00.0: its driver refuses every compute queue on such a card (Debian bug 1093124); boot Linux 6.15.8 or later, or a Linux 6.12 from 6.12.21 on; HIP 6.3 can stay
    note runtime-crashed: HIP crashed (signal: 11 (SIGSEGV)) while it was making a stream on device 0; mend the cause that is named above
    ");
    // A HIP 7 that gets as far as a stream is patched, and need not be replaced.
    let patched = Trial { version: Some(hsaco::HipVersion::new(7, 14)), ..crash() };
    let patched = findings_after(patched, &[80003], "6.12.9", "7.14");
    assert!(patched.starts_with("error bad-pairing") && !patched.contains("6.4"), "{patched}");
    // The crash came before the RX 570 was tried.
    let other_card = findings_after(crash(), &[110000, 80003], "6.12.9", "6.3");
    assert!(other_card.starts_with("error runtime-crashed"), "{other_card}");
}

#[cfg(unix)]
#[test]
fn n7_a_patched_hip_that_starts_gets_no_advice() {
    let started = || Trial { devices: vec![listed(0, 1, "gfx803")], ..Trial::default() };
    assert_eq!(findings_after(started(), &[80003], "6.16.0", "7.14"), "");
    assert_eq!(findings_after(started(), &[80003], "6.12.9", "6.3"), "");
}
