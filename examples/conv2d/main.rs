//! One convolution on a GPU, checked on the CPU. Run it with `--help` for the options.

#![forbid(unsafe_code)]

mod arguments;
mod defaults;
mod operands;

use std::any::TypeId;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use hip_examples::{
    Array, ChosenDevice, DeviceChoice, Output, Value, exit_code, say, say_aside, with_progress,
};
use hip_nn::half::f16;
use hip_nn::{Conv2d, Same, Tensor, Tuning};
use hip_nn_reference::{self as reference, Tolerance};
use hip_rs::Device;

use crate::arguments::{Arguments, Dtype, Padding};
use crate::operands::Operands;

/// The CPU's share of the work, about a second. A larger result is sampled.
const REFERENCE_PRODUCTS: usize = 300_000_000;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.dtype {
        Dtype::F32 => run::<f32>(&arguments),
        Dtype::F16 => run::<f16>(&arguments),
    };
    exit_code(outcome)
}

fn run<T: Value>(arguments: &Arguments) -> Result<()> {
    arguments.check_paths()?;
    let destination = arguments.output.as_deref().map(Output::new).transpose()?;
    let operands = Operands::<T>::gather(arguments)?;
    let ChosenDevice { device, notice } = arguments.device.open()?;
    notice.iter().for_each(say);
    say(format_args!("device         {}", device.name()));

    let mut result = convolve(&device, arguments, &operands)?;
    if !operands.batched {
        result.shape.remove(0);
    }
    say(format_args!("output         {:?}", result.shape));
    warn_of_overflow(&operands, &result);
    check(arguments, operands, &result)?;

    if let (Some(destination), Some(path)) = (destination, &arguments.output) {
        destination.write(&result)?;
        say(format_args!("wrote          {}", path.display()));
    }
    notice.iter().for_each(say);
    Ok(())
}

fn convolve<T: Value>(
    device: &Device,
    arguments: &Arguments,
    operands: &Operands<T>,
) -> Result<Array<T>> {
    let Operands { input, weights, bias, .. } = operands;
    say(format_args!("input          {:?}", input.shape));
    say(format_args!("weights        {:?}", weights.shape));

    let stream = device.create_stream()?;
    let conv = Conv2d::new()
        .provider(arguments.provider)
        .tuning(if arguments.tune { Tuning::On } else { Tuning::Auto })
        .stride(arguments.stride)
        .dilation(arguments.dilation)
        .groups(arguments.groups);
    let conv = match arguments.padding {
        Padding::Sides(sides) => conv.uneven_padding(sides),
        Padding::Same => conv.same_padding(Same::Upper),
    };
    let plan = with_progress(|| conv.plan::<T>(&stream, &input.shape, &weights.shape))?;
    say(format_args!("provider       {} ({})", plan.provider(), plan.reason()));
    if let Some(target) = plan.target() {
        let twin = matches!(arguments.device, DeviceChoice::Cuda).then_some("the PTX twin of ");
        let card = stream.device().target().processor();
        let relabelled = (target.processor() != card).then(|| format!(", relabelled for {card}"));
        let (twin, relabelled) = (twin.unwrap_or_default(), relabelled.unwrap_or_default());
        let origin = if plan.is_prebuilt() { "prebuilt" } else { "compiled by hipRTC" };
        say(format_args!("code object    {twin}{target}, {origin}{relabelled}"));
    }
    say(format_args!("kernel         {}", plan.kernel()));
    match plan.chosen_by() {
        Some(origin) => say(format_args!("chosen by      {origin}")),
        None => say("chosen by      the times of MIOpen's solutions"),
    }

    let upload = |array: &Array<T>| Tensor::from_slice(&stream, &array.data, &array.shape);
    let bias = bias.as_ref().map(upload).transpose()?;
    let output = plan.forward(&stream, &upload(input)?, &upload(weights)?, bias.as_ref())?;
    Ok(Array { shape: output.shape().to_vec(), data: output.to_vec(&stream)? })
}

/// Infinities and NaNs agree with the reference's, so the check alone would pass over them.
fn warn_of_overflow<T: Value>(operands: &Operands<T>, result: &Array<T>) {
    let count = |array: &Array<T>| {
        array.data.iter().filter(|&&value| !f64::is_finite(value.into())).count()
    };
    let inputs: usize =
        [&operands.input, &operands.weights].into_iter().chain(&operands.bias).map(count).sum();
    if let outputs @ 1.. = count(result) {
        let hint =
            if TypeId::of::<T>() == TypeId::of::<f16>() { "; f16 ends at 65504" } else { "" };
        say_aside(format_args!(
            "warning: {outputs} results and {inputs} operands are infinite or NaN{hint}"
        ));
    }
}

fn check<T: Value>(arguments: &Arguments, operands: Operands<T>, result: &Array<T>) -> Result<()> {
    let Operands { input, weights, bias, .. } = operands;
    let conv = reference::Conv2d {
        stride: arguments.stride,
        dilation: arguments.dilation,
        groups: arguments.groups,
        ..reference::Conv2d::new(input.shape[..].try_into()?, weights.shape[..].try_into()?)
    };
    let conv = match arguments.padding {
        Padding::Sides(sides) => conv.with_sides(sides),
        Padding::Same => conv.with_same_padding(),
    };
    let bias = bias.map(|bias| bias.data);
    let data = reference::Operands { input: input.data, weights: weights.data, bias };
    let comparison =
        conv.compare_sample(&data, &result.data, Tolerance::AnyKernel, REFERENCE_PRODUCTS);

    let (checked, total) = (comparison.checked, result.data.len());
    let extent = if checked == total { "all".into() } else { format!("a sample of {checked} of") };
    say(format_args!(
        "largest error  {:.2e} against an f64 CPU reference, over {extent} {total} values",
        comparison.largest_error
    ));
    ensure!(comparison.wrong == 0, "the error is more than rounding explains: {comparison}");
    Ok(())
}
