//! The kernel, and what the process runs inside.

use super::sandbox::{self, ControlGroup, Sandbox};
use crate::Variables;
use crate::files::Root;

/// The date that gVisor gives its kernel, which in older releases is its only mark.
const GVISOR_DATE: &str = "Sun Jan 10 15:06:54 PST 2016";

/// The kernel, and what the process runs inside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Host {
    /// The kernel's version, such as `6.8.0`.
    pub kernel: Option<String>,
    /// The innermost container or sandbox, if it left a mark.
    pub sandbox: Option<Sandbox>,
    /// Whether the process belongs to a job of Slurm's, which may have a container inside it.
    pub is_slurm_job: bool,
    /// Whether a user namespace renumbers users and groups, as in a rootless container.
    pub is_rootless: Option<bool>,
    /// Whether this is the Windows Subsystem for Linux.
    pub is_wsl: bool,
}

impl Host {
    pub(crate) fn read(root: &Root, variables: &Variables) -> Host {
        let files = ["/proc/sys/kernel/osrelease", "/proc/version"];
        let releases = Vec::from_iter(files.iter().flat_map(|file| root.excerpt(file, release)));
        let release = releases.first().map_or("", String::as_str);
        if releases.iter().any(|release| release.ends_with("gvisor")) {
            // The version is made up.
            return Host { sandbox: Some(Sandbox::Gvisor), ..Host::default() };
        }
        let (group, is_rootless) = (ControlGroup::read(root), sandbox::is_rootless(root));
        let unnamed = (is_rootless == Some(true)).then_some(Sandbox::Other);
        Host {
            kernel: release.split('-').next().filter(|text| !text.is_empty()).map(str::to_owned),
            sandbox: Sandbox::recognise(root, variables, &group).or(unnamed),
            is_slurm_job: group == ControlGroup::Slurm || variables.get("SLURM_JOB_ID").is_some(),
            is_rootless,
            is_wsl: release.ends_with("microsoft") || root.exists("/dev/dxg"),
        }
    }

    /// The kernel's major, minor and patch numbers, if the first two are known.
    pub(crate) fn kernel_numbers(&self) -> Option<[u32; 3]> {
        let mut numbers = self.kernel.as_ref()?.split('.').map(|number| number.parse().ok());
        Some([numbers.next()??, numbers.next()??, numbers.next().flatten().unwrap_or(0)])
    }
}

/// Only the number and the mark of WSL or gVisor: the rest may name who built the kernel, and where.
fn release(text: &str) -> String {
    let rest = text.strip_prefix("Linux version ").unwrap_or(text);
    let number = rest.chars().take_while(|&c| c.is_ascii_digit() || c == '.').take(16);
    let name = rest.split(' ').next().unwrap_or_default();
    let mark = if name.contains("gvisor") || text.contains(GVISOR_DATE) {
        "-gvisor"
    } else if name.to_lowercase().contains("microsoft") || name.contains("WSL") {
        "-microsoft"
    } else {
        ""
    };
    number.chain(mark.chars()).collect()
}
