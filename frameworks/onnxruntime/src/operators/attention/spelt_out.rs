//! Attention that a model spells out in products and a softmax, once `graph::fuse` has found it.

use anyhow::Result;
use hip_nn::{Attention, Softmax};

use crate::operators::{Claim, Operator, axis, one};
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

/// Its inputs are those that the rule lists.
pub fn attention(node: &Claim) -> Result<Operator> {
    let (data_type, zeroes_hidden_rows) =
        (node.input_type(0)?, node.flag("zeroes_hidden_rows", false));
    one(move |call| {
        let mut scale = 1.0;
        let queries = without_factor(call.input(0)?, call.optional(1), &mut scale)?;
        let keys = without_factor(call.input(2)?, call.optional(3), &mut scale)?;
        let (values, mut factor, mut divisor) =
            (call.input(4)?, call.optional(5), call.optional(6));
        let number = |given: &mut Option<Value>| {
            given
                .take_if(|given| given.as_number_beside(&queries).is_some())?
                .as_number()
                .map(Number::real)
        };
        scale *= number(&mut factor).unwrap_or(1.0) / number(&mut divisor).unwrap_or(1.0);
        let hiding = match (call.optional(7), call.optional(8), call.optional(9)) {
            (Some(shown), _, Some(fill)) => Some(shown.choose(data_type, 0.0, fill)?),
            (_, Some(hidden), Some(fill)) => Some(hidden.choose(data_type, fill, 0.0)?),
            _ => None,
        };
        let mut biases = [hiding, call.optional(10), call.optional(11)].into_iter().flatten();
        let bias = biases.next().map(|first| biases.try_fold(first, Value::plus)).transpose()?;

        let shape = scores_shape([&queries, &keys, &values])
            .filter(|_| factor.is_none() && divisor.is_none());
        let fits = |shape: &Shape| {
            bias.as_ref().is_none_or(|bias| {
                broadcast_shape(shape, bias.shape()).is_ok_and(|all| all == *shape)
            })
        };
        if let Some(shape) = shape.filter(fits) {
            let keys = keys.transposed(shape.len() - 2, shape.len() - 1)?;
            return queries.attend(Attention::new().scale(scale), [keys, values], None, bias);
        }
        let scores = factor
            .into_iter()
            .try_fold(queries.product(keys, None)?.scaled(scale)?, Value::times)?;
        let scores = divisor.into_iter().try_fold(scores, Value::over)?.plus_optional(bias)?;
        let last = axis(-1, scores.rank())?;
        let weights = scores.softmax(Softmax::new(last))?;
        if zeroes_hidden_rows { super::without_nan(weights)? } else { weights }
            .product(values, None)
    })
}
