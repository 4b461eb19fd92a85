//! Reductions, scans, sorts and softmax.

use anyhow::{Context, Result, ensure};
use hip_nn::{
    Combine, Compare, DataType, Reduce, Scan, SharedTensor, Softmax, Sort, Unary, dispatch,
};

use super::{Claim, List, Operator, along, axes, axis, one, several};
use crate::value::{Shape, Value, on_device};

/// An operator that gives `reduce` its input and the node's axes, which `reduce` leaves with a length of 1.
fn over_axes(
    node: &Claim,
    reduce: impl for<'a> Fn(Value<'a>, &[usize]) -> Result<Value<'a>> + Send + Sync + 'static,
) -> Result<Operator> {
    let (listed, keeps_axes) = (List::new(node, "axes", 1), node.flag("keepdims", true));
    let defaults_to_all = !node.flag("noop_with_empty_axes", false);
    one(move |call| {
        let (listed, x) = (listed.get(call)?.unwrap_or_default(), call.input(0)?);
        let axes = match listed.is_empty() && defaults_to_all {
            true => (0..x.rank()).collect(),
            false => axes(&listed, x.rank())?,
        };
        let kept = x.shape().iter().enumerate().filter(|(axis, _)| !axes.contains(axis));
        let (kept, reduced) =
            (Shape::from_iter(kept.map(|(_, &length)| length)), reduce(x, &axes)?);
        if keeps_axes { Ok(reduced) } else { reduced.reshape(&kept) }
    })
}

pub fn reduce(node: &Claim, how: Reduce) -> Result<Operator> {
    if how == Reduce::Mean {
        node.takes_floats()?;
    }
    over_axes(node, move |x, axes| x.reduce(how, axes))
}

#[derive(Clone, Copy)]
pub enum Composite {
    Magnitudes,
    Squares,
    Length,
    LogSum,
    LogSumExp,
}

impl Composite {
    pub fn apply<'a>(self, x: Value<'a>, axes: &[usize]) -> Result<Value<'a>> {
        let sum = |x: Value<'a>| x.reduce(Reduce::Sum, axes);
        x.widened(|x| match self {
            Self::Magnitudes => sum(x.unary(Unary::Abs)?),
            Self::Squares => sum(x.squared()?),
            Self::Length => sum(x.squared()?)?.unary(Unary::Sqrt),
            Self::LogSum => sum(x)?.unary(Unary::Log),
            Self::LogSumExp => {
                // An infinite maximum would give NaN when it is taken away.
                let peak = x.clone().reduce(Reduce::Max, axes)?;
                let peak = peak.unary(Unary::Clamp(f32::MIN, f32::MAX))?.settled()?;
                sum(x.minus(peak.clone())?.unary(Unary::Exp)?)?.unary(Unary::Log)?.plus(peak)
            }
        })
    }
}

pub fn composite(node: &Claim, how: Composite) -> Result<Operator> {
    if !matches!(how, Composite::Magnitudes | Composite::Squares) {
        node.takes_floats()?;
    }
    over_axes(node, move |x, axes| how.apply(x, axes))
}

/// Of the first extreme along `axis`, which the result lacks.
fn first_position(x: Value, extreme: Reduce, axis: usize) -> Result<Value> {
    let found = match extreme {
        Reduce::Max => on_device!(Element, |stream, x| x.argmax(stream, axis)),
        _ => on_device!(Element, |stream, x| x.argmin(stream, axis)),
    };
    found?.cast(DataType::I64)
}

pub fn position(node: &Claim, extreme: Reduce) -> Result<Operator> {
    let (index, keeps_axis) = (node.integer("axis", 0), node.flag("keepdims", true));
    let takes_last = node.flag("select_last_index", false);
    one(move |call| {
        let x = call.input(0)?;
        let axis = axis(index, x.rank())?;
        let last = x.shape()[axis] as i64 - 1;
        let found = match takes_last {
            true => {
                first_position(x.flipped(axis)?, extreme, axis)?.unary(Unary::Neg)?.plus(last)?
            }
            false => first_position(x, extreme, axis)?,
        };
        if keeps_axis { found.unsqueezed(axis) } else { Ok(found) }
    })
}

/// An operator that keeps its input's shape. Before operator set 13, the axis and all that follow it count as one.
fn along_axis(
    node: &Claim,
    apply: impl for<'a> Fn(Value<'a>, usize) -> Result<Value<'a>> + Send + Sync + 'static,
) -> Result<Operator> {
    let is_flattened = node.version() < 13;
    let index = node.integer("axis", if is_flattened { 1 } else { -1 });
    one(move |call| {
        let x = call.input(0)?;
        let (shape, axis) = (Shape::from(x.shape()), axis(index, x.rank())?);
        let flattened = [&shape[..axis], &[shape[axis..].iter().product()]].concat();
        match x.len() {
            0 => Ok(x),
            _ => {
                apply(if is_flattened { x.reshape(&flattened)? } else { x }, axis)?.reshape(&shape)
            }
        }
    })
}

pub fn softmax(node: &Claim, along: fn(usize) -> Softmax) -> Result<Operator> {
    along_axis(node, move |x, axis| x.softmax(along(axis)))
}

pub fn hardmax(node: &Claim) -> Result<Operator> {
    along_axis(node, |x, axis| {
        let (data_type, all) =
            (x.data_type(), along(x.worker.positions(x.shape()[axis])?, axis, x.rank())?);
        first_position(x, Reduce::Max, axis)?
            .unsqueezed(axis)?
            .compare(Compare::Equal, all)?
            .cast(data_type)
    })
}

pub fn scan(node: &Claim, how: Combine) -> Result<Operator> {
    let (is_exclusive, is_reversed) = (node.flag("exclusive", false), node.flag("reverse", false));
    one(move |call| {
        let (index, x) = (call.number(1)?.whole(), call.input(0)?);
        let scan = Scan::new(how, axis(index, x.rank())?);
        let scan = if is_exclusive { scan.exclusive() } else { scan };
        let scan = if is_reversed { scan.reversed() } else { scan };
        on_device!(Number, |stream, x| scan.forward(stream, x))
    })
}

pub fn top_k(node: &Claim) -> Result<Operator> {
    // Unsorted results may have any order.
    node.ignore(&["sorted"]);
    let order = if node.flag("largest", true) { Sort::descending } else { Sort::ascending };
    let (index, wants_positions) = (node.integer("axis", -1), node.wants(1));
    ensure!(node.has_input(1), "its form before operator set 10 is not supported");
    several(move |call| {
        let (count, worker, x) = (call.number(1)?.whole(), call.worker, call.input(0)?.device()?);
        let count = count.try_into().ok().with_context(|| format!("its k is {count}"))?;
        let sort = order(axis(index, x.shape().len())?).first(count);
        let (values, found) = dispatch!(x.data_type(), T: Number => {
            sort.forward(&worker.stream, x.get::<T>()?).map(|(values, found)| (SharedTensor::from(values), found))
        })?;
        let found =
            wants_positions.then(|| worker.value(SharedTensor::from(found)).cast(DataType::I64));
        Ok(vec![Some(worker.value(values)), found.transpose()?])
    })
}
