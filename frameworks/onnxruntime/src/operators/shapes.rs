//! Shapes, and the operators that are views.

use anyhow::{Context, Result, bail, ensure};
use hip_nn::DataType;

use super::{Claim, List, Operator, axes, axis, lengths, one, several};
use crate::value::{Number, Shape, broadcast_shape, count};

pub fn identity(_: &Claim) -> Result<Operator> {
    one(|call| call.input(0))
}

pub fn dropout(node: &Claim) -> Result<Operator> {
    node.ignore(&["ratio", "seed"]);
    let is_off =
        |input| node.constant(input).and_then(|host| host.only()).is_some_and(|n| n.real() == 0.0);
    ensure!(!node.has_input(2) || is_off(1) || is_off(2), "training is not supported");
    // Earlier forms do not say what the mask holds.
    let wants_mask = node.version() >= 12 && node.wants(1);
    several(move |call| {
        let x = call.input(0)?;
        let mask =
            wants_mask.then(|| call.worker.full(DataType::Bool, x.shape(), Number::Whole(1)));
        Ok(vec![Some(x), mask.transpose()?])
    })
}

/// A bound that counts from the end if it is negative, and may lie outside.
fn clamped(bound: i64, length: usize) -> usize {
    (if bound < 0 { bound + length as i64 } else { bound }).clamp(0, length as i64) as usize
}

pub fn shape(node: &Claim) -> Result<Operator> {
    let bounds = [node.integer("start", 0), node.integer("end", i64::MAX)];
    one(move |call| {
        let x = call.input(0)?;
        let [start, end] = bounds.map(|bound| clamped(bound, x.rank()));
        call.worker.lengths(&x.shape()[start..end.max(start)])
    })
}

pub fn size(_: &Claim) -> Result<Operator> {
    one(|call| call.worker.lengths(&[call.input(0)?.len()])?.reshape(&[]))
}

/// A 0 keeps the input's length, and a -1 takes what is left.
pub fn reshape(node: &Claim) -> Result<Operator> {
    let allows_zero = node.flag("allowzero", false);
    one(move |call| {
        let (asked, x) = (call.integers(1)?, call.input(0)?);
        let (mut shape, mut rest) = (Shape::new(), None);
        let refusal = || format!("a tensor of {:?} cannot take the shape {asked:?}", x.shape());
        for (at, &length) in asked.iter().enumerate() {
            shape.push(match length {
                0 if !allows_zero => *x.shape().get(at).with_context(refusal)?,
                -1 if rest.replace(at).is_none() => 1,
                _ => length.try_into().ok().with_context(refusal)?,
            });
        }
        if let Some(at) = rest {
            shape[at] = x.len().checked_div(count(&shape)?).with_context(refusal)?;
        }
        ensure!(count(&shape)? == x.len(), refusal());
        x.reshape(&shape)
    })
}

pub fn flatten(node: &Claim) -> Result<Operator> {
    let index = node.integer("axis", 1);
    one(move |call| {
        let x = call.input(0)?;
        let split = if index == x.rank() as i64 { x.rank() } else { axis(index, x.rank())? };
        let (outer, inner) = x.shape().split_at(split);
        let shape = [outer, inner].map(|axes| axes.iter().product());
        x.reshape(&shape)
    })
}

pub fn squeeze(node: &Claim) -> Result<Operator> {
    let listed = List::new(node, "axes", 1);
    one(move |call| {
        let (listed, x) = (listed.get(call)?.filter(|list| !list.is_empty()), call.input(0)?);
        let mut shape = Shape::from(x.shape());
        match listed {
            None => shape.retain(|length| *length != 1),
            Some(listed) => {
                for axis in axes(&listed, x.rank())?.into_iter().rev() {
                    ensure!(
                        shape.remove(axis) == 1,
                        "the axis {axis} of {:?} is not of length 1",
                        x.shape()
                    );
                }
            }
        }
        x.reshape(&shape)
    })
}

