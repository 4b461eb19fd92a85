//! The matrix multiply-adds into `f32`: their shapes, their times, and which lane holds what.
//!
//! All of it follows AMD's matrix instruction calculator.

use crate::decode::{Instruction, Role};
use crate::processor::MatrixUnit::{self, Cdna1, Cdna2, Cdna3, Rdna3, Rdna4};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Factor {
    F16,
    Bf16,
    F32,
}

/// `blocks` products side by side, each of `size` by `depth` with `depth` by `size`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Product {
    pub unit: MatrixUnit,
    pub factor: Factor,
    pub size: usize,
    pub depth: usize,
    pub blocks: usize,
}

/// A lane, and an element of what that lane holds in an operand's registers.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub lane: usize,
    pub element: usize,
}

impl Product {
    /// `None` unless it is a matrix instruction that is simulated.
    pub fn of(instruction: &Instruction) -> Option<Self> {
        let name = instruction.mnemonic;
        let shape = name.strip_prefix("v_wmma_f32_").or(name.strip_prefix("v_mfma_f32_"))?;
        let mut lengths = shape.split(|letter: char| !letter.is_ascii_digit()).map(str::parse);
        let (size, depth): (usize, _) = (lengths.next()?.ok()?, lengths.nth(1)?.ok()?);
        let factors = [("bf16", Factor::Bf16), ("f16", Factor::F16), ("f32", Factor::F32)];
        let (_, factor) = factors.into_iter().find(|(name, _)| shape.contains(name))?;
        let registers = usize::from(instruction.argument(Role::Destination)?.registers);
        let blocks = registers * instruction.processor.wave_size() as usize / (size * size);
        let unit = instruction.processor.multiprocessor().matrix_unit?;
        (!shape.ends_with("xf32")).then_some(Self { unit, factor, size, depth, blocks })
    }

    /// Where a term of a row of A is, or of a column of B.
    pub fn factor_place(self, block: usize, line: usize, term: usize) -> Place {
        match self.unit {
            // The second 16 lanes repeat the first.
            Rdna3 => Place { lane: line, element: term },
            Rdna4 => Place { lane: term / 4 % 2 * 16 + line, element: term / 8 * 4 + term % 4 },
            Cdna1 | Cdna2 | Cdna3 => {
                let lines = self.blocks * self.size;
                let held = self.depth * lines / 64;
                Place { lane: term / held * lines + block * self.size + line, element: term % held }
            }
        }
    }

    /// Where the first sum of a row is. The row's other sums are in the next lanes.
    pub fn sum_place(self, block: usize, row: usize) -> Place {
        match self.unit {
            Rdna3 => Place { lane: row % 2 * 16, element: row / 2 },
            Rdna4 => Place { lane: row / 8 * 16, element: row % 8 },
            // Runs of four rows fill the lanes, and then the next four registers.
            Cdna1 | Cdna2 | Cdna3 => {
                let first_column = (block * self.size + row) / 4 * self.size;
                Place { lane: first_column % 64, element: first_column / 64 * 4 + row % 4 }
            }
        }
    }

    /// How long it takes, in the time of one full-rate instruction. On CDNA, AMD calls these passes.
    pub fn turns(self) -> u8 {
        let turns = match self.unit {
            Rdna3 => 32,
            Rdna4 => 16,
            Cdna3 if self.factor != Factor::F32 && self.blocks == 1 => self.size / 4,
            Cdna1 | Cdna2 | Cdna3 => self.size / 2,
        };
        turns as u8
    }

    /// Whether a core of its own does the work, which leaves the vector ALU free.
    pub fn has_own_core(self) -> bool {
        match self.unit {
            Cdna1 | Cdna2 => true,
            Cdna3 => self.factor != Factor::F32,
            Rdna3 | Rdna4 => false,
        }
    }
}
