//! `/dev/kfd` and the render nodes, opened as the runtime opens them.

use std::path::Path;

use super::permissions::KFD;
use super::{Exam, permissions, sandboxes};
use crate::Severity::{Error, Note, Warning};
use crate::files::Fault;
use crate::text::{distinct, listed};
use crate::{Finding, Sandbox, codes};

pub(super) const BARRED: &str = "a device cgroup bars it";

pub(super) fn check(exam: &mut Exam) {
    let barred =
        (0..exam.gpus.len()).filter(|&gpu| exam.gpus[gpu].obstacle.as_deref() == Some(BARRED));
    let barred = Vec::from_iter(barred);
    if exam.listed.is_empty() && barred.is_empty() {
        return;
    }
    let mut failures =
        Vec::from_iter(exam.root.open_device(Path::new(KFD)).err().map(|f| (KFD.to_owned(), f)));
    let (mut absent, mut forbidden) = (Vec::new(), barred);
    for gpu in exam.listed_where(|_| true) {
        let Some(minor) = exam.gpus[gpu].render_minor else { continue };
        let node = format!("/dev/dri/renderD{minor}");
        // The runtime drops a GPU for these two errors, and gives up on all for any other.
        match exam.root.open_device(Path::new(&node)) {
            Ok(()) => {}
            Err(Fault::ABSENT) => absent.push((gpu, node)),
            Err(Fault::NOT_PERMITTED) => forbidden.push(gpu),
            Err(fault) => failures.push((node, fault)),
        }
    }
    let kfd_fault = failures.first().filter(|(node, _)| node == KFD).map(|failure| failure.1);
    let all_are_absent = !absent.is_empty() && absent.len() == exam.listed.len();
    if kfd_fault == Some(Fault::ABSENT) || all_are_absent {
        let mut nodes =
            Vec::from_iter(failures.extract_if(.., |f| f.1 == Fault::ABSENT).map(|f| f.0));
        nodes.extend(absent.drain(..).filter(|_| all_are_absent).map(|(_, node)| node));
        report_missing(exam, nodes);
    }
    let absent = Vec::from_iter(absent.into_iter().map(|(gpu, _)| gpu));
    exam.exclude(&absent, "its render node does not exist");
    exam.exclude(&forbidden, BARRED);
    // Without /dev/kfd, the same flags or rules are what withholds the GPUs.
    if !matches!(kfd_fault, Some(Fault::ABSENT | Fault::NOT_PERMITTED)) {
        report_withheld(exam, &absent, &forbidden);
    }

    if let Some((node, _)) = failures.first() {
        exam.stop(format!("{node} does not open"));
    }
    let denied = failures.extract_if(.., |failure| failure.1 == Fault::DENIED);
    permissions::report(exam, &Vec::from_iter(denied.map(|failure| failure.0)));
    for fault in distinct(failures.iter().map(|failure| failure.1)) {
        let nodes = failures.iter().filter(|failure| failure.1 == fault);
        report_failure(exam, &Vec::from_iter(nodes.map(|failure| failure.0.clone())), fault);
    }
}

fn report_missing(exam: &mut Exam, nodes: Vec<String>) {
    exam.stop(format!("{} does not exist", nodes[0]));
    let (verb, them) = if nodes.len() == 1 { ("does", "it") } else { ("do", "them") };
    let found = format!("the driver lists a GPU, but {} {verb} not exist", listed(nodes));
    let pass = sandboxes::passing_devices(&exam.host);
    let (summary, fix) = match &exam.host.sandbox {
        Some(sandbox) => (format!("{found}: this {sandbox} was started without {them}"), pass),
        None => (
            format!("{found}, as in a container or sandbox that was started without {them}"),
            format!("{pass}; outside any sandbox, run `sudo udevadm trigger`"),
        ),
    };
    exam.report(codes::DEVICE_MISSING, Error, summary, fix);
}

