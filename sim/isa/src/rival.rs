//! Finds the other access of a race in LDS.
//!
//! The marks that detect a race do not say who left them, which would slow every access down. The
//! workgroup is run again instead, with a watch on the byte.

use crate::decode::Instruction;
use crate::execute::{Footprint, Wave, lanes_in};
use crate::fault::Place;
use crate::semantics::Touch;

pub(crate) struct Watch {
    byte: usize,
    /// Each wave's last access of each kind since the last barrier.
    seen: Vec<(Touch, Place)>,
    workgroup: usize,
}

impl Watch {
    pub fn new(byte: usize, workgroup: usize) -> Self {
        Self { byte, seen: Vec::new(), workgroup }
    }

    pub fn pass_barrier(&mut self) {
        self.seen.clear();
    }

    /// `wave` is about to run the instruction at `address`.
    pub fn observe(&mut self, number: usize, wave: &Wave, address: u64, instruction: &Instruction) {
        let Some(footprint) = Footprint::of(instruction) else { return };
        footprint.visit(wave, |reach| {
            let start = |lane: usize| reach.addresses[lane] as u32 as usize;
            let covers = |&lane: &usize| self.byte.wrapping_sub(start(lane)) < reach.access.bytes();
            let Some(lane) = lanes_in(reach.in_lds).find(covers) else { return };
            let (touch, trace) = (reach.access.touch(), [&wave.calls[..], &[address]].concat());
            let (workgroup, lane) = (self.workgroup, Some(lane as u32));
            self.seen.retain(|(kind, earlier)| (*kind, earlier.wave) != (touch, number));
            self.seen.push((touch, Place { trace, workgroup, wave: number, lane }));
        });
    }

    /// The kind of the access that `wave` made at the end of `trace`, and one that races with it.
    pub fn rival_of(&self, wave: usize, trace: &[u64]) -> Option<(Touch, &(Touch, Place))> {
        let (own, _) = self.seen.iter().find(|(_, own)| own.wave == wave && own.trace == trace)?;
        let mut others = self.seen.iter().filter(|(_, other)| other.wave != wave);
        Some((*own, others.find(|(touch, _)| touch.conflicts_with(*own))?))
    }
}
