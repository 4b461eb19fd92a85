//! Which GPUs and runtimes can load a code object.

use std::fmt;

use crate::error::{Error, ErrorKind, Result};
use crate::target::Target;

/// The version of a HIP runtime. It is not that of the ROCm release: ROCm 10.0 carries HIP 7.15.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HipVersion {
    major: u32,
    minor: u32,
}

impl HipVersion {
    /// HIP `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    /// The 6 of HIP 6.4.
    pub const fn major(&self) -> u32 {
        self.major
    }

    /// The 4 of HIP 6.4.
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
         is HIP {hip}; update ROCm, or build it with -mcode-object-version=4 --offload-arch={}",
        gpu.processor
    );
    Err(Error::new(ErrorKind::RuntimeTooOld, message))
}
