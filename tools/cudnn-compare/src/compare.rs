//! One layer: is our result right, and how fast is it beside cuDNN's best?

use anyhow::{Context, Result, ensure};
use hip_nn::{Element, Tensor};
use hip_nn_reference::{Conv2d, Number, Tolerance};
use hip_rs::Stream;

use crate::cudnn::{ALGORITHMS, Cudnn};
use crate::timer::Timer;

const SAMPLES: usize = 5;
const REFERENCE_PRODUCTS: usize = 20_000_000;

pub struct Outcome {
    pub kernel: String,
    pub our_seconds: f64,
    pub algorithm: &'static str,
    pub cudnn_seconds: f64,
}

pub fn compare<T: Element + Number>(
    stream: &Stream,
    cudnn: &Cudnn,
    timer: &mut Timer,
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

    let theirs = cudnn.describe::<T>(conv)?;
    let mut plain = theirs.prepare(ALGORITHMS[0].1)?.context("cuDNN refuses this layer")?;
    theirs.forward(&mut plain, &input, &weights, &mut output)?;
    check_every_element(conv, &ours, &output.to_vec(stream)?, bias)?;

    // cuDNN's convolution has no bias, so ours is timed without.
    let our_seconds = timer.seconds(SAMPLES, || {
        Ok(plan.forward_into(stream, &input, &weights, None, &mut output)?)
    })?;
    let mut best = ("", f64::INFINITY);
    for (name, algorithm) in ALGORITHMS {
        let Some(mut prepared) = theirs.prepare(algorithm)? else { continue };
        let mut run = || theirs.forward(&mut prepared, &input, &weights, &mut output);
        // The first call loads the algorithm's kernels.
        run().with_context(|| format!("cuDNN's {name}"))?;
        if timer.seconds(1, &mut run)? < 1.5 * best.1 {
            let seconds = timer.seconds(SAMPLES, &mut run)?;
            best = if seconds < best.1 { (name, seconds) } else { best };
        }
    }
    let kernel = plan.kernel().to_owned();
    Ok(Outcome { kernel, our_seconds, algorithm: best.0, cudnn_seconds: best.1 })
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
