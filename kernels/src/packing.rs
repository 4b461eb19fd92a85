//! Which instruction multiplies f16 tiles. Mirrors `device/gemm/tile_for.h` and `device/portable.h`.

use hip_rs::hsaco::Target;

/// No tile takes more terms in one step.
pub(crate) const LONGEST_STEP: usize = 32;
const F32_STEP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// Terms are multiplied as f32.
    None,
    Dot2,
    Wmma,
}

impl Packing {
    pub(crate) fn of(target: Target, element_size: usize) -> Self {
        match (target.major(), target.minor(), target.stepping()) {
            _ if element_size != size_of::<half::f16>() => Self::None,
            (11, 0 | 5, _) => Self::Wmma,
            // gfx1011 and gfx1012 have the instruction, but run gfx1010's build.
            (9, 0, 6 | 8) | (9, 4.., _) | (10, 3, _) | (11.., ..) => Self::Dot2,
            _ => Self::None,
        }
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
        for module in [crate::modules::GEMM_F16, crate::modules::CONV_FORWARD_F16] {
            for image in module.images() {
                let target = hsaco::CodeObject::parse(image).unwrap().target();
                let path = format!("hsaco/{}/{}.hsaco", target.processor(), module.name());
                let listing = Command::new(&objdump).args(["-d", &path]).output().unwrap().stdout;
                let listing = String::from_utf8(listing).unwrap();
                let found = [("v_wmma", Packing::Wmma), ("v_dot2", Packing::Dot2)]
                    .into_iter()
                    .find_map(|(name, packing)| listing.contains(name).then_some(packing));
                assert_eq!(found.unwrap_or(Packing::None), Packing::of(target, 2), "{path}");
            }
        }
    }
}
