//! Functions of one or two elements, and the gradients of the first.

use anyhow::{Context, Result};
use hip_nn::{Binary, Bool, Element, Unary};
use hip_nn_reference::{axes, functions};

use super::trial::{Trial, Value, roundings};
use crate::selftest::session::Session;

/// The variants of a table of functions that take `$element`, with their names in the reference.
macro_rules! taking {
    ($element:ident $type:ident $(
        $(#[$_doc:meta])+ $variant:ident $(($($parameter:ident: $_type:ty),+))? $name:literal:
        $($class:ident[$($_formula:literal),*])+;
    )+) => {
        [$(($type::$variant $(($(parameter(stringify!($parameter))),+))?, $name, &[$(stringify!($class)),+][..])),+]
            .into_iter()
            .filter(|(_, _, classes)| classes.contains(&$element::KERNEL_TYPE.class()))
            .map(|(function, name, _)| (function, name))
    };
}

fn parameter(name: &str) -> f32 {
    (if name == "p" { functions::P } else { functions::Q }) as f32
}

pub fn unary_functions<T: Element>() -> impl Iterator<Item = (Unary, &'static str)> {
    hip_kernels::unary_functions!([taking] T Unary)
}

pub fn binary_functions<T: Element>() -> impl Iterator<Item = (Binary, &'static str)> {
    hip_kernels::binary_functions!([taking] T Binary)
}

pub fn unary<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for (operator, name) in unary_functions::<T>() {
        let function =
            functions::unary(name).with_context(|| format!("the reference has no {name}"))?;
        for &range in function.ranges {
            for length in [4 * trial.random.usize(257..400), 2 * trial.random.usize(..100) + 1] {
                value_and_gradient::<T>(&mut trial, operator, function, range, length)?;
            }
        }
    }
    let specials = [0.0, -1.0, T::LARGEST, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 1e-7, 2.0];
    for length in [7, 8] {
        let x = trial.operand::<T>(&[length], specials[..length].iter().copied())?;
        let expected = Vec::from_iter(x.values.iter().map(|value| u8::from(value.is_finite())));
        trial.judge_equal("is_finite", &x.tensor.is_finite(&trial.stream)?, &expected)?;
        let holds =
            |test: fn(f64) -> bool| Vec::from_iter(x.values.iter().map(|&x| Bool::from(test(x))));
        trial.judge_equal("is_nan", &x.tensor.is_nan(&trial.stream)?, &holds(f64::is_nan))?;
        trial.judge_equal(
            "is_infinite",
            &x.tensor.is_infinite(&trial.stream)?,
            &holds(f64::is_infinite),
        )?;
    }
    Ok(())
}

fn value_and_gradient<T: Value>(
    trial: &mut Trial,
    operator: Unary,
    function: functions::Unary,
    range: [f64; 2],
    length: usize,
) -> Result<()> {
    let (x, dy) = (trial.between::<T>(&[length], range)?, trial.signed::<T>(&[length])?);
    let mut result = trial.poisoned(&[length])?;
    operator.forward_into(&trial.stream, &x.tensor, &mut result)?;
    let exact = Vec::from_iter(x.values.iter().copied().map(function.value));
    let slack = |exact: f64| roundings(8.0) * exact.abs() + function.absolute_error;
    trial.judge(format_args!("{operator:?} of {length} in {range:?}"), &result, &exact, slack)?;

    // Differences say nothing at a corner, so there the gradient is made 0.
    let slopes = Vec::from_iter(x.values.iter().map(|&x| function.slope(x)));
    let dy = slopes.iter().zip(dy.values).map(|(slope, dy)| slope.map_or(0.0, |_| dy));
    let dy = trial.operand::<T>(&[length], dy)?;
    operator.backward_into(&trial.stream, &x.tensor, &dy.tensor, &mut result)?;
    let exact =
        Vec::from_iter(slopes.iter().zip(&dy.values).map(|(slope, dy)| dy * slope.unwrap_or(0.0)));
    // The differences themselves are only so exact.
    let slack = |exact: f64| roundings(16.0) * exact.abs() + function.absolute_error + 1e-9;
    trial.judge(
        format_args!("{operator:?}'s gradient of {length} in {range:?}"),
        &result,
        &exact,
        slack,
    )
}

/// For each element of a result, the indices of the two that are broadcast to it.
pub fn pairs([a, b]: [&[usize]; 2], result: &[usize]) -> Vec<(usize, usize)> {
    axes::broadcast(a, result).into_iter().zip(axes::broadcast(b, result)).collect()
}

/// Shapes of two operands and their result: dense, as a layer's bias, and at random.
pub fn broadcasts(trial: &mut Trial) -> Vec<[Vec<usize>; 3]> {
    let mut all = vec![
        [vec![1100], vec![1100], vec![1100]],
        [vec![2, 3, 5, 4], vec![3, 1, 1], vec![2, 3, 5, 4]],
        [vec![], vec![3, 8], vec![3, 8]],
        [vec![2, 1, 2, 1, 2, 1, 2, 1], vec![2, 1, 2, 1, 2, 1, 4], vec![2, 2, 2, 2, 2, 2, 2, 4]],
    ];
    for rank in 1..=4 {
        let result = trial.shape(rank, 8);
        let (mut a, mut b) = (result.clone(), result.clone());
        for axis in 0..rank {
            match trial.random.u8(..3) {
                0 => a[axis] = 1,
                1 => b[axis] = 1,
                _ => {}
            }
        }
        all.push([a, b, result]);
    }
    all
}

pub fn binary<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for [a_shape, b_shape, shape] in broadcasts(&mut trial) {
        let (signed, b) = (
            trial.between::<T>(&a_shape, [-9.0, 9.0])?,
            trial.between::<T>(&b_shape, [-3.0, 3.0])?,
        );
        let positive = trial.between::<T>(&a_shape, [0.1, 9.0])?;
        let pairs = pairs([&a_shape, &b_shape], &shape);
        for (operator, name) in binary_functions::<T>() {
            let function =
                functions::binary(name).with_context(|| format!("the reference has no {name}"))?;
            let a = if operator == Binary::Pow { &positive } else { &signed };
            let mut result = trial.poisoned(&shape)?;
            operator.forward_into(&trial.stream, &a.tensor, &b.tensor, &mut result)?;
            let exact = Vec::from_iter(
                pairs.iter().map(|&(i, j)| (function.value)(a.values[i], b.values[j])),
            );
            let case = format_args!("{operator:?} of {a_shape:?} and {b_shape:?}");
            trial.judge(case, &result, &exact, |exact| {
                roundings(function.roundings) * exact.abs()
            })?;
        }
    }
    Ok(())
}
