//! Each sandbox, by the marks that it leaves, with each thing that it can withhold.

use std::fmt::Write;

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, capture, checked, codes_of, replay};

const CGROUP: &str = "/proc/self/cgroup";
const ROOTLESS: &str = "         0       1000          1\n         1     100000      65536\n";
const ROOTFUL: &str = "         0          0 4294967295\n";
const UNMAPPED: &str = "660 65534 nogroup outsider";
const FLATPAK_INFO: &str = "[Application]\nname=org.example.Paint\nruntime=runtime/org.gnome\n\n\
                            [Instance]\ninstance-path=/data/lovelace\n\n[Context]\ndevices=dri;\n";
const SLURM_JOB: &str = "0::/system.slice/slurmstepd.scope/job_4711/step_0/user/task_0\n";

type Mark = fn(Fixture) -> Fixture;

/// The name that each is shown by, and one way in which it marks a machine.
const SANDBOXES: &[(&str, Mark)] = &[
    ("Docker container", |m| m.file("/.dockerenv", "")),
    ("Podman container", |m| m.file("/run/.containerenv", "").set("container", "oci")),
    ("Toolbx or Distrobox container", |m| {
        m.file("/run/.containerenv", "rootless=1\n").file("/run/.toolboxenv", "")
    }),
    ("Kubernetes container", |m| m.set("KUBERNETES_SERVICE_HOST", "10.96.0.1")),
    ("Apptainer container", |m| m.folder("/.singularity.d").file("/.dockerenv", "")),
    ("LXC container", |m| m.file("/run/systemd/container", "lxc\n").file("/.dockerenv", "")),
    ("Incus container", |m| m.folder("/dev/incus").file("/run/systemd/container", "lxc\n")),
    ("LXD container", |m| m.folder("/dev/lxd").set("container", "lxc")),
    ("systemd-nspawn container", |m| m.file("/run/host/container-manager", "systemd-nspawn\n")),
    ("Flatpak sandbox", |m| m.file("/.flatpak-info", FLATPAK_INFO).file("/proc/1/comm", "bwrap\n")),
    ("snap", |m| m.set("SNAP_NAME", "paint")),
    ("systemd service", |m| m.file(CGROUP, "0::/system.slice/trainer.service\n")),
    ("Firejail sandbox", |m| m.set("container", "firejail")),
    ("bubblewrap sandbox", |m| {
        m.file("/proc/self/mountinfo", "74 51 0:45 /newroot / rw,nosuid,nodev - tmpfs tmpfs rw\n")
    }),
    ("container", |m| m.file("/proc/self/uid_map", ROOTLESS)),
];

fn one() -> Fixture {
    Fixture::healthy(&[RX_6700])
}

fn podman(machine: Fixture, uid_map: &str) -> Fixture {
    machine.file("/run/.containerenv", "").file("/proc/self/uid_map", uid_map)
}

fn shown_as(machine: Fixture) -> Option<String> {
    checked(&machine.machine()).host.sandbox.map(|sandbox| sandbox.to_string())
}

