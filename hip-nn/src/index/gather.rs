//! Reading what indices name.

use hip_kernels::combine::Combine;
use hip_kernels::index::{self, Addressing, Background, Caller};
use hip_rs::Stream;

use super::Meaning;
use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Element, Float, Integer, Result, Tensor};

/// Copies the elements or the slices of a tensor that indices name.
///
/// [`Tensor::gather`] and [`Tensor::index_select`] are short for its usual forms. Indices may have any
/// integer type.
///
/// ```
/// # use hip_nn::{Gather, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let matrix = Tensor::from_slice(&stream, &[1u8, 2, 3, 4, 5, 6], &[2, 3])?;
/// let corners = Tensor::from_slice(&stream, &[0i64, -1, -1, 0], &[2, 2])?;
/// let found = Gather::tuples(0).wrapping().forward(&stream, &matrix, &corners)?;
/// assert_eq!(found.to_vec(&stream)?, [3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Indices that are out of range
///
/// An index never reaches outside its tensor. One that is too large, or negative without
/// [`wrapping`](Self::wrapping), reads zeros. The next wait for the result, or for its stream or device,
/// then fails with [`InvalidArgument`](crate::ErrorKind::InvalidArgument). The error names the first
/// operator that met such an index, and is given once: later work runs as usual.
///
/// ```
/// # use hip_nn::{ErrorKind, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let row = Tensor::from_slice(&stream, &[1.0f32, 2.0, 3.0], &[3])?;
/// let chosen = row.index_select(&stream, 0, &Tensor::from_slice(&stream, &[3i64], &[1])?)?;
/// let error = chosen.to_vec(&stream).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidArgument);
/// assert!(error.to_string().starts_with("index_select: the index 3 is out of range"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Gather(Meaning);

impl Gather {
    /// Each index names one element, as in `torch.gather` and ONNX's `GatherElements`: along axis 1,
    /// `output[i][j]` is `input[i][indices[i][j]]`. The indices have as many axes as the input, and
    /// are no longer along any but `axis`.
    pub const fn elements(axis: usize) -> Self {
        Self(Meaning::new(Addressing::Elements(axis)))
    }

    /// Each index names a position along `axis`, as in `numpy.take` and ONNX's `Gather`. The indices may
    /// have any shape, which takes that axis's place in the output.
    #[doc(alias = "take")]
    pub const fn slices(axis: usize) -> Self {
        Self(Meaning::new(Addressing::Slices(axis)))
    }

    /// The indices' last axis holds a position along each of the input's first axes, as in ONNX's
    /// `GatherND`. The output has the indices' other axes, and then the input's other axes.
    ///
    /// The input and the indices may start with `batch_axes` in common, which are not indexed.
    #[doc(alias = "gather_nd")]
    pub const fn tuples(batch_axes: usize) -> Self {
        Self(Meaning::new(Addressing::Tuples(batch_axes)))
    }

    /// Lets a negative index count from the end of its axis, as in ONNX and in `tensor[indices]`.
    pub const fn wrapping(self) -> Self {
        Self(Meaning { wraps: true, ..self.0 })
    }

    both_forms!(
        /// Copies what `indices` name in `input`. Fails if their shapes do not suit each other.
        #[into(forward_into, output)]
        pub fn forward<T: Element>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            indices: &Tensor<impl Integer>,
        ) -> Result<Tensor<T>> {
            let caller = match self.0.addressing {
                Addressing::Elements(_) => Caller::Gather,
                Addressing::Slices(_) => Caller::IndexSelect,
                Addressing::Tuples(_) => Caller::GatherNd,
            };
            let attempt = Attempt(caller.name());
            let shape =
                attempt.run(self.0.addressing.named_shape(input.shape(), indices.shape()))?;
            attempt.write(stream, ("output", output), &shape, |y| {
                index::gather(stream, input.view(), self.0.of(indices, caller), y)
            })
        }

        /// Computes the gradient of an input of `input_shape`. Fails unless `output_gradient` has the
        /// output's shape.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            input_shape: &[usize],
            indices: &Tensor<impl Integer>,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let attempt = Attempt(Caller::GatherGradient.name());
            let shape = attempt.run(self.0.addressing.named_shape(input_shape, indices.shape()))?;
            attempt.expect("output's gradient", output_gradient, &shape)?;
            attempt.write(stream, ("input's gradient", input_gradient), input_shape, |dx| {
                let (dy, indices) =
                    (output_gradient.view(), self.0.of(indices, Caller::GatherGradient));
                let dx = (input_shape, Background::Zeros, dx);
                index::scatter_combined(stream, (dy, Combine::Sum), indices, dx)
            })
        }
    );
}
