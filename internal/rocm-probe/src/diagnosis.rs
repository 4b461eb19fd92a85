//! What a diagnosis returns.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;

use hsaco::{HipVersion, Target};

use crate::{Finding, Host, PciAddress, Severity};

/// A machine's GPUs and libraries, and what is wrong with them.
///
/// Every `String` in it is safe to print. Paths and the variables' values need
/// [`escape`](crate::escape).
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    /// The kernel, and what the process runs inside.
    pub host: Host,
    /// In the driver's order, followed by cards that only the PCI bus shows.
    pub gpus: Vec<Gpu>,
    /// The libraries that hip-rs and miopen-rs would load.
    pub libraries: Libraries,
    /// The variables that bear on ROCm and are set, as the process sees them.
    pub variables: Vec<(String, OsString)>,
    /// Worst first.
    pub findings: Vec<Finding>,
    /// Whether a finding names the cause of a failure that the [`Start`] reports.
    pub explains_failure: bool,
}

/// What HIP did when it was started. Each GPU is its place in [`Diagnosis::gpus`].
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// The version that HIP gave, if it got that far.
    pub version: Option<HipVersion>,
    /// The GPUs on which it made a stream.
    pub working: Vec<usize>,
    /// The GPUs on which it failed, crashed or hung. If it did so while starting, that is all.
    pub failed: Vec<usize>,
}

impl Diagnosis {
    /// Whether the files show nothing that keeps hip-rs from some GPU.
    pub fn has_usable_gpu(&self) -> bool {
        self.gpus.iter().any(Gpu::is_usable)
    }

    /// The findings that are errors.
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.severity == Severity::Error)
    }

    /// Adds a finding after the others of its severity.
    pub fn add(&mut self, finding: Finding) {
        let place = self.findings.partition_point(|other| other.severity <= finding.severity);
        self.findings.insert(place, finding);
    }
}

/// One GPU, or one partition of it. What the machine does not tell is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gpu {
    /// Its number in the KFD topology.
    pub node: Option<u32>,
    /// Where it is on the PCI bus.
    pub pci_address: Option<PciAddress>,
    /// Its PCI device id.
    pub device_id: Option<u16>,
    /// The product, or the products that share its chip.
    pub name: Option<String>,
    /// What it really is. The driver sets the xnack mode for each process, so that is a forecast.
    pub target: Option<Target>,
    /// What HIP will call it. Only an override makes this differ from `target`.
    pub reported_target: Option<Target>,
    /// Whether the xnack mode of those two may turn out to be the other one.
    pub xnack_is_uncertain: bool,
    /// Whether its slot is known to have no PCIe atomics.
    pub lacks_pcie_atomics: bool,
    /// Its compute units.
    pub compute_units: Option<u32>,
    /// Its own memory, or an integrated GPU's reserved share.
    pub vram_bytes: Option<u64>,
    /// Whether it is part of the processor.
    pub is_integrated: bool,
    /// The N of `/dev/dri/renderDN`.
    pub render_minor: Option<u32>,
    /// The index that HIP will give it. `None` if HIP will not list it.
    pub hip_index: Option<usize>,
    /// Why it is hidden or unusable, in a few words. A finding says more.
    pub obstacle: Option<String>,
}

impl Gpu {
    /// Whether HIP will list it, and hip-rs will accept it.
    pub fn is_usable(&self) -> bool {
        self.obstacle.is_none()
    }
}

/// As in `the gfx1100 at 0000:03:00.0`.
impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.target.map_or("AMD GPU".to_owned(), |target| target.processor());
        match (self.pci_address, self.node) {
            (Some(address), _) => write!(f, "the {kind} at {address}"),
            (None, Some(node)) => write!(f, "the {kind} of node {node}"),
            (None, None) => write!(f, "the {kind}"),
        }
    }
}

/// The parts of ROCm that were found. One that cannot be used is listed too, and has a finding.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Libraries {
    /// `libamdhip64`.
    pub hip: Option<Library>,
    /// HIP's version, if its files tell the minor number too.
    pub hip_version: Option<HipVersion>,
    /// `libhsa-runtime64`.
    pub rocr: Option<Library>,
    /// `libamd_comgr`.
    pub comgr: Option<Library>,
    /// `libhiprtc`. Before HIP 7 it is not looked for, since `libamdhip64` holds it.
    pub hiprtc: Option<Library>,
    /// Whether HIP loads, and needs a `libhiprtc` that does not.
    pub lacks_hiprtc: bool,
    /// `libMIOpen`.
    pub miopen: Option<Library>,
    /// `librocblas`, which MIOpen calls.
    pub rocblas: Option<Library>,
    /// The processors for which rocBLAS has files.
    pub rocblas_targets: Vec<String>,
}

impl Libraries {
    /// Those that were found, each with the name that people know it by.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Library)> {
        let all = [
            ("HIP", &self.hip),
            ("ROCr", &self.rocr),
            ("comgr", &self.comgr),
            ("hipRTC", &self.hiprtc),
            ("MIOpen", &self.miopen),
            ("rocBLAS", &self.rocblas),
        ];
        all.into_iter().filter_map(|(name, library)| Some((name, library.as_ref()?)))
    }
}

/// An installed library.
#[derive(Clone, Debug, PartialEq)]
pub struct Library {
    /// The path by which it would be opened, on the examined machine.
    pub path: PathBuf,
    /// Its own version, which is seldom that of the ROCm release.
    pub version: Option<String>,
    /// The libraries that it needs directly.
    pub needs: Vec<String>,
    /// Whether it would be loaded.
    pub loads: bool,
}
