//! The record of what the shipped objects were built from.

use std::fs;
use std::path::Path;

use anyhow::Result;
use hip_kernels::targets::FAMILIES;
use sha2::{Digest, Sha256};

use super::{SHIPPED_SOURCES, compile, files_below};
use crate::tree::root;

pub const FILE: &str = "manifest.txt";

pub fn text() -> Result<String> {
    let (toolchain, sources) = (toolchain()?, sources()?);
    Ok(format!("# Written by `cargo xtask kernels`. Do not edit.\n{toolchain}\n{sources}"))
}

/// The compiler and its flags.
pub fn toolchain() -> Result<String> {
    let families = FAMILIES.iter().filter(|family| !family.flags.is_empty());
    let own_flags = families
        .map(|family| format!("{} flags: {}\n", family.processors[0], family.flags.join(" ")));
    Ok(format!(
        "compiler: {}\nflags: {}\namd flags: those of hip-build, and {}\n{}nvidia flags: {}\n",
        compile::version()?,
        compile::COMMON_FLAGS.join(" "),
        compile::AMD_FLAGS.join(" "),
        String::from_iter(own_flags),
        compile::NVIDIA_FLAGS.join(" "),
    ))
}

pub fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn sources() -> Result<String> {
    let mut lines = String::from("# SHA-256 of the sources\n");
    for extension in ["h", "hip"] {
        for path in files_below(Path::new(SHIPPED_SOURCES), extension)? {
            lines += &format!("{}  {}\n", hash(&fs::read(root().join(&path))?), path.display());
        }
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_objects_were_built_from_the_present_sources() {
        assert!(hip_kernels::MANIFEST.ends_with(&sources().unwrap()), "run `cargo xtask kernels`");
    }
}
