//! The fewest cycles in which a card could issue a dispatch's instructions.

use crate::{Multiprocessor, Processor};

/// What keeps a dispatch from being issued sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The vector ALUs.
    Vector,
    /// The matrix instructions, which on CDNA run beside the others.
    Matrix,
    /// The scalar ALUs.
    Scalar,
    /// The read ports of the banks of LDS.
    LdsReads,
    /// Their write ports.
    LdsWrites,
    /// One wave, which issues one instruction at a time.
    LongestWave,
}

/// The limits that waves share, and that work side by side.
const PIPES: [Limit; 5] =
    [Limit::Vector, Limit::Matrix, Limit::Scalar, Limit::LdsReads, Limit::LdsWrites];

/// For each of [`PIPES`]: turns of an ALU, or cycles of the banks.
pub(super) type Work = [u64; PIPES.len()];

/// A lower bound on a dispatch's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// Of the card's clock.
    pub cycles: u64,
    /// What sets it.
    pub limit: Limit,
}

/// What some workgroups ask of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demand {
    workgroups: u64,
    total: Work,
    /// Of any one workgroup.
    least: Work,
    most: Work,
    /// In turns.
    longest_wave: u64,
}

impl Default for Demand {
    fn default() -> Self {
        Self { workgroups: 0, total: [0; _], least: [u64::MAX; _], most: [0; _], longest_wave: 0 }
    }
}

impl Demand {
    pub(super) fn of_workgroup(work: Work, longest_wave: u64) -> Self {
        Self { workgroups: 1, total: work, least: work, most: work, longest_wave }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.workgroups += other.workgroups;
        for pipe in 0..PIPES.len() {
            self.total[pipe] += other.total[pipe];
            self.least[pipe] = self.least[pipe].min(other.least[pipe]);
            self.most[pipe] = self.most[pipe].max(other.most[pipe]);
        }
        self.longest_wave = self.longest_wave.max(other.longest_wave);
    }

    /// The bound for `workgroups` that are like these. It is a true one for these themselves.
    pub fn bound(&self, processor: Processor, workgroups: u64) -> Bound {
        if self.workgroups == 0 || workgroups == 0 {
            return Bound { cycles: 0, limit: Limit::LongestWave };
        }
        let rates = processor.multiprocessor().rates;
        let (count, multiprocessors) =
            (u128::from(workgroups), processor.multiprocessor_count().into());
        let of_pipe = |limit: Limit| {
            let [total, least, most] =
                [self.total, self.least, self.most].map(|work| u128::from(work[limit as usize]));
            // A workgroup stays on one multiprocessor, and one of those gets at least its share.
            let even = (total.saturating_mul(count) / u128::from(self.workgroups))
                .div_ceil(multiprocessors);
            let busiest = even.max(count.div_ceil(multiprocessors) * least).max(most);
            let cycles = match limit {
                Limit::LdsReads | Limit::LdsWrites => busiest.div_ceil(rates.sets_of_banks.into()),
                _ => {
                    busiest.div_ceil(Multiprocessor::SIMDS.into()) * u128::from(rates.cycles_a_turn)
                }
            };
            Bound { cycles: cycles.try_into().unwrap_or(u64::MAX), limit }
        };
        let of_wave =
            Bound { cycles: self.longest_wave * rates.cycles_a_turn, limit: Limit::LongestWave };
        let longer = |a: Bound, b: Bound| if b.cycles > a.cycles { b } else { a };
        PIPES.into_iter().map(of_pipe).fold(of_wave, longer)
    }
}
