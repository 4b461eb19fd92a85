//! The rules of waiting for memory.
//!
//! A load takes effect at once, but its destination stays off limits until a wait has been run
//! that guarantees its arrival on a real card.

use std::collections::VecDeque;

use super::queue::Queue;
use super::registers::{RegisterSet, Use, use_of};
use super::wait::Wait;
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::decode::Instruction;
use crate::fault::Checked;
use crate::{FaultKind, Feature, Processor};

/// A memory instruction that may not have completed.
#[derive(Clone, Copy)]
pub(super) struct Request {
    mnemonic: &'static str,
    destination: Option<Use>,
    registers: RegisterSet,
    /// Whether it only takes a place in the count.
    is_idle: bool,
}

impl Request {
    pub fn new(instruction: &Instruction, destination: Option<Use>) -> Self {
        Self {
            mnemonic: instruction.mnemonic,
            destination,
            registers: destination.iter().collect(),
            is_idle: false,
        }
    }

    /// What a flat access leaves in the queue of a memory that it did not reach.
    pub fn idle(self) -> Self {
        Self { registers: RegisterSet::default(), is_idle: true, ..self }
    }

    /// For an instruction whose result, if it has one, is an operand of its own.
    pub fn of(instruction: &Instruction) -> Self {
        let mut uses = instruction.arguments.iter().filter_map(|each| use_of(instruction, each));
        Self::new(instruction, uses.find(|used| used.filled_through.is_some()))
    }
}

pub(super) struct Counters {
    /// Every register that an outstanding load fills.
    pub pending: RegisterSet,
    queues: [VecDeque<Request>; 3],
    /// How many requests each queue's counter can count.
    capacities: [usize; 3],
    processor: Processor,
}

impl Counters {
    pub fn new(processor: Processor) -> Self {
        let (vector_memory, lds) = match processor.family() {
            Gfx8 => (15, 15),
            Gfx9 => (63, 15),
            Gfx10 | Gfx11 | Gfx12 => (63, 63),
        };
        Self {
            pending: RegisterSet::default(),
            queues: Default::default(),
            capacities: [vector_memory, lds, usize::MAX],
            processor,
        }
    }

    pub fn issue(&mut self, queue: Queue, request: &Request) {
        // A counter of their own guards no register, so stores then need no place in a queue.
        let is_store = queue == Queue::VectorMemory && request.destination.is_none();
        if !(is_store && self.processor.has(Feature::StoreCounter)) {
            self.count(queue, request);
        }
    }

    pub fn count(&mut self, queue: Queue, request: &Request) {
        self.pending.add(&request.registers);
        self.queues[queue as usize].push_back(*request);
        // A wave stalls rather than overflow a counter.
        self.retire(queue, self.capacities[queue as usize]);
    }

    pub fn wait(&mut self, wait: Wait) {
        let counts = [wait.loads, wait.lds, wait.scalar_loads.filter(|&count| count == 0)];
        for (queue, outstanding) in Queue::ALL.into_iter().zip(counts) {
            if let Some(outstanding) = outstanding {
                self.retire(queue, outstanding);
            }
        }
    }

    fn retire(&mut self, queue: Queue, outstanding: usize) {
        let queue = &mut self.queues[queue as usize];
        if queue.len() > outstanding {
            queue.drain(..queue.len() - outstanding);
            self.pending = RegisterSet::default();
            self.queues.iter().flatten().for_each(|request| self.pending.add(&request.registers));
        }
    }

    /// Refuses the use of a register that a load may still fill.
    pub fn check(&self, uses: &[Use]) -> Checked {
        for (queue, requests) in Queue::ALL.into_iter().zip(&self.queues) {
            // A second load through the same ordered queue lands after the first.
            let lands_in_order = match queue {
                Queue::VectorMemory => !self.processor.has(Feature::UnorderedLoadResults),
                Queue::Lds => true,
                Queue::ScalarMemory => false,
            };
            for request in requests.iter().filter(|request| !request.is_idle) {
                let Some(destination) = request.destination else { continue };
                let is_ordered = |used: &Use| {
                    used.filled_through == Some(queue)
                        && (lands_in_order || used.is_other_half_than(&destination))
                };
                let mut unordered = uses.iter().filter(|used| !is_ordered(used));
                if let Some(register) = unordered.find_map(|used| used.shared_with(&destination)) {
                    let wait = queue.wait(self.processor.family());
                    return Err(FaultKind::MissingWait.because(format!(
                        "{register} is used before an `{wait}` has waited for the \
                         `{}` that fills it",
                        request.mnemonic
                    )));
                }
            }
        }
        Ok(())
    }

    /// A barrier does not wait for LDS accesses, so it would not order them against other waves'.
    pub fn check_barrier(&self, allows_reads: bool) -> Checked {
        let is_allowed = |name: &str| {
            name.contains("permute")
                || name.contains("swizzle")
                || (allows_reads && (name.contains("read") || name.contains("load")))
        };
        let mut requests =
            self.queues[Queue::Lds as usize].iter().filter(|request| !request.is_idle);
        requests.find(|request| !is_allowed(request.mnemonic)).map_or(Ok(()), |access| {
            Err(FaultKind::MissingWait.because(format!(
                "it reaches a barrier before an `{}` has waited for a `{}`",
                Queue::Lds.wait(self.processor.family()),
                access.mnemonic
            )))
        })
    }
}
