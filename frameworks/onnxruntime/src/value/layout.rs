//! Choosing and rearranging elements. On the GPU most of these are views, and launch nothing.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use hip_nn::{Gather, SharedTensor, Tensor, dispatch};
use ndarray::{ArrayViewD, Axis, Slice};
use smallvec::SmallVec;

use super::{Host, Number, SMALL, Value, on_device};

pub type Shape = SmallVec<[usize; 6]>;

/// Lengths of 0 are left out of the check, so that no part of a shape overflows either.
pub fn count(shape: &[usize]) -> Result<usize> {
    let most = shape.iter().try_fold(1usize, |count, &length| count.checked_mul(length.max(1)));
    ensure!(most.is_some_and(|most| most < 1 << 60), "the shape {shape:?} is too large");
    Ok(shape.iter().product())
}

pub fn broadcast_shape(a: &[usize], b: &[usize]) -> Result<Shape> {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    let mut shape = Shape::from(long);
    for (length, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        match (*length, other) {
            (1, _) => *length = other,
            (own, other) if other == 1 || other == own => {}
            _ => bail!("the shapes {a:?} and {b:?} do not broadcast"),
        }
    }
    Ok(shape)
}

impl<'a> Value<'a> {
    /// Where `on_host` declines, `on_device` gives the view or the error.
    fn view(
        self,
        on_host: impl for<'h> FnOnce(ArrayViewD<'h, Number>) -> Option<ArrayViewD<'h, Number>>,
        on_device: impl FnOnce(&SharedTensor) -> hip_nn::Result<SharedTensor>,
    ) -> Result<Self> {
        match self.as_host().and_then(|host| Some(host.viewed(on_host(host.elements.view())?))) {
            Some(host) => Ok(self.worker.value(host)),
            None => Ok(self.worker.value(on_device(&self.device()?)?)),
        }
    }

    pub fn reshape(self, shape: &[usize]) -> Result<Self> {
        let (own, worker) = (self.shape(), self.worker);
        if own == shape {
            return Ok(self);
        }
        ensure!(count(shape)? == self.len(), "a tensor of {own:?} cannot take the shape {shape:?}");
        Ok(match self.as_host() {
            Some(host) => worker.value(Host::from_elements(
                host.data_type,
                shape,
                host.elements.iter().copied(),
            )?),
            None => worker.value(self.device()?.reshape(&worker.stream, shape)?),
        })
    }

    pub fn unsqueezed(self, axis: usize) -> Result<Self> {
        let mut shape = Shape::from(self.shape());
        ensure!(axis <= shape.len(), "a tensor of {shape:?} cannot gain the axis {axis}");
        shape.insert(axis, 1);
        self.reshape(&shape)
    }

    pub fn permuted(self, order: &[usize]) -> Result<Self> {
        let rank = self.rank();
        let is_valid = order.len() == rank && (0..rank).all(|axis| order.contains(&axis));
        self.view(|x| is_valid.then(|| x.permuted_axes(order)), |x| x.permuted(order))
    }

    pub fn transposed(self, first: usize, second: usize) -> Result<Self> {
        let mut order = Shape::from_iter(0..self.rank());
        ensure!(first.max(second) < order.len(), "a tensor of {:?} has too few axes", self.shape());
        order.swap(first, second);
        self.permuted(&order)
    }

    pub fn slice(self, axis: usize, range: Range<usize>, step: usize) -> Result<Self> {
        let fits = self.shape().get(axis).is_some_and(|&length| range.end <= length);
        let (is_valid, part) = (fits && range.start <= range.end, Slice::from(range.clone()));
        self.view(
            |x| is_valid.then(|| x.slice_axis_move(Axis(axis), part.step_by(step as isize))),
            |x| x.slice(axis, range, step),
        )
    }

    pub fn narrow(self, axis: usize, start: usize, length: usize) -> Result<Self> {
        self.slice(axis, start..start.saturating_add(length), 1)
    }

    pub fn select(self, axis: usize, index: usize) -> Result<Self> {
        let is_valid = self.shape().get(axis).is_some_and(|&length| index < length);
        self.view(
            |x| is_valid.then(|| x.index_axis_move(Axis(axis), index)),
            |x| x.select(axis, index),
        )
    }

    pub fn flipped(self, axis: usize) -> Result<Self> {
        let backwards = Slice::new(0, None, -1);
        self.view(|x| Some(x.slice_axis_move(Axis(axis), backwards)), |x| x.flipped(&[axis]))
    }

    /// Adds a last axis that holds each window of `size` along `axis`.
    pub fn unfolded(self, axis: usize, size: usize) -> Result<Self> {
        self.view(|_| None, |x| x.unfolded(axis, size, 1))
    }

    pub fn broadcast(self, shape: &[usize]) -> Result<Self> {
        if self.shape() == shape {
            return Ok(self);
        }
        let is_small = count(shape)? <= SMALL;
        let host = self.as_host().filter(|_| is_small);
        match host.and_then(|host| Some(host.viewed(host.elements.broadcast(shape)?))) {
            Some(host) => Ok(self.worker.value(host)),
            None => self.view(|_| None, |x| x.broadcast(shape)),
        }
    }

    pub fn split(self, axis: usize, lengths: &[usize]) -> Result<Vec<Self>> {
        let (whole, mut start) = (self.settled()?, 0);
        let total = lengths.iter().try_fold(0usize, |sum, &length| sum.checked_add(length));
        let shape = whole.shape();
        ensure!(
            total.is_some() && total == shape.get(axis).copied(),
            "the parts {lengths:?} do not make up the axis {axis} of {shape:?}"
        );
        let part = |&length: &usize| {
            start += length;
            whole.clone().narrow(axis, start - length, length)
        };
        lengths.iter().map(part).collect()
    }

    /// The shape that `parts` have when they are joined along `axis`.
    pub fn joined_shape(parts: &[Self], axis: usize) -> Result<Shape> {
        let first = parts.first().context("there is nothing to join")?.shape();
        ensure!(axis < first.len(), "a tensor of {first:?} has no axis {axis}");
        let mut shape = Shape::from(first);
        for other in parts[1..].iter().map(Self::shape) {
            let agrees = |at: usize| at == axis || first[at] == other[at];
            ensure!(
                other.len() == first.len() && (0..first.len()).all(agrees),
                "the shapes {first:?} and {other:?} cannot be joined along the axis {axis}"
            );
            shape[axis] += other[axis];
        }
        Ok(shape)
    }

    pub fn concatenate(mut parts: Vec<Self>, axis: usize) -> Result<Self> {
        let is_small = count(&Self::joined_shape(&parts, axis)?)? <= SMALL;
        let (worker, data_type) = (parts[0].worker, parts[0].data_type());
        if parts.iter().any(|part| part.len() > 0) {
            parts.retain(|part| part.len() > 0);
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let views = parts.iter().map(|part| Some(part.as_host()?.elements.view()));
        if let Some(views) = views.collect::<Option<Vec<_>>>().filter(|_| is_small) {
            return Ok(
                worker.value(Host::new(data_type, ndarray::concatenate(Axis(axis), &views)?))
            );
        }
        let parts = parts.into_iter().map(Self::device).collect::<Result<Vec<_>>>()?;
        dispatch!(data_type, T: Element => {
            let parts = parts.iter().map(SharedTensor::get::<T>).collect::<hip_nn::Result<Vec<_>>>()?;
            Ok(worker.value(SharedTensor::from(Tensor::concatenate(&worker.stream, &parts, axis)?)))
        })
    }

    /// The slices along `axis` that `indices` name. Negative ones count from the end.
    pub fn take(self, axis: usize, indices: Self) -> Result<Self> {
        let Some(listed) = indices.as_host() else {
            return self.gather(Gather::slices(axis), indices);
        };
        let own = self.shape();
        let length = *own.get(axis).with_context(|| format!("{own:?} has no axis {axis}"))? as i64;
        let place = |index: i64| {
            let is_valid = (-length..length).contains(&index);
            ensure!(is_valid, "the index {index} is out of range for an axis of length {length}");
            Ok(index.rem_euclid(length) as usize)
        };
        let places = listed.integers().into_iter().map(place).collect::<Result<Shape>>()?;
        let shape = [&own[..axis], indices.shape(), &own[axis + 1..]].concat();
        match (self.as_host(), &places[..]) {
            (_, &[place]) => self.select(axis, place)?.reshape(&shape),
            (Some(host), _) if count(&shape)? <= SMALL => {
                let chosen = Host::new(host.data_type, host.elements.select(Axis(axis), &places));
                self.worker.value(chosen).reshape(&shape)
            }
            _ => self.gather(Gather::slices(axis), indices),
        }
    }

    /// Negative indices count from the end.
    pub fn gather(self, gather: Gather, indices: Self) -> Result<Self> {
        let (x, indices) = (self, indices.cast(hip_nn::DataType::I64)?.device()?);
        on_device!(Element, |stream, x| gather.wrapping().forward(stream, x, indices.get::<i64>()?))
    }
}
