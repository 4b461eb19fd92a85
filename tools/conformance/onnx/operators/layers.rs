//! Matrix products, norms over channels, softmax and its loss.

use anyhow::Result;
use hip_nn::{
    BatchNorm, Binary, CrossEntropy, Float, Gemm, GroupNorm, SharedTensor, Softmax, Statistics,
    Tensor,
};

use crate::call::{Call, Outputs, output};
use crate::left_out::LeftOut;

pub fn gemm<T: Float>(call: &Call) -> Outputs {
    let mut gemm = Gemm::new();
    if call.flag("transA", false) {
        gemm = gemm.transpose_a();
    }
    if call.flag("transB", false) {
        gemm = gemm.transpose_b();
    }
    let (mut a, mut b) =
        (scaled(call, &call.tensor::<T>(0)?, call.float("alpha", 1.0))?, call.tensor(1)?);
    let bias = call.optional_tensor(2)?.map(|bias| scaled(call, &bias, call.float("beta", 1.0)));
    // As in NumPy, a list is a row on the left and a column on the right, and the product lacks that axis.
    let [is_row, is_column] = [&a, &b].map(|operand| operand.shape().len() == 1);
    if is_row {
        a.set_shape(&[1, a.len()])?;
    }
    if is_column {
        b.set_shape(&[b.len(), 1])?;
    }
    let (of_batch, of_matrix): (Vec<_>, Vec<_>) =
        bias.transpose()?.into_iter().partition(|bias| bias.shape().len() > 2);
    let mut product = gemm.forward(call.stream, &a, &b, of_matrix.first())?;
    of_batch
        .iter()
        .try_for_each(|bias| Binary::Add.forward_in_place(call.stream, &mut product, bias))?;
    let product = SharedTensor::from(product);
    let last = product.shape().len() - 1;
    let mut added = [(is_column, last), (is_row, last - 1)].into_iter().filter(|axis| axis.0);
    output(added.try_fold(product, |product, (_, axis)| product.select(axis, 0))?)
}

pub fn group_norm<T: Float>(call: &Call) -> Outputs {
    let groups = call.attribute("num_groups").map(|groups| groups.integer as usize);
    let norm =
        groups.map_or(GroupNorm::instance(), GroupNorm::new).epsilon(call.float("epsilon", 1e-5));
    output(norm.forward(
        call.stream,
        &call.tensor::<T>(0)?,
        Some(&call.tensor(1)?),
        Some(&call.tensor(2)?),
    )?)
}

pub fn batch_norm<T: Float>(call: &Call) -> Outputs {
    let (stream, norm) = (call.stream, BatchNorm::new().epsilon(call.float("epsilon", 1e-5)));
    let (input, scale, shift) = (call.tensor::<T>(0)?, call.tensor(1)?, call.tensor(2)?);
    let running = Statistics::new(call.tensor(3)?, call.tensor(4)?);
    if !call.flag("training_mode", false) {
        return output(norm.forward(stream, &input, &scale, &shift, &running)?);
    }

    // ONNX tracks the biased variance. `measure` would track the unbiased one, as PyTorch does.
    let batch = norm.measure(stream, &input, None)?;
    let kept = call.float("momentum", 0.9);
    let track = |old: &Tensor<f32>, new: &Tensor<f32>| {
        let (old, new) = (scaled(call, old, kept)?, scaled(call, new, 1.0 - kept)?);
        anyhow::Ok(Binary::Add.forward(stream, &old, &new)?.into())
    };
    Ok(vec![
        norm.forward(stream, &input, &scale, &shift, &batch)?.into(),
        track(&running.mean, &batch.mean)?,
        track(&running.variance, &batch.variance)?,
    ])
}

pub fn softmax<T: Float>(call: &Call, along: fn(usize) -> Softmax) -> Outputs {
    let (mut input, shape) = (call.tensor::<T>(0)?, &call.input(0)?.shape);
    // Before operator set 13, the axis and all that follow it count as one.
    let is_flattened = call.version < 13;
    let axis = call.axis(if is_flattened { 1 } else { -1 })?;
    if is_flattened {
        input.set_shape(&[&shape[..axis], &[shape[axis..].iter().product()]].concat())?;
    }
    output(along(axis).forward(call.stream, &input)?.reshape(shape)?)
}

pub fn cross_entropy<T: Float>(call: &Call) -> Outputs {
    LeftOut::WeightedLoss.when(call.optional(2).is_some())?;
    let loss = match call.text("reduction") {
        Some(b"none") => CrossEntropy::each(),
        Some(b"sum") => CrossEntropy::sum(),
        _ => CrossEntropy::mean(),
    };
    let loss =
        call.attribute("ignore_index").map_or(loss, |ignored| loss.ignore_index(ignored.integer));
    let (stream, logits, labels) = (call.stream, call.tensor::<T>(0)?, call.converted::<i64>(1)?);
    let losses = loss.forward(stream, &logits, &labels)?;
    Ok(vec![losses.cast::<T>(stream)?.into(), Softmax::log(1).forward(stream, &logits)?.into()])
}

fn scaled<T: Float>(call: &Call, tensor: &Tensor<T>, factor: f64) -> Result<Tensor<T>> {
    Ok(Binary::Mul.forward_scalar(call.stream, tensor, factor)?)
}
