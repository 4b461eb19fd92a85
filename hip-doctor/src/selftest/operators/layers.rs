//! Pooling and batch norm, with their gradients by finite differences.

use anyhow::Result;
use hip_nn::{BatchNorm, Pool2d, Statistics};
use hip_nn_reference::Pool;
use hip_nn_reference::axes::lanes;
use hip_nn_reference::layers::{gradient, moments};

use super::trial::{Trial, Value};
use crate::selftest::session::Session;

fn random_pool(trial: &mut Trial, is_max: bool) -> ([usize; 4], Pool, Pool2d) {
    let random = &mut trial.random;
    let mut pair = |most: usize| [random.usize(1..=most), random.usize(1..=most)];
    let (window, stride, dilation) = (pair(4), pair(3), pair(if is_max { 2 } else { 1 }));
    let padding = window.map(|window| random.usize(..=window / 2));
    let [height, width] =
        [0, 1].map(|axis| (window[axis] - 1) * dilation[axis] + random.usize(1..=4));
    let (ceil_mode, count_padding) = (random.bool(), random.bool());
    let operator = if is_max { Pool2d::max(window) } else { Pool2d::average(window) };
    (
        [random.usize(1..=2), random.usize(1..=2), height, width],
        Pool { is_max, window, stride, padding, dilation, ceil_mode, count_padding },
        operator
            .stride(stride)
            .padding(padding)
            .dilation(dilation)
            .ceil_mode(ceil_mode)
            .count_padding(count_padding),
    )
}

pub fn pool<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let mut cases = Vec::from_iter((0..24).map(|index| random_pool(&mut trial, index % 2 == 0)));
    for (is_max, operator) in [(true, Pool2d::global_max()), (false, Pool2d::global_average())] {
        let (window, one) = ([7, 8], [1; 2]);
        let pool = Pool {
            is_max,
            window,
            stride: one,
            padding: [0; 2],
            dilation: one,
            ceil_mode: false,
            count_padding: true,
        };
        cases.push(([2, 3, 7, 8], pool, operator));
    }
    for (shape, pool, operator) in cases {
        // All different, since a maximum has no slope at a tie.
        let mut values =
            Vec::from_iter((0..shape.iter().product()).map(|at: usize| at as f64 / 64.0 - 2.0));
        trial.random.shuffle(&mut values);
        let (x, output) = (trial.operand::<T>(&shape, values)?, operator.output_shape(&shape)?);
        let (dy, mut y, mut dx) =
            (trial.signed::<T>(&output)?, trial.poisoned(&output)?, trial.poisoned(&shape)?);
        operator.forward_into(&trial.stream, &x.tensor, &mut y)?;
        trial.judge_scaled(
            format_args!("{pool:?} of {shape:?}"),
            &y,
            &pool.apply(shape, &x.values),
        )?;
        operator.backward_into(&trial.stream, &x.tensor, &dy.tensor, &mut dx)?;
        let exact = gradient(|x| pool.apply(shape, x), &x.values, &dy.values);
        trial.judge_scaled(format_args!("the gradient of {pool:?} of {shape:?}"), &dx, &exact)?;
    }
    Ok(())
}

const EPSILON: f64 = 1e-3;

/// With `fixed` means and variances, or else the batch's.
fn normalise(
    [x, scale, shift]: [&[f64]; 3],
    channels: &[Vec<usize>],
    fixed: Option<[&[f64]; 2]>,
) -> Vec<f64> {
    let mut y = x.to_vec();
    for (c, lane) in channels.iter().enumerate() {
        let (mean, variance) =
            fixed.map_or_else(|| moments(x, lane), |[mean, variance]| (mean[c], variance[c]));
        lane.iter().for_each(|&at| {
            y[at] = (x[at] - mean) / (variance + EPSILON).sqrt() * scale[c] + shift[c]
        });
    }
    y
}

pub fn batch_norm<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let (stream, norm) = (trial.stream.clone(), BatchNorm::new().epsilon(EPSILON).momentum(0.25));
    let random = [vec![5], trial.shape(3, 4)].concat();
    for shape in [vec![3, 4, 2, 6], vec![4, 3, 5], vec![20, 7], vec![5, 8], random] {
        let axes = Vec::from_iter((0..shape.len()).filter(|&axis| axis != 1));
        let (channels, each) = (lanes(&shape, &axes), [shape[1]]);
        let (x, dy) = (trial.between::<T>(&shape, [-1.0, 3.0])?, trial.signed::<T>(&shape)?);
        let (scale, shift) = (trial.signed::<f32>(&each)?, trial.signed::<f32>(&each)?);
        let (mean, variance) =
            (trial.signed::<f32>(&each)?, trial.between::<f32>(&each, [0.5, 2.0])?);
        let mut running = Statistics::new(mean.tensor, variance.tensor);

        for fixed in [Some([&mean.values[..], &variance.values]), None] {
            let case = format!(
                "of {shape:?} in {}",
                if fixed.is_some() { "inference" } else { "training" }
            );
            let batch = fixed
                .is_none()
                .then(|| norm.measure(&stream, &x.tensor, Some(&mut running)))
                .transpose()?;
            let (statistics, mut y) = (batch.as_ref().unwrap_or(&running), trial.poisoned(&shape)?);
            norm.forward_into(
                &stream,
                &x.tensor,
                &scale.tensor,
                &shift.tensor,
                statistics,
                &mut y,
            )?;
            let operands = [&x.values[..], &scale.values, &shift.values];
            trial.judge_scaled(
                format_args!("the output {case}"),
                &y,
                &normalise(operands, &channels, fixed),
            )?;

            let backward = if fixed.is_some() {
                BatchNorm::backward_inference
            } else {
                BatchNorm::backward_training
            };
            let found = backward(&norm, &stream, &x.tensor, &scale.tensor, statistics, &dy.tensor)?;
            let exact = |moved: usize| {
                let with = |values: &[f64]| {
                    let operands =
                        [0, 1, 2].map(|at| if at == moved { values } else { operands[at] });
                    normalise(operands, &channels, fixed)
                };
                gradient(with, operands[moved], &dy.values)
            };
            trial.judge_scaled(
                format_args!("the input's gradient {case}"),
                &found.input,
                &exact(0),
            )?;
            trial.judge_scaled(
                format_args!("the scale's gradient {case}"),
                &found.scale,
                &exact(1),
            )?;
            trial.judge_scaled(
                format_args!("the shift's gradient {case}"),
                &found.shift,
                &exact(2),
            )?;
        }

        let count = channels[0].len() as f64;
        let (means, variances): (Vec<_>, Vec<_>) =
            channels.iter().map(|lane| moments(&x.values, lane)).unzip();
        let moved = |old: &[f64], new: &[f64], factor: f64| {
            Vec::from_iter(old.iter().zip(new).map(|(old, new)| 0.75 * old + 0.25 * factor * new))
        };
        trial.judge_scaled("the running mean", &running.mean, &moved(&mean.values, &means, 1.0))?;
        let unbiased = moved(&variance.values, &variances, count / (count - 1.0));
        trial.judge_scaled("the running variance", &running.variance, &unbiased)?;
    }
    Ok(())
}
