//! Operators that read an image between its pixels. They work on `f32` copies of other types.

mod deformable;
mod grid;

use std::any::Any;

pub use deformable::{DeformConv2d, DeformConvGradients};
pub use grid::{GridPadding, GridSample, GridSampleGradients};
use hip_kernels::sample::Taps;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Float, Result, Tensor};

/// The values of `tensor` in `f32`, copied only if they have another type.
fn widened<'a, T: Float>(stream: &Stream, tensor: &'a Tensor<T>) -> Result<Widened<'a>> {
    match (tensor as &dyn Any).downcast_ref() {
        Some(same) => Ok(Widened::Same(same)),
        None => Ok(Widened::Copied(tensor.cast(stream)?.into())),
    }
}

enum Widened<'a> {
    Same(&'a Tensor<f32>),
    Copied(Box<Tensor<f32>>),
}

impl std::ops::Deref for Widened<'_> {
    type Target = Tensor<f32>;

    fn deref(&self) -> &Tensor<f32> {
        match self {
            Self::Same(tensor) => tensor,
            Self::Copied(tensor) => tensor,
        }
    }
}

impl Attempt {
    /// The values of `input` at the points of `taps`, in `shape`.
    fn sample<T: Float>(
        self,
        stream: &Stream,
        taps: &Taps,
        input: &Tensor<T>,
        shape: &[usize],
    ) -> Result<Tensor<f32>> {
        let x = widened(stream, input)?;
        Tensor::produce(stream, shape, |y| self.run(taps.sample(stream, x.view(), y.buffer_mut())))
    }

    /// The gradient of `input`, and those of the `points`: along the height, the width and the mask.
    fn sample_gradients<T: Float>(
        self,
        stream: &Stream,
        (taps, points): (&Taps, [usize; 3]),
        input: &Tensor<T>,
        dy: &Tensor<f32>,
    ) -> Result<(Tensor<T>, Tensor<f32>)> {
        let x = widened(stream, input)?;
        let dx = Tensor::produce(stream, x.shape(), |dx| {
            self.run(taps.input_gradient(stream, dy.view(), dx.buffer_mut()))
        })?;
        let slopes = Tensor::produce(stream, &[&[3], &points[..]].concat(), |slopes| {
            self.run(taps.point_gradients(stream, [x.view(), dy.view()], slopes.buffer_mut()))
        })?;
        Ok((dx.cast(stream)?, slopes))
    }
}
