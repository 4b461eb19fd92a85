//! What preparing an instruction takes, besides the instruction.

use crate::decode::Instruction;
use crate::descriptor::{Descriptor, FloatMode};

/// What is known of an instruction before it runs, apart from its own bits.
pub(crate) struct Context<'a> {
    pub descriptor: &'a Descriptor,
    pub mode: FloatMode,
    pub indexing: Option<Indexing>,
    /// The address of the instruction after it.
    pub next: u64,
}

/// Which operands M0 is added to.
#[derive(Clone, Copy)]
pub(crate) struct Indexing {
    pub(super) source: bool,
    pub(super) destination: bool,
}

impl Indexing {
    /// gfx9 has no indexed vector moves, but a mode that is on for a few plain ones.
    pub fn after(instruction: &Instruction, before: Option<Self>) -> Option<Self> {
        match (instruction.mnemonic, instruction.immediate()) {
            ("s_set_gpr_idx_on", flags) => {
                Some(Self { source: flags & 1 != 0, destination: flags & 8 != 0 })
            }
            ("s_set_gpr_idx_off", _) => None,
            _ => before,
        }
    }
}
