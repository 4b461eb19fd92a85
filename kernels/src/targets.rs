//! The table of targets: which builds we ship, and what the kernels may use on each processor.
//!
//! `cargo xtask kernels` builds what it lists, and writes its capabilities into `device/declared.h`.
//! A processor that is not listed gets the plainest kernels, through hipRTC.

use crate::packing::Packing;

/// Processors for which the kernels' sources are compiled alike.
#[derive(Debug)]
pub struct Family {
    /// LLVM's names for them.
    pub processors: &'static [&'static str],
    /// Whether the crate has a build for the first of them, which the others run too. If not, hipRTC
    /// compiles the kernels on the user's machine.
    pub is_shipped: bool,
    /// The instructions that multiply its tiles.
    pub packing: Packing,
    /// What clang is given for the shipped build, besides the flags of every build.
    pub flags: &'static [&'static str],
}

const fn shipped(processors: &'static [&'static str], packing: Packing) -> Family {
    Family { processors, is_shipped: true, packing, flags: &[] }
}

const fn compiled(processors: &'static [&'static str], packing: Packing) -> Family {
    Family { is_shipped: false, ..shipped(processors, packing) }
}

/// As is the default on gfx803, this allows `v_mac_f32`. These processors' fused multiply-add has no
/// two-operand form, and with it the large tiles need more than 128 registers.
const FLUSH_SUBNORMALS: &[&str] = &["-fgpu-flush-denormals-to-zero"];

/// Every family.
pub static FAMILIES: &[Family] = {
    use Packing::{Cdna1Mfma, Cdna2Mfma, Cdna3Mfma, Dot2, None, Rdna4Wmma, Wmma};
    &[
        shipped(&["gfx803"], None),
        Family {
            flags: FLUSH_SUBNORMALS,
            ..shipped(&["gfx900", "gfx902", "gfx909", "gfx90c"], None)
        },
        Family { flags: FLUSH_SUBNORMALS, ..shipped(&["gfx904"], None) },
        shipped(&["gfx906"], Dot2),
        shipped(&["gfx908"], Cdna1Mfma),
        shipped(&["gfx90a"], Cdna2Mfma),
        shipped(&["gfx942"], Cdna3Mfma),
        shipped(&["gfx1010", "gfx1011", "gfx1012", "gfx1013"], None),
        shipped(
            &["gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035", "gfx1036"],
            Dot2,
        ),
        shipped(&["gfx1100", "gfx1101", "gfx1102", "gfx1103"], Wmma),
        // gfx1151 has more registers than the others, so the build is not for it.
        shipped(&["gfx1150", "gfx1151", "gfx1152", "gfx1153", "gfx1154"], Wmma),
        shipped(&["gfx1200", "gfx1201"], Rdna4Wmma),
        compiled(&["gfx950"], Cdna3Mfma),
    ]
};

impl Family {
    /// The family of the processor that LLVM calls `processor`, if it is listed.
    pub fn of(processor: &str) -> Option<&'static Self> {
        FAMILIES.iter().find(|family| family.processors.contains(&processor))
    }
}

/// The processors that the shipped code objects are built for.
pub fn shipped_targets() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().filter(|family| family.is_shipped).map(|family| family.processors[0])
}

#[cfg(test)]
mod tests {
    use hsaco::HipVersion;

    use super::*;

    #[test]
    fn each_processor_is_given_the_build_of_its_family() {
        let images = crate::modules::RANDOM.images();
        for family in FAMILIES {
            for processor in family.processors {
                let chosen =
                    hsaco::choose(images, processor.parse().unwrap(), HipVersion::new(6, 4));
                let built_for = chosen.ok().map(|object| object.built_for().processor());
                let expected = family.is_shipped.then_some(family.processors[0]);
                assert_eq!(built_for.as_deref(), expected, "{processor}");
            }
        }
    }
}
