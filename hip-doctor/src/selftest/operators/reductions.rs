//! Sums, maxima, softmax and cross-entropy.

use anyhow::Result;
use hip_nn::{CrossEntropy, Labels, Reduce, Softmax, Tensor};
use hip_nn_reference::axes::lanes;
use hip_nn_reference::layers::gradient;

use super::trial::{Trial, Value, roundings};
use crate::selftest::session::Session;

pub fn reduce<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    // Long enough to be split: wide and narrow, along rows and across them, and around a kept axis.
    let mut cases = vec![
        (vec![17_000], vec![0]),
        (vec![2, 16_411], vec![1]),
        (vec![1030, 36], vec![0]),
        (vec![700, 37], vec![0]),
        (vec![9, 2, 1900], vec![0, 2]),
        // Short, with results for more than one workgroup.
        (vec![300, 5], vec![1]),
        (vec![70, 24], vec![1]),
        (vec![3, 7, 356], vec![1]),
        (vec![5, 2, 7, 4], vec![0, 2]),
        // With the most axes that cannot be merged.
        (vec![2, 2, 3, 2, 2, 2, 5], vec![0, 2, 4, 6]),
    ];
    for rank in [0, 1, 2, 3, 3, 4, 5] {
        let axes = Vec::from_iter((0..rank).filter(|_| trial.random.bool()));
        cases.push((trial.shape(rank, 7), axes));
    }
    for (shape, axes) in cases {
        let (x, lanes) = (trial.signed::<T>(&shape)?, lanes(&shape, &axes));
        let case = format!("of {shape:?} along {axes:?}");
        for (operator, weight) in [(Reduce::Sum, 1.0), (Reduce::Mean, 1.0 / lanes[0].len() as f64)]
        {
            let results = lanes.iter().enumerate();
            let terms = results.flat_map(|(result, lane)| lane.iter().map(move |&at| (result, at)));
            let found = operator.forward(&trial.stream, &x.tensor, &axes)?;
            trial.judge_sums(
                format_args!("{operator:?} {case}"),
                &found,
                terms.map(|(result, at)| (result, x.values[at], weight)),
            )?;
        }
        let lanes = Vec::from_iter(
            lanes.iter().map(|lane| Vec::from_iter(lane.iter().map(|&at| x.values[at]))),
        );
        extremes(&mut trial, &x.tensor, &axes, &lanes)?;
        let variance = |lane: &Vec<f64>| {
            let mean = lane.iter().sum::<f64>() / lane.len() as f64;
            lane.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / lane.len() as f64
        };
        let found = Reduce::Variance { correction: 0 }.forward(&trial.stream, &x.tensor, &axes)?;
        trial.judge_scaled(
            format_args!("Variance {case}"),
            &found,
            &Vec::from_iter(lanes.iter().map(variance)),
        )?;
    }
    products::<T>(&mut trial)
}

fn extremes<T: Value>(
    trial: &mut Trial,
    x: &Tensor<T>,
    axes: &[usize],
    lanes: &[Vec<f64>],
) -> Result<()> {
    for (operator, sign) in [(Reduce::Max, 1.0), (Reduce::Min, -1.0)] {
        let case = format!("{operator:?} of {:?} along {axes:?}", x.shape());
        let first = |lane: &Vec<f64>| {
            (0..lane.len())
                .fold(0, |best, at| if sign * lane[at] > sign * lane[best] { at } else { best })
        };
        let expected = Vec::from_iter(lanes.iter().map(|lane| T::nearest(lane[first(lane)])));
        trial.judge_equal(&case, &operator.forward(&trial.stream, x, axes)?, &expected)?;
        if let [axis] = *axes {
            let found = if sign > 0.0 {
                x.argmax(&trial.stream, axis)
            } else {
                x.argmin(&trial.stream, axis)
            };
            let expected = Vec::from_iter(lanes.iter().map(|lane| first(lane) as u32));
            trial.judge_equal(format_args!("the place of {case}"), &found?, &expected)?;
        }
    }
    Ok(())
}

fn products<T: Value>(trial: &mut Trial) -> Result<()> {
    for (shape, axis) in [([1, 17_000], 1), ([700, 9], 0), ([70, 5], 1)] {
        let (x, lanes) = (trial.between::<T>(&shape, [-1.01, -0.99])?, lanes(&shape, &[axis]));
        let exact =
            Vec::from_iter(lanes.iter().map(|lane| lane.iter().map(|&at| x.values[at]).product()));
        let found = Reduce::Product.forward(&trial.stream, &x.tensor, &[axis])?;
        let slack = |exact: f64| roundings(shape[axis] as f64) * exact.abs();
        trial.judge(format_args!("Product of {shape:?}"), &found, &exact, slack)?;
    }
    Ok(())
}

pub fn log_softmax(x: &[f64], lanes: &[Vec<usize>]) -> Vec<f64> {
    let mut y = x.to_vec();
    for lane in lanes {
        let total = lane.iter().map(|&at| x[at].exp()).sum::<f64>().ln();
        lane.iter().for_each(|&at| y[at] -= total);
    }
    y
}

/// With more elements, finite differences would take too long: their time is the square of the length.
const MOST_DIFFERENCED: usize = 300;

