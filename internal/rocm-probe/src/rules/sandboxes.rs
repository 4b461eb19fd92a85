//! Each sandbox's own way to let the GPU in: its device nodes, `/sys`, and the nodes' group.

use crate::text::listed;
use crate::{Host, Sandbox, shell_quote};

const DEVICE_FLAGS: &str = "--device=/dev/kfd --device=/dev/dri";
const KEEP_GROUPS: &str = "start the container with `podman --runtime crun run --group-add \
                           keep-groups`, as a user who is in that group on the host; keep-groups \
                           needs crun, and does nothing under runc";
const JOIN_ON_THE_HOST: &str = "on the host, join the group that `ls -l /dev/kfd` shows, usually \
                                with `sudo usermod -aG render \"$USER\"`, then log out and in again";
const OPEN_TO_ALL: &str = "on the host, open the nodes to every user with the udev rule \
                           `SUBSYSTEM==\"kfd|drm\", KERNEL==\"kfd|renderD*\", MODE=\"0666\"` in \
                           /etc/udev/rules.d/70-amdgpu.rules, and run `sudo udevadm trigger`";
const SELINUX: &str = "under SELinux, run `sudo setsebool -P container_use_devices 1` on the host";
const LEAVE_GVISOR: &str = "gVisor has no driver for AMD GPUs, so use another runtime: give Docker \
                            `--runtime=runc --device=/dev/kfd --device=/dev/dri`, or take \
                            runtimeClassName out of the pod";

/// What to put before a command that must be run outside the sandbox.
pub(super) fn outside(host: &Host) -> &'static str {
    match host.sandbox {
        None | Some(Sandbox::Service { .. }) => "",
        Some(_) => "on the host, ",
    }
}

/// How to get device nodes that do not exist here.
pub(super) fn passing_devices(host: &Host) -> String {
    let Some(sandbox) = &host.sandbox else {
        return format!(
            "let the sandbox pass /dev/kfd and /dev/dri (for Docker and Podman, `{DEVICE_FLAGS}`)"
        );
    };
    match sandbox {
        Sandbox::Docker => format!("start the container with `{DEVICE_FLAGS}`"),
        Sandbox::Podman if host.is_rootless == Some(false) => {
            format!("start the container with `{DEVICE_FLAGS}`")
        }
        Sandbox::Podman => format!(
            "start the container with `{DEVICE_FLAGS} --group-add keep-groups` (keep-groups needs \
             the crun runtime)"
        ),
        Sandbox::Toolbox => SHARE_WITH_THE_BOX.into(),
        Sandbox::Kubernetes => {
            "request `amd.com/gpu: 1` in the pod's resource limits, on a cluster that runs AMD's \
             device plugin"
                .into()
        }
        Sandbox::Apptainer => "start the container with `--rocm`".into(),
        Sandbox::Lxc => "on the host, add to the container's configuration `lxc.mount.entry = \
                         /dev/kfd dev/kfd none bind,create=file`, `lxc.mount.entry = /dev/dri \
                         dev/dri none bind,create=dir`, and `lxc.cgroup2.devices.allow = c MAJOR:* \
                         rwm` for each major number that `ls -l /dev/kfd /dev/dri` shows"
            .into(),
        Sandbox::Incus | Sandbox::Lxd => format!(
            "on the host, run `{0} config device add NAME gpu gpu` and `{0} config device add NAME \
             kfd unix-char path=/dev/kfd`, with this container's name",
            client(sandbox)
        ),
        Sandbox::Nspawn => "start the container with `--bind=/dev/kfd --bind=/dev/dri \
                            --property='DeviceAllow=/dev/kfd rw' --property='DeviceAllow=char-drm \
                            rw'`; under machinectl, those are Bind= in its .nspawn file and \
                            DeviceAllow= in its service"
            .into(),
        Sandbox::Flatpak { app } => format!(
            "on the host, run `flatpak override --user --device=all {}`, and start the app again; \
             the narrower `--device=dri` includes /dev/kfd only from Flatpak 1.18",
            app.as_deref().unwrap_or("APP-ID")
        ),
        Sandbox::Snap { name } => format!(
            "run `sudo snap connect {}:opengl`, the interface that covers AMD GPUs; a snap without \
             that plug must be rebuilt with it",
            name.as_deref().unwrap_or("NAME")
        ),
        Sandbox::Service { .. } => editing(
            sandbox,
            "set `PrivateDevices=no`; if the unit has DevicePolicy= or DeviceAllow=, also add \
             `DeviceAllow=/dev/kfd rw` and `DeviceAllow=char-drm rw`",
        ),
        Sandbox::Firejail => "start Firejail with `--ignore=private-dev --ignore=no3d`, and \
                              without `--private-dev` or `--no3d`"
            .into(),
        Sandbox::Bubblewrap => "give bwrap `--dev-bind /dev/kfd /dev/kfd --dev-bind /dev/dri \
                                /dev/dri`, after any `--dev /dev`"
            .into(),
        Sandbox::Gvisor => LEAVE_GVISOR.into(),
        Sandbox::Other => "have whatever started this container or sandbox pass /dev/kfd and \
                           /dev/dri into it, as devices that it may read and write"
            .into(),
    }
}

