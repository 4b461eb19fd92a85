//! The operators that make or take truths: comparisons, choices, `any` and `all`.

use anyhow::Result;
use hip_nn::{Bool, Compare, Element, Tensor};
use hip_nn_reference::axes;

use super::elementwise::{broadcasts, pairs};
use super::trial::Trial;
use crate::selftest::session::Session;

/// For integers they include the ends of the range, and neighbours that f32 cannot tell apart.
const SAMPLES: [f64; 10] = [
    f64::NAN,
    f64::NEG_INFINITY,
    -1.5,
    -0.0,
    0.0,
    2.0,
    128.0,
    2147483648.0,
    4294967294.0,
    f64::INFINITY,
];

fn draw<T: Element>(
    trial: &mut Trial,
    shape: &[usize],
    samples: &[f64],
) -> Result<(Tensor<T>, Vec<T>)> {
    let one = |_| T::element_from_f64(samples[trial.random.usize(..samples.len())]);
    let values = Vec::from_iter((0..shape.iter().product()).map(one));
    Ok((Tensor::from_slice(&trial.stream, &values, shape)?, values))
}

pub fn all<T: Element + PartialOrd>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for shapes in broadcasts(&mut trial) {
        compare::<T>(&mut trial, &shapes)?;
        choose::<T>(&mut trial, &shapes)?;
    }
    truths::<T>(&mut trial)
}

fn compare<T: Element + PartialOrd>(
    trial: &mut Trial,
    [a_shape, b_shape, shape]: &[Vec<usize>; 3],
) -> Result<()> {
    type Holds<T> = fn(&T, &T) -> bool;
    let comparisons: [(Compare, Holds<T>); 6] = [
        (Compare::Equal, T::eq),
        (Compare::NotEqual, T::ne),
        (Compare::Less, T::lt),
        (Compare::LessOrEqual, T::le),
        (Compare::Greater, T::gt),
        (Compare::GreaterOrEqual, T::ge),
    ];
    let ((a, left), (b, right)) =
        (draw::<T>(trial, a_shape, &SAMPLES)?, draw(trial, b_shape, &SAMPLES)?);
    let pairs = pairs([a_shape, b_shape], shape);
    for (operator, holds) in comparisons {
        let mut result = Tensor::full(&trial.stream, shape, 2)?;
        operator.forward_into(&trial.stream, &a, &b, &mut result)?;
        let expected =
            Vec::from_iter(pairs.iter().map(|&(i, j)| u8::from(holds(&left[i], &right[j]))));
        trial.judge_equal(
            format_args!("{operator:?} of {a_shape:?} and {b_shape:?}"),
            &result,
            &expected,
        )?;
    }
    Ok(())
}

fn choose<T: Element>(
    trial: &mut Trial,
    [mask_shape, a_shape, shape]: &[Vec<usize>; 3],
) -> Result<()> {
    // A NaN would not equal itself.
    let ((a, left), (mut b, right)) =
        (draw::<T>(trial, a_shape, &SAMPLES[1..])?, draw(trial, shape, &SAMPLES[1..])?);
    let ((mask, truths), stream) = (draw::<u8>(trial, mask_shape, &SAMPLES)?, trial.stream.clone());
    let chosen = |if_true: &dyn Fn(usize) -> T| {
        let places = pairs([mask_shape, a_shape], shape).into_iter().zip(&right);
        Vec::from_iter(
            places.map(|((i, j), &otherwise)| if truths[i] != 0 { if_true(j) } else { otherwise }),
        )
    };
    let found = mask.where_cond(&stream, &a, &b)?;
    trial.judge_equal(format_args!("where of {shape:?}"), &found, &chosen(&|at| left[at]))?;
    let value = T::element_from_i64(i64::MAX - 7);
    b.masked_fill_in_place(&stream, &mask, value)?;
    trial.judge_equal(format_args!("masked_fill of {shape:?}"), &b, &chosen(&|_| value))
}

fn truths<T: Element>(trial: &mut Trial) -> Result<()> {
    let cases: [(&[usize], &[usize]); 3] =
        [(&[70, 2], &[1]), (&[2, 40, 2], &[0, 2]), (&[17_000], &[0])];
    for (shape, axes) in cases {
        let ((x, values), stream) = (draw::<T>(trial, shape, &SAMPLES[..6])?, trial.stream.clone());
        let lanes = axes::lanes(shape, axes);
        let count = |lane: &Vec<usize>| {
            lane.iter().filter(|&&at| values[at].element_to_f64() != 0.0).count()
        };
        let counts = Vec::from_iter(lanes.iter().map(|lane| count(lane) as i64));
        let reach = |least: usize| {
            Vec::from_iter(lanes.iter().map(|lane| Bool::from(count(lane) >= least)))
        };
        trial.judge_equal(
            format_args!("count of {shape:?}"),
            &x.count_nonzero(&stream, axes)?,
            &counts,
        )?;
        trial.judge_equal(format_args!("any of {shape:?}"), &x.any(&stream, axes)?, &reach(1))?;
        trial.judge_equal(
            format_args!("all of {shape:?}"),
            &x.all(&stream, axes)?,
            &reach(lanes[0].len()),
        )?;
    }
    Ok(())
}
