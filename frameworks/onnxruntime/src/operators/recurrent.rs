//! Recurrent layers. One product serves the inputs of all steps, and each step then takes a few launches.

use anyhow::{Context, Result, ensure};
use hip_nn::{Compare, Unary};

use super::activation::Activation;
use super::{Claim, Operator, several};
use crate::program::Call;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Plain,
    Gated,
    LongShortTerm,
}

struct Layer {
    cell: Cell,
    /// For each direction, whether it runs backwards.
    backwards: &'static [bool],
    /// The cell's own for the first direction, and then those for the second.
    activations: Vec<Activation>,
    resets_after_product: bool,
    is_batch_first: bool,
}

/// The output of a step, and the memory that only an LSTM changes.
type State<'a> = [Value<'a>; 2];

/// What one direction needs in each step.
struct Direction<'a> {
    is_backwards: bool,
    /// What the input adds to the gates: `[steps, batch, gates * size]`.
    inputs: Value<'a>,
    /// `[size, gates * size]`.
    recurrent: Value<'a>,
    recurrent_bias: Option<Value<'a>>,
    peepholes: Option<Value<'a>>,
    initial: State<'a>,
}

impl Cell {
    fn gates(self) -> usize {
        match self {
            Self::Plain => 1,
            Self::Gated => 3,
            Self::LongShortTerm => 4,
        }
    }

    fn default_activations(self) -> &'static [Unary] {
        match self {
            Self::Plain => &[Unary::Tanh],
            Self::Gated => &[Unary::Sigmoid, Unary::Tanh],
            Self::LongShortTerm => &[Unary::Sigmoid, Unary::Tanh, Unary::Tanh],
        }
    }
}

pub fn layer(node: &Claim, cell: Cell) -> Result<Operator> {
    node.expect("input_forget", 0)?;
    // The weights' shape tells it.
    node.ignore(&["hidden_size"]);
    let directions =
        [("forward", &[false][..]), ("reverse", &[true]), ("bidirectional", &[false, true])];
    let backwards = node.choice("direction", &directions)?;
    let mut activations = Vec::from_iter(
        cell.default_activations().repeat(backwards.len()).into_iter().map(Activation::Plain),
    );
    for (activation, name) in activations.iter_mut().zip(node.texts("activations")) {
        let named = Activation::named(name).filter(|named| matches!(named, Activation::Plain(_)));
        *activation = named.with_context(|| format!("the activation {name:?} is not supported"))?;
    }
    let (resets_after_product, is_batch_first) =
        (node.flag("linear_before_reset", false), node.flag("layout", false));
    let layer = Layer { cell, backwards, activations, resets_after_product, is_batch_first };
    let wanted = [0, 1, 2].map(|output| node.wants(output));
    several(move |call| {
        let directions = layer.run(call)?;
        // Each output has an axis for the directions.
        let joined = |output: usize| {
            let (axis, parts) =
                (usize::from(output == 0), directions.iter().map(|each| each[output].clone()));
            let all = Value::concatenate(
                parts.map(|part| part.unsqueezed(axis)).collect::<Result<_>>()?,
                axis,
            )?;
            if is_batch_first {
                all.permuted([&[1, 0, 2][..], &[2, 0, 1, 3]][axis])
            } else {
                Ok(all)
            }
        };
        (0..3).map(|output| wanted[output].then(|| joined(output)).transpose()).collect()
    })
}

/// Each sample's length as a column, unless all have every step.
fn ragged_lengths<'a>(
    call: &mut Call<'a, '_>,
    [steps, batch]: [usize; 2],
) -> Result<Option<Value<'a>>> {
    let Some(lengths) = call.optional_integers(4)? else { return Ok(None) };
    let is_valid =
        lengths.len() == batch && lengths.iter().all(|each| (0..=steps as i64).contains(each));
    ensure!(is_valid, "the lengths {lengths:?} do not fit {batch} samples of {steps} steps");
    let is_ragged = lengths.iter().any(|&length| length < steps as i64);
    is_ragged.then(|| call.input(4)?.reshape(&[batch, 1])).transpose()
}

