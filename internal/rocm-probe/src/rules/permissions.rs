//! Why a device node answers EACCES.

use std::path::Path;

use super::{Exam, sandboxes};
use crate::Severity::Error;
use crate::files::{Fault, Membership, Ownership};
use crate::text::{distinct, listed};
use crate::{Host, Sandbox, codes, shell_quote};

pub(super) const KFD: &str = "/dev/kfd";

/// The group that Linux shows for any that the user namespace has no number for.
const OVERFLOW_GROUP: u32 = 65534;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cause {
    NotInGroup,
    StaleSession,
    /// The group is one of the host's, so nothing here tells whether the user is in it.
    UnmappedGroup,
    /// A sandbox has covered the node with one that nobody may open.
    Masked,
    /// Joining the group would not help, or would give far too much.
    Mode,
    /// The mode lets the user in.
    Policy,
}

pub(super) fn report(exam: &mut Exam, nodes: &[String]) {
    let owned = nodes.iter().map(|node| (node, exam.root.ownership(Path::new(node))));
    let owned: Vec<_> = owned.collect();
    let host = exam.host.clone();
    let cause = |owner| cause(&host, owner);
    for wanted in distinct(owned.iter().map(|(_, owner)| cause(owner.as_ref()))) {
        let alike = owned.iter().filter(|(_, owner)| cause(owner.as_ref()) == wanted);
        let nodes = Vec::from_iter(alike.clone().map(|(node, _)| node.to_string()));
        let owners = Vec::from_iter(alike.filter_map(|(_, owner)| owner.as_ref()));
        let (summary, fix) = explain(&host, wanted, &listed(nodes.clone()), &owners);
        let code = if wanted == Cause::Policy {
            codes::DEVICE_OPEN_FAILED
        } else {
            codes::DEVICE_PERMISSION
        };
        exam.report(code, Error, summary + consequence(&nodes), fix);
    }
}

fn cause(host: &Host, owner: Option<&Ownership>) -> Cause {
    let is_unmapped = |owner: &Ownership| {
        owner.group_id == OVERFLOW_GROUP && owner.lets_the_group_in() && owner.mode & 0o006 != 0o006
    };
    if owner.is_some_and(is_unmapped) {
        return Cause::UnmappedGroup;
    }
    let Some(owner) = owner.filter(|owner| !owner.lets_the_user_in()) else { return Cause::Policy };
    let is_roots_group =
        owner.group_id == 0 && owner.group_name.as_ref().is_none_or(|name| name == "root");
    let is_systems_service = matches!(host.sandbox, Some(Sandbox::Service { is_users: false, .. }));
    match owner.membership {
        _ if owner.mode & 0o222 == 0 && host.sandbox.is_some() => Cause::Masked,
        _ if !owner.lets_the_group_in() || is_roots_group => Cause::Mode,
        Membership::Outsider => Cause::NotInGroup,
        // A service has no login, and the setting holds whichever user it runs as.
        Membership::AfterLogin if is_systems_service => Cause::NotInGroup,
        Membership::AfterLogin => Cause::StaleSession,
        Membership::Owner | Membership::Member => Cause::Mode,
    }
}

fn explain(host: &Host, cause: Cause, nodes: &str, owners: &[&Ownership]) -> (String, String) {
    let name = |owner: &Ownership| owner.group_name.clone().unwrap_or(owner.group_id.to_string());
    let names = distinct(owners.iter().map(|owner| name(owner)));
    let groups =
        format!("group{} {}", if names.len() > 1 { "s" } else { "" }, listed(names.clone()));
    match cause {
        Cause::NotInGroup => (
            format!("your user is not in the {groups}, so it may not open {nodes} (EACCES)"),
            sandboxes::joining(host, &names, &distinct(owners.iter().map(|owner| owner.group_id))),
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
        Cause::UnmappedGroup => (
            format!(
                "your user may not open {nodes} (EACCES): only a group of the host's may, which \
                 this {} does not map, and shows as {}",
                host.sandbox.as_ref().unwrap_or(&Sandbox::Other),
                names[0]
            ),
            sandboxes::joining_unmapped(host, owners[0].membership == Membership::Member),
        ),
        Cause::Masked => (
            format!(
                "this {} keeps your user from opening {nodes} (EACCES): the mode is {:04o}",
                host.sandbox.as_ref().unwrap_or(&Sandbox::Other),
                owners[0].mode
            ),
            sandboxes::passing_devices(host),
        ),
        Cause::Mode => (
            format!(
                "your user may not open {nodes} (EACCES): the mode is {:04o} and the group is {}",
                owners[0].mode, names[0]
            ),
            sandboxes::loosening(host).unwrap_or_else(|| {
                format!(
                    "{}give the group render access with the udev rule `SUBSYSTEM==\"kfd|drm\", \
                     KERNEL==\"kfd|renderD*\", GROUP=\"render\", MODE=\"0660\"` in \
                     /etc/udev/rules.d/70-amdgpu.rules, run `sudo udevadm trigger`, and be in that \
                     group",
                    sandboxes::outside(host)
                )
            }),
        ),
        Cause::Policy => (
            format!(
                "opening {nodes} fails: {}, and the mode is not why",
                Fault::DENIED.with_errno()
            ),
            sandboxes::lifting_policy(host),
        ),
    }
}

/// What to add to a finding about `nodes` that do not open.
pub(super) fn consequence(nodes: &[String]) -> &'static str {
    match nodes.iter().any(|node| node == KFD) {
        true => "",
        false => "; one such render node hides every GPU",
    }
}
