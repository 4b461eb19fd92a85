//! Attention, rotary embeddings, and the norms along the last axes.

use anyhow::Result;
use hip_nn::{
    Attention, AttentionMask, Binary, Bool, DataType, Float, Gather, KvCache, LayerNorm, Reduce,
    RmsNorm, Rotary, SharedTensor, Tensor, Unary,
};

use crate::call::{Call, Outputs, output};
use crate::left_out::LeftOut;

pub fn layer_norm<T: Float>(call: &Call) -> Outputs {
    let (stream, input, epsilon) = (call.stream, call.tensor::<T>(0)?, call.float("epsilon", 1e-5));
    let axes = Vec::from_iter(call.axis(-1)?..input.shape().len());
    let norm = LayerNorm::new().last_axes(axes.len()).epsilon(epsilon);
    let normalised =
        norm.forward(stream, &input, Some(&call.tensor(1)?), call.optional_tensor(2)?.as_ref())?;
    let variance = SharedTensor::from(
        Reduce::Variance { correction: 0 }.forward_keepdim(stream, &input, &axes)?,
    );
    Ok(vec![
        normalised.into(),
        Reduce::Mean.forward_keepdim(stream, &input, &axes)?.into(),
        variance.binary_scalar(stream, Binary::Add, epsilon)?.unary(stream, Unary::Rsqrt)?,
    ])
}

pub fn rms_norm<T: Float>(call: &Call) -> Outputs {
    let input = call.tensor::<T>(0)?;
    let norm = RmsNorm::new()
        .last_axes(input.shape().len() - call.axis(-1)?)
        .epsilon(call.float("epsilon", 1e-5));
    output(norm.forward(call.stream, &input, Some(&call.tensor(1)?), None)?)
}

/// An input as `[batch, heads, length, size]`. With three axes it has its heads side by side.
fn heads(call: &Call, index: usize, count: &str) -> Result<SharedTensor> {
    let (input, heads) = (call.shared(index)?, call.integer(count, 1) as usize);
    let &[batch, length, width] = input.shape() else { return Ok(input) };
    Ok(input.reshaped(&[batch, length, heads, width / heads])?.transposed(1, 2)?)
}

pub fn rotary<T: Float>(call: &Call) -> Outputs {
    let (stream, shape) = (call.stream, &call.input(0)?.shape);
    let table = |index| match call.optional_tensor::<i64>(3)? {
        Some(positions) => anyhow::Ok(Gather::slices(0).forward(
            stream,
            &call.converted::<f32>(index)?,
            &positions,
        )?),
        None => call.converted(index),
    };
    let mut rotary = Rotary::from_tables(table(1)?, table(2)?)?;
    if call.flag("interleaved", false) {
        rotary = rotary.interleaved();
    }
    let rotated =
        SharedTensor::from(rotary.forward(stream, heads(call, 0, "num_heads")?.get::<T>()?, 0)?);
    output(if shape.len() == 3 {
        rotated.transposed(1, 2)?.reshape(stream, shape)?
    } else {
        rotated
    })
}

pub fn attention<T: Float>(call: &Call) -> Outputs {
    let has_window =
        ["left_window_size", "right_window_size"].iter().any(|side| call.integer(side, -1) >= 0);
    let changes_scores = has_window || call.float("softcap", 0.0) != 0.0;
    LeftOut::AttentionSetting
        .when(changes_scores || call.wants_output(3) || call.optional(6).is_some())?;
    let (stream, queries) = (call.stream, heads(call, 0, "q_num_heads")?);
    let (keys, values) = (heads(call, 1, "kv_num_heads")?, heads(call, 2, "kv_num_heads")?);
    let mut cache =
        KvCache::<T>::with_value_size(stream, keys.shape().try_into()?, values.shape()[3])?;
    if call.optional(4).is_some() {
        cache.append(stream, &call.tensor(4)?, &call.tensor(5)?)?;
    }
    let (past, length) = (cache.len(), queries.shape()[2]);
    cache.append(stream, keys.get()?, values.get()?)?;

    let mut attention = Attention::new();
    if let Some(scale) = call.attribute("scale") {
        attention = attention.scale(scale.float.into());
    }
    if call.input(0)?.shape.len() == 3 {
        attention = attention.merge_heads();
    }
    let mut visible = Tensor::<Bool>::ones(stream, &[length, cache.len()])?;
    match (call.flag("is_causal", false), past) {
        (false, _) => {}
        (true, 0) => attention = attention.causal_top_left(),
        (true, _) if past + length == cache.len() => attention = attention.causal(),
        (true, _) => visible = visible.tril(stream, past as i64)?,
    }
    let given = call.optional(3).map(|_| call.shared(3)).transpose()?;
    let mask = match &given {
        Some(mask) if mask.data_type() == DataType::Bool => {
            visible = Binary::And.forward(stream, &visible, mask.get()?)?;
            AttentionMask::visible(&visible)
        }
        Some(bias) => AttentionMask::visible(&visible).with_bias(bias.get()?),
        None => AttentionMask::visible(&visible),
    };
    let (keys, values) = (cache.keys(), cache.values());
    let result = attention.forward(stream, queries.get()?, &keys, &values, Some(mask))?;
    Ok(vec![result.into(), keys.copy(stream)?.into(), values.copy(stream)?.into()])
}
