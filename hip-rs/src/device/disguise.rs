//! Notices when `HSA_OVERRIDE_GFX_VERSION` makes HIP report a target that the GPU is not.

use std::path::Path;

use hsaco::Target;

use crate::{Error, ErrorKind, Result};

/// The GPU's true target, in the modes that HIP reports.
///
/// HIP runs kernels of its own for the target that it reports, so a GPU that cannot run that
/// target's code is refused: it would decode as other instructions, and can hang the card.
pub(super) fn see_through(root: &Path, reported: Target, pci_address: [u32; 3]) -> Result<Target> {
    let Some(actual) = rocm_probe::driver_target(root, pci_address) else { return Ok(reported) };
    if reported.is_portable_to(actual) {
        return Ok(actual.in_modes_of(reported));
    }
    let (actual, reported) = (actual.processor(), reported.processor());
    let message = format_args!(
        "the GPU is a {actual}, but HIP reports a {reported}, whose code could hang it; unset \
         HSA_OVERRIDE_GFX_VERSION, and any variable whose name starts with that"
    );
    Err(Error::new(ErrorKind::UnusableDevice, message))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn posing(version: u32, reported: &str) -> Result<String> {
        let root = tempfile::tempdir().unwrap();
        let node = root.path().join("sys/class/kfd/kfd/topology/nodes/1");
        std::fs::create_dir_all(&node).unwrap();
        let properties = format!("simd_count 4\ngfx_target_version {version}\nlocation_id 768\n");
        std::fs::write(node.join("properties"), properties).unwrap();
        let actual = see_through(root.path(), reported.parse().unwrap(), [0, 3, 0]);
        actual.map(|target| target.to_string())
    }

    #[test]
    fn an_override_within_a_family_is_seen_through() {
        assert_eq!(posing(100306, "gfx1030").unwrap(), "gfx1036");
        assert_eq!(posing(110003, "gfx1100").unwrap(), "gfx1103");
        assert_eq!(posing(90012, "gfx900:xnack+").unwrap(), "gfx90c:xnack+");
    }

    #[test]
    fn an_override_across_families_is_refused() {
        for (version, reported) in
            [(100100, "gfx1030"), (90000, "gfx906"), (110000, "gfx1101"), (110501, "gfx1100")]
        {
            assert_eq!(posing(version, reported).unwrap_err().kind(), ErrorKind::UnusableDevice);
        }
        insta::assert_debug_snapshot!(posing(100306, "gfx1100").unwrap_err(), @"UnusableDevice: the GPU is a gfx1036, but HIP reports a gfx1100, whose code could hang it; unset HSA_OVERRIDE_GFX_VERSION, and any variable whose name starts with that");
    }
}
