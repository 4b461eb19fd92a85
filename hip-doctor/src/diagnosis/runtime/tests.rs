//! Machines whose files show GPUs, which a test cannot give a child process.

use insta::assert_snapshot;
use rocm_probe::PciAddress;

use super::*;

fn machine(targets: &[&str]) -> Diagnosis {
    let gpu = |(index, target): (usize, &&str)| Gpu {
        pci_address: Some(PciAddress { domain: 0, bus: index as u8 + 1, device: 0, function: 0 }),
        target: target.parse().ok(),
        hip_index: Some(index),
        ..Gpu::default()
    };
    Diagnosis {
        host: Default::default(),
        gpus: targets.iter().enumerate().map(gpu).collect(),
        libraries: Default::default(),
        variables: Vec::new(),
        findings: Vec::new(),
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

fn outcome(mut diagnosis: Diagnosis, trial: Trial) -> String {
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
    assert_snapshot!(outcome(machine(&["gfx1031", "gfx906:xnack-"]), trial), @r"
    Some(1) gfx1031 usable
    Some(0) gfx906:xnack+ usable
    ");
}

#[test]
fn a_gpu_that_hip_leaves_out_is_a_warning_while_another_works() {
    let trial = Trial { devices: vec![listed(0, 2, "gfx1100")], ..Trial::default() };
    assert_snapshot!(outcome(machine(&["gfx1036", "gfx1100"]), trial), @r"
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
    assert_snapshot!(outcome(machine(&["gfx803"]), failed()), @r"
    None gfx803 HIP fails
    error runtime-failed: the files show nothing wrong, yet HIP does not start: hipInit failed
    ");

    let mut barred = machine(&["gfx803"]);
    barred.gpus[0].obstacle = Some("no permission".into());
    barred.add(Finding::new(codes::DEVICE_PERMISSION, Severity::Error, "the cause", "the fix"));
    assert_snapshot!(outcome(barred, failed()), @r"
    Some(0) gfx803 no permission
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
    assert_snapshot!(outcome(empty, trial), @r"
    Some(0) gfx1100 usable
    warning kfd-missing: the cause
    ");
}
