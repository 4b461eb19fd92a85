//! Writing to what indices name.

use hip_kernels::Shape;
use hip_kernels::index::{self, Addressing, Background, Caller};
use hip_rs::Stream;

use super::Meaning;
use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Combine, Element, Integer, Result, Tensor};

/// Writes a source to the elements or the slices of a tensor that indices name.
///
/// It is the reverse of the [`Gather`](crate::Gather) of the same name, and its source has the shape of
/// that one's output. Several indices may name one element: the last of them wins, unless they are
/// [combined](Self::combine). Either way the result has the same bits on every run. An index that is out
/// of range writes nothing, and is [an error at the next wait](crate::Gather#indices-that-are-out-of-range).
///
/// ```
/// # use hip_nn::{Combine, Scatter, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let bins = Tensor::from_slice(&stream, &[2u32, 0, 2], &[3])?;
/// let weights = Tensor::from_slice(&stream, &[1, 10, 100], &[3])?;
/// let mut totals = Tensor::<i32>::zeros(&stream, &[3])?;
/// Scatter::slices(0).combine_in_place(&stream, Combine::Sum, &mut totals, &bins, &weights)?;
/// assert_eq!(totals.to_vec(&stream)?, [10, 0, 101]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Scatter(Meaning);

impl Scatter {
    /// Each index names one element, as in `torch.scatter` and ONNX's `ScatterElements`: along axis 1,
    /// `source[i][j]` goes to `output[i][indices[i][j]]`. The source may be longer than the indices
    /// along any axis, and the rest of it is not read.
    #[doc(alias = "scatter_reduce")]
    pub const fn elements(axis: usize) -> Self {
        Self(Meaning::new(Addressing::Elements(axis)))
    }

    /// Each index names a position along `axis`, as in `torch.index_copy` and `torch.index_add`.
    #[doc(alias = "index_copy", alias = "index_reduce")]
    pub const fn slices(axis: usize) -> Self {
        Self(Meaning::new(Addressing::Slices(axis)))
    }

    /// The indices' last axis holds a position along each of the input's first axes, as in ONNX's
    /// `ScatterND`. Both may start with `batch_axes` in common, which are not indexed.
    #[doc(alias = "scatter_nd", alias = "index_put")]
    pub const fn tuples(batch_axes: usize) -> Self {
        Self(Meaning::new(Addressing::Tuples(batch_axes)))
    }

    /// Lets a negative index count from the end of its axis, as in ONNX and in `tensor[indices]`.
    pub const fn wrapping(self) -> Self {
        Self(Meaning { wraps: true, ..self.0 })
    }

    both_forms!(
        /// Copies `input`, with `source` in place of what `indices` name. Fails if the three shapes do
        /// not suit each other.
        #[into(forward_into, output)]
        pub fn forward<T: Element>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            indices: &Tensor<impl Integer>,
            source: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let attempt = Attempt(self.caller(None).name());
            attempt.compose(stream, ("output", output), input.shape(), |output| {
                let target = (Background::Copied(&input.view()), output);
                self.launch(stream, None, target, indices, source)
            })
        }

        /// Copies `input`, with each element that `indices` name combined with those of `source`
        /// that go to it. Fails if the three shapes do not suit each other.
        #[into(combine_into, output)]
        pub fn combine<T: Element>(
            &self,
            stream: &Stream,
            how: Combine,
            input: &Tensor<T>,
            indices: &Tensor<impl Integer>,
            source: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let attempt = Attempt(self.caller(Some(how)).name());
            attempt.compose(stream, ("output", output), input.shape(), |output| {
                let target = (Background::Copied(&input.view()), output);
                self.launch(stream, Some(how), target, indices, source)
            })
        }
    );

    /// Does what [`forward`](Self::forward) does, to `target` itself.
    pub fn forward_in_place<T: Element>(
        &self,
        stream: &Stream,
        target: &mut Tensor<T>,
        indices: &Tensor<impl Integer>,
        source: &Tensor<T>,
    ) -> Result<()> {
        self.launch(stream, None, (Background::Kept, target), indices, source)
    }

    /// Does what [`combine`](Self::combine) does, to `target` itself.
    pub fn combine_in_place<T: Element>(
        &self,
        stream: &Stream,
        how: Combine,
        target: &mut Tensor<T>,
        indices: &Tensor<impl Integer>,
        source: &Tensor<T>,
    ) -> Result<()> {
        self.launch(stream, Some(how), (Background::Kept, target), indices, source)
    }

    fn launch<T: Element>(
        &self,
        stream: &Stream,
        how: Option<Combine>,
        (background, target): (Background<T>, &mut Tensor<T>),
        indices: &Tensor<impl Integer>,
        source: &Tensor<T>,
    ) -> Result<()> {
        let (caller, shape) = (self.caller(how), Shape::from_slice(target.shape()));
        let (indices, y) =
            (self.0.of(indices, caller), (&shape[..], background, target.buffer_mut()));
        Attempt(caller.name()).run(match how {
            None => index::scatter(stream, source.view(), indices, y),
            Some(how) => {
                index::scatter_combined(stream, (source.view(), how.for_kernels()), indices, y)
            }
        })
    }

    /// PyTorch's name for this form.
    fn caller(&self, how: Option<Combine>) -> Caller {
        match (self.0.addressing, how) {
            (Addressing::Elements(_), None) => Caller::Scatter,
            (Addressing::Elements(_), Some(Combine::Sum)) => Caller::ScatterAdd,
            (Addressing::Elements(_), Some(_)) => Caller::ScatterReduce,
            (Addressing::Slices(_), None) => Caller::IndexCopy,
            (Addressing::Slices(_), Some(Combine::Sum)) => Caller::IndexAdd,
            (Addressing::Slices(_), Some(_)) => Caller::IndexReduce,
            (Addressing::Tuples(_), _) => Caller::ScatterNd,
        }
    }
}
