//! The keys and the names under which winners are stored. `docs/tuning.md` gives the format.

use std::fmt::Display;
use std::sync::LazyLock;

use hip_files::fingerprint;
use hip_rs::Device;
use hip_rs::internal::Slot;
use hip_rs::rtc::Compiler;

use super::Sums;
use crate::Float;

const LONGEST_NAME: usize = 1024;

/// The release stands for the launchers, and the manifest for the machine code.
static KERNELS: LazyLock<String> = LazyLock::new(|| {
    format!("{} {}", env!("CARGO_PKG_VERSION"), fingerprint(hip_kernels::MANIFEST.as_bytes()))
});

/// Each hipRTC makes other machine code of the same source.
pub(super) fn kernels(compiler: Option<&str>) -> String {
    match compiler {
        Some(compiler) => {
            format!("{} hipRTC {}", *KERNELS, fingerprint(compiler.as_bytes()))
        }
        None => KERNELS.clone(),
    }
}

/// What a candidate is stored as. A strided data gradient names a kernel for each of its phases, of
/// which there may be any number, so a long name gives way to its hash.
pub(super) fn name(candidate: &impl Display) -> String {
    match candidate.to_string() {
        name if name.len() <= LONGEST_NAME => name,
        name => format!("hash {}", fingerprint(name.as_bytes())),
    }
}

/// The line that names a problem, in the cache and in the log.
pub(crate) fn problem<T: Float>(sums: &impl Sums) -> String {
    format!("{} {sums}", T::KERNEL_TYPE)
}

/// Where the winner for `problem` is kept, for this model of card and our kernels' code on it.
pub(crate) fn slot(device: &Device, problem: &str) -> Slot {
    let compiler = hip_kernels::compiler_for(device);
    Slot::new(device, &kernels(compiler.as_ref().map(Compiler::identity)), problem)
}