fn report_withheld(exam: &mut Exam, absent: &[usize], forbidden: &[usize]) {
    let bars = format!("{} bars", cgroup(exam));
    let causes = [(absent, "there is no render node in /dev/dri for"), (forbidden, &bars)];
    let causes = causes.iter().filter(|(gpus, _)| !gpus.is_empty());
    let causes = listed(causes.map(|(gpus, cause)| format!("{cause} {}", exam.names(gpus))));
    if causes.is_empty() {
        return;
    }
    let fix = match forbidden {
        [] => sandboxes::passing_devices(&exam.host),
        _ => sandboxes::allowing_devices(&exam.host),
    };
    let renumbered = match exam.listed.len() {
        0 => {
            let summary = format!("{causes}, which leaves this process no GPU");
            return exam.report(codes::GPU_WITHHELD, Error, summary, fix);
        }
        _ if !absent.is_empty() && has_no_device_cgroup(exam) && !exam.has_started() => {
            return suspect_rootless_subset(exam, absent);
        }
        1 => "the other GPU is number 0".to_owned(),
        count => format!("the other {count} GPUs are numbered from 0"),
    };
    let fix = format!("nothing, if that is meant; else {fix}");
    exam.report(codes::GPU_WITHHELD, Note, format!("{causes}; {renumbered}"), fix);
}

/// Under root, Podman would have barred the GPUs whose nodes it left out.
fn has_no_device_cgroup(exam: &Exam) -> bool {
    match exam.host.sandbox {
        Some(Sandbox::Podman) => exam.host.is_rootless != Some(false),
        Some(Sandbox::Docker) => exam.host.is_rootless == Some(true),
        _ => false,
    }
}

fn suspect_rootless_subset(exam: &mut Exam, absent: &[usize]) {
    let fault = format!(
        "this rootless container has no render node for {}, and cannot hide a GPU from the driver \
         as root's containers do (ROCm/ROCm#3144)",
        exam.names(absent)
    );
    let fix = "pass every render node, with `--device=/dev/kfd --device=/dev/dri`, and choose among \
               the GPUs with ROCR_VISIBLE_DEVICES";
    let summary = format!("{fault}; HIP is known to fail to start then, for every GPU");
    let caution = Finding::new(codes::GPU_WITHHELD, Warning, summary, fix);
    exam.suspect(&exam.listed_where(|_| true), caution, &fault, fix);
}

fn cgroup(exam: &Exam) -> String {
    match &exam.host.sandbox {
        _ if exam.host.is_slurm_job => "this Slurm job's device cgroup".to_owned(),
        Some(sandbox) => format!("this {sandbox}'s device cgroup"),
        None => "a device cgroup".to_owned(),
    }
}

fn report_failure(exam: &mut Exam, nodes: &[String], fault: Fault) {
    let host = &exam.host;
    let fix = match fault {
        Fault::NOT_PERMITTED => format!(
            "{} forbids it, whatever its mode says: {}",
            cgroup(exam),
            sandboxes::allowing_devices(host)
        ),
        Fault::IS_A_FOLDER | Fault::NotADevice | Fault::LINK_LOOP | Fault::NOT_A_FOLDER => {
            let pass = sandboxes::passing_devices(host);
            let mend = if host.sandbox.is_some() { "" } else { "remove it and reboot, or " };
            format!("something else has taken the node's place: {mend}{pass}")
        }
        _ => format!(
            "the driver refused, and {}`sudo dmesg | grep -iE 'amdgpu|kfd'` says why; after a GPU \
             hang or a driver update, reboot",
            sandboxes::outside(host)
        ),
    };
    let summary = format!(
        "opening {} fails: {}{}",
        listed(nodes.iter().cloned()),
        fault.with_errno(),
        permissions::consequence(nodes)
    );
    exam.report(codes::DEVICE_OPEN_FAILED, Error, summary, fix);
}
