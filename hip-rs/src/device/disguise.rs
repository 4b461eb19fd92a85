//! Notices when `HSA_OVERRIDE_GFX_VERSION` makes HIP report a target that the GPU is not.

use std::path::Path;

use hsaco::Target;

use crate::{Error, ErrorKind, Result};

/// The target to choose code for: what the GPU really is, in the modes that HIP reports.
///
/// HIP runs kernels of its own for the target that it reports, so a GPU on which that target's code
/// is known to be wrong is refused.
pub(super) fn see_through(root: &Path, reported: Target, pci_address: [u32; 3]) -> Result<Target> {
    let Some(actual) = rocm_probe::driver_target(root, pci_address) else { return Ok(reported) };
    reported.seen_through(actual).map_err(|harm| {
        let (actual, reported) = (actual.processor(), reported.processor());
        let message = format_args!(
            "the GPU is a {actual}, but an override makes HIP run {reported} code on it, which \
             {harm} and can hang it or give wrong results; start this program without \
             HSA_OVERRIDE_GFX_VERSION, and any variable whose name starts with that. Programs \
             with no {actual} code will not run without it; hip-doctor says what to do for those"
        );
        Error::new(ErrorKind::UnusableDevice, message)
    })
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
    fn n9_an_rdna_3_5_gpu_may_pose_as_rdna_3_and_gets_code_for_what_it_is() {
        assert_eq!(posing(110501, "gfx1100").unwrap(), "gfx1151");
        assert_eq!(posing(110500, "gfx1102").unwrap(), "gfx1150");
        assert_eq!(posing(110502, "gfx1151").unwrap(), "gfx1152");
        assert_eq!(posing(120000, "gfx1201").unwrap(), "gfx1200");
        posing(110000, "gfx1151").unwrap_err();
    }

    #[test]
    fn n24_hip_is_believed_where_no_harm_can_be_shown() {
        assert_eq!(posing(120500, "gfx1250-strict").unwrap(), "gfx1250-strict");
        assert_eq!(posing(110505, "gfx1151").unwrap(), "gfx1151");
        assert_eq!(posing(140000, "gfx1400").unwrap(), "gfx1400");
    }

    #[test]
    fn an_override_across_families_is_refused() {
        for (version, reported) in [
            (100100, "gfx1030"),
            (90000, "gfx906"),
            (110000, "gfx1101"),
            (110700, "gfx1100"),
            (140000, "gfx1201"),
        ] {
            assert_eq!(posing(version, reported).unwrap_err().kind(), ErrorKind::UnusableDevice);
        }
        insta::assert_debug_snapshot!(posing(100306, "gfx1100").unwrap_err(), @"UnusableDevice: the GPU is a gfx1036, but an override makes HIP run gfx1100 code on it, which is in another instruction set and can hang it or give wrong results; start this program without HSA_OVERRIDE_GFX_VERSION, and any variable whose name starts with that. Programs with no gfx1036 code will not run without it; hip-doctor says what to do for those");
    }
}
