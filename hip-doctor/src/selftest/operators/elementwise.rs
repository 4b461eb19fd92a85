//! Functions of one or two elements, and the gradients of the first.

use anyhow::{Context, Result};
use hip_nn::{Binary, Compare, Element, Tensor, Unary};
use hip_nn_reference::{axes, functions};

use super::trial::{Trial, Value, roundings};
use crate::selftest::session::Session;

/// Each variant of a table of functions, with its namesake in the reference.
macro_rules! with_references {
    ($type:ident $references:ident $($(#[$_doc:meta])+ $variant:ident $name:literal: $($_formula:literal),+;)+) => {
        [$(($type::$variant, functions::$references($name).context(concat!("the reference has no ", $name))?)),+]
    };
}

pub fn unary<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let all = hip_kernels::unary_functions!([with_references] Unary unary);
    let cases = all.iter().flat_map(|case| case.1.ranges.iter().map(move |&range| (*case, range)));
    for ((operator, functions::Unary { value: function, absolute_error: absolute, .. }), range) in
        cases
    {
        for length in [4 * trial.random.usize(257..400), 2 * trial.random.usize(..600) + 1] {
            let (x, dy) = (trial.between::<T>(&[length], range)?, trial.signed::<T>(&[length])?);
            let mut result = trial.poisoned(&[length])?;
            operator.forward_into(&trial.stream, &x.tensor, &mut result)?;
            let exact = Vec::from_iter(x.values.iter().map(|&x| function(x)));
            let slack = |exact: f64| roundings(8.0) * exact.abs() + absolute;
            trial.judge(format_args!("{operator:?} of {length}"), &result, &exact, slack)?;

            operator.backward_into(&trial.stream, &x.tensor, &dy.tensor, &mut result)?;
            let slope = |x: f64| {
                let step = 1e-5 * x.abs().clamp(1e-6, 1.0);
                (function(x + step) - function(x - step)) / (2.0 * step)
            };
            let exact =
                Vec::from_iter(x.values.iter().zip(&dy.values).map(|(&x, dy)| dy * slope(x)));
            // The differences themselves are only so exact.
            let slack = |exact: f64| roundings(16.0) * exact.abs() + absolute + 1e-9;
            trial.judge(
                format_args!("{operator:?}'s gradient of {length}"),
                &result,
                &exact,
                slack,
            )?;
        }
    }
    let specials = [0.0, -1.0, T::LARGEST, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 1e-7, 2.0];
    for length in [7, 8] {
        let x = trial.operand::<T>(&[length], specials[..length].iter().copied())?;
        let expected = Vec::from_iter(x.values.iter().map(|value| u8::from(value.is_finite())));
        trial.judge_equal("is_finite", &x.tensor.is_finite(&trial.stream)?, &expected)?;
    }
    Ok(())
}

/// Shapes of two operands and their result: dense, as a layer's bias, and at random.
fn broadcasts(trial: &mut Trial) -> Vec<[Vec<usize>; 3]> {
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
    let functions = hip_kernels::binary_functions!([with_references] Binary binary);
    let mut trial = Trial::new(session);
    for [a_shape, b_shape, shape] in broadcasts(&mut trial) {
        let (a, b) = (trial.signed::<T>(&a_shape)?, trial.signed::<T>(&b_shape)?);
        let pairs = Vec::from_iter(
            axes::broadcast(&a_shape, &shape).into_iter().zip(axes::broadcast(&b_shape, &shape)),
        );
        for (operator, function) in functions {
            let mut result = trial.poisoned(&shape)?;
            operator.forward_into(&trial.stream, &a.tensor, &b.tensor, &mut result)?;
            let exact =
                Vec::from_iter(pairs.iter().map(|&(i, j)| function(a.values[i], b.values[j])));
            let case = format_args!("{operator:?} of {a_shape:?} and {b_shape:?}");
            trial.judge(case, &result, &exact, |exact| roundings(1.0) * exact.abs())?;
        }
    }
    Ok(())
}

pub fn compare<T: Element + PartialOrd>(session: &mut Session) -> Result<()> {
    // For integers they include the ends of the range, and neighbours that f32 cannot tell apart.
    let samples = [
        f64::NEG_INFINITY,
        -1.5,
        -0.0,
        0.0,
        2.0,
        128.0,
        2147483648.0,
        4294967294.0,
        f64::INFINITY,
        f64::NAN,
    ];
    let samples = samples.map(T::element_from_f64);
    type Holds<T> = fn(&T, &T) -> bool;
    let comparisons: [(Compare, Holds<T>); 6] = [
        (Compare::Equal, T::eq),
        (Compare::NotEqual, T::ne),
        (Compare::Less, T::lt),
        (Compare::LessOrEqual, T::le),
        (Compare::Greater, T::gt),
        (Compare::GreaterOrEqual, T::ge),
    ];
    let mut trial = Trial::new(session);
    for [a_shape, b_shape, shape] in broadcasts(&mut trial) {
        let mut draw = |shape: &[usize]| {
            let count: usize = shape.iter().product();
            let values =
                Vec::from_iter((0..count).map(|_| samples[trial.random.usize(..samples.len())]));
            Tensor::from_slice(&trial.stream, &values, shape).map(|tensor| (tensor, values))
        };
        let ((a, left), (b, right)) = (draw(&a_shape)?, draw(&b_shape)?);
        let pairs = Vec::from_iter(
            axes::broadcast(&a_shape, &shape).into_iter().zip(axes::broadcast(&b_shape, &shape)),
        );
        for (operator, holds) in comparisons {
            let mut result = Tensor::full(&trial.stream, &shape, 2)?;
            operator.forward_into(&trial.stream, &a, &b, &mut result)?;
            let expected =
                Vec::from_iter(pairs.iter().map(|&(i, j)| u8::from(holds(&left[i], &right[j]))));
            trial.judge_equal(
                format_args!("{operator:?} of {a_shape:?} and {b_shape:?}"),
                &result,
                &expected,
            )?;
        }
    }
    Ok(())
}