const SHARE_WITH_THE_BOX: &str = "create the box again without Distrobox's `--unshare-devsys` or \
                                  `--unshare-all`; otherwise it has the host's /dev and /sys, so \
                                  run hip-doctor on the host";

/// How to get devices that a cgroup forbids. In a job, that is Slurm's, whatever runs inside it.
pub(super) fn allowing_devices(host: &Host) -> String {
    match &host.sandbox {
        _ if host.is_slurm_job => {
            "ask Slurm for the GPUs that the job needs, as with `--gpus=1` or `--gres=gpu:1` for \
             sbatch, salloc and srun"
                .into()
        }
        Some(Sandbox::Docker | Sandbox::Podman) => {
            format!("{}; a volume is not enough", passing_devices(host))
        }
        Some(_) => passing_devices(host),
        None => format!("ask the job scheduler for the GPUs, or {}", passing_devices(host)),
    }
}

/// How to get at the parts of `/sys` that list the GPUs.
pub(super) fn showing_sysfs(host: &Host) -> String {
    match &host.sandbox {
        Some(Sandbox::Docker | Sandbox::Podman | Sandbox::Kubernetes | Sandbox::Nspawn) => {
            "start the container without the mount or mask that covers /sys or a part of it".into()
        }
        Some(Sandbox::Apptainer) => {
            "start the container without `--no-mount sys`, and with `mount sys = yes` in \
             apptainer.conf"
                .into()
        }
        Some(Sandbox::Lxc) => {
            "on the host, add `lxc.mount.auto = sys:mixed` to the container's configuration".into()
        }
        Some(sandbox @ Sandbox::Service { .. }) => editing(
            sandbox,
            "take /sys out of InaccessiblePaths= and TemporaryFileSystem=; with RootDirectory=, set \
             `MountAPIVFS=yes`",
        ),
        Some(Sandbox::Firejail) => {
            "take the blacklist and whitelist lines for /sys out of Firejail's profile and options"
                .into()
        }
        Some(Sandbox::Bubblewrap) => "give bwrap `--ro-bind /sys /sys`".into(),
        Some(Sandbox::Flatpak { .. }) => {
            "Flatpak shares /sys/class and /sys/devices if it can read them, so start it from \
             outside any other sandbox"
                .into()
        }
        Some(Sandbox::Snap { .. } | Sandbox::Toolbox | Sandbox::Gvisor) => passing_devices(host),
        Some(Sandbox::Incus | Sandbox::Lxd | Sandbox::Other) | None => {
            "have the container, sandbox or chroot mount /sys whole, for which read-only is enough"
                .into()
        }
    }
}

