//! The record of what the shipped objects were built from.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::{compile, entries};
use crate::tree::root;

pub fn text(sources: &Path) -> Result<String> {
    Ok(format!(
        "# Written by `cargo xtask kernels`. Do not edit.\n\
         compiler: {}\nflags: {}\namd flags: those of hip-build, and {}\n{}nvidia flags: {}\n\n\
         # SHA-256 of the sources\n{}",
        compile::version()?,
        compile::COMMON_FLAGS.join(" "),
        compile::AMD_FLAGS.join(" "),
        String::from_iter(super::TARGETS.iter().copied().map(own_flags)),
        compile::NVIDIA_FLAGS.join(" "),
        hashes(sources)?,
    ))
}

fn own_flags(target: &str) -> String {
    match compile::target_flags(target) {
        [] => String::new(),
        flags => format!("{target} flags: {}\n", flags.join(" ")),
    }
}

fn hashes(folder: &Path) -> Result<String> {
    let mut lines = String::new();
    for path in entries(folder)? {
        if root().join(&path).is_dir() {
            lines += &hashes(&path)?;
            continue;
        }
        for byte in Sha256::digest(std::fs::read(root().join(&path))?) {
            write!(lines, "{byte:02x}")?;
        }
        writeln!(lines, "  {}", path.display())?;
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_objects_were_built_from_the_present_sources() {
        let manifest = std::fs::read_to_string(root().join("kernels/hsaco/manifest.txt")).unwrap();
        let (_, recorded) = manifest.split_once("# SHA-256 of the sources\n").unwrap();
        let present = hashes(Path::new(super::super::SHIPPED_SOURCES)).unwrap();
        assert_eq!(recorded, present, "run `cargo xtask kernels`");
    }
}
