//! Which instruction multiplies a tile's terms. `device/gemm/tile_for.h` picks the tile for each.

use hip_rs::hsaco::Target;

use crate::ElementType;
use crate::targets::Family;

/// No tile takes more terms in one step.
pub(crate) const LONGEST_STEP: usize = 32;
const F32_STEP: usize = 8;

/// How many terms one instruction multiplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// One, as `f32`.
    None,
    /// Two of f16, with `v_dot2_f32_f16`.
    Dot2,
    /// Matrices of 16x16 f16, with gfx11's `v_wmma_f32_16x16x16_f16`.
    Wmma,
}

impl Packing {
    pub(crate) fn of(target: Target, element: ElementType) -> Self {
        let family = Family::of(&target.processor()).filter(|_| element == ElementType::F16);
        family.map_or(Self::None, |family| family.packing)
    }

    /// How many terms in f32 take as long as these, in a tile with `sums` for each thread. A step
    /// takes the same cycles to issue in each kind of tile, even if it is partly zeros.
    pub(crate) fn paced_terms(self, sums: usize, terms: usize) -> usize {
        let step = match self {
            Self::None => return terms,
            Self::Wmma if sums >= 32 => LONGEST_STEP,
            Self::Wmma | Self::Dot2 => 2 * F32_STEP,
        };
        terms.div_ceil(step) * F32_STEP
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::modules::{CONV_FORWARD, GEMM};

    #[test]
    fn a_step_is_charged_whole() {
        let packings = [Packing::None, Packing::Dot2, Packing::Wmma];
        let paced = |sums, terms| packings.map(|packing| packing.paced_terms(sums, terms));
        assert_eq!(paced(64, 512), [512, 256, 128]);
        assert_eq!(paced(64, 40), [40, 24, 16]);
        assert_eq!(paced(16, 512), [512, 256, 256]);
    }

    #[test]
    fn each_build_has_the_instruction_that_is_expected_of_it() {
        let Some(objdump) = test_support::tool("llvm-objdump-22") else { return };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("module.hsaco");
        for module in [&GEMM, &CONV_FORWARD].map(|modules| modules.of::<half::f16>()) {
            for object in module.unpacked().unwrap() {
                std::fs::write(&path, object.bytes()).unwrap();
                let listing = Command::new(&objdump).arg("-d").arg(&path).output().unwrap().stdout;
                let listing = String::from_utf8(listing).unwrap();
                let found = [("v_wmma", Packing::Wmma), ("v_dot2", Packing::Dot2)]
                    .into_iter()
                    .find_map(|(name, packing)| listing.contains(name).then_some(packing));
                let (target, name) = (object.target(), module.name());
                assert_eq!(
                    found.unwrap_or(Packing::None),
                    Packing::of(target, ElementType::F16),
                    "{name} for {target}"
                );
            }
        }
    }
}
