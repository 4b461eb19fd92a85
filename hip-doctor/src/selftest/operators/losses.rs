//! Losses with their gradients by finite differences, and gradient clipping.

use anyhow::Result;
use hip_nn::{BinaryCrossEntropy, ClipNorm, CrossEntropy, SquaredError, Tensor};
use hip_nn_reference::axes::lanes;
use hip_nn_reference::layers::gradient;

use super::reductions::log_softmax;
use super::samples::Sample;
use super::trial::{Trial, Value, roundings};
use crate::selftest::session::Session;

fn between<T: Value>(
    trial: &mut Trial,
    shape: &[usize],
    [low, high]: [f64; 2],
    is_strided: bool,
) -> Result<Sample<T>> {
    let values = trial.between::<T>(shape, [low, high])?.values;
    trial.sample(shape, values, is_strided)
}

/// Each loss, their sum or their mean, in the order of the operators' lists.
fn reduced(losses: impl Iterator<Item = f64>, reduction: usize, count: usize) -> Vec<f64> {
    match reduction {
        0 => losses.collect(),
        1 => vec![losses.sum()],
        _ => vec![losses.sum::<f64>() / count as f64],
    }
}

/// Judges a loss, and the gradient that `backward` makes of seeded slopes.
fn judge<T: Value>(
    trial: &mut Trial,
    case: &str,
    (x, loss): (&Sample<T>, Tensor<f32>),
    function: impl Fn(&[f64]) -> Vec<f64>,
    backward: impl FnOnce(&Tensor<f32>, &mut Tensor<T>) -> hip_nn::Result<()>,
) -> Result<()> {
    trial.judge_scaled(case, &loss, &function(&x.values))?;
    let (slopes, mut dx) = (trial.signed::<f32>(loss.shape())?, trial.poisoned(x.view()?.shape())?);
    backward(&slopes.tensor, &mut dx)?;
    let exact = gradient(function, &x.values, &slopes.values);
    trial.judge_scaled(format_args!("the gradient of {case}"), &dx, &exact)
}

pub fn pairs<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let s = &trial.stream.clone();
    for (reduction, shape) in
        [(0, vec![3, 8]), (0, vec![3, 5]), (1, trial.shape(2, 4)), (2, vec![2, 12])]
    {
        let is_strided = shape[1] % 4 != 0;
        let x = between::<T>(&mut trial, &shape, [-6.0, 6.0], is_strided)?;
        let targets = between::<T>(&mut trial, &shape, [0.0, 1.0], is_strided)?;
        let weights = trial.between::<T>(&shape[1..], [0.5, 3.0])?;
        let (input, wanted, count) = (x.view()?, targets.view()?, x.values.len());

        let operator = [SquaredError::each(), SquaredError::sum(), SquaredError::mean()][reduction];
        let squares = |x: &[f64]| {
            reduced(x.iter().zip(&targets.values).map(|(x, t)| (x - t).powi(2)), reduction, count)
        };
        let loss = (&x, operator.forward(s, &input, &wanted)?);
        judge(&mut trial, &format!("{operator:?} of {shape:?}"), loss, squares, |slopes, dx| {
            operator.backward_into(s, &input, &wanted, slopes, dx)
        })?;

        let operator =
            [BinaryCrossEntropy::each(), BinaryCrossEntropy::sum(), BinaryCrossEntropy::mean()]
                [reduction];
        let positive = (reduction < 2).then_some(&weights.tensor);
        let entropies = |x: &[f64]| {
            let one = |(at, (x, t)): (usize, (&f64, &f64))| {
                let weight = positive.map_or(1.0, |_| weights.values[at % shape[1]]);
                let chance = 1.0 / (1.0 + (-x).exp());
                -weight * t * chance.ln() - (1.0 - t) * (1.0 - chance).ln()
            };
            reduced(x.iter().zip(&targets.values).enumerate().map(one), reduction, count)
        };
        let loss = (&x, operator.forward(s, &input, &wanted, positive)?);
        judge(&mut trial, &format!("{operator:?} of {shape:?}"), loss, entropies, |slopes, dx| {
            operator.backward_into(s, &input, &wanted, positive, slopes, dx)
        })?;
    }
    Ok(())
}

pub fn smoothed_cross_entropy<T: Value>(session: &mut Session) -> Result<()> {
    const IGNORED: f64 = -100.0;
    const SMOOTHING: f64 = 0.25;
    let mut trial = Trial::new(session);
    let s = &trial.stream.clone();
    for (reduction, shape) in [vec![3, 5, 2], vec![5, 12], vec![7, 9]].into_iter().enumerate() {
        let x = between::<T>(&mut trial, &shape, [-6.0, 6.0], reduction == 0)?;
        let (input, lanes) = (x.view()?, lanes(&shape, &[1]));
        let label =
            |row| if row % 3 == 1 { IGNORED } else { trial.random.usize(..shape[1]) as f64 };
        let labels = Vec::from_iter((0..lanes.len()).map(label));
        let count = labels.iter().filter(|&&label| label != IGNORED).count();
        let labels =
            trial.sample::<i64>(&[&shape[..1], &shape[2..]].concat(), labels, reduction == 0)?;
        let function = |x: &[f64]| {
            let y = log_softmax(x, &lanes);
            let one = |(lane, &label): (&Vec<usize>, &f64)| {
                let mean = lane.iter().map(|&at| y[at]).sum::<f64>() / lane.len() as f64;
                match label {
                    IGNORED => 0.0,
                    _ => -(1.0 - SMOOTHING) * y[lane[label as usize]] - SMOOTHING * mean,
                }
            };
            reduced(lanes.iter().zip(&labels.values).map(one), reduction, count)
        };
        let operator = [CrossEntropy::each(), CrossEntropy::sum(), CrossEntropy::mean()][reduction];
        let operator = operator.ignore_index(IGNORED as i64).label_smoothing(SMOOTHING as f32);
        let labels = labels.view()?;
        let loss = (&x, operator.forward(s, &input, &labels)?);
        judge(&mut trial, &format!("{operator:?} of {shape:?}"), loss, function, |slopes, dx| {
            operator.backward_into(s, &input, &labels, slopes, dx)
        })?;
    }
    Ok(())
}

pub fn clipping<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for (limit, long) in [(2.0, 4200), (100.0, 8)] {
        let [mut a, mut b, mut c] =
            [trial.signed::<T>(&[long])?, trial.signed(&[3, 9])?, trial.signed(&[2])?];
        let all = [&a, &b, &c].into_iter().flat_map(|each| &each.values);
        let norm = all.map(|value| value * value).sum::<f64>().sqrt();
        let gradients = &mut [&mut a.tensor, &mut b.tensor, &mut c.tensor];
        let found = ClipNorm::new(limit as f32).apply(&trial.stream, gradients)?;
        trial.judge_scaled(format_args!("the norm beside {long}"), &found, &[norm])?;
        for each in [a, b, c] {
            let factor = (limit / (norm + 1e-6)).min(1.0);
            let exact = Vec::from_iter(each.values.iter().map(|value| value * factor));
            let case = format!("{:?} clipped to {limit}", each.tensor.shape());
            trial.judge(case, &each.tensor, &exact, |exact| roundings(32.0) * exact.abs())?;
        }
    }
    Ok(())
}
