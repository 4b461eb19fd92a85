//! gfx12's hazard on scalar registers, which takes three instructions.
//!
//! The vector ALU reads a pair of registers, at any time. An ALU writes to the pair. Whatever
//! reads it next may get the old value, unless an `s_wait_alu` lies between. LLVM's account of it is
//! `AMDGPUWaitSGPRHazards.cpp`.

use std::collections::BTreeMap;

use super::effects::{Effects, Unit};
use super::graph::Graph;
use crate::decode::{Format, Instruction, M0, VCC};
use crate::descriptor::Descriptor;

/// `m0` and `exec` are safe.
const AT_RISK: u128 = (1 << M0) - 1;
const VCC_BITS: u128 = 3 << VCC;
const EVEN: u128 = u128::MAX / 3;

/// Sets of scalar registers, as they may stand after some path.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct State {
    read_by_vector: u128,
    /// Those of them that each ALU has since written.
    from_scalar: u128,
    from_vector: u128,
}

impl State {
    fn join(self, other: &Self) -> Self {
        Self {
            read_by_vector: self.read_by_vector | other.read_by_vector,
            from_scalar: self.from_scalar | other.from_scalar,
            from_vector: self.from_vector | other.from_vector,
        }
    }

    /// Follows an instruction, and gives whether it may read an old value.
    fn follow(&mut self, it: &Effects) -> bool {
        let second_half = it.instruction.dual.as_deref();
        let takes_vcc =
            it.instruction.implies_vcc() || second_half.is_some_and(Instruction::implies_vcc);
        let reads = it.reads.scalar_bits() & AT_RISK | u128::from(takes_vcc) << VCC;
        let is_stale = match it.unit {
            Unit::Scalar => reads & self.from_scalar != 0,
            Unit::Vector => reads & (self.from_scalar | self.from_vector) != 0,
            _ => false,
        };
        if matches!(it.instruction.format, Format::Mubuf | Format::Smem) {
            (self.from_scalar, self.from_vector) = (0, 0);
        } else if it.name == "s_wait_alu" {
            // Its fields are `sa_sdst`, `va_vcc` and `va_sdst`.
            let settled = |field: u16, registers| {
                if it.instruction.immediate() & field == 0 { registers } else { 0 }
            };
            self.from_scalar &= !settled(0x0001, AT_RISK);
            self.from_vector &= !(settled(0x0002, VCC_BITS) | settled(0x0e00, !VCC_BITS));
        } else if it.unit == Unit::Scalar {
            // The scalar ALU does wait for the vector ALU's results.
            for group in [VCC_BITS, !VCC_BITS].into_iter().filter(|group| reads & group != 0) {
                self.from_vector &= !group;
            }
            let written = it.writes.scalar_bits() & self.read_by_vector;
            self.from_vector &= !whole_pairs(written & VCC_BITS);
            self.from_scalar |= written;
        } else if it.unit == Unit::Vector {
            self.read_by_vector |= whole_pairs(reads);
            let written = it.writes.scalar_bits() & self.read_by_vector;
            self.from_scalar &= !whole_pairs(written & VCC_BITS);
            self.from_vector |= written;
        }
        is_stale
    }
}

fn whole_pairs(registers: u128) -> u128 {
    ((registers | registers >> 1) & EVEN) * 3
}

pub(super) fn find(graph: &Graph, _: &Descriptor) -> Vec<u64> {
    let mut after = BTreeMap::<u64, State>::new();
    loop {
        let (mut stale, mut has_grown) = (Vec::new(), false);
        for (address, it) in graph.instructions() {
            let earlier = graph.predecessors(address).iter().filter_map(|each| after.get(each));
            let mut state = earlier.fold(State::default(), State::join);
            if state.follow(it) {
                stale.push(address);
            }
            let known = after.entry(address).or_default();
            has_grown |= state.join(known) != *known;
            *known = state.join(known);
        }
        if !has_grown {
            return stale;
        }
    }
}
