//! hip-nn's convolutions, beyond those that the conv2d example runs.

use anyhow::{Result, ensure};
use hip_nn::{Conv2d, Tensor};
use hip_nn_reference::{self as reference, Tolerance};
use hip_rs::Device;

use crate::case::{Case, case};
use crate::setup::{Setup, pattern};

pub fn all() -> Vec<Case> {
    vec![case!(a_deep_convolution_matches_the_reference)]
}

fn a_deep_convolution_matches_the_reference(setup: &Setup) -> Result<()> {
    check_on(&setup.second_device()?)
}

pub fn check_on(device: &Device) -> Result<()> {
    let conv = reference::Conv2d {
        input: [2, 32, 14, 13],
        weights: [64, 32, 3, 3],
        stride: [1, 1],
        padding: [1, 1],
        surplus: [0, 0],
        dilation: [1, 1],
        groups: 1,
    };
    let values = |shape: &[usize]| -> Vec<f32> {
        let to_unit = |bits: u32| bits.cast_signed() as f32 / i32::MAX as f32;
        pattern(shape.iter().product()).into_iter().map(to_unit).collect()
    };
    let (input, weights, bias) = (values(&conv.input), values(&conv.weights), values(&[64]));

    let stream = device.create_stream()?;
    let plan =
        Conv2d::new().padding(conv.padding).plan::<f32>(&stream, &conv.input, &conv.weights)?;
    let output = plan.forward(
        &stream,
        &Tensor::from_slice(&stream, &input, &conv.input)?,
        &Tensor::from_slice(&stream, &weights, &conv.weights)?,
        Some(&Tensor::from_slice(&stream, &bias, &[64])?),
    )?;
    let operands = reference::Operands { input, weights, bias: Some(bias) };
    let found = output.to_vec(&stream)?;
    let comparison = conv.compare_sample(&operands, &found, Tolerance::AnyData, usize::MAX);
    ensure!(comparison.checked == found.len() && comparison.wrong == 0, "{comparison}");
    Ok(())
}
