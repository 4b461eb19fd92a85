//! Operators that make or move elements of any type.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use hip_nn::{Binary, Compare, Padding};

use super::{Claim, List, Operator, axis, one};
use crate::value::{Data, Host, Number, Shape, Value, count, on_device};

pub fn full(node: &Claim) -> Result<Operator> {
    let given =
        node.tensor("value")?.map(|host| host.only().context("its value is not one number"));
    let number = given.transpose()?.unwrap_or(Number::Whole(0));
    let element = Arc::new(Host::scalar(node.output_type()?, number));
    one(move |call| {
        call.worker.value(Data::Host(Arc::clone(&element))).broadcast(&call.lengths(0)?)
    })
}

pub fn range(node: &Claim) -> Result<Operator> {
    node.expect("stash_type", 1)?;
    let data_type = node.output_type()?;
    one(move |call| {
        call.worker.range(data_type, [call.number(0)?, call.number(1)?, call.number(2)?])
    })
}

pub fn eye(node: &Claim) -> Result<Operator> {
    node.ignore(&["dtype"]);
    let (data_type, diagonal) = (node.output_type()?, node.integer("k", 0));
    one(move |call| {
        let [rows, columns] = call.input(0)?.dimensions("the input")?;
        let ones = call.worker.positions(rows)?.plus(diagonal)?.unsqueezed(1)?;
        ones.compare(Compare::Equal, call.worker.positions(columns)?)?.cast(data_type)
    })
}

pub fn concatenate(node: &Claim) -> Result<Operator> {
    let index = node.integer("axis", 1);
    one(move |call| {
        let mut parts = call.all_inputs()?;
        // As on the CPU, a tensor with no elements joins with any.
        if parts.iter().any(|part| part.len() > 0) {
            parts.retain(|part| part.len() > 0);
        }
        let axis = axis(index, parts.first().context("it has no inputs")?.rank())?;
        match parts.iter().all(|part| part.as_host().is_some()) {
            true => Value::concatenate(parts, axis),
            false => call.join(0, parts, axis),
        }
    })
}

pub fn tile(node: &Claim) -> Result<Operator> {
    node.has_none_from(2)?;
    one(|call| {
        let (counts, x) = (call.lengths(1)?, call.input(0)?);
        ensure!(
            counts.len() == x.rank(),
            "{counts:?} is not a count for each axis of {:?}",
            x.shape()
        );
        // One axis at a time, as a broadcast of a new one before it.
        counts.into_iter().enumerate().filter(|&(_, times)| times != 1).try_fold(
            x,
            |x, (axis, times)| {
                let (mut spread, mut joined) = (Shape::from(x.shape()), Shape::from(x.shape()));
                spread.insert(axis, times);
                joined[axis] = count(&spread[axis..axis + 2])?;
                x.unsqueezed(axis)?.broadcast(&spread)?.reshape(&joined)
            },
        )
    })
}

#[derive(Clone, Copy)]
pub enum Border {
    Constant(Number),
    Reflect,
    Edge,
    Wrap,
}

pub const ZEROS: Border = Border::Constant(Number::Whole(0));

/// `widths` has what to add before and after each axis. A negative one crops.
pub fn padded<'a>(mut x: Value<'a>, widths: &[[i64; 2]], border: Border) -> Result<Value<'a>> {
    let (mut added, mut shape) = (Vec::new(), Shape::from(x.shape()));
    for (axis, &[before, after]) in widths.iter().enumerate() {
        let length = i128::try_from(shape[axis])?;
        let padded = usize::try_from(length + i128::from(before) + i128::from(after));
        shape[axis] =
            padded.ok().with_context(|| format!("{widths:?} crops more than the input has"))?;
        let [first, last] =
            [before, after].map(|width| (-i128::from(width)).clamp(0, length) as usize);
        let kept = (length as usize).saturating_sub(first + last);
        x = x.narrow(axis, first, kept)?;
        let mut widths = [before, after].map(|width| width.max(0));
        // The kernel goes round only once.
        if matches!(border, Border::Wrap)
            && kept > 0
            && widths.iter().any(|&width| width > kept as i64)
        {
            let places = x.worker.positions(shape[axis])?.minus(widths[0])?;
            (x, widths) = (x.take(axis, places.binary(Binary::Remainder, kept as i64)?)?, [0; 2]);
        }
        added.push(widths.map(|width| width as usize));
    }
    count(&shape)?;
    match border {
        _ if x.shape() == &shape[..] => Ok(x),
        Border::Constant(number) if x.len() == 0 => x.worker.full(x.data_type(), &shape, number),
        _ => on_device!(Element, |stream, x| {
            let padding = match border {
                Border::Constant(number) => Padding::Constant(number.element::<T>()),
                Border::Reflect => Padding::Reflect,
                Border::Edge => Padding::Replicate,
                Border::Wrap => Padding::Circular,
            };
            x.pad(stream, &added, padding)
        }),
    }
}

