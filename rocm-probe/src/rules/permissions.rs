//! Why a device node answers EACCES.

use std::path::Path;

use super::Exam;
use super::devices::consequence;
use crate::Severity::Error;
use crate::files::{Fault, Membership, Ownership};
use crate::text::{distinct, listed};
use crate::{Container, codes, shell_quote};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cause {
    NotInGroup,
    StaleSession,
    /// Joining the group would not help, or would give far too much.
    Mode,
    /// The mode lets the user in.
    Policy,
}

pub(super) fn report(exam: &mut Exam, nodes: &[String]) {
    let owned = nodes.iter().map(|node| (node, exam.root.ownership(Path::new(node))));
    let owned: Vec<_> = owned.collect();
    for wanted in distinct(owned.iter().map(|(_, owner)| cause(owner.as_ref()))) {
        let alike = owned.iter().filter(|(_, owner)| cause(owner.as_ref()) == wanted);
        let nodes = Vec::from_iter(alike.clone().map(|(node, _)| node.to_string()));
        let owners = Vec::from_iter(alike.filter_map(|(_, owner)| owner.as_ref()));
        let (summary, fix) = explain(exam.host.container, wanted, &listed(nodes.clone()), &owners);
        let code = if wanted == Cause::Policy {
            codes::DEVICE_OPEN_FAILED
        } else {
            codes::DEVICE_PERMISSION
        };
        exam.report(code, Error, summary + consequence(&nodes), fix);
    }
}

fn cause(owner: Option<&Ownership>) -> Cause {
    let Some(owner) = owner.filter(|owner| !owner.lets_the_user_in()) else { return Cause::Policy };
    let is_roots_group =
        owner.group_id == 0 && owner.group_name.as_ref().is_none_or(|name| name == "root");
    match owner.membership {
        _ if !owner.lets_the_group_in() || is_roots_group => Cause::Mode,
        Membership::Outsider => Cause::NotInGroup,
        Membership::AfterLogin => Cause::StaleSession,
        Membership::Owner | Membership::Member => Cause::Mode,
    }
}

fn explain(
    container: Option<Container>,
    cause: Cause,
    nodes: &str,
    owners: &[&Ownership],
) -> (String, String) {
    let name = |owner: &Ownership| owner.group_name.clone().unwrap_or(owner.group_id.to_string());
    let names = distinct(owners.iter().map(|owner| name(owner)));
    let groups =
        format!("group{} {}", if names.len() > 1 { "s" } else { "" }, listed(names.clone()));
    match cause {
        Cause::NotInGroup => (
            format!("your user is not in the {groups}, so it may not open {nodes} (EACCES)"),
            joining(container, &names, &distinct(owners.iter().map(|owner| owner.group_id))),
        ),
        Cause::StaleSession => (
            format!(
                "your user joined the {groups} after this session began, so it may not yet open \
                 {nodes} (EACCES)"
            ),
            format!(
                "log out and in again, or run `newgrp {}` in this shell",
                shell_quote(&names[0])
            ),
        ),
        Cause::Mode => (
            format!(
                "your user may not open {nodes} (EACCES): the mode is {:04o} and the group is {}",
                owners[0].mode, names[0]
            ),
            format!(
                "{}give the group render access with the udev rule `SUBSYSTEM==\"kfd|drm\", \
                 KERNEL==\"kfd|renderD*\", GROUP=\"render\", MODE=\"0660\"` in \
                 /etc/udev/rules.d/70-amdgpu.rules, run `sudo udevadm trigger`, and be in that \
                 group",
                if container.is_some() { "on the host, " } else { "" }
            ),
        ),
        Cause::Policy => (
            format!(
                "opening {nodes} fails: {}, and the mode is not why",
                Fault::DENIED.with_errno()
            ),
            "a security module, a sandbox, an access list or a nodev mount forbids it: look for \
             denials in `sudo journalctl -b -g 'avc|apparmor'`; for containers under SELinux, run \
             `sudo setsebool -P container_use_devices 1`"
                .to_owned(),
        ),
    }
}

fn joining(container: Option<Container>, names: &[String], ids: &[u32]) -> String {
    match container {
        None | Some(Container::Apptainer) => format!(
            "run `sudo usermod -aG {} \"$USER\"`, then log out and in again",
            shell_quote(names.join(","))
        ),
        Some(Container::Podman) => {
            "start the container with `--group-add keep-groups`, as a user who \
                                    is in that group on the host"
                .to_owned()
        }
        Some(Container::Kubernetes) => {
            format!(
                "add {} to the pod's supplementalGroups",
                listed(ids.iter().map(u32::to_string))
            )
        }
        // A name would be looked up in the image, where it may have another number.
        Some(Container::Docker | Container::Other) => {
            let flags = Vec::from_iter(ids.iter().map(|id| format!("--group-add {id}")));
            format!("start the container with `{}`", flags.join(" "))
        }
    }
}
