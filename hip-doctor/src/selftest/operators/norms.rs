//! Layer, RMS and group norm, and their gradients.

use anyhow::Result;
use hip_nn::{GroupNorm, LayerNorm, NormGradients, RmsNorm};
use hip_nn_reference::Norm;

use super::placing::Placing;
use super::trial::{Operand, Trial, Value, roundings};
use crate::selftest::session::Session;

const EPSILON: f64 = 1e-3;

/// A shape, and the groups of a group norm.
type Case = ([usize; 3], Option<usize>);

/// Rows for part of a crew and for several crews, with wide accesses and with narrow ones.
const SHORT: [Case; 8] = [
    ([70, 24, 1], None),
    ([37, 3, 1], None),
    ([257, 9, 1], None),
    ([2, 2056, 1], None),
    ([5, 301, 1], None),
    ([2, 6, 24], Some(3)),
    ([3, 16, 1], Some(2)),
    ([2, 4, 7], Some(4)),
];

/// Rows of f32 that take two turns, that take the kernel for planes, and that are split.
const LONG: [Case; 4] =
    [([1, 8200, 1], None), ([1, 2051, 1], None), ([1, 2, 4104], Some(1)), ([1, 3, 5464], Some(1))];

pub fn all<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let seeded = [None, None, Some(2), Some(3)].map(|groups| {
        let [batch, channels, plane] = [5, 40, 9].map(|most| trial.random.usize(2..=most));
        (groups.map_or([batch, channels, 1], |groups| [batch, groups * channels, plane]), groups)
    });
    let long = LONG.map(|([batch, channels, plane], groups)| {
        ([batch, channels * size_of::<f32>() / size_of::<T>(), plane], groups)
    });
    let turn = trial.random.usize(..2);
    for (index, (shape, groups)) in SHORT.into_iter().chain(long).chain(seeded).enumerate() {
        let is_centred = groups.is_some() || index % 2 == turn;
        let exact = Norm { shape, groups: groups.unwrap_or(1), is_centred, epsilon: EPSILON };
        check::<T>(&mut trial, exact, groups.is_some())?;
    }
    Ok(())
}

fn check<T: Value>(trial: &mut Trial, exact: Norm, is_grouped: bool) -> Result<()> {
    let (stream, shape) = (trial.stream.clone(), &exact.shape[..2 + usize::from(is_grouped)]);
    // Squares that overflow f16, and a mean that swamps the variance of a sum of squares in f32.
    let close = [1000.0, 1001.0 + 16_000.0 * T::ROUNDING];
    let range = [[-1.0, 3.0], [-60_000.0, 60_000.0], close][trial.random.usize(..3)];
    let (x, dy) = (trial.between::<T>(shape, range)?, trial.signed::<T>(shape)?);
    let is_small = x.values.len() < 2000;
    let [x_placing, dy_placing, weight_placing] =
        [shape.len(), shape.len(), 1].map(|rank| match is_small && trial.random.bool() {
            true => Placing::any(trial, rank),
            false => Placing::DENSE,
        });
    let [has_weight, has_bias] = [0; 2].map(|_| trial.random.usize(..4) > 0);
    let mut parameter = |is_given, missing| -> Result<Operand<T>> {
        trial.between(&shape[1..2], if is_given { [-1.0, 1.0] } else { [missing; 2] })
    };
    let (weight, bias) = (parameter(has_weight, 1.0)?, parameter(has_bias, 0.0)?);
    let placed = [
        x_placing.of(trial, &x.tensor)?,
        dy_placing.of(trial, &dy.tensor)?,
        weight_placing.of(trial, &weight.tensor)?,
    ];
    let (input, slopes, factors) = (placed[0].view()?, placed[1].view()?, placed[2].view()?);
    let (factors, terms) = (has_weight.then_some(&*factors), has_bias.then_some(&bias.tensor));

    let (mut y, each) = (trial.poisoned(shape)?, || trial.poisoned(&shape[1..2]));
    let mut found = NormGradients::new(trial.poisoned(shape)?, each()?, each()?);
    macro_rules! run {
        ($norm:expr) => {{
            let norm = $norm.epsilon(EPSILON);
            norm.forward_into(&stream, &input, factors, terms, &mut y)?;
            norm.backward_into(&stream, &input, factors, &slopes, &mut found)?
        }};
    }
    match (is_grouped, exact.is_centred) {
        (true, _) => run!(GroupNorm::new(exact.groups)),
        (false, true) => run!(LayerNorm::new()),
        (false, false) => run!(RmsNorm::new()),
    }

    let case = format!("{exact:?} within {range:?}");
    trial.judge_scaled(&case, &y, &exact.apply([&x.values, &weight.values, &bias.values]))?;
    let [dx, dweight, dbias] = exact.gradients(&x.values, &weight.values, &dy.values);
    // The input's gradient shrinks as the input grows, and so must what it may be off by.
    let slack = roundings(32.0) * dx.iter().fold(0.0, |most, dx| dx.abs().max(most));
    trial.judge(format_args!("the input's gradient of {case}"), &found.input, &dx, |_| slack)?;
    trial.judge_scaled(format_args!("the weight's gradient of {case}"), &found.weight, &dweight)?;
    trial.judge_scaled(format_args!("the bias's gradient of {case}"), &found.bias, &dbias)
}
