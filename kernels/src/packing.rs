//! Which instruction multiplies a tile's terms. `device/gemm/tile_for.h` picks the tile for each.

use hip_rs::hsaco::Target;

use crate::ElementType;
use crate::targets::Family;

/// No tile takes more terms in one step.
pub(crate) const LONGEST_STEP: usize = 32;
/// A matrix tile's step takes this much of each line.
const MATRIX_STEP_BYTES: usize = 64;
/// A tile with fewer sums for each thread uses no matrix instruction.
const LEAST_MATRIX_SUMS: usize = 32;

/// The instructions with which a processor multiplies several terms at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// It has none that the kernels use.
    None,
    /// `v_dot2_f32_f16` multiplies two terms of f16.
    Dot2,
    /// RDNA 3's WMMA multiplies 16x16 matrices of f16 or bf16.
    Wmma,
    /// RDNA 4's WMMA does so in half the time, with another layout.
    Rdna4Wmma,
    /// gfx908's MFMA multiplies matrices of f32 too. It takes twice as long for bf16 as for f16.
    Cdna1Mfma,
    /// gfx90a's MFMA takes 16-bit subnormals for zero, and so does its dot2.
    Cdna2Mfma,
    /// gfx942's MFMA takes half of gfx90a's time for 16 bits, and keeps subnormals. AMD's guide says that
    /// its dot2 does not.
    Cdna3Mfma,
}

/// One step of a tile's reduction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub terms: usize,
    /// The time of its multiplications, over that of a [plain](Self::PLAIN) step's.
    pub pace: f64,
}

impl Step {
    /// The step of a tile that multiplies one f32 at a time.
    pub(crate) const PLAIN: Self = Self { terms: 8, pace: 1.0 };
    const PAIRED: Self = Self { terms: 16, pace: 1.0 };
}

impl Packing {
    pub(crate) fn of(target: Target) -> Self {
        Family::of(&target.processor()).map_or(Self::None, |family| family.packing)
    }

    /// Whether the kernels may multiply pairs of f16 with dot2.
    pub fn has_dot2(self) -> bool {
        !matches!(self, Self::None | Self::Cdna2Mfma | Self::Cdna3Mfma)
    }

    /// The cycles in which a SIMD multiplies two 16x16 matrices, if it has an instruction for `element`.
    /// They are from AMD's matrix instruction calculator.
    fn matrix_cycles(self, element: ElementType) -> Option<usize> {
        use ElementType::{Bf16, F16, F32};
        match (self, element) {
            (Self::Rdna4Wmma | Self::Cdna3Mfma, F16 | Bf16) => Some(16),
            (Self::Wmma | Self::Cdna2Mfma, F16 | Bf16) | (Self::Cdna1Mfma, F16) => Some(32),
            (Self::Cdna1Mfma, Bf16) => Some(64),
            (Self::Cdna1Mfma | Self::Cdna2Mfma | Self::Cdna3Mfma, F32) => Some(128),
            _ => None,
        }
    }

    /// The step of a matrix tile, if one with `sums` for each thread can multiply `element`. A SIMD
    /// makes `lanes` plain multiply-adds in a cycle.
    pub(crate) fn matrix_step(
        self,
        element: ElementType,
        sums: usize,
        lanes: usize,
    ) -> Option<Step> {
        let cycles = self.matrix_cycles(element).filter(|_| sums >= LEAST_MATRIX_SUMS)?;
        let terms = MATRIX_STEP_BYTES / element.size();
        let plain_cycles = 16 * 16 * Step::PLAIN.terms / lanes;
        Some(Step { terms, pace: (cycles * terms / 16) as f64 / plain_cycles as f64 })
    }

    /// The step of a tile with dot2, if that can multiply `element`.
    pub(crate) fn paired_step(self, element: ElementType) -> Option<Step> {
        (self.has_dot2() && element == ElementType::F16).then_some(Step::PAIRED)
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use half::{bf16, f16};

    use super::*;
    use crate::Float;
    use crate::modules::GEMM;

    fn check_instructions<T: Float>() {
        let Some(objdump) = test_support::tool("llvm-objdump-22") else { return };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("module.hsaco");
        let element = T::KERNEL_TYPE;
        for object in GEMM.of::<T>().unpacked().unwrap() {
            std::fs::write(&path, object.bytes()).unwrap();
            let packing = Packing::of(object.target());
            for (tile, sums) in [("nn_128x128", 64), ("strided_64x64", 32), ("strided_32x32", 16)] {
                let only = format!("--disassemble-symbols=gemm_{element}_{tile}");
                let listing = Command::new(&objdump).arg(only).arg(&path).output().unwrap().stdout;
                let listing = String::from_utf8(listing).unwrap();
                let uses_matrices = listing.contains("v_wmma") || listing.contains("v_mfma");
                let uses_pairs = !uses_matrices && listing.contains("dot2");
                let matrix = packing.matrix_step(element, sums, 16);
                let paired = packing.paired_step(element).filter(|_| matrix.is_none());
                assert_eq!(
                    (uses_matrices, uses_pairs),
                    (matrix.is_some(), paired.is_some()),
                    "{element} {tile} for {}",
                    object.target()
                );
            }
        }
    }

    #[test]
    fn each_build_has_the_instruction_that_is_expected_of_it() {
        check_instructions::<f32>();
        check_instructions::<f16>();
        check_instructions::<bf16>();
    }
}
