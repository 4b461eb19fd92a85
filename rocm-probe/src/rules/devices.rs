//! `/dev/kfd` and the render nodes, opened as the runtime opens them.

use std::path::Path;

use super::{Exam, permissions};
use crate::Severity::{Error, Note};
use crate::files::Fault;
use crate::text::{distinct, listed};
use crate::{Container, codes};

pub(super) const KFD: &str = "/dev/kfd";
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

/// How to give a container the devices.
fn passing_devices(container: Option<Container>) -> &'static str {
    match container {
        Some(Container::Kubernetes) => "request the resource amd.com/gpu in the pod's limits",
        Some(Container::Apptainer) => "start the container with `--rocm`",
        Some(Container::Podman) => {
            "start the container with `--device=/dev/kfd --device=/dev/dri --group-add keep-groups`"
        }
        _ => "start the container with `--device=/dev/kfd --device=/dev/dri`",
    }
}

fn report_missing(exam: &mut Exam, nodes: Vec<String>) {
    exam.stop(format!("{} does not exist", nodes[0]));
    let verb = if nodes.len() == 1 { "does" } else { "do" };
    let found = format!("the driver lists a GPU, but {} {verb} not exist", listed(nodes));
    let pass = passing_devices(exam.host.container);
    let (summary, fix) = match exam.host.container {
        Some(container) => {
            (format!("{found}: this {container} was started without the devices"), pass.to_owned())
        }
        None => (
            format!("{found}, as in a container that was started without the devices"),
            format!("{pass}; outside a container, run `sudo udevadm trigger`"),
        ),
    };
    exam.report(codes::DEVICE_MISSING, Error, summary, fix);
}

fn report_withheld(exam: &mut Exam, absent: &[usize], forbidden: &[usize]) {
    let causes =
        [(absent, "there is no render node in /dev/dri for"), (forbidden, "a device cgroup bars")];
    let causes = causes.iter().filter(|(gpus, _)| !gpus.is_empty());
    let causes = listed(causes.map(|(gpus, cause)| format!("{cause} {}", exam.names(gpus))));
    if causes.is_empty() {
        return;
    }
    let fix =
        format!("ask the job scheduler for the GPUs, or {}", passing_devices(exam.host.container));
    let (summary, fix) = match exam.listed.len() {
        0 => (format!("{causes}, which leaves this process no GPU"), fix),
        _ => (
            format!("{causes}; the other GPUs are numbered from 0"),
            format!("nothing, if that is meant; else {fix}"),
        ),
    };
    exam.report(codes::GPU_WITHHELD, exam.error_unless_a_gpu_is_left(Note), summary, fix);
}

fn report_failure(exam: &mut Exam, nodes: &[String], fault: Fault) {
    let pass = passing_devices(exam.host.container);
    let fix = match fault {
        Fault::NOT_PERMITTED => format!(
            "a device cgroup forbids it, whatever its mode says: {pass} (a volume is not enough), \
             or allow it in the job's or the service's device rules"
        ),
        Fault::IS_A_FOLDER | Fault::NotADevice | Fault::LINK_LOOP | Fault::NOT_A_FOLDER => {
            format!("something else has taken the node's place: remove it and reboot, or {pass}")
        }
        _ => "the driver refused, and `sudo dmesg | grep -iE 'amdgpu|kfd'` says why; after a GPU \
              hang or a driver update, reboot"
            .to_owned(),
    };
    let summary = format!(
        "opening {} fails: {}{}",
        listed(nodes.iter().cloned()),
        fault.with_errno(),
        consequence(nodes)
    );
    exam.report(codes::DEVICE_OPEN_FAILED, Error, summary, fix);
}

pub(super) fn consequence(nodes: &[String]) -> &'static str {
    match nodes.iter().any(|node| node == KFD) {
        true => "",
        false => "; one such render node hides every GPU",
    }
}
