//! Linear quantisation to bytes and back, around operators that compute in floats.

use anyhow::{Result, ensure};
use hip_nn::{DataType, Unary};

use super::{Claim, Operator, along, axis, one};
use crate::program::Call;
use crate::value::Value;

/// The axis along which the scale and the zero point may vary.
fn varying_axis(node: &Claim) -> Result<i64> {
    node.ignore(&["output_dtype", "saturate"]);
    node.expect("block_size", 0).map(|()| node.integer("axis", 1))
}

/// The input, the scale and any zero point, as `f32`s that broadcast.
fn operands<'a>(
    call: &mut Call<'a, '_>,
    index: i64,
) -> Result<(Value<'a>, Value<'a>, Option<Value<'a>>)> {
    let x = call.input(0)?.cast(DataType::F32)?;
    let shaped = |list: Value<'a>| match list.len() {
        1 => list.cast(DataType::F32)?.reshape(&[]),
        _ => along(list.cast(DataType::F32)?, axis(index, x.rank())?, x.rank()),
    };
    let (scale, zero) = (shaped(call.input(1)?)?, call.optional(2).map(shaped).transpose()?);
    Ok((x, scale, zero))
}

pub fn quantize(node: &Claim) -> Result<Operator> {
    let index = varying_axis(node)?;
    ensure!(node.input_type(1)? == DataType::F32, "it is supported for scales in f32 only");
    node.expect("precision", 0)?;
    one(move |call| {
        let (x, scale, zero) = operands(call, index)?;
        // The cast saturates.
        x.over(scale)?.unary(Unary::Round)?.plus_optional(zero)?.cast(DataType::U8)
    })
}

pub fn dequantize(node: &Claim) -> Result<Operator> {
    let (index, data_type) = (varying_axis(node)?, node.output_type()?);
    one(move |call| {
        let (codes, scale, zero) = operands(call, index)?;
        zero.into_iter().try_fold(codes, Value::minus)?.times(scale)?.cast(data_type)
    })
}
