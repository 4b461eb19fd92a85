//! Notices when `HSA_OVERRIDE_GFX_VERSION` makes HIP report a target of another family.

use std::path::Path;

use hsaco::Target;

use crate::{Error, ErrorKind, Result};

/// Code for another family decodes as other instructions, and can hang the card.
pub(super) fn check(root: &Path, reported: &Target, pci_address: [u32; 3]) -> Result<()> {
    let actual = rocm_probe::driver_target(root, pci_address);
    let Some(actual) = actual.filter(|actual| family(actual) != family(reported)) else {
        return Ok(());
    };
    let (actual, reported) = (actual.processor(), reported.processor());
    let message = format_args!(
        "the GPU is a {actual}, but HIP reports a {reported}, whose code could hang it; unset \
         HSA_OVERRIDE_GFX_VERSION, and any variable whose name starts with that"
    );
    Err(Error::new(ErrorKind::UnusableDevice, message))
}

/// Up to gfx10, a minor version has its own instruction set.
fn family(target: &Target) -> (u32, u32) {
    (target.major(), if target.major() <= 10 { target.minor() } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_override_across_families_is_refused() {
        let root = tempfile::tempdir().unwrap();
        let node = root.path().join("sys/class/kfd/kfd/topology/nodes/1");
        std::fs::create_dir_all(&node).unwrap();
        std::fs::write(node.join("properties"), "gfx_target_version 100306\nlocation_id 768\n")
            .unwrap();
        let posing_as = |name: &str| check(root.path(), &name.parse().unwrap(), [0, 3, 0]);

        assert!(posing_as("gfx1036").is_ok() && posing_as("gfx1030").is_ok());
        assert!(posing_as("gfx1010").is_err());
        insta::assert_debug_snapshot!(posing_as("gfx1100").unwrap_err(), @"UnusableDevice: the GPU is a gfx1036, but HIP reports a gfx1100, whose code could hang it; unset HSA_OVERRIDE_GFX_VERSION, and any variable whose name starts with that");
    }
}