/// The gradient of a softmax, by its formula.
fn gradient_of_rows(y: &[f64], dy: &[f64], lanes: &[Vec<usize>], is_log: bool) -> Vec<f64> {
    let mut dx = dy.to_vec();
    for lane in lanes {
        let total: f64 = lane.iter().map(|&at| if is_log { dy[at] } else { y[at] * dy[at] }).sum();
        for &at in lane {
            dx[at] = if is_log { dy[at] - y[at].exp() * total } else { y[at] * (dy[at] - total) };
        }
    }
    dx
}

fn rows(trial: &mut Trial) -> Vec<Vec<usize>> {
    // A wide batch, and narrow ones of 4, 8, 12 and 16 elements.
    let held: [&[usize]; 5] = [&[2, 132], &[3, 3, 2], &[27, 10], &[2, 35, 3], &[1, 31, 2]];
    let too_long_to_hold: [&[usize]; 2] = [&[1, 4100], &[1, 259, 17]];
    let fixed = held.into_iter().chain(too_long_to_hold).map(<[usize]>::to_vec);
    fixed.chain([trial.shape(2, 12), trial.shape(4, 4)]).collect()
}

pub fn softmax<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for shape in rows(&mut trial) {
        let (x, dy) = (trial.between::<T>(&shape, [-6.0, 6.0])?, trial.signed::<T>(&shape)?);
        let lanes = lanes(&shape, &[1]);
        for (operator, is_log) in [(Softmax::new(1), false), (Softmax::log(1), true)] {
            let finish = |value: f64| if is_log { value } else { value.exp() };
            let function =
                |x: &[f64]| Vec::from_iter(log_softmax(x, &lanes).into_iter().map(finish));
            let (mut y, mut dx) = (trial.poisoned(&shape)?, trial.poisoned(&shape)?);
            operator.forward_into(&trial.stream, &x.tensor, &mut y)?;
            let slack =
                |exact: f64| roundings(32.0) * if is_log { exact.abs().max(1.0) } else { exact };
            trial.judge(
                format_args!("{operator:?} of {shape:?}"),
                &y,
                &function(&x.values),
                slack,
            )?;

            // It starts from the rounded output, whose error the sum of a row's gradients multiplies.
            operator.backward_into(&trial.stream, &y, &dy.tensor, &mut dx)?;
            let sums =
                lanes.iter().map(|lane| lane.iter().map(|&at| dy.values[at]).sum::<f64>().abs());
            let slack = (T::ROUNDING + roundings(32.0)) * sums.fold(2.0, f64::max);
            let exact = match x.values.len() {
                ..=MOST_DIFFERENCED => gradient(function, &x.values, &dy.values),
                _ => gradient_of_rows(&function(&x.values), &dy.values, &lanes, is_log),
            };
            trial.judge(
                format_args!("{operator:?}'s gradient of {shape:?}"),
                &dx,
                &exact,
                |_| slack,
            )?;
        }
    }
    Ok(())
}

pub fn cross_entropy<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for shape in rows(&mut trial) {
        let (x, lanes) = (trial.between::<T>(&shape, [-6.0, 6.0])?, lanes(&shape, &[1]));
        let classes = Vec::from_iter(lanes.iter().map(|_| trial.random.u32(..shape[1] as u32)));
        let label_shape = [&shape[..1], &shape[2..]].concat();
        let labels = Labels::from_slice(&trial.stream, &classes, &label_shape, shape[1])?;
        let mean = Some(1.0 / lanes.len() as f64);
        for (operator, weight) in [
            (CrossEntropy::each(), None),
            (CrossEntropy::sum(), Some(1.0)),
            (CrossEntropy::mean(), mean),
        ] {
            let function = |x: &[f64]| {
                let y = log_softmax(x, &lanes);
                let losses =
                    lanes.iter().zip(&classes).map(|(lane, &class)| -y[lane[class as usize]]);
                match weight {
                    Some(weight) => vec![weight * losses.sum::<f64>()],
                    None => losses.collect(),
                }
            };
            let loss = operator.forward(&trial.stream, &x.tensor, &labels)?;
            trial.judge_scaled(
                format_args!("{operator:?} of {shape:?}"),
                &loss,
                &function(&x.values),
            )?;

            let (slopes, mut dx) = (trial.signed::<f32>(loss.shape())?, trial.poisoned(&shape)?);
            operator.backward_into(&trial.stream, &x.tensor, &labels, &slopes.tensor, &mut dx)?;
            let exact = if x.values.len() <= MOST_DIFFERENCED {
                gradient(function, &x.values, &slopes.values)
            } else {
                let (mut dy, slopes) = (vec![0.0; x.values.len()], slopes.values.iter().cycle());
                for ((lane, &class), slope) in lanes.iter().zip(&classes).zip(slopes) {
                    dy[lane[class as usize]] = -slope * weight.unwrap_or(1.0);
                }
                gradient_of_rows(&log_softmax(&x.values, &lanes), &dy, &lanes, true)
            };
            trial.judge_scaled(
                format_args!("{operator:?}'s gradient of {shape:?}"),
                &dx,
                &exact,
            )?;
        }
    }
    Ok(())
}
