//! One layer: is our result right, and how fast is it beside cuDNN's best?

use anyhow::{Context, Result, ensure};
use hip_nn::{Float, Tensor};
use hip_nn_reference::{Conv2d, Number, Tolerance};
use hip_rs::Stream;

use crate::cudnn::{Cudnn, Plan};
use crate::timer::Timer;

const SAMPLES: usize = 5;
/// A plan is timed in earnest if a single call is within this factor of the best so far.
const CONTENDER: f64 = 2.0;
/// Loose, so that cuDNN keeps its 5x5 Winograd, which deviates by 2e-3. The figure is printed.
const MOST_DEVIATION: f64 = 1e-2;
const REFERENCE_PRODUCTS: usize = 20_000_000;

pub struct Outcome {
    pub kernel: String,
    pub race: Option<Race>,
}

pub struct Race {
    pub our_seconds: f64,
    pub cudnn_plan: String,
    pub cudnn_seconds: f64,
    /// Between the result of that plan and of cuDNN's plain one, relative to their size.
    pub cudnn_deviation: f64,
}

/// Without a timer, only checks.
pub fn compare<T: Float + Number>(
    stream: &Stream,
    cudnn: &mut Cudnn,
    timer: Option<&mut Timer>,
    conv: &Conv2d,
) -> Result<Outcome> {
    let plan = hip_nn::Conv2d::new()
        .stride(conv.stride)
        .padding(conv.padding)
        .dilation(conv.dilation)
        .groups(conv.groups)
        .plan::<T>(stream, &conv.input, &conv.weights)?;
    let operands = conv.seeded_operands::<T>(1);
    let input = Tensor::from_slice(stream, &operands.input, &conv.input)?;
    let weights = Tensor::from_slice(stream, &operands.weights, &conv.weights)?;
    let bias = operands.bias.as_deref().context("seeded operands have a bias")?;
    let device_bias = Tensor::from_slice(stream, bias, &[bias.len()])?;
    let poison = vec![T::nearest(f64::NAN); plan.output_shape().iter().product()];
    let mut output = Tensor::from_slice(stream, &poison, plan.output_shape())?;

    plan.forward_into(stream, &input, &weights, Some(&device_bias), &mut output)?;
    let ours = output.to_vec(stream)?;
    let sample = conv.compare_sample(&operands, &ours, Tolerance::RandomSigns, REFERENCE_PRODUCTS);
    ensure!(sample.wrong == 0, "against the f64 reference, {sample}");

    let plain = cudnn.plain_plan::<T>(conv)?;
    cudnn.forward(&plain, &input, &weights, &mut output)?;
    let unbiased = output.to_vec(stream)?;
    check_every_element(conv, &ours, &unbiased, bias)?;
    let kernel = plan.kernel().to_owned();
    let Some(timer) = timer else { return Ok(Outcome { kernel, race: None }) };

    // cuDNN's convolution has no bias, so ours is timed without.
    let our_seconds = timer.seconds(SAMPLES, || {
        Ok(plan.forward_into(stream, &input, &weights, None, &mut output)?)
    })?;
    let (best, cudnn_seconds) = fastest(cudnn.plans::<T>(conv)?, timer, |theirs| {
        cudnn.forward(theirs, &input, &weights, &mut output)
    })?;

    let mut output = Tensor::from_slice(stream, &poison, plan.output_shape())?;
    cudnn.forward(&best, &input, &weights, &mut output)?;
    let cudnn_deviation = deviation(&output.to_vec(stream)?, &unbiased);
    ensure!(
        cudnn_deviation < MOST_DEVIATION,
        "cuDNN's {} is not doing the same work: it deviates by {cudnn_deviation:.1e}",
        best.name
    );
    let race = Race { our_seconds, cudnn_plan: best.name, cudnn_seconds, cudnn_deviation };
    Ok(Outcome { kernel, race: Some(race) })
}

/// The winner, and its seconds.
fn fastest(
    plans: Vec<Plan>,
    timer: &mut Timer,
    mut queue: impl FnMut(&Plan) -> Result<()>,
) -> Result<(Plan, f64)> {
    let (mut best, mut best_seconds) = (None, f64::INFINITY);
    for plan in plans {
        // The first call loads the plan's kernels.
        queue(&plan).with_context(|| format!("cuDNN's {}", plan.name))?;
        if timer.once(|| queue(&plan))? < CONTENDER * best_seconds {
            let seconds = timer.seconds(SAMPLES, || queue(&plan))?;
            if seconds < best_seconds {
                (best, best_seconds) = (Some(plan), seconds);
            }
        }
    }
    Ok((best.context("cuDNN has no plan for this layer")?, best_seconds))
}

/// The norm of the difference over the norm of `expected`.
fn deviation<T: Number>(actual: &[T], expected: &[T]) -> f64 {
    let (mut difference, mut size) = (0.0, f64::MIN_POSITIVE);
    for (&actual, &expected) in actual.iter().zip(expected) {
        let (actual, expected): (f64, f64) = (actual.into(), expected.into());
        difference += (actual - expected).powi(2);
        size += expected.powi(2);
    }
    (difference / size).sqrt()
}

/// Allows each side the reference's `RandomSigns` error. A product of two seeded values averages
/// 1/4 in size, and the bias is at most 1.
fn check_every_element<T: Number>(
    conv: &Conv2d,
    ours: &[T],
    cudnn: &[T],
    bias: &[T],
) -> Result<()> {
    let [_, _, height, width] = conv.output_shape();
    let magnitude = conv.weights[1..].iter().product::<usize>() as f64 / 4.0 + 1.0;
    let summing = 2.0 * 16.0 * f32::ROUNDING * magnitude;
    for (index, (&ours, &unbiased)) in ours.iter().zip(cudnn).enumerate() {
        let (ours, unbiased): (f64, f64) = (ours.into(), unbiased.into());
        let theirs = unbiased + bias[index / (height * width) % bias.len()].into();
        let allowed = summing + T::ROUNDING * (theirs.abs() + unbiased.abs()) + 2.0 * T::UNDERFLOW;
        ensure!((ours - theirs).abs() <= allowed, "element {index} is {ours}; cuDNN has {theirs}");
    }
    Ok(())
}
