//! The ways in which exporters spell out what our kernels do at once.

use hip_nn::DataType;

use super::Rule;
use super::pattern::{Match, Pattern, pattern};
use crate::graph::{Attribute, FUSED, MICROSOFT, Node};

/// Scores vanish when they are added to this, so adding it does what replacing them with it does.
const HIDES: f64 = -1e30;

/// The parts of attention's pattern that are the fused node's inputs, in order.
pub const ATTENTION_INPUTS: [&str; 12] = [
    "q", "k", "v", "q_factor", "k_factor", "factor", "divisor", "shown", "hidden", "fill", "bias",
    "mask",
];

/// In order: a product that belongs to attention must not be taken for a linear layer.
pub fn all() -> [Rule; 8] {
    [softmax(), attention(), layer_norm(), rms_norm(), gelu(), tanh_gelu(), convolution(), linear()]
}

fn node(found: &Match, domain: &str, operator: &str, inputs: &[&str]) -> Node {
    let inputs = inputs.iter().map(|name| found.port(name)).collect();
    Node { domain: domain.into(), operator: operator.into(), version: 1, inputs, ..Node::default() }
}

fn with(mut node: Node, name: &str, attribute: Attribute) -> Node {
    node.attributes.push((name.into(), attribute));
    node
}

/// A node of floats whose first input is `x`, unless a constant would have given `x` more axes.
fn function_of_x(found: &Match, node: Node, constants: &[&str]) -> Option<Node> {
    let ranks = constants.iter().filter_map(|name| found.rank(name)).chain([found.number_rank]);
    let is_float = found.graph().ports[found.port("x")?].data_type.as_ref().ok()?.is_float();
    (is_float && ranks.max()? <= found.rank("x").unwrap_or(0)).then_some(node)
}

fn attention() -> Rule {
    let product = pattern!((MatMul [(Mul q q_factor) q] [(Mul k k_factor) k]));
    let scaled = pattern!([(Mul (@ product) factor) (Div (@ product) divisor) (@ product)]);
    let hidden =
        pattern!([(Where shown (@ scaled) fill) (Where hidden fill (@ scaled)) (@ scaled)]);
    let biased = pattern!([(Add (Add (@ hidden) bias) mask) (Add (@ hidden) mask) (@ hidden)]);
    let softmax = pattern!({weights (Softmax [(Cast (@ biased)) (@ biased)])});
    // PyTorch's and ONNX's attention give zeros for a query that may see no key, as our kernel does.
    let lowest = Pattern::Number(f64::NEG_INFINITY);
    let sees_nothing = pattern!({guard [(IsNaN weights) (Equal (ReduceMax tested) (@ lowest))]});
    let guarded = pattern!([(Where (@ sees_nothing) 0.0 (@ softmax)) (@ softmax)]);
    Rule {
        pattern: pattern!((MatMul [(Cast (@ guarded)) (@ guarded)] v)),
        replace: fused_attention,
    }
}

fn fused_attention(found: &Match) -> Option<Node> {
    let type_of = |port: Option<usize>| found.graph().ports[port?].data_type.clone().ok();
    let own = type_of(found.port("q"))?;
    let keeps_precision =
        |cast: &Node| type_of(cast.outputs[0]).is_some_and(|to| to == own || to == DataType::F32);
    let &Attribute::Integer(axis) = found.nodes_of("Softmax").next()?.attribute("axis")? else {
        return None;
    };
    let conditions = [
        type_of(found.port("v")) == Some(own) && found.nodes_of("Cast").all(keeps_precision),
        axis == -1 || Some(axis as usize + 1) == found.rank("weights"),
        found.port("tested").is_none()
            || found.port("tested") == found.port("mask") && reduced_axis(found)? == -1,
        found.port("fill").is_none() || found.number("fill")? <= HIDES && found.rank("fill")? <= 1,
        found.number_rank <= 1,
    ];
    let is_guarded = Attribute::Integer(found.port("guard").is_some().into());
    let fused =
        with(node(found, FUSED, "Attention", &ATTENTION_INPUTS), "zeroes_hidden_rows", is_guarded);
    conditions.into_iter().all(|holds| holds).then_some(fused)
}

fn layer_norm() -> Rule {
    let centred = pattern!((Sub x (ReduceMean x)));
    let square = pattern!([(Pow (@ centred) 2.0) (Mul (@ centred) (@ centred))]);
    let normalised = pattern!((Div (@ centred) (Sqrt (Add (ReduceMean (@ square)) epsilon))));
    let scaled = pattern!((Mul (@ normalised) weight));
    let pattern = pattern!([(Add (@ scaled) bias) (@ scaled) (@ normalised)]);
    Rule { pattern, replace: |found| norm(found, "LayerNormalization", &["x", "weight", "bias"]) }
}

