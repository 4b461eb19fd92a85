//! The kernel, and what the process runs inside.

use std::fmt;

use crate::files::Root;

/// The kernel, and what the process runs inside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Host {
    /// The kernel's version, such as `6.8.0`.
    pub kernel: Option<String>,
    /// The container, if it left a mark.
    pub container: Option<Container>,
    /// Whether this is the Windows Subsystem for Linux.
    pub is_wsl: bool,
}

/// What started a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Container {
    Kubernetes,
    Podman,
    Docker,
    Apptainer,
    Other,
}

const MARKS: &[(&str, Container)] = &[
    ("/var/run/secrets/kubernetes.io", Container::Kubernetes),
    ("/run/.containerenv", Container::Podman),
    ("/.dockerenv", Container::Docker),
    ("/.singularity.d", Container::Apptainer),
    ("/run/systemd/container", Container::Other),
];

impl Host {
    pub(crate) fn read(root: &Root) -> Host {
        let files = ["/proc/sys/kernel/osrelease", "/proc/version"];
        let release = files.iter().find_map(|file| root.excerpt(file, release).ok());
        let release = release.unwrap_or_default();
        Host {
            kernel: release.split('-').next().filter(|text| !text.is_empty()).map(str::to_owned),
            container: MARKS.iter().find(|mark| root.exists(mark.0)).map(|mark| mark.1),
            is_wsl: release.ends_with("microsoft") || root.exists("/dev/dxg"),
        }
    }
}

/// Only the number and WSL's mark: the rest may name who built the kernel, and where.
fn release(text: &str) -> String {
    let rest = text.strip_prefix("Linux version ").unwrap_or(text);
    let number = rest.chars().take_while(|&c| c.is_ascii_digit() || c == '.').take(16);
    let mark = if text.to_lowercase().contains("microsoft") { "-microsoft" } else { "" };
    number.chain(mark.chars()).collect()
}

impl fmt::Display for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Container::Other => f.pad("container"),
            named => f.pad(&format!("{named:?} container")),
        }
    }
}
