//! A part of a tensor that is to be written.

use std::fmt;
use std::ops::RangeBounds;

use hip_kernels::{Layout, copy};
use hip_rs::{DeviceBuffer, Stream};

use super::selection;
use crate::attempt::Attempt;
use crate::{Element, Result, Tensor};

/// A part of a tensor that can be assigned to, leaving the rest as it is.
///
/// ```
/// # use hip_nn::Tensor;
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let mut matrix = Tensor::<u8>::zeros(&stream, &[2, 3])?;
/// let column = Tensor::from_slice(&stream, &[1, 2], &[2])?;
/// matrix.view_mut().select(1, 0)?.assign(&stream, &column)?;
/// matrix.view_mut().select(0, 1)?.slice(0, 1.., 1)?.fill(&stream, 9)?;
/// assert_eq!(matrix.to_vec(&stream)?, [1, 0, 0, 2, 9, 9]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct ViewMut<'a, T: Element> {
    buffer: &'a mut DeviceBuffer<T>,
    layout: Layout,
}

impl<T: Element> Tensor<T> {
    /// All of the tensor as a [`ViewMut`], whose methods choose a part of it and write that.
    pub fn view_mut(&mut self) -> ViewMut<'_, T> {
        ViewMut { layout: self.layout.clone(), buffer: self.buffer_mut() }
    }
}

impl<T: Element> ViewMut<'_, T> {
    /// The part that [`Tensor::narrow`] would read.
    pub fn narrow(self, axis: usize, start: usize, length: usize) -> Result<Self> {
        Ok(Self { layout: selection::narrow(&self.layout, axis, start, length)?, ..self })
    }

    /// The part that [`Tensor::slice`] would read.
    pub fn slice(self, axis: usize, range: impl RangeBounds<usize>, step: usize) -> Result<Self> {
        Ok(Self { layout: selection::slice(&self.layout, axis, range, step)?, ..self })
    }

    /// The part that [`Tensor::select`] would read.
    pub fn select(self, axis: usize, index: usize) -> Result<Self> {
        Ok(Self { layout: selection::select(&self.layout, axis, index)?, ..self })
    }

    /// The length of each of the part's dimensions.
    pub fn shape(&self) -> &[usize] {
        self.layout.shape()
    }

    /// Copies `source` into the part, on `stream`. Fails unless it broadcasts to the part's shape.
    pub fn assign(&mut self, stream: &Stream, source: &Tensor<T>) -> Result<()> {
        let x = source.view().broadcast(self.layout.shape());
        Attempt("assign").run(x.and_then(|x| copy::place(stream, x, self.buffer, &self.layout)))
    }

    /// Sets every element of the part to `value`, on `stream`.
    pub fn fill(&mut self, stream: &Stream, value: T) -> Result<()> {
        self.assign(stream, &Tensor::full(stream, &[], value)?)
    }
}

impl<T: Element> fmt::Debug for ViewMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ViewMut<{}>({:?})", T::KERNEL_TYPE, self.shape())
    }
}
