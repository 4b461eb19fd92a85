//! Operators that take indices or masks from data.

use anyhow::{Context, Result, ensure};
use hip_nn::{Binary, Combine, Compare, DataType, Gather, Scatter};

use super::{Claim, Operator, along, axis, one};
use crate::value::{Value, on_device};

pub fn take(node: &Claim) -> Result<Operator> {
    let index = node.integer("axis", 0);
    one(move |call| {
        let x = call.input(0)?;
        let axis = axis(index, x.rank())?;
        x.take(axis, call.input(1)?)
    })
}

pub fn gather_elements(node: &Claim) -> Result<Operator> {
    let index = node.integer("axis", 0);
    one(move |call| {
        let x = call.input(0)?;
        let gather = Gather::elements(axis(index, x.rank())?);
        x.gather(gather, call.input(1)?)
    })
}

pub fn gather_tuples(node: &Claim) -> Result<Operator> {
    let gather = Gather::tuples(node.integer("batch_dims", 0).try_into()?);
    one(move |call| call.input(0)?.gather(gather, call.input(1)?))
}

fn combination(node: &Claim) -> Result<Option<Combine>> {
    use Combine::{Max, Min, Product, Sum};
    let ways = [
        ("none", None),
        ("add", Some(Sum)),
        ("mul", Some(Product)),
        ("max", Some(Max)),
        ("min", Some(Min)),
    ];
    let how = node.choice("reduction", &ways)?;
    ensure!(
        how.is_none() || node.input_type(0)? != DataType::Bool,
        "combining booleans is not supported"
    );
    Ok(how)
}

pub fn scattered<'a>(
    scatter: Scatter,
    how: Option<Combine>,
    [x, indices, source]: [Value<'a>; 3],
) -> Result<Value<'a>> {
    let (scatter, indices) = (scatter.wrapping(), indices.cast(DataType::I64)?.device()?);
    let indices = indices.get::<i64>()?;
    on_device!(Element, |stream, x, source| match how {
        Some(how) => scatter.combine(stream, how, x, indices, source),
        None => scatter.forward(stream, x, indices, source),
    })
}

pub fn scatter_elements(node: &Claim) -> Result<Operator> {
    let (index, how) = (node.integer("axis", 0), combination(node)?);
    one(move |call| {
        let inputs = [call.input(0)?, call.input(1)?, call.input(2)?];
        scattered(Scatter::elements(axis(index, inputs[0].rank())?), how, inputs)
    })
}

pub fn scatter_tuples(node: &Claim) -> Result<Operator> {
    let how = combination(node)?;
    one(move |call| {
        scattered(Scatter::tuples(0), how, [call.input(0)?, call.input(1)?, call.input(2)?])
    })
}

/// Writes each sample's update at a place of its own in a cache.
pub fn write_cache(node: &Claim) -> Result<Operator> {
    let (index, wraps) =
        (node.integer("axis", -2), node.choice("mode", &[("linear", false), ("circular", true)])?);
    one(move |call| {
        let (cache, update) = (call.input(0)?, call.input(1)?);
        let (rank, axis) = (update.rank(), axis(index, update.rank())?);
        Value::joined_shape(&[cache.clone(), update.clone()], axis)?;
        let starts = call.optional(2).map(|starts| along(starts, 0, rank)).transpose()?;
        let mut places = along(call.worker.positions(update.shape()[axis])?, axis, rank)?
            .plus_optional(starts)?;
        if wraps {
            places = places.binary(Binary::Remainder, cache.shape()[axis] as i64)?;
        }
        scattered(Scatter::elements(axis), None, [cache, places.broadcast(update.shape())?, update])
    })
}

pub fn reverse_sequence(node: &Claim) -> Result<Operator> {
    let indices = [node.integer("batch_axis", 1), node.integer("time_axis", 0)];
    one(move |call| {
        let x = call.input(0)?;
        let (rank, batch, time) =
            (x.rank(), axis(indices[0], x.rank())?, axis(indices[1], x.rank())?);
        super::lengths(&call.integers(1)?)?;
        let lengths = along(call.input(1)?, batch, rank)?;
        let steps = along(call.worker.positions(x.shape()[time])?, time, rank)?;
        let mirrored = lengths.clone().minus(1)?.minus(steps.clone())?;
        let sources = steps.clone().compare(Compare::Less, lengths)?.choose(
            DataType::I64,
            mirrored,
            steps,
        )?;
        let sources = sources.broadcast(x.shape())?;
        x.gather(Gather::elements(time), sources)
    })
}

/// The positions of the elements that are not 0, one in each column. It waits for the GPU.
fn positions(x: Value) -> Result<Value> {
    let x = if x.rank() == 0 { x.unsqueezed(0)? } else { x };
    on_device!(Element, |stream, x| x.nonzero(stream))?.transposed(0, 1)?.cast(DataType::I64)
}

pub fn nonzero(_: &Claim) -> Result<Operator> {
    one(|call| positions(call.input(0)?))
}

/// The mask lies along one axis, and may be of another length.
pub fn compress(node: &Claim) -> Result<Operator> {
    let index = node.optional_integer("axis");
    one(move |call| {
        let (x, mask) = (call.input(0)?, call.input(1)?);
        let (length, [given]) = (x.len(), mask.dimensions("the condition")?);
        let x = if index.is_none() { x.reshape(&[length])? } else { x };
        let axis = axis(index.unwrap_or(0), x.rank())?;
        let chosen = positions(mask.narrow(0, 0, given.min(x.shape()[axis]))?)?.select(0, 0)?;
        x.take(axis, chosen)
    })
}

pub fn one_hot(node: &Claim) -> Result<Operator> {
    let (index, data_type) = (node.integer("axis", -1), node.output_type()?);
    one(move |call| {
        let (classes, labels) = (call.number(1)?.whole(), call.input(0)?.cast(DataType::I64)?);
        let count =
            usize::try_from(classes).ok().with_context(|| format!("its depth is {classes}"))?;
        let (rank, values) = (labels.rank() + 1, call.input(2)?.reshape(&[2])?);
        let axis = axis(index, rank)?;
        let (labels, all) =
            (labels.unsqueezed(axis)?, along(call.worker.positions(count)?, axis, rank)?);
        let from_the_end = labels.clone().compare(Compare::Equal, all.clone().minus(classes)?)?;
        let is_hot = labels.compare(Compare::Equal, all)?.binary(Binary::Or, from_the_end)?;
        is_hot.choose(data_type, values.clone().select(0, 1)?, values.select(0, 0)?)
    })
}
