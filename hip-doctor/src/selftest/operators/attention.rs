//! Fused attention, and its gradients.

use anyhow::Result;
use hip_nn::{Attention, AttentionGradients, AttentionMask, Bool, Tensor};
use hip_nn_reference as reference;
use hip_nn_reference::axes::{broadcast, permuted};
use hip_nn_reference::layers::positions;

use super::placing::Placing;
use super::trial::{Operand, Trial, Value};
use crate::selftest::session::Session;

/// The batch, heads, key heads, queries, keys, key size and value size.
type Lengths = [usize; 7];

const CASES: [Lengths; 10] = [
    // Several tiles of queries and of keys, in each shape of tile.
    [1, 2, 1, 130, 70, 16, 16],
    [1, 1, 1, 66, 195, 36, 68],
    // Several tiles of columns, and heads that are too large to decode.
    [1, 1, 1, 18, 9, 136, 132],
    [1, 1, 1, 2, 5, 260, 4],
    // Decoding in one part.
    [2, 6, 2, 1, 37, 64, 64],
    [1, 1, 1, 1, 40, 256, 256],
    [1, 3, 3, 2, 21, 80, 96],
    // Decoding in several parts, and in parts of several turns.
    [2, 5, 1, 3, 530, 8, 20],
    [1, 2, 2, 2, 300, 7, 3],
    [1, 1, 1, 1, 16_400, 1, 2],
];
/// Longer sequences add nothing to the check of the gradients.
const MOST_KEYS_FOR_GRADIENTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Causality {
    None,
    TopLeft,
    LowerRight,
}

#[derive(Debug)]
struct Case {
    lengths: Lengths,
    causality: Causality,
    scale: Option<f64>,
    merges_heads: bool,
    mask: Option<[usize; 4]>,
    bias: Option<[usize; 4]>,
    /// Of the queries, the keys, the values and the bias.
    placings: [Placing; 4],
}

pub fn all<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let seeded = [12, 12, 40, 40].map(|queries| {
        let [batch, group, key_heads, queries, keys, key_size, value_size] =
            [2, 2, 2, queries, 40, 20, 20].map(|most| trial.random.usize(1..=most));
        [batch, group * key_heads, key_heads, queries, keys, key_size, value_size]
    });
    for lengths in CASES {
        Case::usual(lengths).check::<T>(&mut trial)?;
    }
    for lengths in CASES.into_iter().skip(trial.random.usize(..2)).step_by(2).chain(seeded) {
        Case::any(&mut trial, lengths).check::<T>(&mut trial)?;
    }
    Ok(())
}

impl Case {
    /// What a language model asks for.
    fn usual(lengths: Lengths) -> Self {
        let placings = [Placing::PROJECTED, Placing::DENSE, Placing::DENSE, Placing::DENSE];
        let causality = Causality::LowerRight;
        Self {
            lengths,
            causality,
            scale: None,
            merges_heads: true,
            mask: None,
            bias: None,
            placings,
        }
    }

    fn any(trial: &mut Trial, lengths @ [batch, heads, _, queries, keys, ..]: Lengths) -> Self {
        let placings = [4; 4].map(|rank| Placing::any(trial, rank));
        let random = &mut trial.random;
        let [mask, bias] = [0; 2].map(|_| {
            let shape = [batch, heads, queries, keys];
            let shape = shape.map(|length| if random.usize(..4) == 0 { 1 } else { length });
            (random.usize(..3) > 0).then_some(shape)
        });
        let causalities =
            [Causality::None, Causality::None, Causality::TopLeft, Causality::LowerRight];
        let causality = causalities[random.usize(..causalities.len())];
        let (scale, merges_heads) = (random.bool().then_some(0.15), random.bool());
        Self { lengths, causality, scale, merges_heads, mask, bias, placings }
    }

    fn operator(&self) -> Attention {
        let attention = match self.causality {
            Causality::None => Attention::new(),
            Causality::TopLeft => Attention::new().causal_top_left(),
            Causality::LowerRight => Attention::new().causal(),
        };
        let attention = self.scale.map_or(attention, |scale| attention.scale(scale));
        if self.merges_heads { attention.merge_heads() } else { attention }
    }

