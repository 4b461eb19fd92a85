//! Where a vector memory instruction would go, without running it.

use super::address::lanes_in_lds;
use super::space::Addresses;
use super::transfer::Transfer;
use super::wave::Wave;
use crate::decode::{Format, Instruction};
use crate::semantics::Access;

pub(crate) struct Footprint {
    format: Format,
    transfers: Vec<Transfer>,
}

/// One address a lane, and which lanes reach each memory. Into LDS, only the low word counts.
pub(crate) struct Reach<'a> {
    pub access: Access,
    pub addresses: &'a Addresses,
    pub in_lds: u64,
    pub in_memory: u64,
}

impl Footprint {
    pub fn of(instruction: &Instruction) -> Option<Self> {
        let access = Access::of(instruction).filter(|_| instruction.format != Format::Smem)?;
        let transfer = Transfer::new(instruction, access)?;
        let transfers = match instruction.has_two_addresses() {
            true => transfer.split(instruction.mnemonic).into(),
            false => vec![transfer],
        };
        Some(Self { format: instruction.format, transfers })
    }

    pub fn visit(&self, wave: &Wave, mut visitor: impl FnMut(Reach<'_>)) {
        let mut addresses = [0; 64];
        for &Transfer { addressing, access, .. } in &self.transfers {
            // A fault is reported when the instruction runs.
            let lanes = addressing.resolve(wave, access.bytes(), true, &mut addresses).unwrap_or(0);
            let in_lds = lanes_in_lds(self.format, &addresses, lanes);
            visitor(Reach { access, addresses: &addresses, in_lds, in_memory: lanes & !in_lds });
        }
    }
}
