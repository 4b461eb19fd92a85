//! The control-flow graph of a kernel or a function, and the search back along its paths.

use std::collections::{BTreeMap, HashSet};

use super::effects::{Effects, Unit};
use crate::Memory;
use crate::descriptor::Descriptor;
use crate::fetch::fetch;

/// What lies between two instructions on one path. Counts stop where no rule tells them apart, so
/// that a search round a loop ends.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Gap {
    pub wait_states: u8,
    pub vector_instructions: u8,
    pub transcendentals: u8,
    pub has_branch: bool,
    pub has_accumulator_move: bool,
    /// The set of counters that have been waited to reach zero.
    pub drained: u8,
}

impl Gap {
    /// No rule asks for more wait states.
    pub const LONGEST: u8 = 19;
    const MOST_INSTRUCTIONS: u8 = 6;

    fn of(between: &Effects) -> Self {
        Self {
            wait_states: between.wait_states(),
            vector_instructions: (between.unit == Unit::Vector).into(),
            transcendentals: between.is_transcendental().into(),
            has_branch: between.is_branch(),
            has_accumulator_move: between.is_any(&["v_accvgpr_"]),
            drained: between.drains(),
        }
    }

    fn and(self, more: Self) -> Self {
        let add = |count: u8, more: u8| (count + more).min(Self::MOST_INSTRUCTIONS);
        Self {
            wait_states: (self.wait_states + more.wait_states).min(Self::LONGEST),
            vector_instructions: add(self.vector_instructions, more.vector_instructions),
            transcendentals: add(self.transcendentals, more.transcendentals),
            has_branch: self.has_branch || more.has_branch,
            has_accumulator_move: self.has_accumulator_move || more.has_accumulator_move,
            drained: self.drained | more.drained,
        }
    }
}

/// What ends a hazard.
pub(super) enum Until {
    /// This many wait states: one for each instruction, and `n + 1` for `s_nop n`.
    WaitStates(u8),
    /// The longest gap, or an instruction that takes the first one's place, given the second.
    Superseded(fn(&Effects, &Effects) -> bool),
    /// An instruction for which this holds, given the gap that includes it.
    Instruction(fn(&Effects, Gap) -> bool),
}

struct Node {
    effects: Effects,
    /// What it adds to a gap.
    gap: Gap,
    predecessors: Vec<u64>,
}

/// Every instruction that direct branches can reach from one address.
pub(super) struct Graph {
    nodes: BTreeMap<u64, Node>,
    /// The addresses of calls, of jumps through a register, and of words that are no instruction.
    pub dead_ends: Vec<u64>,
}

impl Graph {
    pub fn read(start: u64, descriptor: &Descriptor, memory: &dyn Memory) -> Self {
        let mut graph = Self { nodes: BTreeMap::new(), dead_ends: Vec::new() };
        let mut edges = vec![(None, start)];
        while let Some((from, address)) = edges.pop() {
            if let Some(node) = graph.nodes.get_mut(&address) {
                node.predecessors.extend(from);
                continue;
            }
            let Ok(instruction) = fetch(address, descriptor, memory) else {
                graph.dead_ends.push(address);
                continue;
            };
            let next = address.wrapping_add(4 * instruction.words as u64);
            let effects = Effects::new(instruction);
            if effects.is_branch() {
                edges.push((Some(address), effects.instruction.branch_target(next)));
            }
            if effects.is_any(&["s_setpc", "s_swappc", "s_call"]) {
                graph.dead_ends.push(address);
            } else if !effects.is_any(&["s_branch", "s_endpgm", "s_trap"]) {
                edges.push((Some(address), next));
            }
            graph.nodes.insert(
                address,
                Node { gap: Gap::of(&effects), effects, predecessors: Vec::from_iter(from) },
            );
        }
        graph
    }

    pub fn instructions(&self) -> impl Iterator<Item = (u64, &Effects)> {
        self.nodes.iter().map(|(&address, node)| (address, &node.effects))
    }

    /// The addresses of the instructions that can run just before the one at `address`.
    pub fn predecessors(&self, address: u64) -> &[u64] {
        &self.nodes[&address].predecessors
    }

    /// The instruction at `address`, and its distance from `base`.
    pub fn show(&self, address: u64, base: u64) -> String {
        let instruction = &self.nodes[&address].effects.instruction;
        format!("`{instruction}` at {:#x}", address.wrapping_sub(base))
    }

    /// The address of an instruction for which `is_first` holds, and from which some path reaches
    /// `second` without passing what `until` asks for.
    pub fn search_back(
        &self,
        second: u64,
        is_first: impl Fn(&Effects, Gap) -> bool,
        until: &Until,
    ) -> Option<u64> {
        let predecessors = self.nodes[&second].predecessors.iter();
        let mut paths = Vec::from_iter(predecessors.map(|&address| (address, Gap::default())));
        // Going back, paths meet only at branches, and every loop has one.
        let mut seen = HashSet::new();
        while let Some((address, gap)) = paths.pop() {
            let Node { effects, gap: own, predecessors } = &self.nodes[&address];
            if is_first(effects, gap) {
                return Some(address);
            }
            let gap = gap.and(*own);
            let is_over = match until {
                Until::WaitStates(needed) => gap.wait_states >= *needed,
                Until::Superseded(by) => {
                    gap.wait_states >= Gap::LONGEST || by(effects, &self.nodes[&second].effects)
                }
                Until::Instruction(ends_it) => ends_it(effects, gap),
            };
            if !is_over && (!own.has_branch || seen.insert((address, gap))) {
                paths.extend(predecessors.iter().map(|&earlier| (earlier, gap)));
            }
        }
        None
    }
}
