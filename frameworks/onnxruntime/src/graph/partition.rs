//! Divides a graph between the GPU and the CPU.

use std::collections::BTreeMap;

use super::Graph;
use crate::operators;

/// The message names at most so many nodes for each operator and reason.
const NAMED: usize = 3;

pub struct Partition {
    /// Indices of nodes. No path leaves a group and comes back to it.
    pub groups: Vec<Vec<usize>>,
    pub left: Vec<Left>,
}

/// A node that we cannot run.
pub struct Left {
    pub label: String,
    operator: String,
    reason: String,
}

/// Makes as few groups as the nodes that we cannot run allow.
pub fn divide(graph: &Graph) -> Partition {
    let mut partition = Partition { groups: Vec::new(), left: Vec::new() };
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
                let (label, operator) = (node.label.clone(), node.operator.clone());
                partition.left.push(Left { label, operator, reason: reason.to_string() });
                earliest | 1
            }
            None => earliest | 1,
        };
        node.writes().for_each(|port| stages[port] = stage);
    }
    partition.groups.retain(|group| !group.is_empty());
    partition
}

/// One line that says which nodes we do not run, and why.
pub fn report<'a>(left: impl IntoIterator<Item = &'a Left>) -> Option<String> {
    let mut alike = BTreeMap::<_, Vec<&str>>::new();
    for Left { label, operator, reason } in left {
        alike.entry((operator, reason)).or_default().push(label);
    }
    let entries = alike.iter().map(|((_, reason), labels)| {
        let named = labels[..labels.len().min(NAMED)].join(", ");
        match labels.len().saturating_sub(NAMED) {
            0 => format!("{named}: {reason}"),
            more => format!("{named} and {more} more: {reason}"),
        }
    });
    (!alike.is_empty())
        .then(|| format!("These are left to the CPU. {}", Vec::from_iter(entries).join("; ")))
}
