//! A basic block as the timing model sees it.

use std::collections::HashMap;

use super::delays::Delays;
use crate::count::{Class, halves, vector_turns};
use crate::decode::{Format, Instruction, Operand, Role};
use crate::execute::Wait;
use crate::semantics::{Access, Product};

/// A wave keeps its vector ALU for a run of up to this many instructions, which makes a replay much faster.
const LONGEST_RUN: u64 = 8;
const REGISTER_BANKS: usize = 4;
/// A bank gives this many registers without delaying an instruction.
const READS_FROM_A_BANK: usize = 2;

/// What a wave asks of the multiprocessor next. Times are in cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Vector(u16),
    /// For a core of its own.
    Matrix(u16),
    Scalar,
    /// Time in which the wave takes no unit.
    Pause(u16),
    Branch,
    ScalarLoad,
    Lds(u16),
    Memory {
        cycles: u16,
        missed_lines: u16,
        is_store: bool,
    },
    /// How many loads, stores, LDS accesses and scalar loads may stay outstanding.
    Wait([u8; 4]),
    Barrier,
}

#[derive(Default)]
pub(crate) struct Script {
    /// What an access costs depends on its addresses, and is 0 here.
    pub(super) events: Vec<Event>,
    /// For each instruction, the index of its event.
    pub(super) places: Vec<usize>,
}

impl Script {
    pub fn new(origins: &[(u64, Option<Instruction>)]) -> Self {
        let (mut script, mut registers) = (Self::default(), Registers::default());
        for instruction in origins.iter().map_while(|(_, instruction)| instruction.as_ref()) {
            script.add(instruction, &mut registers);
            script.places.push(script.events.len().saturating_sub(1));
        }
        script
    }

    fn add(&mut self, instruction: &Instruction, registers: &mut Registers) {
        let turn = instruction.processor.multiprocessor().rates.cycles_a_turn;
        let event = match Class::of(instruction) {
            Class::MultiplyAdd | Class::OtherVector => {
                return self.add_vector(instruction, registers, turn);
            }
            Class::Scalar if instruction.format == Format::Smem => Event::ScalarLoad,
            Class::Scalar => Event::Scalar,
            // An exchange among lanes has no addresses, and takes as long as a word from each bank.
            Class::Lds if Access::of(instruction).is_none() => {
                Event::Lds(instruction.processor.wave_size() as u16 / 32)
            }
            Class::Lds => Event::Lds(0),
            Class::Memory => match Access::of(instruction) {
                Some(access) => {
                    let is_store = !matches!(access, Access::Load { .. })
                        && instruction.argument(Role::Destination).is_none();
                    Event::Memory { cycles: 0, missed_lines: 0, is_store }
                }
                None => Event::Pause(turn as u16),
            },
            Class::Control => match control(instruction, turn) {
                Some(event) => event,
                None => return,
            },
        };
        registers.now += turn;
        self.events.push(event);
    }

    fn add_vector(&mut self, instruction: &Instruction, registers: &mut Registers, turn: u64) {
        if let Some(product) = Product::of(instruction).filter(|product| product.has_own_core()) {
            return self.events.push(Event::Matrix(u16::from(product.turns()) * turn as u16));
        }
        let (stall, cycles) = registers.issue(instruction, vector_turns(instruction).max(1) * turn);
        if stall > 0 {
            self.events.push(Event::Pause(stall as u16));
        }
        match self.events.last_mut() {
            Some(Event::Vector(run)) if u64::from(*run) < LONGEST_RUN * turn => {
                *run += cycles as u16
            }
            _ => self.events.push(Event::Vector(cycles as u16)),
        }
    }
}

/// `None` for a hint, which takes no time.
fn control(instruction: &Instruction, turn: u64) -> Option<Event> {
    const HINTS: [&str; 5] =
        ["s_delay_alu", "s_clause", "s_wait_alu", "s_waitcnt_depctr", "s_barrier_signal"];
    const BRANCHES: [&str; 5] = ["s_branch", "s_cbranch", "s_setpc", "s_swappc", "s_call"];
    let name = instruction.mnemonic;
    if HINTS.contains(&name) {
        return None;
    }
    if let Some(Wait { loads, stores, lds, scalar_loads }) = Wait::of(instruction) {
        let limit = |count: Option<usize>| count.map_or(u8::MAX, |count| count.min(255) as u8);
        return Some(Event::Wait([loads, stores, lds, scalar_loads].map(limit)));
    }
    Some(match name {
        "s_barrier" | "s_barrier_wait" => Event::Barrier,
        "s_nop" => Event::Pause((instruction.immediate() % 16 + 1) * turn as u16),
        _ if BRANCHES.iter().any(|start| name.starts_with(start)) => Event::Branch,
        _ => Event::Pause(turn as u16),
    })
}

/// Follows the vector registers through a block, for a wave that has its SIMD to itself.
#[derive(Default)]
struct Registers {
    now: u64,
    ready: HashMap<usize, u64>,
    /// The last instruction's operands, which need not be read from their banks again.
    cached: Vec<usize>,
}

impl Registers {
    /// How long the instruction waits for earlier results, and how long it then holds the ALU.
    fn issue(&mut self, instruction: &Instruction, cycles: u64) -> (u64, u64) {
        let delays = Delays::of(instruction.processor);
        let (mut read, mut written) = (Vec::new(), Vec::new());
        for operation in halves(instruction) {
            let adds_to_result =
                ["mac_", "dot2c", "dot2acc"].iter().any(|mark| operation.mnemonic.contains(mark));
            for argument in &operation.arguments {
                let Operand::Vector(span) = argument.operand else { continue };
                if argument.role == Role::Destination {
                    written.extend(span.indices());
                }
                if argument.role != Role::Destination || adds_to_result {
                    read.extend(span.indices());
                }
            }
        }
        read.sort_unstable();
        read.dedup();
        let start = read
            .iter()
            .filter_map(|register| self.ready.get(register))
            .fold(self.now, |a, &b| a.max(b));
        let fresh = || read.iter().filter(|register| !self.cached.contains(register));
        let is_crowded = |bank| {
            fresh().filter(|&register| register % REGISTER_BANKS == bank).count()
                > READS_FROM_A_BANK
        };
        let has_conflict =
            delays.has_register_banks && cycles == 1 && (0..REGISTER_BANKS).any(is_crowded);
        let (stall, cycles) = (start - self.now, cycles + u64::from(has_conflict));
        self.ready
            .extend(written.into_iter().map(|register| (register, start + delays.result_latency)));
        (self.now, self.cached) = (start + cycles, read);
        (stall, cycles)
    }
}
