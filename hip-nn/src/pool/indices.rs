//! The positions of maxima, and the gradient that follows from them.

use hip_kernels::combine::Combine;
use hip_kernels::index::{Addressing, Background, Caller, Indices, scatter_combined};
use hip_kernels::pool::Pool;
use hip_kernels::{Shape, View, saturating_length};
use hip_rs::Stream;

use super::options::{ATTEMPT, Options};
use crate::forms::Destination;
use crate::{Element, Float, Integer, Result, Tensor};

impl<const N: usize> Options<N> {
    pub(super) fn maxima<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
    ) -> Result<(Tensor<T>, Tensor<u32>)> {
        let (pool, shape) = self.check_max(input.shape())?;
        let (mut y, mut indices) =
            (Tensor::unwritten(stream, &shape)?, Tensor::unwritten(stream, &shape)?);
        ATTEMPT.run(pool.maxima(stream, input.view(), y.buffer_mut(), indices.buffer_mut()))?;
        Ok((y, indices))
    }

    pub(super) fn check_gradient<T: Float>(
        &self,
        input: &[usize],
        indices: &Tensor<impl Integer>,
        slopes: &Tensor<T>,
    ) -> Result<Pool> {
        let (pool, output) = self.check_max(input)?;
        ATTEMPT.expect("indices", indices, &output)?;
        ATTEMPT.expect("output's gradient", slopes, &output).map(|()| pool)
    }

    pub(super) fn gradient_at<T: Float, D: Destination<T>>(
        &self,
        stream: &Stream,
        input: &[usize],
        (indices, slopes): (&Tensor<impl Integer>, &Tensor<T>),
        gradient: D,
    ) -> Result<D::Written> {
        self.check_gradient(input, indices, slopes)?;
        ATTEMPT.write(stream, ("input's gradient", gradient), input, |dx| {
            let indices = Indices::new(by_channel(stream, indices)?, Caller::MaxPoolGradient);
            let source = (by_channel(stream, slopes)?, Combine::Sum);
            scatter_combined(
                stream,
                source,
                (Addressing::Elements(1), indices),
                (&channels(input), Background::Zeros, dx),
            )
        })
    }

    fn check_max(&self, input: &[usize]) -> Result<(Pool, Shape)> {
        if self.is_max { self.check(input) } else { ATTEMPT.refuse("an average has no indices") }
    }
}

/// The number of channels in all samples, and the length of each.
fn channels(shape: &[usize]) -> [usize; 2] {
    [shape[0] * shape[1], saturating_length(&shape[2..])]
}

fn by_channel<'a, T: Element>(
    stream: &Stream,
    tensor: &'a Tensor<T>,
) -> hip_kernels::Result<View<'a, T>> {
    let (dense, shape) =
        (tensor.view().packed(stream, "operand", tensor.len())?, channels(tensor.shape()));
    dense.rearranged(|own| Ok(own.reshaped(&shape)?.expect("it has no gaps")))
}
