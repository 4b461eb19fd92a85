//! A convolution's gradients, its transpose, and what is fused into it.

use anyhow::Result;
use hip_kernels::conv::{Epilogue, Forward, Pass, WeightChoice, WeightGradient, candidates};
use hip_nn::{ConvTranspose2d, Provider};
use hip_nn_reference::layers::{convolution_terms, gradient};
use hip_nn_reference::{Comparison, Conv2d};

use super::trial::{Operand, Trial, Value, roundings};
use super::ways::{problem, whole_and_one_split};
use crate::selftest::session::Session;

fn random_conv(trial: &mut Trial) -> Conv2d {
    let mut up_to = |most: usize| trial.random.usize(1..=most);
    let (groups, channels) = (up_to(3), up_to(4));
    let weights = [groups * up_to(5), channels, up_to(4), up_to(3)];
    let mut conv = Conv2d { groups, ..Conv2d::new([up_to(2), groups * channels, 0, 0], weights) };
    for axis in 0..2 {
        (conv.stride[axis], conv.dilation[axis], conv.padding[axis]) =
            (up_to(4), up_to(3), up_to(4) - 1);
        let reach = (weights[2 + axis] - 1) * conv.dilation[axis] + 1;
        conv.input[2 + axis] = reach.saturating_sub(2 * conv.padding[axis]).max(1) + up_to(6) - 1;
    }
    conv
}

/// A convolution with its operands, and the indices of each of its products.
struct Case<T: Value> {
    conv: Conv2d,
    terms: Vec<[usize; 3]>,
    x: Operand<T>,
    w: Operand<T>,
    dy: Operand<T>,
}

impl<T: Value> Case<T> {
    fn new(trial: &mut Trial, conv: Conv2d) -> Result<Self> {
        let (x, w) = (trial.signed(&conv.input)?, trial.signed(&conv.weights)?);
        let dy = trial.signed(&conv.output_shape())?;
        Ok(Self { conv, terms: convolution_terms(conv).collect(), x, w, dy })
    }

    /// The products that make the input's gradient, the weights' or the output: 0, 1 or 2.
    fn products(&self, result: usize) -> impl Iterator<Item = (usize, f64, f64)> {
        let values = [&self.x.values, &self.w.values, &self.dy.values];
        let [a, b] = [(result + 1) % 3, (result + 2) % 3];
        self.terms.iter().map(move |term| (term[result], values[a][term[a]], values[b][term[b]]))
    }

    fn convolve(&self, x: &[f64], w: &[f64]) -> Vec<f64> {
        let mut y = vec![0.0; self.dy.values.len()];
        self.terms.iter().for_each(|&[i, j, k]| y[k] += x[i] * w[j]);
        y
    }
}

/// For each element of NCHW, its channel.
fn channel_of([batch, channels, height, width]: [usize; 4]) -> impl Iterator<Item = usize> {
    (0..batch * channels * height * width).map(move |at| at / (height * width) % channels)
}

pub fn gradients<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let padded =
        |stride, input, weights| Conv2d { stride, padding: [1, 1], ..Conv2d::new(input, weights) };
    let mut convs = vec![
        padded([1, 1], [2, 15, 4, 6], [33, 15, 3, 3]),
        padded([2, 2], [1, 40, 7, 8], [24, 40, 3, 3]),
        Conv2d { stride: [2, 2], ..Conv2d::new([2, 20, 8, 4], [136, 20, 1, 1]) },
        Conv2d::new([3, 66, 2, 6], [10, 66, 1, 1]),
        Conv2d { groups: 3, ..padded([1, 1], [3, 3, 12, 13], [3, 1, 3, 4]) },
    ];
    convs.extend((0..12).map(|_| random_conv(&mut trial)));
    for (index, conv) in convs.into_iter().enumerate() {
        let case = Case::<T>::new(&mut trial, conv)?;
        directions(&mut trial, &case, index >= 15)?;
        transposed(&mut trial, &case)?;
        if index < 7 {
            weight_kernels(&mut trial, &case)?;
        }
    }
    Ok(())
}

fn directions<T: Value>(trial: &mut Trial, case: &Case<T>, with_differences: bool) -> Result<()> {
    let (Case { conv, x, w, dy, .. }, stream) = (case, trial.stream.clone());
    let settings =
        hip_nn::Conv2d::new().stride(conv.stride).padding(conv.padding).dilation(conv.dilation);
    let plan = settings.groups(conv.groups).provider(Provider::Builtin).plan(
        &stream,
        &conv.input,
        &conv.weights,
    )?;
    let (mut dx, mut dw) = (trial.poisoned(&conv.input)?, trial.poisoned(&conv.weights)?);
    plan.backward_data_into(&stream, &w.tensor, &dy.tensor, &mut dx)?;
    trial.judge_sums(format_args!("the input's gradient of {conv:?}"), &dx, case.products(0))?;
    plan.backward_weights_into(&stream, &x.tensor, &dy.tensor, &mut dw)?;
    trial.judge_sums(format_args!("the weights' gradient of {conv:?}"), &dw, case.products(1))?;
    let terms = channel_of(conv.output_shape())
        .zip(&dy.values)
        .map(|(filter, &slope)| (filter, slope, 1.0));
    trial.judge_sums(
        format_args!("the bias's gradient of {conv:?}"),
        &plan.backward_bias(&stream, &dy.tensor)?,
        terms,
    )?;
    if with_differences {
        let exact = gradient(|x| case.convolve(x, &w.values), &x.values, &dy.values);
        trial.judge_scaled("the input's, by differences", &dx, &exact)?;
        let exact = gradient(|w| case.convolve(&x.values, w), &w.values, &dy.values);
        trial.judge_scaled("the weights', by differences", &dw, &exact)?;
    }
    Ok(())
}

