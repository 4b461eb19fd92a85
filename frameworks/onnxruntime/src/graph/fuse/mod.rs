//! Replaces groups of nodes that one of our kernels can run with one node.
//!
//! Shapes are not known yet, so each fused operator still runs its parts one by one where they do not suit
//! the kernel. Chains of elementwise functions need no rule: they are joined as they run.

mod pattern;
mod rules;

use pattern::{Indexed, Match, Pattern};
pub use rules::ATTENTION_INPUTS;

use super::{Graph, Node};

struct Rule {
    pattern: Pattern,
    /// The node that takes a match's place, without its label and outputs.
    replace: fn(&Match) -> Option<Node>,
}

pub fn apply(graph: &mut Graph) {
    drop_idle_nodes(graph);
    for rule in rules::all() {
        apply_rule(graph, &rule);
    }
}

/// Removes copies, and casts of constants, which would hide patterns. ONNX Runtime leaves some of them.
fn drop_idle_nodes(graph: &mut Graph) {
    let Graph { nodes, ports, outputs, .. } = graph;
    let mut originals = Vec::from_iter(0..ports.len());
    nodes.retain_mut(|node| {
        node.inputs.iter_mut().flatten().for_each(|port| *port = originals[*port]);
        let (&[Some(input), ..], &[Some(output)]) = (&node.inputs[..], &node.outputs[..]) else {
            return true;
        };
        if !matches!(&*node.operator, "Identity" | "Cast" | "CastLike") || outputs.contains(&output)
        {
            return true;
        }
        match (ports[input].small_constant(), &ports[output].data_type) {
            (_, to) if *to == ports[input].data_type => {
                originals[output] = input;
                ports[input].rank = ports[input].rank.or(ports[output].rank);
            }
            (Some(constant), &Ok(to)) => ports[output].constant = Some(constant.cast(to).into()),
            _ => return true,
        }
        false
    });
}

fn apply_rule(graph: &mut Graph, rule: &Rule) {
    let (reads, mut writers) = (graph.read_counts(), vec![None; graph.ports.len()]);
    for (index, node) in graph.nodes.iter().enumerate() {
        node.writes().for_each(|port| writers[port] = Some(index));
    }
    let mut is_absorbed = vec![false; graph.nodes.len()];
    // From the end, so that a pattern's longest form is found first.
    for root in (0..graph.nodes.len()).rev() {
        let Some(output) = graph.nodes[root].writes().next().filter(|_| !is_absorbed[root]) else {
            continue;
        };
        let found = Match::all(Indexed { graph, writers: &writers }, &rule.pattern, output);
        let replaced = found.into_iter().find_map(|found| {
            let node = (rule.replace)(&found).filter(|node| is_closed(&found, node, &reads))?;
            Some((node, found.nodes))
        });
        let Some((node, mut parts)) = replaced else { continue };
        parts.sort_unstable();
        let label = Vec::from_iter(parts.iter().map(|&part| &*graph.nodes[part].label)).join(", ");
        parts.iter().for_each(|&part| is_absorbed[part] = part != root);
        graph.nodes[root] = Node { label, outputs: vec![Some(output)], ..node };
    }
    let mut is_absorbed = is_absorbed.into_iter();
    graph.nodes.retain(|_| is_absorbed.next() == Some(false));
}

/// Whether nothing will miss what the match's inner nodes write.
fn is_closed(found: &Match, replacement: &Node, reads: &[usize]) -> bool {
    let nodes = || found.nodes.iter().map(|&index| &found.graph().nodes[index]);
    let inner_reads = |port| nodes().flat_map(Node::reads).filter(|&read| read == port).count();
    let is_inner =
        |port| inner_reads(port) == reads[port] && replacement.reads().all(|read| read != port);
    nodes().skip(1).flat_map(Node::writes).all(is_inner)
}