impl Layer {
    /// For each direction: the output of every step, the last output and the last memory.
    fn run<'a>(&self, call: &mut Call<'a, '_>) -> Result<Vec<[Value<'a>; 3]>> {
        let time_first =
            |x: Value<'a>| if self.is_batch_first { x.transposed(0, 1) } else { Ok(x) };
        let (x, inward, recurrent) = (time_first(call.input(0)?)?, call.input(1)?, call.input(2)?);
        let [steps, batch, _] = x.dimensions("the input")?;
        let [.., size] = recurrent.dimensions::<3>("R")?;
        let width = self.cell.gates() * size;
        let expected = [self.backwards.len(), width, size];
        ensure!(
            recurrent.shape() == expected,
            "R must be {expected:?}, and is {:?}",
            recurrent.shape()
        );
        let lengths = ragged_lengths(call, [steps, batch])?;
        let [bias, peepholes] = [3, 7].map(|input| call.optional(input));
        let zeros = call.worker.zeros(x.data_type(), &[self.backwards.len(), batch, size])?;
        let [output, memory] =
            [5, 6].map(|input| call.optional(input).map_or(Ok(zeros.clone()), time_first));
        let initial = [output?, memory?];

        let run = |(index, &is_backwards): (usize, &bool)| {
            let own = |all: &Value<'a>| all.clone().select(0, index);
            let biases = bias.as_ref().map(|all| own(all)?.split(0, &[width; 2])).transpose()?;
            let [inward_bias, recurrent_bias] =
                [0, 1].map(|at| biases.as_ref().map(|both| both[at].clone()));
            let inputs = x.clone().product(own(&inward)?.transposed(0, 1)?, inward_bias)?;
            let [output, memory] = initial.each_ref().map(|all| own(all)?.reshape(&[batch, size]));
            let count = self.cell.default_activations().len();
            let direction = Direction {
                is_backwards,
                inputs: inputs.reshape(&[steps, batch, width])?,
                recurrent: own(&recurrent)?.transposed(0, 1)?,
                recurrent_bias,
                peepholes: peepholes.as_ref().map(own).transpose()?,
                initial: [output?, memory?],
            };
            self.run_direction(&direction, &self.activations[index * count..], lengths.as_ref())
        };
        self.backwards.iter().enumerate().map(run).collect()
    }

    /// A sample keeps its state through the steps beyond its length, and gives zeros in them.
    fn run_direction<'a>(
        &self,
        direction: &Direction<'a>,
        activations: &[Activation],
        lengths: Option<&Value<'a>>,
    ) -> Result<[Value<'a>; 3]> {
        let mut state = direction.initial.clone();
        let (steps, [batch, size]) =
            (direction.inputs.shape()[0], state[0].dimensions("the state")?);
        let zeros = direction.inputs.worker.zeros(state[0].data_type(), &[batch, size])?;
        let while_live = |time: usize, live: &Value<'a>, ended: &Value<'a>| match lengths {
            None => Ok(live.clone()),
            Some(lengths) => {
                let is_live = lengths.clone().compare(Compare::Greater, time as i64)?;
                is_live.choose(live.data_type(), live.clone(), ended.clone())
            }
        };
        // The empty last part serves when there are no steps.
        let mut outputs = vec![zeros.clone().narrow(0, 0, 0)?; steps + 1];
        for at in 0..steps {
            let time = if direction.is_backwards { steps - 1 - at } else { at };
            let input = direction.inputs.clone().select(0, time)?;
            let next = self.step(direction, activations, input, state.clone())?;
            outputs[time] = while_live(time, &next[0], &zeros)?;
            state =
                [while_live(time, &next[0], &state[0])?, while_live(time, &next[1], &state[1])?];
        }
        let all = Value::concatenate(outputs, 0)?.reshape(&[steps, batch, size])?;
        Ok([all, while_live(0, &state[0], &zeros)?, while_live(0, &state[1], &zeros)?])
    }

    fn step<'a>(
        &self,
        weights: &Direction<'a>,
        activations: &[Activation],
        input: Value<'a>,
        [output, memory]: State<'a>,
    ) -> Result<State<'a>> {
        let size = output.shape()[1];
        let gates = |all: &Value<'a>, first: usize, count: usize| {
            all.clone().narrow(all.rank().saturating_sub(1), first * size, count * size)
        };
        let recur = |from: Value<'a>, first: usize, count: usize| {
            let bias = weights
                .recurrent_bias
                .as_ref()
                .map(|bias| gates(bias, first, count))
                .transpose()?;
            from.product(gates(&weights.recurrent, first, count)?, bias)
        };
        let summed = |count: usize| recur(output.clone(), 0, count)?.plus(gates(&input, 0, count)?);
        match self.cell {
            Cell::Plain => Ok([activations[0].apply(summed(1)?)?.settled()?, memory]),
            Cell::Gated => {
                let both = activations[0].apply(summed(2)?)?.settled()?;
                let (update, reset) = (gates(&both, 0, 1)?, gates(&both, 1, 1)?);
                let recurred = match self.resets_after_product {
                    true => recur(output.clone(), 2, 1)?.times(reset)?,
                    false => recur(output.clone().times(reset)?, 2, 1)?,
                };
                let fresh = activations[1].apply(recurred.plus(gates(&input, 2, 1)?)?)?;
                let next = fresh
                    .times(update.clone().unary(Unary::Neg)?.plus(1.0)?)?
                    .plus(update.times(output)?)?;
                Ok([next.settled()?, memory])
            }
            Cell::LongShortTerm => {
                let all = summed(4)?.settled()?;
                // In order: the gates of the input, of the output and of forgetting.
                let gate = |at: usize, memory: &Value<'a>| {
                    let peeped = weights
                        .peepholes
                        .as_ref()
                        .map(|all| gates(all, at, 1)?.times(memory.clone()));
                    activations[0].apply(gates(&all, at, 1)?.plus_optional(peeped.transpose()?)?)
                };
                let fresh = gate(0, &memory)?.times(activations[1].apply(gates(&all, 3, 1)?)?)?;
                let memory = gate(2, &memory)?.times(memory)?.plus(fresh)?.settled()?;
                Ok([
                    gate(1, &memory)?.times(activations[2].apply(memory.clone())?)?.settled()?,
                    memory,
                ])
            }
        }
    }
}
