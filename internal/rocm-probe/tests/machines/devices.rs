use std::os::unix::fs::chown;

use rocm_probe::Diagnosis;
use rustix::process::{Gid, Uid, geteuid};
use rustix::thread::{set_thread_groups, set_thread_res_gid, set_thread_res_uid};

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, checked, codes_of};

const RENDER_NODE: &str = "/dev/dri/renderD128";

fn one() -> Fixture {
    Fixture::healthy(&[RX_6700])
}

#[test]
fn missing_and_withheld_nodes() {
    assert_diagnoses! {
        "Docker without devices" =>
            one().remove("/dev").file("/.dockerenv", "").set("HIP_VISIBLE_DEVICES", "0"),
        "Podman with only /dev/kfd" => one().remove("/dev/dri").file("/run/.containerenv", ""),
        "Kubernetes" => one().remove("/dev/kfd").folder("/var/run/secrets/kubernetes.io"),
        "one of two render nodes" => Fixture::healthy(&[RAPHAEL, RX_7900]).remove(RENDER_NODE),
        "a cgroup bars the only GPU" => one().record(&format!("fault read {NODES}/1/properties 1")),
        "a volume in place of a device" =>
            one().record("fault open /dev/kfd 1").record("fault open /dev/dri/renderD128 1"),
        "a folder in place of the node" => one().folder("/dev/kfd"),
        "a pipe in place of the node" => one().pipe(RENDER_NODE),
    }
}

#[test]
fn denied_nodes() {
    assert_diagnoses! {
        "two groups" =>
            one().deny("/dev/kfd", "660 44 video outsider")
                .deny(RENDER_NODE, "660 109 render outsider"),
        "joined, not yet logged in" => one().deny("/dev/kfd", "660 109 render after-login"),
        "a group with no name in Docker" =>
            one().deny("/dev/kfd", "660 993  outsider").file("/.dockerenv", ""),
        "only root" => one().deny("/dev/kfd", "660 0 root outsider"),
        "the mode allows it" => one().deny("/dev/kfd", "666 109 render outsider"),
        "a hostile group name" => one().deny("/dev/kfd", "660 7 a;rm%20-r%1B[2J outsider"),
    }
}

/// Root opens anything, so there the diagnosis runs in a thread that has become another user.
fn as_ordinary_user(machine: &Fixture, groups: &[u32]) -> Diagnosis {
    let diagnose = || {
        if geteuid().is_root() {
            let (user, group) = (Uid::from_raw(4242), Gid::from_raw(4242));
            set_thread_groups(&Vec::from_iter(groups.iter().map(|&id| Gid::from_raw(id)))).unwrap();
            set_thread_res_gid(group, group, group).unwrap();
            set_thread_res_uid(user, user, user).unwrap();
        }
        checked(&machine.machine())
    };
    std::thread::scope(|scope| scope.spawn(diagnose).join().unwrap())
}

#[test]
fn real_modes_are_obeyed() {
    let open = || {
        one()
            .miopen(6, &["gfx1031"])
            .mode("/dev/kfd", 0o666)
            .mode(RENDER_NODE, 0o666)
            .mode("/home/user", 0o777)
    };
    let codes = |machine: Fixture| codes_of(&as_ordinary_user(&machine, &[]));
    assert_eq!(codes(open()), [""; 0]);
    assert_eq!(codes(open().mode(RENDER_NODE, 0o444)), ["device-permission"]);
    assert_eq!(codes(open().mode("/home/user", 0o555)), ["miopen-folder-unwritable"]);
    assert_eq!(codes(open().mode(&format!("{NODES}/1/properties"), 0)), ["gpu-withheld"]);
    assert_eq!(codes(open().mode("/opt/rocm/lib/libamdhip64.so.6", 0)), ["hip-damaged"]);
    // The folder has no such home, and may not be written: that says nothing about the machine.
    assert_eq!(codes(open().set("HOME", "/root")), [""; 0]);
}

#[test]
fn the_group_is_named_from_the_machines_own_files() {
    let machine = one()
        .mode("/dev/kfd", 0o060)
        .mode(RENDER_NODE, 0o666)
        .file("/etc/passwd", "ada:x:4242:4242::/:\n");
    if !geteuid().is_root() {
        // Only root can give a file away, and an owner is judged by the owner's bits alone.
        assert!(as_ordinary_user(&machine, &[]).findings[0].summary.contains("the mode is 0060"));
        return;
    }
    chown(machine.path("/dev/kfd"), Some(0), Some(109)).unwrap();
    let summary = |machine: &Fixture| as_ordinary_user(machine, &[]).findings.remove(0).summary;
    let machine = machine.file("/etc/group", "video:x:44:ada\nrender:x:109:adam\n");
    assert!(summary(&machine).starts_with("your user is not in the group render"));
    let machine = machine.file("/etc/group", "render:x:109:adam,ada\n");
    assert!(summary(&machine).starts_with("your user joined the group render after"));
    assert!(as_ordinary_user(&machine, &[109]).has_usable_gpu());
}

#[test]
fn a_file_of_mode_0_is_refused_to_every_user() {
    let codes = |path: &str| codes_of(&checked(&one().mode(path, 0).machine()));
    assert_eq!(codes(RENDER_NODE), ["device-permission"]);
    assert_eq!(codes(&format!("{NODES}/1/properties")), ["gpu-withheld"]);
}
