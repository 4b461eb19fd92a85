//! Which GPUs and runtimes can load a code object.

use std::fmt;

use crate::error::{Error, ErrorKind, Result};
use crate::kernel::Kernel;
use crate::target::Target;

/// The latest code object version that is known here. Later ones are read as if they were this.
pub(crate) const LAST_VERSION: u32 = 6;
/// The latest HIP that is known to load no later version.
const LAST_HIP: HipVersion = HipVersion::new(7, 16);

/// The version of a HIP runtime. It is not that of the ROCm release: ROCm 10.0 carries HIP 7.15.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HipVersion {
    major: u32,
    minor: u32,
}

impl HipVersion {
    /// The version `major.minor`, such as 6.4.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    /// The major version: the 6 of HIP 6.4.
    pub const fn major(&self) -> u32 {
        self.major
    }

    /// The minor version: the 4 of HIP 6.4.
    pub const fn minor(&self) -> u32 {
        self.minor
    }
}

impl fmt::Display for HipVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

pub(crate) fn check(code: Target, version: u32, gpu: Target, hip: HipVersion) -> Result<()> {
    if !code.processor.covers(gpu.processor) {
        return Err(wrong_target(code, gpu, ""));
    }
    check_modes(code, gpu)?;
    check_runtime(code, version, gpu, hip)
}

pub(crate) fn check_modes(code: Target, gpu: Target) -> Result<()> {
    let mode_fits = |wanted: Option<bool>, actual| wanted.is_none() || wanted == actual;
    if !mode_fits(code.xnack, gpu.xnack) {
        Err(wrong_target(code, gpu, ", whose xnack mode differs"))
    } else if !mode_fits(code.sramecc, gpu.sramecc) {
        Err(wrong_target(code, gpu, ", whose sramecc mode differs"))
    } else {
        Ok(())
    }
}

fn wrong_target(code: Target, gpu: Target, difference: &str) -> Error {
    let message = format!(
        "the code object is built for {code}, but the GPU is {gpu}{difference}; \
         build it with --offload-arch={}",
        gpu.processor
    );
    Error::new(ErrorKind::WrongTarget, message)
}

pub(crate) fn check_runtime(
    code: Target,
    version: u32,
    gpu: Target,
    hip: HipVersion,
) -> Result<()> {
    let fix = format!("build it with -mcode-object-version=4 --offload-arch={}", gpu.processor);
    if version == 3 && hip >= HipVersion::new(7, 2) {
        let message = format!("HIP 7.2 and later load no code object of version 3; {fix}");
        return Err(Error::new(ErrorKind::WrongTarget, message));
    }
    if version > LAST_VERSION && hip <= LAST_HIP {
        let message = format!(
            "the code object is version {version}, which is newer than HIP {hip}; update ROCm, \
             or {fix}"
        );
        return Err(Error::new(ErrorKind::RuntimeTooOld, message));
    }
    let needed = match version {
        _ if code.is_generic() => HipVersion::new(6, 4),
        6.. => HipVersion::new(6, 3),
        5 => HipVersion::new(5, 3),
        _ => HipVersion::new(4, 1),
    };
    if hip >= needed {
        return Ok(());
    }
    let message = format!(
        "a version {version} code object for {code} needs HIP {needed} or later, but the runtime \
         is HIP {hip}; update ROCm, or {fix}"
    );
    Err(Error::new(ErrorKind::RuntimeTooOld, message))
}

impl Kernel {
    /// Checks that version `hip` of the runtime knows each argument that it must fill in.
    ///
    /// It loads a kernel with one that it does not know, takes that for an argument of the
    /// caller's, and crashes at the launch.
    #[doc(hidden)]
    pub fn check_launchable(&self, hip: HipVersion) -> Result<()> {
        let mut kinds = self.arguments().iter().map(crate::Argument::kind_name);
        if hip >= HipVersion::new(6, 1) || !kinds.any(|kind| kind == "hidden_dynamic_lds_size") {
            return Ok(());
        }
        let message = format!(
            "kernel {:?} has a hidden argument for the size of its dynamic shared memory, on which \
             HIP {hip} crashes; update to HIP 6.1 or later, or build it with -mcode-object-version=4",
            self.name()
        );
        Err(Error::new(ErrorKind::RuntimeTooOld, message))
    }
}