    fn reference(&self, mask: &[bool], bias: &[f64]) -> reference::Attention {
        let [batch, heads, key_heads, queries, keys, key_size, value_size] = self.lengths;
        let scores = [batch, heads, queries, keys];
        let is_seen = |[_, _, query, key]: [usize; 4]| match self.causality {
            Causality::None => true,
            Causality::TopLeft => key <= query,
            Causality::LowerRight => key + queries <= query + keys,
        };
        let term = |is_seen: bool| if is_seen { 0.0 } else { f64::NEG_INFINITY };
        let mut terms = Vec::from_iter(positions(scores).map(is_seen).map(term));
        let mask = Vec::from_iter(mask.iter().copied().map(term));
        for (shape, values) in [(self.mask, &mask[..]), (self.bias, bias)] {
            let sources = shape.map_or_else(Vec::new, |shape| broadcast(&shape, &scores));
            terms.iter_mut().zip(sources).for_each(|(term, source)| *term += values[source]);
        }
        let of_keys = |size| [batch, key_heads, keys, size];
        reference::Attention {
            shapes: [[batch, heads, queries, key_size], of_keys(key_size), of_keys(value_size)],
            scale: self.scale.unwrap_or((key_size as f64).sqrt().recip()),
            terms,
        }
    }

    fn check<T: Value>(&self, trial: &mut Trial) -> Result<()> {
        let (stream, attention) = (trial.stream.clone(), self.operator());
        let [mask_shape, bias_shape] = [self.mask, self.bias].map(|shape| shape.unwrap_or([1; 4]));
        let (seen, bias) =
            (random_mask(trial, mask_shape), trial.between::<T>(&bias_shape, [-2.0, 2.0])?);
        let exact = self.reference(&seen, &bias.values);
        let [q, k, v] = exact.shapes;
        let (q, k, v) =
            (trial.between::<T>(&q, [-3.0, 3.0])?, trial.signed(&k)?, trial.signed(&v)?);
        let values = [&q.values[..], &k.values, &v.values];

        let placed = [&q, &k, &v, &bias].into_iter().zip(self.placings);
        let placed = placed.map(|(operand, placing)| placing.of(trial, &operand.tensor));
        let placed = placed.collect::<Result<Vec<_>>>()?;
        let views = placed.iter().map(|placed| placed.view()).collect::<Result<Vec<_>>>()?;
        let seen = Tensor::from_slice(
            &stream,
            &Vec::from_iter(seen.into_iter().map(Bool::from)),
            &mask_shape,
        )?;
        let mask = match (self.mask, self.bias) {
            (None, None) => None,
            (None, Some(_)) => Some(AttentionMask::bias(&views[3])),
            (Some(_), None) => Some(AttentionMask::visible(&seen)),
            (Some(_), Some(_)) => Some(AttentionMask::visible(&seen).with_bias(&views[3])),
        };

        let mut y =
            self.as_output::<T>(trial, &[f64::NAN].repeat(self.output().iter().product()))?;
        attention.forward_into(&stream, &views[0], &views[1], &views[2], mask, &mut y.tensor)?;
        trial.judge_scaled(
            format_args!("{self:?}"),
            &y.tensor,
            &self.merged(&exact.apply(values)),
        )?;
        if self.lengths[4] > MOST_KEYS_FOR_GRADIENTS {
            return Ok(());
        }

        let slopes = trial.signed::<T>(&self.output())?.values;
        let (dy, poisoned) =
            (self.as_output(trial, &slopes)?, |at: usize| trial.poisoned(&exact.shapes[at]));
        let mut found = AttentionGradients::new(poisoned(0)?, poisoned(1)?, poisoned(2)?);
        attention.backward_into(
            &stream,
            [&views[0], &views[1], &views[2]],
            mask,
            &dy.tensor,
            &mut found,
        )?;
        let found = [("queries", found.queries), ("keys", found.keys), ("values", found.values)];
        for ((name, found), exact) in found.into_iter().zip(exact.gradients(values, &slopes)) {
            trial.judge_scaled(format_args!("the {name}' gradient of {self:?}"), &found, &exact)?;
        }
        Ok(())
    }

    /// The output's shape before its heads are merged.
    fn output(&self) -> [usize; 4] {
        let [batch, heads, _, queries, _, _, size] = self.lengths;
        [batch, heads, queries, size]
    }

    /// Values of that shape, in the order that the operator has them.
    fn merged(&self, values: &[f64]) -> Vec<f64> {
        let order = if self.merges_heads { [0, 2, 1, 3] } else { [0, 1, 2, 3] };
        permuted(&self.output(), &order).into_iter().map(|at| values[at]).collect()
    }

    fn as_output<T: Value>(&self, trial: &Trial, values: &[f64]) -> Result<Operand<T>> {
        let apart @ [batch, heads, queries, size] = self.output();
        let shape = if self.merges_heads { &[batch, queries, heads * size][..] } else { &apart };
        trial.operand(shape, self.merged(values))
    }
}

/// A mask whose rows start with padding, which may hide whole tiles or the whole row.
fn random_mask(trial: &mut Trial, [batch, heads, queries, keys]: [usize; 4]) -> Vec<bool> {
    let mut mask = Vec::new();
    for _ in 0..batch * heads * queries {
        let padding = trial.random.usize(..=keys + keys / 8);
        mask.extend((0..keys).map(|key| key >= padding && trial.random.usize(..8) > 0));
    }
    mask
}
