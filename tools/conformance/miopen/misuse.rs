//! Calls that MIOpen would accept. Each must be an error that names the cause, and write nothing.

use anyhow::{Result, bail, ensure};
use hip_rs::Runtime;
use miopen_rs::half::f16;
use miopen_rs::{
    Activation, BatchNorm, Convolution, ErrorKind, FilterDescriptor, Handle, Layout, Pooling,
    Softmax, TensorDescriptor,
};

use crate::Cases;
use crate::data::{BLANK, Tensor};

fn refused<T>(outcome: miopen_rs::Result<T>, kind: ErrorKind, cause: &str) -> Result<()> {
    let Err(error) = outcome else { bail!("it was accepted, in spite of: {cause}") };
    ensure!(
        error.kind() == kind && error.to_string().contains(cause),
        "{error:?} is not about: {cause}"
    );
    Ok(())
}

fn invalid<T>(outcome: miopen_rs::Result<T>, cause: &str) -> Result<()> {
    refused(outcome, ErrorKind::InvalidArgument, cause)
}

fn small() -> Result<Convolution<f32>> {
    Ok(Convolution::new(TensorDescriptor::new([1, 2, 4, 4])?, FilterDescriptor::new([3, 2, 3, 3])?))
}

fn wrong_lengths(handle: &mut Handle) -> Result<String> {
    let (stream, plan) = (handle.stream().clone(), handle.plan_forward(&small()?)?);
    let (x, w) = (stream.zeros::<f32>(32)?, stream.zeros(54)?);
    let mut out = Tensor::<f32>::blank(&stream, [1, 2, 4, 4], Layout::Nchw)?;
    let y = &mut out.buffer;
    invalid(
        handle.forward(&plan, x.slice(1..)?, &w, y.slice_mut(..12)?),
        "x has 31 elements, not 32",
    )?;
    invalid(
        handle.forward(&plan, &x, w.slice(1..)?, y.slice_mut(..12)?),
        "w has 53 elements, not 54",
    )?;
    invalid(handle.forward(&plan, &x, &w, y.slice_mut(..11)?), "y has 11 elements, not 12")?;
    invalid(handle.forward(&plan, &x, &w, &mut *y), "y has 32 elements, not 12")?;

    let (tensor, short) = (plan.input(), x.slice(1..)?);
    invalid(handle.add_bias(tensor, x.slice(..1)?, &mut *y), "the bias has 1 elements, not 2")?;
    invalid(handle.activation_forward(Activation::relu(), tensor, short, &mut *y), "x has 31")?;
    invalid(handle.softmax_backward(Softmax::Log, tensor, &x, short, &mut *y), "dy has 31")?;
    invalid(
        handle.pooling_inference(Pooling::max([2, 2]), tensor, &x, &mut *y),
        "y has 32 elements, not 8",
    )?;
    invalid(
        handle.batch_norm_training(&mut BatchNorm::new(&stream, 1)?, tensor, &x, &mut *y),
        "the scale has 1",
    )?;
    out.expect("the output", &[BLANK; 32])?;
    Ok(String::new())
}

fn bad_shapes(handle: &mut Handle) -> Result<String> {
    let too_wide = Convolution::new(
        TensorDescriptor::<f32>::new([1, 1, 2, 2])?,
        FilterDescriptor::new([1, 1, 7, 7])?,
    );
    invalid(handle.plan_forward(&too_wide), "the filter spans 7, but the padded input only 2")?;
    invalid(
        handle.plan_backward_data(&small()?.groups(2)),
        "3 filters do not divide into 2 groups",
    )?;
    invalid(handle.plan_backward_weights(&small()?.stride([0, 1])), "must be at least 1")?;

    let (halves, mut result) = (handle.stream().zeros::<f16>(3)?, handle.stream().zeros(2)?);
    let pair = TensorDescriptor::new([1, 2, 1, 1])?;
    invalid(
        handle.softmax_forward(Softmax::Plain, pair, halves.slice(1..)?, &mut result),
        "a multiple of 4 bytes",
    )?;
    let mut layer = BatchNorm::new(handle.stream(), 2)?;
    invalid(
        handle.batch_norm_training(&mut layer, pair, halves.slice(..2)?, &mut result),
        "more than one value",
    )?;
    Ok(String::new())
}

fn another_device(handle: &mut Handle) -> Result<String> {
    let Ok(device) = Runtime::system()?.device(1) else {
        return Ok("not tried: there is one GPU".into());
    };
    let (here, there, plan) =
        (handle.stream().clone(), device.create_stream()?, handle.plan_forward(&small()?)?);
    let (x, w, mut y) = (there.zeros(32)?, there.zeros(54)?, there.zeros(12)?);
    refused(
        Handle::new(&there)?.forward(&plan, &x, &w, &mut y),
        ErrorKind::WrongDevice,
        "the plan is for device 0",
    )?;
    refused(
        handle.forward(&plan, &here.zeros(32)?, &here.zeros(54)?, &mut y),
        ErrorKind::WrongDevice,
        "belongs to device 1",
    )?;
    Ok(String::new())
}

pub fn add(cases: &mut Cases) {
    cases.add("misuse: wrong lengths", wrong_lengths);
    cases.add("misuse: bad shapes", bad_shapes);
    cases.add("misuse: another device", another_device);
}