fn rms_norm() -> Rule {
    let root = pattern!((Sqrt (Add (ReduceMean [(Pow x 2.0) (Mul x x)]) epsilon)));
    let normalised =
        pattern!([(Div x (@ root)) (Mul x [(Reciprocal (@ root)) (Div 1.0 (@ root))])]);
    let pattern = pattern!([(Mul (@ normalised) weight) (@ normalised)]);
    Rule { pattern, replace: |found| norm(found, "RMSNormalization", &["x", "weight"]) }
}

/// The one axis that all the match's reductions work along and keep. The last is -1, whatever the rank.
fn reduced_axis(found: &Match) -> Option<i64> {
    let reductions =
        ["ReduceMax", "ReduceMean", "ReduceSum"].into_iter().flat_map(|name| found.nodes_of(name));
    let mut axes = reductions.map(|node| {
        let ports = &found.graph().ports;
        let axes = match node.attribute("axes") {
            Some(Attribute::Integers(axes)) => axes.clone(),
            _ => ports[(*node.inputs.get(1)?)?].small_constant()?.integers(),
        };
        let (&[axis], rank) = (&axes[..], ports[node.inputs[0]?].rank) else { return None };
        let keeps_axis = !matches!(node.attribute("keepdims"), Some(Attribute::Integer(0)));
        keeps_axis.then_some(if rank.is_some_and(|rank| rank as i64 - 1 == axis) {
            -1
        } else {
            axis
        })
    });
    let first = axes.next().unwrap_or(Some(-1));
    first.filter(|_| axes.all(|other| other == first))
}

fn softmax() -> Rule {
    let lowered = pattern!((Sub x (ReduceMax x)));
    let (weights, total) = (pattern!((Exp (@ lowered))), pattern!((ReduceSum (Exp (@ lowered)))));
    let replace = |found: &Match| {
        let operator = if found.nodes_of("Log").count() > 0 { "LogSoftmax" } else { "Softmax" };
        let softmax = Node { version: 13, ..node(found, "", operator, &["x"]) };
        Some(with(softmax, "axis", Attribute::Integer(reduced_axis(found)?)))
    };
    Rule {
        pattern: pattern!([(Div (@ weights) (@ total)) (Sub (@ lowered) (Log (@ total)))]),
        replace,
    }
}

fn norm(found: &Match, operator: &str, inputs: &[&str]) -> Option<Node> {
    reduced_axis(found).filter(|&axis| axis == -1)?;
    let epsilon = found.number("epsilon").filter(|&epsilon| epsilon >= 0.0)?;
    let node = with(node(found, "", operator, inputs), "epsilon", Attribute::Float(epsilon as f32));
    function_of_x(found, node, &["epsilon"])
}

/// `x * gate / 2`, in any order.
fn gated(gate: Pattern) -> Pattern {
    pattern!([(Mul (Mul x (@ gate)) 0.5) (Mul (Mul x 0.5) (@ gate)) (Mul x (Mul (@ gate) 0.5))])
}

fn gelu() -> Rule {
    let [root, inverse] = [2.0f64, 0.5].map(|square| Pattern::Number(square.sqrt()));
    let pattern = gated(pattern!((Add (Erf [(Div x (@ root)) (Mul x (@ inverse))]) 1.0)));
    Rule {
        pattern,
        replace: |found| function_of_x(found, node(found, MICROSOFT, "Gelu", &["x"]), &[]),
    }
}

fn tanh_gelu() -> Rule {
    let slope = Pattern::Number(std::f64::consts::FRAC_2_PI.sqrt());
    let cubic = pattern!((Add x (Mul [(Pow x 3.0) (Mul (Mul x x) x)] 0.044715)));
    let pattern = gated(pattern!((Add (Tanh (Mul (@ cubic) (@ slope))) 1.0)));
    Rule {
        pattern,
        replace: |found| function_of_x(found, node(found, MICROSOFT, "FastGelu", &["x"]), &[]),
    }
}

fn convolution() -> Rule {
    let sum = pattern!((Add (Conv) residual));
    let replace = |found: &Match| {
        let mut conv = found.nodes_of("Conv").next()?.clone();
        conv.inputs.resize(3, None);
        conv.inputs.push(found.port("residual"));
        let fused =
            Node { domain: MICROSOFT.into(), operator: "FusedConv".into(), version: 1, ..conv };
        Some(match found.nodes_of("Relu").next() {
            Some(_) => with(fused, "activation", Attribute::Text("Relu".into())),
            None => fused,
        })
    };
    Rule { pattern: pattern!([(Relu (@ sum)) (Relu (Conv)) (@ sum)]), replace }
}

fn linear() -> Rule {
    let replace = |found: &Match| Some(node(found, FUSED, "MatMulAdd", &["a", "b", "addend"]));
    Rule { pattern: pattern!((Add (MatMul a b) addend)), replace }
}
