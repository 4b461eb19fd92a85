//! The totals of what some waves did.

use std::collections::BTreeMap;

use super::bound::Demand;
use super::cost::Class;
use crate::Sample;

/// Bytes that active lanes asked for. An atomic does both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// By loads.
    pub read: u64,
    /// By stores.
    pub written: u64,
}

/// What some waves did. An instruction counts once a wave, however many lanes are active.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub(super) classes: [u64; Class::COUNT],
    /// By mnemonic, with each half of a dual-issued pair.
    pub opcodes: BTreeMap<&'static str, u64>,
    /// With each half of a dual-issued pair.
    pub f32_multiply_adds: u64,
    /// Those of them that were half of a pair.
    pub dual_issued: u64,
    /// The cycles that the instructions take if none overlaps another. Control instructions take none.
    pub issue_cycles: u64,
    /// Those of them that matrix instructions take.
    pub matrix_cycles: u64,
    /// Cycles for which the banks of LDS were busy.
    pub lds_cycles: u64,
    /// Those of them that were lost to conflicts, by the instruction's address and mnemonic.
    pub conflicts: BTreeMap<(u64, &'static str), u64>,
    /// To and from global and private memory.
    pub global: Traffic,
    /// To and from LDS.
    pub lds: Traffic,
    /// What the issue bound follows from.
    pub demand: Demand,
    /// What an estimate of the time follows from.
    pub sample: Sample,
}

impl Counts {
    /// The instructions executed of one class. A dual-issued pair is one.
    pub fn instructions(&self, class: Class) -> u64 {
        self.classes[class as usize]
    }

    /// The instructions executed of every class.
    pub fn all_instructions(&self) -> u64 {
        self.classes.iter().sum()
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.classes.iter_mut().zip(other.classes).for_each(|(sum, count)| *sum += count);
        add_by_key(&mut self.opcodes, &other.opcodes);
        self.f32_multiply_adds += other.f32_multiply_adds;
        self.dual_issued += other.dual_issued;
        self.issue_cycles += other.issue_cycles;
        self.matrix_cycles += other.matrix_cycles;
        self.lds_cycles += other.lds_cycles;
        add_by_key(&mut self.conflicts, &other.conflicts);
        for (sum, traffic) in [(&mut self.global, other.global), (&mut self.lds, other.lds)] {
            sum.read += traffic.read;
            sum.written += traffic.written;
        }
        self.demand.add(&other.demand);
    }
}

fn add_by_key<K: Copy + Ord>(sums: &mut BTreeMap<K, u64>, counts: &BTreeMap<K, u64>) {
    counts.iter().for_each(|(&key, count)| *sums.entry(key).or_default() += count);
}
