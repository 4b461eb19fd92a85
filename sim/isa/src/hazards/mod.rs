//! Finds hazards: instructions that the hardware gets wrong if they follow certain others too closely.
//!
//! The interpreter finishes each instruction before it starts the next, so running a kernel cannot
//! show one. They are looked for along every path through the code instead, whether or not a wave
//! takes it. `docs/internals/hardware.md` has the rules and their sources.

mod cdna;
mod effects;
mod graph;
mod rules;
mod scalar_reads;

use std::collections::BTreeMap;

use crate::descriptor::Descriptor;
use crate::fault::Violation;
use crate::loaded::Loaded;
use crate::{FaultKind, Memory, SourceLine};
use graph::Graph;
use rules::{Cause, RULES, Rule};

/// An instruction that the hardware may get wrong, or past which nothing could be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hazard {
    /// The instruction, the one that it clashes with, and what they need.
    pub description: String,
    /// Given debug information: the instruction's line, after those of the inlined calls to it.
    pub source: Vec<SourceLine>,
    /// For a hazard that LLVM is known to leave: the instruction to put before this one.
    pub guard: Option<&'static str>,
}

/// An instruction that breaks a rule.
struct Finding {
    rule: &'static Rule,
    address: u64,
    /// The address of the earlier instruction that it clashes with, if the rule has one.
    first: Option<u64>,
}

impl Finding {
    /// Addresses are shown as distances from `base`.
    fn describe(&self, graph: &Graph, base: u64) -> String {
        let first = self.first.map(|first| format!(" after {}", graph.show(first, base)));
        format!("hazard{}: {}", first.unwrap_or_default(), self.rule.requirement)
    }
}

fn find(graph: &Graph, descriptor: &Descriptor) -> Vec<Finding> {
    let mut findings = Vec::new();
    // The searches behind a matrix instruction are long, and most kernels have none.
    let accumulates = graph.instructions().any(|(_, it)| it.is_any(&["v_mfma_", "v_accvgpr_"]));
    let matrix_rules = if accumulates { cdna::MATRIX_RULES } else { &[] };
    let rules = RULES.iter().chain(cdna::RULES).chain(matrix_rules);
    for rule in rules.filter(|rule| rule.applies_to(descriptor.processor)) {
        let seconds = graph.instructions().filter(|(_, each)| (rule.second)(each));
        let alone = |address| Finding { rule, address, first: None };
        match &rule.cause {
            Cause::Itself => findings.extend(seconds.map(|(address, _)| alone(address))),
            Cause::Found(search) => {
                findings.extend(search(graph, descriptor).into_iter().map(alone))
            }
            Cause::After { first, until } => {
                findings.extend(seconds.filter_map(|(address, second)| {
                    let is_first = |candidate: &_, gap| first(candidate, second, gap);
                    let first = graph.search_back(address, is_first, until)?;
                    Some(Finding { rule, address, first: Some(first) })
                }))
            }
        }
    }
    findings
}

/// Every hazard of a program's kernel, and every place past which its code could not be followed.
pub(crate) fn list(kernel: &Loaded) -> Vec<Hazard> {
    let (descriptor, base) = (&kernel.descriptor, kernel.base);
    let graph = Graph::read(descriptor.entry, descriptor, &kernel.image);
    let hazard = |address: u64, description, guard| {
        let source = kernel.debug.lines([address.wrapping_sub(base)].into_iter());
        Hazard { description, source, guard }
    };
    let found = find(&graph, descriptor).into_iter().map(|finding| {
        let place = graph.show(finding.address, base);
        let description = format!("{place} is a {}", finding.describe(&graph, base));
        hazard(finding.address, description, finding.rule.missing_guard)
    });
    let dead_ends = graph.dead_ends.iter().map(|&address| {
        let place = address.wrapping_sub(base);
        hazard(address, format!("the code cannot be followed past {place:#x}"), None)
    });
    found.chain(dead_ends).collect()
}

/// The hazards of the code that waves have entered so far: a kernel, and each function it calls.
#[derive(Default)]
pub(crate) struct Survey(BTreeMap<u64, Option<Box<Violation>>>);

impl Survey {
    /// The hazard of the instruction at `address`. If that is new, surveys all that it leads to.
    pub fn hazard_at(
        &mut self,
        address: u64,
        kernel: &Loaded,
        memory: &dyn Memory,
    ) -> Option<Box<Violation>> {
        let (descriptor, base) = (&kernel.descriptor, kernel.base);
        if !self.0.contains_key(&address) {
            let graph = Graph::read(address, descriptor, memory);
            for (address, _) in graph.instructions() {
                self.0.entry(address).or_default();
            }
            // A kernel's author cannot help what the compiler leaves.
            let findings = find(&graph, descriptor);
            for finding in findings.iter().filter(|each| each.rule.missing_guard.is_none()) {
                let violation = FaultKind::Hazard.because(finding.describe(&graph, base));
                self.0.insert(finding.address, Some(violation));
            }
        }
        self.0.get(&address)?.clone()
    }
}
