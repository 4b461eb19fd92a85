//! Batch norm, with its gradients by finite differences.

use anyhow::Result;
use hip_nn::{BatchNorm, Fusion, Statistics};
use hip_nn_reference::axes::lanes;
use hip_nn_reference::layers::{gradient, moments};

use super::trial::{Trial, Value};
use crate::selftest::session::Session;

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

            let fusion = Fusion::new().residual(&dy.tensor).relu();
            let per_channel =
                [&scale.tensor, &shift.tensor, &statistics.mean, &statistics.variance];
            let y = norm.forward_fused(&stream, &x.tensor, per_channel, fusion)?;
            let sums = normalise(operands, &channels, fixed).into_iter().zip(&dy.values);
            let exact = Vec::from_iter(sums.map(|(y, residual)| (y + residual).max(0.0)));
            trial.judge_scaled(format_args!("the fused output {case}"), &y, &exact)?;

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
    long_channels::<T>(&mut trial)
}

/// Channels that are summed in parts, with a mean far from zero: wide, narrow, and side by side.
fn long_channels<T: Value>(trial: &mut Trial) -> Result<()> {
    let (stream, norm) = (trial.stream.clone(), BatchNorm::new().epsilon(EPSILON));
    for shape in [[2, 2, 8196], [3, 1, 5501], [4200, 3, 1]] {
        let (x, dy) = (trial.between::<T>(&shape, [99.0, 101.0])?, trial.signed::<T>(&shape)?);
        let channels = lanes(&shape, &[0, 2]);
        let (means, variances): (Vec<_>, Vec<_>) =
            channels.iter().map(|lane| moments(&x.values, lane)).unzip();
        let batch = norm.measure(&stream, &x.tensor, None)?;
        trial.judge_scaled(format_args!("the mean of {shape:?}"), &batch.mean, &means)?;
        trial.judge_scaled(
            format_args!("the variance of {shape:?}"),
            &batch.variance,
            &variances,
        )?;

        let found = norm.backward_training(&stream, &x.tensor, &batch.mean, &batch, &dy.tensor)?;
        let rounded_means = batch.mean.to_vec(&stream)?;
        let normal = |c: usize, at: usize| {
            (x.values[at] - f64::from(rounded_means[c])) / (variances[c] + EPSILON).sqrt()
        };
        let places = channels.iter().enumerate();
        let places = places.flat_map(|(c, lane)| lane.iter().map(move |&at| (c, at)));
        let terms = places.clone().map(|(c, at)| (c, dy.values[at], normal(c, at)));
        trial.judge_sums(format_args!("the scale's gradient of {shape:?}"), &found.scale, terms)?;
        let terms = places.map(|(c, at)| (c, dy.values[at], 1.0));
        trial.judge_sums(format_args!("the shift's gradient of {shape:?}"), &found.shift, terms)?;
    }
    Ok(())
}