#[test]
fn each_sandbox_has_one_cause_and_its_own_fix() {
    let losses: [(&str, Mark); 4] = [
        ("device-missing", |m| m.remove("/dev/kfd")),
        ("sysfs-hidden", |m| m.remove("/sys")),
        ("device-permission", |m| m.deny("/dev/kfd", "660 109 render outsider")),
        ("device-permission", |m| m.deny("/dev/kfd", UNMAPPED)),
    ];
    let mut text = String::new();
    for (name, mark) in SANDBOXES {
        let healthy = checked(&mark(one()).machine());
        assert_eq!(healthy.host.sandbox.as_ref().unwrap().to_string(), *name);
        assert_eq!(codes_of(&healthy), ["miopen-not-found"], "{name}");
        writeln!(text, "## {name}").unwrap();
        for (code, lose) in losses {
            let diagnosis = lose(mark(one())).diagnose();
            assert_eq!(codes_of(&diagnosis), [code], "{name}");
            writeln!(text, "{code}: {}", diagnosis.findings[0].fix).unwrap();
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn other_marks_and_what_only_looks_like_one() {
    let konsole = "0::/user.slice/user@1000.service/app.slice/app-org.kde.konsole@1f.service\n";
    let classic = one().file("/snap/rustup/current/meta/snap.yaml", "confinement: classic\n");
    for (machine, expected) in [
        (one().file(CGROUP, "0::/kubepods.slice/cri-1.scope\n"), Some("Kubernetes container")),
        (one().file("/proc/1/comm", "firejail\n"), Some("Firejail sandbox")),
        (one().file("/proc/1/comm", "bwrap\n"), Some("bubblewrap sandbox")),
        (one().file("/dev/.lxc-boot-id", ""), Some("LXC container")),
        (one().set("container", "pouch"), Some("container")),
        (one().set("container", "podman").set("USER", "podman"), Some("Podman container")),
        (one().set("INVOCATION_ID", "5f"), Some("systemd service")),
        (one().set("INVOCATION_ID", "5f").file(CGROUP, konsole), None),
        (classic.set("SNAP_NAME", "rustup"), None),
        (one().file("/run/systemd/container", "wsl\n"), None),
        (one().file("/proc/self/uid_map", ROOTFUL), None),
    ] {
        assert_eq!(shown_as(machine).as_deref(), expected);
    }
}

#[test]
fn a_hidden_sysfs_is_neither_missing_hardware_nor_a_wrong_kernel() {
    let docker = || one().file("/.dockerenv", "");
    let bare = || one().remove("/sys").remove("/dev");
    let gvisor = "Linux version 4.4.0 #1 SMP Sun Jan 10 15:06:54 PST 2016\n";
    let denied = |machine: Fixture, path: &str| machine.record(&format!("fault read {path} 13"));
    let snap = denied(one().set("SNAP_NAME", "paint"), "/sys/bus/pci/devices");
    let snap = denied(denied(snap, NODES), "/sys/devices/virtual/kfd/kfd/topology/nodes");
    let unreadable = |machine, node| denied(machine, &format!("{NODES}/{node}/properties"));
    let nvidia = "/sys/bus/pci/devices/0000:01:00.0/vendor";
    assert_diagnoses! {
        "only /dev/kfd shows" => one().remove("/sys"),
        "an unknown sandbox with neither" => bare().file("/dev/null", ""),
        "bubblewrap with neither" => bare().file("/proc/1/comm", "bwrap\n"),
        "an old gVisor" =>
            bare().folder("/sys/bus/pci/devices").file("/.dockerenv", "")
                .file("/proc/sys/kernel/osrelease", "4.4.0\n").file("/proc/version", gvisor),
        "a new gVisor" => bare().file("/proc/sys/kernel/osrelease", "4.19.0-gvisor\n"),
        "the driver's part is masked" =>
            docker().remove("/sys/class/kfd").remove("/sys/devices/virtual"),
        "the card's driver is masked too" =>
            docker().remove("/sys").pci(3, 0x73df, None),
        "the list is covered by an empty folder" => docker().folder(NODES),
        "a snap without its interface" => snap,
        "no node can be read" => (0..2).fold(one(), unreadable),
        "only the link is hidden" => docker().mode("/sys/class/kfd", 0),
        "Docker on a machine with no AMD GPU" =>
            bare().file("/.dockerenv", "").file(nvidia, "0x10de\n"),
        "Docker on a machine with no PCI bus" =>
            bare().file("/.dockerenv", "").folder("/sys/class/mem"),
        "Docker on a host with no driver" => bare().file("/.dockerenv", "").pci(3, 0x73df, None),
    }
    assert!(rocm_probe::has_amd_gpu(one().remove("/sys").root()));
}

#[test]
fn cgroups_and_policies() {
    let barred = |machine: Fixture| machine.record(&format!("fault read {NODES}/1/properties 1"));
    let forbidden = |machine: Fixture| machine.record("fault open /dev/kfd 1");
    let users_service = "0::/user.slice/user-1000.slice/user@1000.service/app.slice/bot.service\n";
    assert_diagnoses! {
        "a job with no GPU" => barred(one().file(CGROUP, SLURM_JOB)),
        "a job with one of two" =>
            barred(Fixture::healthy(&[RADEON_VII; 2]).set("SLURM_JOB_ID", "4711")),
        "Apptainer in a job" => barred(one().set("SLURM_JOB_ID", "4711").folder("/.singularity.d")),
        "a user's service with a closed policy" => forbidden(one().file(CGROUP, users_service)),
        "a volume in Docker" => forbidden(one().file("/.dockerenv", "")),
        "a mount without devices" =>
            one().file("/proc/1/comm", "bwrap\n").deny("/dev/kfd", "666 65534 nogroup outsider"),
        "SELinux" => podman(one(), ROOTLESS).deny("/dev/kfd", "666 65534 nobody outsider"),
        "Firejail's blacklist" =>
            one().set("container", "firejail").deny("/dev/kfd", "400 0 root outsider"),
        "Incus's default mode" => one().folder("/dev/incus").deny("/dev/kfd", "660 0 root outsider"),
    }
}

#[test]
fn n12_flatpak_gets_its_own_permission() {
    let flatpak =
        |info: &str| one().remove("/dev/kfd").remove("/sys/module").file("/.flatpak-info", info);
    assert_diagnoses! {
        "a render node and no /dev/kfd" => flatpak(FLATPAK_INFO),
        "a name that is no id" => flatpak("[Application]\nname=a;rm -r ~\n"),
        "no HIP inside" => one().file("/.flatpak-info", "").remove("/opt"),
    }
}

#[test]
fn n13_rootless_podman_keeps_groups_only_under_crun() {
    let denied = |machine: Fixture, owner| {
        machine.deny("/dev/kfd", owner).deny("/dev/dri/renderD128", owner)
    };
    assert_diagnoses! {
        "under runc" => denied(podman(one(), ROOTLESS), UNMAPPED),
        "the groups are kept, and render is not among them" =>
            denied(podman(one(), ROOTLESS), "660 65534 nogroup member"),
        "under root" => denied(podman(one(), ROOTFUL), "660 109 render outsider"),
    }
}

#[test]
fn n14_rootless_podman_needs_every_render_node() {
    let one_of_three = || {
        let machine = Fixture::hardware(&[RX_7900; 3]).rocm("6.1.0");
        machine.remove("/dev/dri/renderD129").remove("/dev/dri/renderD130")
    };
    let rootless = podman(one_of_three(), ROOTLESS);
    assert_diagnoses! {
        "rootless" => rootless,
        "under root" => podman(one_of_three(), ROOTFUL),
    }
    let severity = |working: &[usize], failed: &[usize]| {
        let start =
            rocm_probe::Start { version: None, working: working.into(), failed: failed.into() };
        let first = rootless.machine().diagnose_after(&start).findings.remove(0);
        format!("{} {}", first.severity, first.code)
    };
    assert_eq!(severity(&[], &[0, 1, 2]), "error gpu-withheld");
    assert_eq!(severity(&[0], &[]), "note gpu-withheld");
}

#[test]
fn n15_wsl_gets_its_own_runtime() {
    let linux = |release: &str| Fixture::empty().file("/proc/sys/kernel/osrelease", release);
    let wsl = || linux("6.6.114.1-microsoft-standard-WSL2\n").file("/dev/dxg", "");
    let bridged = |hip| wsl().rocm(hip).library("/opt/rocm/lib/librocdxg.so", &[]);
    let wheel = bridged("7.2.0").hip_in("/venv/lib", "7.13.0").set("HIP_RS_LIBRARY", "/venv/lib");
    assert_diagnoses! {
        "no HIP" => wsl(),
        "the bridge is not turned on" => bridged("7.2.1"),
        "it need not be" => bridged("7.13.0"),
        "it is turned off" => bridged("7.13.0").set("HSA_ENABLE_DXG_DETECTION", "0"),
        "HIP is older than the bridge" => bridged("6.4.3").set("HSA_ENABLE_DXG_DETECTION", "1"),
        "a wheel does not find it" => wheel.file("/etc/ld.so.conf", ""),
        "Docker without the device" => wsl().rocm("7.2.1").remove("/dev").file("/.dockerenv", ""),
        "Docker without the bridge" => wsl().rocm("7.2.1").file("/.dockerenv", ""),
        "WSL 1" => linux("4.4.0-19041-Microsoft\n").rocm("7.2.1"),
    }
}

#[test]
fn a_capture_has_the_marks_without_what_they_identify() {
    let machine = one()
        .file("/.flatpak-info", FLATPAK_INFO.replace("example", "babbage"))
        .set("USER", "babbage")
        .file(CGROUP, SLURM_JOB)
        .file("/proc/self/uid_map", ROOTLESS)
        .set("SLURM_JOB_ID", "4711")
        .set("KUBERNETES_SERVICE_HOST", "10.96.0.1");
    let folder = capture(&machine.machine());
    let host = replay(&folder).host;
    assert!(host.is_slurm_job && host.is_rootless == Some(true));
    assert_eq!(
        host.sandbox,
        Some(rocm_probe::Sandbox::Flatpak { app: Some("org.user2.Paint".into()) })
    );
    let kept = crate::capture::contents(folder.path());
    for secret in ["lovelace", "babbage", "4711", "10.96", "100000"] {
        assert!(!kept.contains(secret), "{secret} is in {kept}");
    }
}