/// The transposed convolution whose input has the shape of this one's output.
fn transposed<T: Value>(trial: &mut Trial, case: &Case<T>) -> Result<()> {
    let (Case { conv, x, w, dy, .. }, stream) = (case, trial.stream.clone());
    let unused = [0, 1].map(|axis| {
        let reach = (conv.weights[2 + axis] - 1) * conv.dilation[axis] + 1;
        (conv.input[2 + axis] + 2 * conv.padding[axis] - reach) % conv.stride[axis]
    });
    let settings =
        ConvTranspose2d::new().stride(conv.stride).padding(conv.padding).dilation(conv.dilation);
    let plan = settings.groups(conv.groups).output_padding(unused).plan(
        &stream,
        dy.tensor.shape(),
        &conv.weights,
    )?;
    let (bias, mut output) = (trial.signed::<T>(&conv.input[1..2])?, trial.poisoned(&conv.input)?);
    plan.forward_into(&stream, &dy.tensor, &w.tensor, Some(&bias.tensor), &mut output)?;
    let biases =
        channel_of(conv.input).enumerate().map(|(at, channel)| (at, bias.values[channel], 1.0));
    trial.judge_sums(
        format_args!("the transpose of {conv:?}"),
        &output,
        case.products(0).chain(biases),
    )?;
    trial.judge_sums(
        "its input's gradient",
        &plan.backward_data(&stream, &w.tensor, &x.tensor)?,
        case.products(2),
    )?;
    let found = plan.backward_weights(&stream, &dy.tensor, &x.tensor)?;
    trial.judge_sums("its weights' gradient", &found, case.products(1))
}

fn weight_kernels<T: Value>(trial: &mut Trial, case: &Case<T>) -> Result<()> {
    let (stream, conv) = (&trial.stream, &case.conv);
    let operands = [&trial.buffer(&case.x)?, &trial.buffer(&case.dy)?];
    let all = WeightGradient::<T>::choices(&problem::<T>(conv)?, stream.device())?;
    for choice in whole_and_one_split(all, WeightChoice::parts) {
        let mut dw = trial.poisoned_buffer(case.w.values.len())?;
        WeightGradient::with_choice(stream, &choice)?.apply(stream, operands, &mut dw)?;
        let comparison = Comparison::of_sums(&stream.download(&dw)?, case.products(1));
        trial.session.judge(format_args!("{choice} on {conv:?}"), comparison);
    }
    Ok(())
}

/// A bias, a residual and a ReLU, in every forward kernel.
pub fn fusion<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let grouped =
        Conv2d { groups: 2, padding: [0, 1], ..Conv2d::new([2, 16, 3, 5], [14, 8, 1, 2]) };
    let square = Conv2d::new([1, 16, 5, 7], [4, 16, 3, 3]);
    let strided = Conv2d { stride: [2, 1], ..Conv2d::new([1, 4, 11, 3], [2, 4, 2, 2]) };
    for conv in [Conv2d::new([2, 16, 4, 5], [70, 16, 1, 1]), grouped, square, strided] {
        let (case, bias) =
            (Case::<T>::new(&mut trial, conv)?, trial.signed::<T>(&conv.weights[..1])?);
        let sums = case
            .convolve(&case.x.values, &case.w.values)
            .into_iter()
            .zip(channel_of(conv.output_shape()));
        let finished = sums
            .zip(&case.dy.values)
            .map(|((sum, filter), residual)| sum + bias.values[filter] + residual);
        let exact = Vec::from_iter(finished.map(|sum| sum.max(0.0)));

        let stream = &trial.stream;
        let (x, w) = (trial.buffer(&case.x)?, trial.buffer(&case.w)?);
        let (bias, residual) = (trial.buffer(&bias)?, trial.buffer(&case.dy)?);
        for candidate in candidates(&problem::<T>(&conv)?, stream.device()) {
            let mut y = trial.poisoned_buffer(exact.len())?;
            let [bias, residual] = [&bias, &residual].map(|buffer| Some(buffer.into()));
            let epilogue = Epilogue { bias, residual, relu: true };
            Forward::with_choice(stream, &candidate)?.run(stream, [&x, &w], epilogue, &mut y)?;
            // Each term is at most 1.
            let terms = conv.weights[1..].iter().product::<usize>() as f64 + 2.0;
            let comparison =
                Comparison::within(&stream.download(&y)?, &exact, |_| roundings(4.0 * terms));
            trial.session.judge(format_args!("{candidate} on {conv:?}"), comparison);
        }
    }
    Ok(())
}