/// How to get into the groups of these `names` and `ids`, which own the nodes.
pub(super) fn joining(host: &Host, names: &[String], ids: &[u32]) -> String {
    let usermod = format!(
        "run `sudo usermod -aG {} \"$USER\"`, then log out and in again",
        shell_quote(names.join(","))
    );
    match &host.sandbox {
        Some(Sandbox::Podman) if host.is_rootless != Some(false) => KEEP_GROUPS.into(),
        // A name would be looked up in the image, where it may have another number.
        Some(Sandbox::Docker | Sandbox::Podman) => {
            let flags = Vec::from_iter(ids.iter().map(|id| format!("--group-add {id}")));
            format!("start the container with `{}`", flags.join(" "))
        }
        Some(Sandbox::Kubernetes) => {
            format!(
                "add {} to the pod's supplementalGroups",
                listed(ids.iter().map(u32::to_string))
            )
        }
        Some(sandbox @ Sandbox::Service { is_users: false, .. }) => {
            editing(sandbox, &format!("add `SupplementaryGroups={}`", names.join(" ")))
        }
        Some(Sandbox::Other) => format!(
            "have whatever started this container or sandbox give the process the group id {}",
            listed(ids.iter().map(u32::to_string))
        ),
        // These have a login and groups of their own.
        Some(Sandbox::Lxc | Sandbox::Incus | Sandbox::Lxd | Sandbox::Nspawn) => usermod,
        _ => format!("{}{usermod}", outside(host)),
    }
}

/// How to get into a group of the host's that has no number here. `has_host_groups` says whether
/// the process kept some such groups.
pub(super) fn joining_unmapped(host: &Host, has_host_groups: bool) -> String {
    match &host.sandbox {
        Some(Sandbox::Podman) if has_host_groups => format!("{JOIN_ON_THE_HOST}; {SELINUX}"),
        Some(Sandbox::Podman) => KEEP_GROUPS.into(),
        Some(Sandbox::Toolbox) if !has_host_groups => format!(
            "for Distrobox, install crun on the host, be in that group there, and create the box \
             again; or, {OPEN_TO_ALL}"
        ),
        Some(sandbox @ Sandbox::Service { is_users: false, .. }) => {
            editing(sandbox, "add `SupplementaryGroups=render`, or whichever group has /dev/kfd")
        }
        Some(Sandbox::Incus | Sandbox::Lxd) => loosening(host).unwrap_or_default(),
        // Their users are not the host's, so no group of the host's can be kept.
        Some(Sandbox::Docker | Sandbox::Kubernetes | Sandbox::Lxc | Sandbox::Nspawn) => {
            OPEN_TO_ALL.into()
        }
        Some(Sandbox::Other) if !has_host_groups => OPEN_TO_ALL.into(),
        _ => JOIN_ON_THE_HOST.into(),
    }
}

/// How to change the nodes' mode, for the sandboxes that make nodes of their own.
pub(super) fn loosening(host: &Host) -> Option<String> {
    let sandbox = host.sandbox.as_ref().filter(|s| matches!(s, Sandbox::Incus | Sandbox::Lxd))?;
    Some(format!(
        "on the host, run `{} config device set NAME DEVICE mode=0666` for this container's gpu \
         and /dev/kfd devices",
        client(sandbox)
    ))
}

/// What to do when the mode lets the user in, and opening is denied all the same.
pub(super) fn lifting_policy(host: &Host) -> String {
    const DENIALS: &str = "look for denials in `sudo journalctl -b -g 'avc|apparmor'`";
    match &host.sandbox {
        // AppArmor for the first, and a mount without devices for the others.
        Some(Sandbox::Snap { .. } | Sandbox::Bubblewrap | Sandbox::Firejail) => {
            passing_devices(host)
        }
        Some(Sandbox::Docker | Sandbox::Podman | Sandbox::Kubernetes) => {
            format!("{SELINUX}; otherwise {DENIALS} there")
        }
        _ => format!(
            "a security module, an access list or a nodev mount forbids it: {}{DENIALS}",
            outside(host)
        ),
    }
}

/// LXD's command has the name of the older project.
fn client(sandbox: &Sandbox) -> &'static str {
    if *sandbox == Sandbox::Lxd { "lxc" } else { "incus" }
}

fn editing(service: &Sandbox, change: &str) -> String {
    let (unit, is_users) = match service {
        Sandbox::Service { unit, is_users } => (unit.as_deref(), *is_users),
        _ => (None, false),
    };
    let systemctl = if is_users { "systemctl --user" } else { "sudo systemctl" };
    format!(
        "run `{systemctl} edit {}`, and under [Service] {change}; then restart it",
        unit.unwrap_or("UNIT")
    )
}
