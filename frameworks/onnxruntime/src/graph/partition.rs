//! Divides a graph between the GPU and the CPU.

use std::collections::BTreeMap;

use super::Graph;
use crate::operators;

/// The message names at most so many nodes for each operator and reason.
const NAMED: usize = 3;

pub struct Partition {
    /// Indices of nodes. No path leaves a group and comes back to it.
    pub groups: Vec<Vec<usize>>,
    /// The labels of the other nodes, by why they are left.
    left: BTreeMap<(String, String), Vec<String>>,
}

/// Makes as few groups as the nodes that we cannot run allow.
pub fn divide(graph: &Graph) -> Partition {
    let mut partition = Partition { groups: Vec::new(), left: BTreeMap::new() };
    // Even stages run on the GPU, and odd ones on the CPU.
    let mut stages = vec![0usize; graph.ports.len()];
    for (index, node) in graph.nodes.iter().enumerate() {
        let earliest = node.reads().map(|port| stages[port]).max().unwrap_or(0);
        let claim = (!node.is_taken).then(|| operators::prepare(graph, node));
        let stage = match claim {
            Some(Ok(_)) => {
                let group = earliest.div_ceil(2);
                partition.groups.resize(partition.groups.len().max(group + 1), Vec::new());
                partition.groups[group].push(index);
                2 * group
            }
            Some(Err(reason)) => {
                let alike = partition.left.entry((node.operator.clone(), reason.to_string()));
                alike.or_default().push(node.label.clone());
                earliest | 1
            }
            None => earliest | 1,
        };
        node.writes().for_each(|port| stages[port] = stage);
    }
    partition.groups.retain(|group| !group.is_empty());
    partition
}

impl Partition {
    /// One line that says which nodes we do not run, and why.
    pub fn report(&self) -> Option<String> {
        let left: usize = self.left.values().map(Vec::len).sum();
        let all = left + self.groups.iter().map(Vec::len).sum::<usize>();
        let entries = self.left.iter().map(|((_, reason), labels)| {
            let named = labels[..labels.len().min(NAMED)].join(", ");
            match labels.len().saturating_sub(NAMED) {
                0 => format!("{named}: {reason}"),
                more => format!("{named} and {more} more: {reason}"),
            }
        });
        let entries = Vec::from_iter(entries).join("; ");
        (left > 0).then(|| format!("{left} of {all} nodes are left to the CPU. {entries}"))
    }
}
