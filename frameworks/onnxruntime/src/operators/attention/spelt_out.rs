//! Attention that a model spells out in products and a softmax, once `graph::fuse` has found it.

use anyhow::{Result, bail};
use hip_nn::{Attention, Binary, DataType};

use super::weights_of;
use crate::graph::fuse::ATTENTION_INPUTS;
use crate::operators::{Claim, Operator, one};
use crate::value::{Number, Shape, Value, broadcast_shape};

/// Gives `x * other`, or else whichever of them is not a known number, which then goes into `scale`.
fn without_factor<'a>(
    x: Value<'a>,
    other: Option<Value<'a>>,
    scale: &mut f64,
) -> Result<Value<'a>> {
    let Some(other) = other else { return Ok(x) };
    let (factor, rest) = match (other.as_number_beside(&x), x.as_number_beside(&other)) {
        (Some(factor), _) => (factor, x),
        (_, Some(factor)) => (factor, other),
        _ => return x.times(other),
    };
    *scale *= factor.real();
    Ok(rest)
}

/// The shape of the scores, if the kernel can take these queries, transposed keys and values.
fn scores_shape(operands: [&Value; 3]) -> Option<Shape> {
    let [queries, keys, values] = operands.map(Value::shape);
    let rows = queries.len().checked_sub(2).filter(|&rows| rows <= 2)?;
    let is_alike =
        |other: &[usize]| other.len() == queries.len() && other[..rows] == queries[..rows];
    let fits =
        is_alike(keys) && is_alike(values) && operands.iter().all(|operand| operand.len() > 0);
    fits.then(|| Shape::from([&queries[..=rows], &keys[rows + 1..]].concat()))
}

pub fn attention(node: &Claim) -> Result<Operator> {
    let data_type = node.input_type(0)?;
    let zeroes_hidden_rows = node.flag("zeroes_hidden_rows", false);
    one(move |call| {
        let mut named =
            |name: &str| call.optional(ATTENTION_INPUTS.iter().position(|own| *own == name)?);
        let [Some(queries), Some(keys), Some(values)] = ["q", "k", "v"].map(&mut named) else {
            bail!("an operand is missing")
        };
        let mut scale = 1.0;
        let queries = without_factor(queries, named("q_factor"), &mut scale)?;
        let keys = without_factor(keys, named("k_factor"), &mut scale)?;
        let [mut factor, mut divisor] = ["factor", "divisor"].map(&mut named);
        let number = |given: &mut Option<Value>| {
            given
                .take_if(|given| given.as_number_beside(&queries).is_some())?
                .as_number()
                .map(Number::real)
        };
        scale *= number(&mut factor).unwrap_or(1.0) / number(&mut divisor).unwrap_or(1.0);
        let hiding = match ["shown", "hidden", "fill"].map(&mut named) {
            [Some(shown), _, Some(fill)] => Some(shown.choose(data_type, 0.0, fill)?),
            [_, Some(hidden), Some(fill)] => Some(hidden.choose(data_type, fill, 0.0)?),
            _ => None,
        };
        let mut biases = [hiding, named("bias"), named("mask")].into_iter().flatten();
        let bias = biases.next().map(|first| biases.try_fold(first, Value::plus)).transpose()?;

        let fits = |shape: &Shape| {
            let keeps_shape =
                |bias: &Value| broadcast_shape(shape, bias.shape()).is_ok_and(|all| all == *shape);
            factor.is_none() && divisor.is_none() && bias.as_ref().is_none_or(keeps_shape)
        };
        if let Some(shape) = scores_shape([&queries, &keys, &values]).filter(fits) {
            let keys = keys.transposed(shape.len() - 2, shape.len() - 1)?;
            return queries.attend(Attention::new().scale(scale), [keys, values], None, bias);
        }
        // Before they are scaled, the scores may not fit in 16 bits.
        let product = queries.cast(DataType::F32)?.product(keys.cast(DataType::F32)?, None)?;
        let mut scores = product.scaled(scale)?;
        for (function, operand) in
            [(Binary::Mul, factor), (Binary::Div, divisor), (Binary::Add, bias)]
        {
            if let Some(operand) = operand {
                scores = scores.binary(function, operand.cast(DataType::F32)?)?;
            }
        }
        weights_of(scores, zeroes_hidden_rows)?.cast(data_type)?.product(values, None)
    })
}