/// The axes that a list has an entry for: those that are named, or else the first `count`.
pub fn listed_axes(named: Option<&[i64]>, count: usize, rank: usize) -> Result<Shape> {
    let given = named.map_or(rank, <[i64]>::len);
    ensure!(count == given, "it has settings for {count} axes, and needs them for {given}");
    named.map_or(Ok((0..rank).collect()), |named| {
        named.iter().map(|&index| axis(index, rank)).collect()
    })
}

pub fn pad(node: &Claim) -> Result<Operator> {
    let constant = Border::Constant(Number::Real(node.float("value", 0.0)));
    let borders = [
        ("constant", constant),
        ("reflect", Border::Reflect),
        ("edge", Border::Edge),
        ("wrap", Border::Wrap),
    ];
    let (border, pads) = (node.choice("mode", &borders)?, List::new(node, "pads", 1));
    one(move |call| {
        let (pads, named) =
            (pads.get(call)?.context("it has no pads")?, call.optional_integers(3)?);
        let border = match (border, call.on_host(2)?.and_then(|value| value.only())) {
            (Border::Constant(_), Some(number)) => Border::Constant(number),
            _ => border,
        };
        let (x, half) = (call.input(0)?, pads.len() / 2);
        ensure!(pads.len() == 2 * half, "the pads {pads:?} are not pairs");
        let mut widths = vec![[0; 2]; x.rank()];
        for (at, axis) in listed_axes(named.as_deref(), half, x.rank())?.into_iter().enumerate() {
            widths[axis] = [pads[at], pads[half + at]];
        }
        padded(x, &widths, border)
    })
}

pub fn centre(node: &Claim) -> Result<Operator> {
    let named = node.integers("axes");
    one(move |call| {
        let (asked, x) = (call.lengths(1)?, call.input(0)?);
        let mut widths = vec![[0; 2]; x.rank()];
        for (axis, length) in
            listed_axes(named.as_deref(), asked.len(), x.rank())?.into_iter().zip(asked)
        {
            let change = length as i64 - x.shape()[axis] as i64;
            widths[axis] = [change / 2, change - change / 2];
        }
        padded(x, &widths, ZEROS)
    })
}

pub fn triangle(node: &Claim) -> Result<Operator> {
    let is_upper = node.flag("upper", true);
    one(move |call| {
        let (diagonal, x) = (call.optional_number(1)?.map_or(0, Number::whole), call.input(0)?);
        match is_upper {
            true => on_device!(Element, |stream, x| x.triu(stream, diagonal)),
            false => on_device!(Element, |stream, x| x.tril(stream, diagonal)),
        }
    })
}

/// The block's size, and whether the channel's index changes more slowly than the place in the block.
fn blocks(node: &Claim) -> Result<(usize, bool)> {
    Ok((node.count("blocksize")?, node.choice("mode", &[("DCR", false), ("CRD", true)])?))
}

pub fn depth_to_space(node: &Claim) -> Result<Operator> {
    let (block, is_channel_first) = blocks(node)?;
    one(move |call| {
        let x = call.input(0)?;
        let [batch, depth, height, width] = x.dimensions("the input")?;
        let channels = depth / (block * block);
        let ([first, second, third], order) = match is_channel_first {
            true => ([channels, block, block], [0, 1, 4, 2, 5, 3]),
            false => ([block, block, channels], [0, 3, 4, 1, 5, 2]),
        };
        let spread = x.reshape(&[batch, first, second, third, height, width])?.permuted(&order)?;
        spread.reshape(&[batch, channels, height * block, width * block])
    })
}

pub fn space_to_depth(node: &Claim) -> Result<Operator> {
    let (block, is_channel_first) = blocks(node)?;
    let order = if is_channel_first { [0, 1, 3, 5, 2, 4] } else { [0, 3, 5, 1, 2, 4] };
    one(move |call| {
        let x = call.input(0)?;
        let [batch, channels, height, width] = x.dimensions("the input")?;
        let [height, width] = [height / block, width / block];
        let spread =
            x.reshape(&[batch, channels, height, block, width, block])?.permuted(&order)?;
        spread.reshape(&[batch, channels * block * block, height, width])
    })
}
