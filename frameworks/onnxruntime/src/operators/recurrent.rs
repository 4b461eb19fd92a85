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

/// What one direction needs in each step.
struct Weights<'a> {
    /// `[size, gates * size]`.
    recurrent: Value<'a>,
    recurrent_bias: Option<Value<'a>>,
    peepholes: Option<Value<'a>>,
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

impl Layer {
    /// For each direction: the output of every step, the last output and the last memory.
    fn run<'a>(&self, call: &mut Call<'a, '_>) -> Result<Vec<[Value<'a>; 3]>> {
        let time_first =
            |x: Value<'a>| if self.is_batch_first { x.transposed(0, 1) } else { Ok(x) };
        let (x, inward, recurrent) = (time_first(call.input(0)?)?, call.input(1)?, call.input(2)?);
        let ([steps, batch, _], [.., size]) =
            (x.dimensions("the input")?, recurrent.dimensions::<3>("R")?);
        let (data_type, width) = (x.data_type(), self.cell.gates() * size);
        let expected = [self.backwards.len(), width, size];
        ensure!(
            recurrent.shape() == expected,
            "R must be {expected:?}, and is {:?}",
            recurrent.shape()
        );
        let lengths = call.on_host(4)?.map(|lengths| lengths.integers());
        let is_valid = |given: &Vec<i64>| {
            given.len() == batch && given.iter().all(|each| (0..=steps as i64).contains(each))
        };
        ensure!(
            lengths.as_ref().is_none_or(is_valid),
            "the lengths {lengths:?} do not fit {:?}",
            x.shape()
        );
        let is_ragged =
            lengths.is_some_and(|lengths| lengths.iter().any(|&length| length < steps as i64));
        let lengths = call
            .optional(4)
            .filter(|_| is_ragged)
            .map(|lengths| lengths.unsqueezed(1))
            .transpose()?;
        let [bias, peepholes] = [3, 7].map(|input| call.optional(input));
        let [first_output, first_memory] =
            [5, 6].map(|input| call.optional(input).map(time_first).transpose());
        let (initial, zeros) =
            ([first_output?, first_memory?], call.worker.zeros(data_type, &[batch, size])?);

        let run = |(direction, &is_backwards): (usize, &bool)| {
            let own = |all: &Option<Value<'a>>| {
                all.clone().map(|all| all.select(0, direction)).transpose()
            };
            let biases = own(&bias)?.map(|both| both.split(0, &[width; 2])).transpose()?;
            let [inward_bias, recurrent_bias] =
                [0, 1].map(|at| biases.as_ref().map(|both| both[at].clone()));
            let transposed = |all: &Value<'a>| all.clone().select(0, direction)?.transposed(0, 1);
            let inputs = x
                .clone()
                .product(transposed(&inward)?, inward_bias)?
                .reshape(&[steps, batch, width])?;
            let weights = Weights {
                recurrent: transposed(&recurrent)?,
                recurrent_bias,
                peepholes: own(&peepholes)?,
            };
            let [output, memory] = initial
                .each_ref()
                .map(|given| own(given)?.unwrap_or(zeros.clone()).reshape(&[batch, size]));
            let (mut state, mut outputs) = ([output?, memory?], vec![zeros.clone(); steps]);
            for at in 0..steps {
                let time = if is_backwards { steps - 1 - at } else { at };
                let mut next =
                    self.step(direction, &weights, inputs.clone().select(0, time)?, state.clone())?;
                outputs[time] = next[0].clone();
                if let Some(lengths) = &lengths {
                    let is_live = lengths.clone().compare(Compare::Greater, time as i64)?;
                    let where_live = |new: &Value<'a>, old: &Value<'a>| {
                        is_live.clone().choose(data_type, new.clone(), old.clone())
                    };
                    outputs[time] = where_live(&next[0], &zeros)?;
                    next = [where_live(&next[0], &state[0])?, where_live(&next[1], &state[1])?];
                }
                state = next;
            }
            let all = if steps == 0 {
                zeros.clone().narrow(0, 0, 0)?
            } else {
                Value::concatenate(outputs, 0)?
            };
            let [output, memory] = state;
            Ok([all.reshape(&[steps, batch, size])?, output, memory])
        };
        self.backwards.iter().enumerate().map(run).collect()
    }

    /// The next output and memory. Only an LSTM has a memory.
    fn step<'a>(
        &self,
        direction: usize,
        weights: &Weights<'a>,
        input: Value<'a>,
        [output, memory]: [Value<'a>; 2],
    ) -> Result<[Value<'a>; 2]> {
        let count = self.cell.default_activations().len();
        let (activations, size) = (&self.activations[direction * count..], output.shape()[1]);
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
