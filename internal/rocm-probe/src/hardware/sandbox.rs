//! Recognises a container or sandbox by the marks that it leaves. `docs/sandboxes.md` lists them.

use std::fmt;

use crate::Variables;
use crate::files::Root;

/// What the process runs inside. A name in it has only characters that need no quoting.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Sandbox {
    Docker,
    Podman,
    /// Toolbx or Distrobox, which leave the same mark.
    Toolbox,
    Kubernetes,
    Apptainer,
    Lxc,
    Incus,
    Lxd,
    Nspawn,
    Flatpak {
        app: Option<String>,
    },
    Snap {
        name: Option<String>,
    },
    /// A service of systemd's, whose settings may or may not hide anything.
    Service {
        unit: Option<String>,
        is_users: bool,
    },
    Firejail,
    Bubblewrap,
    Gvisor,
    Other,
}

/// Those that can run inside another come first, as do those that are built on another.
const MARKED_BY_A_FILE: &[(&str, Sandbox)] = &[
    ("/.singularity.d", Sandbox::Apptainer),
    ("/run/.toolboxenv", Sandbox::Toolbox),
    ("/var/run/secrets/kubernetes.io", Sandbox::Kubernetes),
    ("/run/secrets/kubernetes.io", Sandbox::Kubernetes),
    ("/run/.containerenv", Sandbox::Podman),
    ("/dev/incus", Sandbox::Incus),
    ("/dev/lxd", Sandbox::Lxd),
];
/// The files in which systemd's container interface has the manager's name.
const MANAGER_FILES: [&str; 2] = ["/run/host/container-manager", "/run/systemd/container"];

impl Sandbox {
    /// Files count before variables, which a process may have inherited from outside.
    pub(super) fn recognise(
        root: &Root,
        variables: &Variables,
        group: &ControlGroup,
    ) -> Option<Sandbox> {
        let marked = || MARKED_BY_A_FILE.iter().find(|mark| root.exists(mark.0));
        let managers = Vec::from_iter(MANAGER_FILES.iter().filter_map(|file| {
            Sandbox::of_manager(&root.excerpt(file, |text| plain(text).unwrap_or_default()).ok()?)
        }));
        let inherited = variables.get("container").filter(|name| !name.is_empty());
        let inherited = inherited.and_then(|name| Sandbox::of_manager(&name.to_string_lossy()));
        let is_named = |sandbox: &Sandbox| *sandbox != Sandbox::Other;
        let is_pod =
            *group == ControlGroup::Pod || variables.get("KUBERNETES_SERVICE_HOST").is_some();
        flatpak(root)
            .or_else(|| by_first_process(root))
            .or_else(|| marked().map(|mark| mark.1.clone()))
            .or_else(|| managers.iter().find(|manager| is_named(manager)).cloned())
            // It comes late because images that Docker built may have kept the file.
            .or_else(|| root.exists("/.dockerenv").then_some(Sandbox::Docker))
            .or_else(|| inherited.clone().filter(is_named))
            .or_else(|| root.exists("/dev/.lxc-boot-id").then_some(Sandbox::Lxc))
            .or_else(|| snap(root, variables))
            .or_else(|| is_pod.then_some(Sandbox::Kubernetes))
            .or_else(|| managers.into_iter().next().or(inherited))
            .or_else(|| service(variables, group))
    }

    /// By the name that it gives itself in the variable `container`.
    fn of_manager(name: &str) -> Option<Sandbox> {
        Some(match name {
            "wsl" => return None,
            "docker" => Sandbox::Docker,
            "podman" => Sandbox::Podman,
            "lxc" => Sandbox::Lxc,
            "systemd-nspawn" => Sandbox::Nspawn,
            "flatpak" => Sandbox::Flatpak { app: None },
            "firejail" => Sandbox::Firejail,
            _ => Sandbox::Other,
        })
    }
}

/// As in `Docker container`, to follow "this".
impl fmt::Display for Sandbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Sandbox::Docker => "Docker container",
            Sandbox::Podman => "Podman container",
            Sandbox::Toolbox => "Toolbx or Distrobox container",
            Sandbox::Kubernetes => "Kubernetes container",
            Sandbox::Apptainer => "Apptainer container",
            Sandbox::Lxc => "LXC container",
            Sandbox::Incus => "Incus container",
            Sandbox::Lxd => "LXD container",
            Sandbox::Nspawn => "systemd-nspawn container",
            Sandbox::Flatpak { .. } => "Flatpak sandbox",
            Sandbox::Snap { .. } => "snap",
            Sandbox::Service { .. } => "systemd service",
            Sandbox::Firejail => "Firejail sandbox",
            Sandbox::Bubblewrap => "bubblewrap sandbox",
            Sandbox::Gvisor => "gVisor sandbox",
            Sandbox::Other => "container",
        })
    }
}

fn flatpak(root: &Root) -> Option<Sandbox> {
    const FILE: &str = "/.flatpak-info";
    // The rest of the file has the user's folders.
    let application = |text: &str| {
        let group = text.lines().skip_while(|line| *line != "[Application]").skip(1);
        let mut keys = group.take_while(|line| !line.starts_with('['));
        let name = keys.find_map(|line| plain(line.strip_prefix("name=")?));
        name.map(|name| format!("[Application]\nname={name}\n")).unwrap_or_default()
    };
    let app = || plain(root.excerpt(FILE, application).ok()?.split_once('=')?.1);
    root.exists(FILE).then(|| Sandbox::Flatpak { app: app() })
}

