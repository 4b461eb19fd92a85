//! What the waiting instructions wait for.

use super::action::Action;
use super::barrier::once_published;
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::decode::{Instruction, Operand, Role};

/// For each kind of access that is waited for, how many may stay outstanding.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wait {
    pub loads: Option<usize>,
    pub stores: Option<usize>,
    pub lds: Option<usize>,
    pub scalar_loads: Option<usize>,
}

impl Wait {
    /// `None` for any other instruction, and for a wait whose count is in a register.
    pub fn of(instruction: &Instruction) -> Option<Self> {
        let name = instruction.mnemonic.strip_prefix("s_wait")?;
        if let Operand::Scalar(_) = instruction.operand(Role::ScalarDestination) {
            return None;
        }
        let immediate = usize::from(instruction.immediate());
        let field = |lowest: u32, width: u32| immediate >> lowest & ((1 << width) - 1);
        let (count, none, zero) = (Some(immediate), Self::default(), Some(0));
        let idle = Self { loads: zero, stores: zero, lds: zero, scalar_loads: zero };
        let both = |loads, lgkm| Self {
            loads: Some(loads),
            lds: Some(lgkm),
            scalar_loads: Some(lgkm),
            ..none
        };
        Some(match name {
            "cnt" => match instruction.processor.family() {
                Gfx8 => both(field(0, 4), field(8, 4)),
                Gfx9 => both(field(0, 4) | field(14, 2) << 4, field(8, 4)),
                Gfx10 => both(field(0, 4) | field(14, 2) << 4, field(8, 6)),
                Gfx11 => both(field(10, 6), field(4, 6)),
                Gfx12 => idle,
            },
            "_idle" => idle,
            "cnt_vmcnt" | "_loadcnt" => Self { loads: count, ..none },
            "cnt_vscnt" | "_storecnt" => Self { stores: count, ..none },
            "cnt_lgkmcnt" => Self { lds: count, scalar_loads: count, ..none },
            "_dscnt" => Self { lds: count, ..none },
            "_kmcnt" => Self { scalar_loads: count, ..none },
            "_loadcnt_dscnt" => Self { loads: Some(field(8, 6)), lds: Some(field(0, 6)), ..none },
            "_storecnt_dscnt" => Self { stores: Some(field(8, 6)), lds: Some(field(0, 6)), ..none },
            // These wait for the ALUs, or for work that only graphics has.
            "cnt_depctr" | "_alu" | "cnt_expcnt" | "_expcnt" | "_samplecnt" | "_bvhcnt" => none,
            _ => return None,
        })
    }

    pub(super) fn action(self) -> Action {
        Box::new(move |wave, memories| {
            wave.counters.wait(self);
            if self.stores != Some(0) {
                return Ok(());
            }
            once_published(wave, memories, |memories| {
                memories.races.caches.finish_stores();
                Ok(())
            })
        })
    }
}
