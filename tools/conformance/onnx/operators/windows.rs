//! Convolution and pooling, in one to three dimensions.

use std::array;

use anyhow::{Context, Result, bail};
use hip_nn::{
    Binary, Conv1d, Conv2d, Conv3d, ConvTranspose1d, ConvTranspose2d, ConvTranspose3d,
    DeformConv2d, Float, Pool1d, Pool2d, Pool3d, Same, Tensor,
};

use crate::call::{Call, Outputs, output};
use crate::left_out::LeftOut;

/// Evaluates `$body` with `$Layer` as the one of three types that suits the first input's rank.
macro_rules! for_rank {
    ($call:ident, $Layer:ident = $one:ident | $two:ident | $three:ident => $body:expr) => {
        match $call.input(0)?.shape.len() {
            3 => {
                use $one as $Layer;
                $body
            }
            4 => {
                use $two as $Layer;
                $body
            }
            5 => {
                use $three as $Layer;
                $body
            }
            rank => bail!("it has {rank} axes"),
        }
    };
}

/// `$layer` with the node's steps and padding.
macro_rules! placed {
    ($call:ident, $layer:expr) => {{
        let layer =
            $layer.stride(each($call, "strides", 1)?).dilation(each($call, "dilations", 1)?);
        match $call.text("auto_pad") {
            Some(b"SAME_UPPER") => layer.same_padding(Same::Upper),
            Some(b"SAME_LOWER") => layer.same_padding(Same::Lower),
            _ => layer.uneven_padding(pads($call)?),
        }
    }};
}

pub fn conv<T: Float>(call: &Call) -> Outputs {
    let (stream, input, weights, bias) =
        (call.stream, call.tensor::<T>(0)?, call.tensor(1)?, call.optional_tensor(2)?);
    for_rank!(call, Conv = Conv1d | Conv2d | Conv3d => {
        let plan = placed!(call, Conv::new()).groups(groups(call)?).plan(stream, input.shape(), weights.shape())?;
        output(plan.forward(stream, &input, &weights, bias.as_ref())?)
    })
}

pub fn conv_transpose<T: Float>(call: &Call) -> Outputs {
    let (stream, input, weights, bias) =
        (call.stream, call.tensor::<T>(0)?, call.tensor(1)?, call.optional_tensor(2)?);
    for_rank!(call, Conv = ConvTranspose1d | ConvTranspose2d | ConvTranspose3d => {
        let conv = placed!(call, Conv::new()).groups(groups(call)?);
        let (mut extra, shapes) = (each(call, "output_padding", 0)?, (input.shape(), weights.shape()));
        let mut plan = conv.output_padding(extra).plan::<T>(stream, shapes.0, shapes.1)?;
        if let Some(wanted) = call.lengths("output_shape")? {
            for (axis, (extra, wanted)) in extra.iter_mut().zip(wanted).enumerate() {
                *extra += wanted.checked_sub(plan.output_shape()[2 + axis]).context("it crops its output")?;
            }
            plan = conv.output_padding(extra).plan(stream, shapes.0, shapes.1)?;
        }
        output(plan.forward(stream, &input, &weights, bias.as_ref())?)
    })
}

pub fn deformable_conv<T: Float>(call: &Call) -> Outputs {
    let conv =
        DeformConv2d::new().stride(each(call, "strides", 1)?).dilation(each(call, "dilations", 1)?);
    let (input, weights, offsets) = (call.tensor::<T>(0)?, call.tensor(1)?, call.tensor(2)?);
    let (bias, mask) = (call.optional_tensor(3)?, call.optional_tensor(4)?);
    let conv = conv.uneven_padding(pads(call)?).groups(groups(call)?);
    output(conv.forward(call.stream, &input, &offsets, mask.as_ref(), &weights, bias.as_ref())?)
}

pub fn pool<T: Float>(call: &Call, is_max: bool) -> Outputs {
    let is_dilated =
        call.lengths("dilations")?.is_some_and(|steps| steps.iter().any(|&step| step > 1));
    LeftOut::OtherMeaning.when(is_dilated && !is_max || call.flag("storage_order", false))?;
    let (stream, input) = (call.stream, call.tensor::<T>(0)?);
    for_rank!(call, Pool = Pool1d | Pool2d | Pool3d => {
        let window = each(call, "kernel_shape", 1)?;
        let pool = placed!(call, if is_max { Pool::max(window) } else { Pool::average(window) });
        let pool = pool.ceil_mode(call.flag("ceil_mode", false)).count_padding(call.flag("count_include_pad", false));
        if !call.wants_output(1) {
            return output(pool.forward(stream, &input)?);
        }
        let (maxima, places) = pool.forward_with_indices(stream, &input)?;
        Ok(vec![maxima.into(), in_whole_tensor(call, &places)?.into()])
    })
}

/// ONNX counts a maximum's place from the start of the tensor, and PyTorch from that of its channel.
fn in_whole_tensor(call: &Call, places: &Tensor<u32>) -> Result<Tensor<i64>> {
    let (planes, plane) = call.input(0)?.shape.split_at(2);
    let [count, length] = [planes, plane].map(|axes| axes.iter().product::<usize>() as i64);
    let starts = Tensor::arange(call.stream, 0, count * length, length)?;
    let starts = starts.reshape(&[planes, &vec![1; plane.len()]].concat())?;
    Ok(Binary::Add.forward(call.stream, &places.cast(call.stream)?, &starts)?)
}

pub fn global_pool<T: Float>(call: &Call, is_max: bool) -> Outputs {
    for_rank!(call, Pool = Pool1d | Pool2d | Pool3d => {
        let pool = if is_max { Pool::global_max() } else { Pool::global_average() };
        output(pool.forward(call.stream, &call.tensor::<T>(0)?)?)
    })
}

fn groups(call: &Call) -> Result<usize> {
    Ok(call.integer("group", 1).try_into()?)
}

fn each<const N: usize>(call: &Call, name: &str, neutral: usize) -> Result<[usize; N]> {
    Ok(call.lengths(name)?.map_or(Ok([neutral; N]), |listed| listed[..].try_into())?)
}

fn pads<const N: usize>(call: &Call) -> Result<[[usize; 2]; N]> {
    let pads = call.lengths("pads")?.unwrap_or(vec![0; 2 * N]);
    Ok(array::from_fn(|axis| [pads[axis], pads[N + axis]]))
}