/// These two leave no file. With a namespace for process ids they are process 1, and bubblewrap
/// builds its root in a folder of a known name.
fn by_first_process(root: &Root) -> Option<Sandbox> {
    let first = root.lines("/proc/1/comm", |name| ["bwrap", "firejail"].contains(&name));
    let new_root = |text: &str| {
        let is_it = |line: &str| line.split(' ').skip(3).take(2).eq(["/newroot", "/"]);
        if text.lines().any(is_it) { "0 0 0:0 /newroot /\n" } else { "" }.to_owned()
    };
    match first.as_deref().map(str::trim) {
        Ok("firejail") => Some(Sandbox::Firejail),
        Ok("bwrap") => Some(Sandbox::Bubblewrap),
        _ => {
            let mount = root.excerpt("/proc/self/mountinfo", new_root).ok()?;
            (!mount.is_empty()).then_some(Sandbox::Bubblewrap)
        }
    }
}

/// A classic snap, such as an editor or rustup, sets the same variables and confines nothing.
fn snap(root: &Root, variables: &Variables) -> Option<Sandbox> {
    let name = ["SNAP_INSTANCE_NAME", "SNAP_NAME"].iter().find_map(|name| variables.get(name))?;
    let name = plain(&name.to_string_lossy());
    let is_classic = name.as_ref().is_some_and(|name| {
        let file = format!("/snap/{name}/current/meta/snap.yaml");
        root.lines(file, |line| line == "confinement: classic").is_ok_and(|line| !line.is_empty())
    });
    (!is_classic).then_some(Sandbox::Snap { name })
}

fn service(variables: &Variables, group: &ControlGroup) -> Option<Sandbox> {
    match group {
        ControlGroup::Service { unit, is_users } => {
            Some(Sandbox::Service { unit: Some(unit.clone()), is_users: *is_users })
        }
        // Terminals inherit this variable from the desktop, so it counts only for want of a group.
        ControlGroup::Unknown => {
            variables.get("INVOCATION_ID").map(|_| Sandbox::Service { unit: None, is_users: false })
        }
        _ => None,
    }
}

/// What the path of the process's cgroup tells.
#[derive(PartialEq)]
pub(super) enum ControlGroup {
    Slurm,
    Pod,
    Service { unit: String, is_users: bool },
    Ordinary,
    Unknown,
}

impl ControlGroup {
    pub(super) fn read(root: &Root) -> ControlGroup {
        // The real paths have the numbers of users, jobs and pods.
        let shortest = |text: &str| match ControlGroup::parse(text) {
            ControlGroup::Slurm => "0::/slurm\n".to_owned(),
            ControlGroup::Pod => "0::/kubepods\n".to_owned(),
            ControlGroup::Service { unit, is_users: true } => format!("0::/user@.service/{unit}\n"),
            ControlGroup::Service { unit, .. } => format!("0::/{unit}\n"),
            ControlGroup::Ordinary => "0::/session.scope\n".to_owned(),
            ControlGroup::Unknown => "0::/\n".to_owned(),
        };
        ControlGroup::parse(&root.excerpt("/proc/self/cgroup", shortest).unwrap_or_default())
    }

    fn parse(text: &str) -> ControlGroup {
        let paths = text.lines().filter_map(|line| line.splitn(3, ':').nth(2));
        let steps = || paths.clone().flat_map(|path| path.split('/'));
        // Desktops start their applications, terminals among them, as services of these names.
        let is_service = |name: &&str| {
            name.ends_with(".service") && !["app-", "user@"].iter().any(|s| name.starts_with(s))
        };
        let unit = paths.clone().filter_map(|path| path.rsplit('/').next()).find(is_service);
        let is_slurms = |step: &str| {
            step == "slurm" || step.starts_with("slurm_") || step.ends_with("slurmstepd.scope")
        };
        if steps().any(is_slurms) {
            ControlGroup::Slurm
        } else if steps().any(|step| step.starts_with("kubepods")) {
            ControlGroup::Pod
        } else if let Some(unit) = unit.and_then(plain) {
            ControlGroup::Service { unit, is_users: steps().any(|step| step.starts_with("user@")) }
        } else if steps().any(|step| !step.is_empty()) {
            ControlGroup::Ordinary
        } else {
            ControlGroup::Unknown
        }
    }
}

/// Whether user ids are renumbered. Podman says so itself only in a privileged container.
pub(super) fn is_rootless(root: &Root) -> Option<bool> {
    const IDENTITY: &str = "0 0 4294967295\n";
    let anonymous = |map: &str| {
        let is_identity = map.split_whitespace().eq(IDENTITY.split_whitespace());
        if is_identity { IDENTITY } else { "0 1000 1\n" }.to_owned()
    };
    let stated = root.lines("/run/.containerenv", |l| ["rootless=0", "rootless=1"].contains(&l));
    match stated.ok().filter(|line| !line.is_empty()) {
        Some(line) => Some(line.contains('1')),
        None => root.excerpt("/proc/self/uid_map", anonymous).ok().map(|map| map != IDENTITY),
    }
}

/// A name that can go into a path or a command as it is.
fn plain(text: &str) -> Option<String> {
    let name = text.trim();
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-@".contains(&byte));
    (is_plain && name.len() <= 255).then(|| name.to_owned())
}
