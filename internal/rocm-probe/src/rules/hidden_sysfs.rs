//! Tells a `/sys` that a sandbox hides from missing hardware, and from a kernel without KFD.

use super::driver::Reading;
use super::permissions::KFD;
use super::{Exam, sandboxes};
use crate::Severity::Error;
use crate::files::Fault;
use crate::hardware::pci::Bus;
use crate::hardware::topology::{NodeKind, Topology};
use crate::{Sandbox, codes};

const OBSTACLE: &str = "the driver's list of GPUs is hidden";

/// Whether the driver's list of GPUs is kept from this process, so that its absence proves nothing.
pub(super) fn is_hidden(exam: &Exam, bus: &Bus, topology: &Reading) -> bool {
    let (root, sandbox) = (exam.root, &exam.host.sandbox);
    match topology {
        _ if *sandbox == Some(Sandbox::Gvisor) => true,
        // A real list starts with a CPU, which no cgroup bars.
        Ok(Topology { nodes }) => nodes.first().map_or(sandbox.is_some(), |first| {
            first.number == 0 && nodes.iter().all(|node| matches!(node.kind, NodeKind::Barred))
        }),
        Err((_, Fault::DENIED | Fault::NOT_PERMITTED)) => true,
        Err((_, Fault::ABSENT)) => {
            let kernel_has_kfd = has_node(exam) || root.exists("/sys/class/kfd");
            let is_driven = bus.cards.iter().any(|card| card.driver.as_deref() == Some("amdgpu"));
            // Every Linux has the class `mem`, and nearly every sandbox has `/dev/null`.
            let is_unmounted = || {
                let is_a_system = || ["/dev/null", "/dev/dri"].iter().any(|path| root.exists(path));
                !root.exists("/sys/class/mem") && (sandbox.is_some() || is_a_system())
            };
            match bus.cards.is_empty() {
                true => kernel_has_kfd || !bus.is_listed && is_unmounted(),
                false if sandbox.is_some() => is_driven || kernel_has_kfd,
                false => is_driven && kernel_has_kfd,
            }
        }
        Err(_) => false,
    }
}

/// Docker makes a folder in the place of a volume that the host lacks.
fn has_node(exam: &Exam) -> bool {
    exam.root.exists(KFD) && !exam.root.is_folder(KFD)
}

pub(super) fn report(exam: &mut Exam) {
    exam.exclude(&Vec::from_iter(0..exam.gpus.len()), OBSTACLE);
    let hider = match &exam.host.sandbox {
        Some(sandbox) => format!("this {sandbox}"),
        None => "a sandbox, or a /sys that is not mounted whole,".to_owned(),
    };
    let loss = match exam.gpus.len() {
        0 if !has_node(exam) => {
            "whether the machine has an AMD GPU cannot be seen from here".into()
        }
        0 => format!("HIP finds no GPU, although {KFD} is there"),
        count => format!("HIP cannot find {}", exam.names(&Vec::from_iter(0..count))),
    };
    let summary = format!("{hider} hides the driver's list of GPUs in /sys/class/kfd, so {loss}");
    let mut fix = sandboxes::showing_sysfs(&exam.host);
    let passing = sandboxes::passing_devices(&exam.host);
    if !has_node(exam) && passing != fix {
        fix += &format!("; {KFD} is missing too, so {passing}");
    }
    exam.report(codes::SYSFS_HIDDEN, Error, summary, fix);
}