pub fn unsqueeze(node: &Claim) -> Result<Operator> {
    let listed = List::new(node, "axes", 1);
    one(move |call| {
        let (listed, x) = (listed.get(call)?.context("it has no axes")?, call.input(0)?);
        let (mut shape, added) = (Shape::from(x.shape()), axes(&listed, x.rank() + listed.len())?);
        ensure!(added.len() == listed.len(), "{listed:?} names an axis twice");
        added.into_iter().for_each(|axis| shape.insert(axis, 1));
        x.reshape(&shape)
    })
}

pub fn transpose(node: &Claim) -> Result<Operator> {
    let order = node.lengths("perm")?;
    one(move |call| {
        let x = call.input(0)?;
        let reversed = Shape::from_iter((0..x.rank()).rev());
        x.permuted(order.as_ref().unwrap_or(&reversed))
    })
}

/// ONNX broadcasts both ways, so a 1 in the shape keeps the input's length.
pub fn expand(_: &Claim) -> Result<Operator> {
    one(|call| {
        let (asked, x) = (call.lengths(1)?, call.input(0)?);
        let shape = broadcast_shape(x.shape(), &asked)?;
        x.broadcast(&shape)
    })
}

pub fn slice(node: &Claim) -> Result<Operator> {
    let lists = [("starts", 1), ("ends", 2), ("axes", 3), ("steps", 4)];
    let lists = lists.map(|(name, input)| List::new(node, name, input));
    one(move |call| {
        let [starts, ends, chosen, steps] = lists.each_ref().map(|list| list.get(call));
        let (Some(starts), Some(ends)) = (starts?, ends?) else { bail!("it has no bounds") };
        let chosen = chosen?.unwrap_or_else(|| (0..starts.len() as i64).collect());
        let (steps, mut x) = (steps?.unwrap_or_else(|| vec![1; starts.len()]), call.input(0)?);
        ensure!(
            [ends.len(), steps.len(), axes(&chosen, x.rank())?.len(), chosen.len()]
                == [starts.len(); 4],
            "its starts {starts:?}, ends {ends:?}, axes {chosen:?} and steps {steps:?} do not agree"
        );
        for (at, step) in steps.into_iter().enumerate() {
            ensure!(step != 0, "a step is 0");
            let axis = axis(chosen[at], x.rank())?;
            let length = x.shape()[axis];
            let [mut start, mut end] = [starts[at], ends[at]].map(|bound| clamped(bound, length));
            if step < 0 && length > 0 {
                // ONNX Runtime takes the largest integers for "to the end" in either direction.
                let ends_before_first =
                    ends[at] < -(length as i64) || [i32::MAX.into(), i64::MAX].contains(&ends[at]);
                start = length - 1 - start.min(length - 1);
                end = if ends_before_first { length } else { length - 1 - end.min(length - 1) };
                x = x.flipped(axis)?;
            }
            x = x.slice(
                axis,
                start..end.max(start),
                (step.unsigned_abs() as usize).min(length.max(1)),
            )?;
        }
        Ok(x)
    })
}

pub fn split(node: &Claim) -> Result<Operator> {
    let (index, listed, parts) =
        (node.integer("axis", 0), List::new(node, "split", 1), node.output_count());
    let may_be_uneven = node.optional_integer("num_outputs").is_some();
    node.expect("num_outputs", parts as i64)?;
    several(move |call| {
        let (listed, x) = (listed.get(call)?.filter(|list| !list.is_empty()), call.input(0)?);
        let axis = axis(index, x.rank())?;
        let (whole, each) = (x.shape()[axis], x.shape()[axis].div_ceil(parts));
        let lengths = match listed {
            Some(listed) => lengths(&listed)?,
            None if may_be_uneven => {
                (0..parts).map(|at| each.min(whole.saturating_sub(at * each))).collect()
            }
            None => Shape::from_elem(each, parts),
        };
        ensure!(lengths.len() == parts, "it has {parts} outputs, and the parts {lengths:?}");
        Ok(x.split(axis, &lengths)?.into_iter().map(Some).collect())
    })
}
