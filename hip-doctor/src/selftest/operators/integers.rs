//! The arithmetic and the reductions of integers and booleans, which must be exact.

use anyhow::{Context, Result};
use hip_nn::{Binary, DataType, Element, Reduce, Tensor, Unary};
use hip_nn_reference::{axes, functions};

use super::elementwise::{binary_functions, broadcasts, pairs, unary_functions};
use super::trial::Trial;
use crate::selftest::session::Session;

type Fold = fn(i128, i128) -> i128;

/// The low bits of `value`.
pub fn wrapped<T: Element>(value: i128) -> T {
    match T::KERNEL_TYPE.class() {
        "booleans" => T::element_from_i64(value as i64 & 1),
        _ => hip_rs::bytemuck::pod_read_unaligned(&value.to_le_bytes()[..size_of::<T>()]),
    }
}

/// A value for each index, which differs from its neighbours' where the type allows.
pub fn numbered<T: Element>(index: usize) -> T {
    let number = (index % 251) as i64;
    if T::KERNEL_TYPE.is_float() {
        T::element_from_i64(number)
    } else {
        wrapped((number * 0x1_0001_0001).into())
    }
}

/// Numbers of every magnitude, with many that are small or at the ends of the range.
pub fn draw<T: Element>(trial: &mut Trial, shape: &[usize]) -> Result<(Tensor<T>, Vec<i128>)> {
    let random = &mut trial.random;
    let one = |_| match random.u8(..4) {
        0 => wrapped(random.i128(-3..=66)),
        1 => T::element_from_i64([i64::MIN, i64::MAX, -1, 0][random.usize(..4)]),
        _ => wrapped((random.i64(..) >> random.u32(..64)).into()),
    };
    let values: Vec<T> = (0..shape.iter().product()).map(one).collect();
    let exact = values.iter().map(|value| value.element_to_i64().into()).collect();
    Ok((Tensor::from_slice(&trial.stream, &values, shape)?, exact))
}

pub fn arithmetic<T: Element>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let is_taken =
        |&(operator, _): &_| operator != Unary::Not || DataType::of::<T>() != DataType::U8;
    for length in [132, 77] {
        let (x, values) = draw::<T>(&mut trial, &[length])?;
        for (operator, name) in unary_functions::<T>().filter(is_taken) {
            let function = functions::unary_of_integers(name).context(name)?;
            let expected = Vec::from_iter(values.iter().map(|&x| wrapped::<T>(function(x))));
            trial.judge_equal(name, &operator.forward(&trial.stream, &x)?, &expected)?;
        }
    }
    for [a_shape, b_shape, shape] in broadcasts(&mut trial).into_iter().take(3) {
        let ((a, left), (b, right)) =
            (draw::<T>(&mut trial, &a_shape)?, draw::<T>(&mut trial, &b_shape)?);
        let nonzero = Vec::from_iter(right.iter().map(|&value| value | i128::from(value == 0)));
        let divisors = Vec::from_iter(nonzero.iter().copied().map(wrapped));
        let divisors = Tensor::from_slice(&trial.stream, &divisors, &b_shape)?;
        let pairs = pairs([&a_shape, &b_shape], &shape);
        for (operator, name) in binary_functions::<T>() {
            let function = functions::binary_of_integers(name).context(name)?;
            let (b, right) = match operator {
                Binary::Div | Binary::FloorDiv | Binary::Remainder | Binary::Fmod => {
                    (&divisors, &nonzero)
                }
                _ => (&b, &right),
            };
            let expected = Vec::from_iter(
                pairs.iter().map(|&(i, j)| wrapped::<T>(function(left[i], right[j]))),
            );
            let found = operator.forward(&trial.stream, &a, b)?;
            trial.judge_equal(
                format_args!("{name} of {a_shape:?} and {b_shape:?}"),
                &found,
                &expected,
            )?;
        }
    }
    Ok(())
}

pub fn reductions<T: Element>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    // The first two are split among workgroups.
    let cases: [(&[usize], &[usize]); 5] = [
        (&[17_000], &[0]),
        (&[700, 9], &[0]),
        (&[300, 3], &[1]),
        (&[5, 2, 7], &[0, 2]),
        (&[6, 24], &[1]),
    ];
    for (shape, axes) in cases {
        let ((x, values), stream) = (draw::<T>(&mut trial, shape)?, trial.stream.clone());
        let lanes = axes::lanes(shape, axes);
        let lanes = Vec::from_iter(
            lanes.iter().map(|lane| Vec::from_iter(lane.iter().map(|&at| values[at]))),
        );
        let folded = |fold: Fold| {
            Vec::from_iter(lanes.iter().filter_map(|lane| lane.iter().copied().reduce(fold)))
        };
        let folds: [(_, Fold); 4] = [
            (Reduce::Max, i128::max),
            (Reduce::Min, i128::min),
            (Reduce::Sum, i128::wrapping_add),
            (Reduce::Product, i128::wrapping_mul),
        ];
        // Bytes have no sum and no product.
        for (operator, fold) in folds.into_iter().take(if size_of::<T>() == 1 { 2 } else { 4 }) {
            let expected = Vec::from_iter(folded(fold).into_iter().map(wrapped::<T>));
            let found = operator.forward(&stream, &x, axes)?;
            trial.judge_equal(format_args!("{operator:?} of {shape:?}"), &found, &expected)?;
        }
        if let [axis] = *axes {
            let extremes =
                [(x.argmax(&stream, axis)?, folds[0]), (x.argmin(&stream, axis)?, folds[1])];
            for (found, (operator, fold)) in extremes {
                let first =
                    |(lane, extreme): (&Vec<i128>, i128)| lane.iter().position(|&x| x == extreme);
                let expected = lanes.iter().zip(folded(fold)).filter_map(first).map(|at| at as u32);
                trial.judge_equal(
                    format_args!("the place of {operator:?}"),
                    &found,
                    &Vec::from_iter(expected),
                )?;
            }
        }
    }
    Ok(())
}
