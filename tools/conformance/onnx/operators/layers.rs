//! Matrix products, batch norm, softmax and its loss.

use anyhow::Result;
use hip_nn::{BatchNorm, Binary, CrossEntropy, Gemm, Labels, Softmax, Statistics, Tensor};

use crate::call::{Call, Outputs, axis};
use crate::left_out::LeftOut;
use crate::value::Float;

pub fn gemm<T: Float>(call: &Call) -> Outputs {
    let mut gemm = Gemm::new();
    if call.flag("transA", false) {
        gemm = gemm.transpose_a();
    }
    if call.flag("transB", false) {
        gemm = gemm.transpose_b();
    }
    let a = scaled(call, &call.tensor::<T>(0)?, call.float("alpha", 1.0))?;
    let bias = call.optional_tensor(2)?.map(|bias| scaled(call, &bias, call.float("beta", 1.0)));
    call.output(&gemm.forward(call.stream, &a, &call.tensor(1)?, bias.transpose()?.as_ref())?)
}

pub fn batch_norm<T: Float>(call: &Call) -> Outputs {
    let (stream, norm) = (call.stream, BatchNorm::new().epsilon(call.float("epsilon", 1e-5)));
    let (input, scale, shift) = (call.tensor::<T>(0)?, call.tensor(1)?, call.tensor(2)?);
    let running = Statistics::new(call.tensor(3)?, call.tensor(4)?);
    if !call.flag("training_mode", false) {
        return call.output(&norm.forward(stream, &input, &scale, &shift, &running)?);
    }

    // ONNX tracks the biased variance. `measure` would track the unbiased one, as PyTorch does.
    let batch = norm.measure(stream, &input, None)?;
    let kept = call.float("momentum", 0.9);
    let track = |old: &Tensor<f32>, new: &Tensor<f32>| {
        let (old, new) = (scaled(call, old, kept)?, scaled(call, new, 1.0 - kept)?);
        call.download(&Binary::Add.forward(stream, &old, &new)?)
    };
    Ok(vec![
        call.download(&norm.forward(stream, &input, &scale, &shift, &batch)?)?,
        track(&running.mean, &batch.mean)?,
        track(&running.variance, &batch.variance)?,
    ])
}

pub fn softmax<T: Float>(call: &Call, along: fn(usize) -> Softmax) -> Outputs {
    let (mut input, shape) = (call.tensor::<T>(0)?, &call.input(0)?.shape);
    // Before operator set 13, the axis and all that follow it count as one.
    let is_flattened = call.version < 13;
    let axis = axis(call.integer("axis", if is_flattened { 1 } else { -1 }), shape.len())?;
    if is_flattened {
        input.set_shape(&[&shape[..axis], &[shape[axis..].iter().product()]].concat())?;
    }
    call.output(&along(axis).forward(call.stream, &input)?.reshape(shape)?)
}

pub fn cross_entropy<T: Float>(call: &Call) -> Outputs {
    LeftOut::WeightedLoss
        .when(call.inputs.len() > 2 || call.attribute("ignore_index").is_some())?;
    let loss = match call.text("reduction") {
        Some(b"none") => CrossEntropy::each(),
        Some(b"sum") => CrossEntropy::sum(),
        _ => CrossEntropy::mean(),
    };
    let (stream, logits, labels) = (call.stream, call.tensor::<T>(0)?, call.input(1)?);
    let classes =
        labels.integers().into_iter().map(u32::try_from).collect::<Result<Vec<_>, _>>()?;
    let labels = Labels::from_slice(stream, &classes, &labels.shape, logits.shape()[1])?;
    Ok(vec![
        call.download(&loss.forward(stream, &logits, &labels)?)?,
        call.download(&Softmax::log(1).forward(stream, &logits)?)?,
    ])
}

fn scaled<T: Float>(call: &Call, tensor: &Tensor<T>, factor: f64) -> Result<Tensor<T>> {
    Ok(Binary::Mul.forward(call.stream, tensor, &call.scalar(factor)?)?)
}
