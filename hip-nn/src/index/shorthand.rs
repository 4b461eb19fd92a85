//! The usual gathers and scatters as methods of a tensor, under PyTorch's names.

use hip_kernels::Shape;
use hip_kernels::index::{self, Caller, Indices};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Combine, Element, Gather, Integer, Result, Scatter, Tensor, View};

/// PyTorch takes a list of indices, or a scalar for a list of one.
fn as_list<I: Integer>(caller: Caller, indices: &Tensor<I>) -> Result<View<'_, I>> {
    match indices.shape() {
        [] | [_] => indices.reshaped(&[indices.len()]),
        shape => Attempt(caller.name())
            .refuse(format_args!("the indices, {shape:?}, must have one axis")),
    }
}

impl<T: Element> Tensor<T> {
    /// Copies the positions along `axis` that a list of `indices` names, as [`Gather::slices`] does.
    /// Fails if `axis` is out of range, or the indices have several axes.
    pub fn index_select(
        &self,
        stream: &Stream,
        axis: usize,
        indices: &Tensor<impl Integer>,
    ) -> Result<Self> {
        Gather::slices(axis).forward(stream, self, &*as_list(Caller::IndexSelect, indices)?)
    }

    /// Copies an element for each of `indices`, as [`Gather::elements`] does.
    #[doc(alias = "take_along_dim")]
    pub fn gather(
        &self,
        stream: &Stream,
        axis: usize,
        indices: &Tensor<impl Integer>,
    ) -> Result<Self> {
        Gather::elements(axis).forward(stream, self, indices)
    }

    /// Copies the tensor, with `source` in the places that `indices` name, as [`Scatter::elements`] does.
    pub fn scatter(
        &self,
        stream: &Stream,
        axis: usize,
        indices: &Tensor<impl Integer>,
        source: &Self,
    ) -> Result<Self> {
        Scatter::elements(axis).forward(stream, self, indices, source)
    }

    /// Copies the tensor, with `source` added in the places that `indices` name, as
    /// [`Scatter::elements`] does with a sum.
    pub fn scatter_add(
        &self,
        stream: &Stream,
        axis: usize,
        indices: &Tensor<impl Integer>,
        source: &Self,
    ) -> Result<Self> {
        Scatter::elements(axis).combine(stream, Combine::Sum, self, indices, source)
    }

    /// Copies the tensor, with `source` added at the positions along `axis` that a list of `indices`
    /// names, as [`Scatter::slices`] does with a sum.
    pub fn index_add(
        &self,
        stream: &Stream,
        axis: usize,
        indices: &Tensor<impl Integer>,
        source: &Self,
    ) -> Result<Self> {
        let indices = as_list(Caller::IndexAdd, indices)?;
        Scatter::slices(axis).combine(stream, Combine::Sum, self, &*indices, source)
    }
}

impl<I: Integer> Tensor<I> {
    both_forms!(
        /// Adds a last axis of length `classes`, which holds a 1 at each index and 0 elsewhere.
        ///
        /// An index that is negative or too large is
        /// [an error at the next wait](crate::Gather#indices-that-are-out-of-range).
        ///
        /// ```
        /// # use hip_nn::Tensor;
        /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
        /// let labels = Tensor::from_slice(&stream, &[2u32, 0], &[2])?;
        /// assert_eq!(labels.one_hot::<u8>(&stream, 3)?.to_vec(&stream)?, [0, 0, 1, 1, 0, 0]);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[into(one_hot_into, output)]
        pub fn one_hot<T: Element>(&self, stream: &Stream, classes: usize) -> Result<Tensor<T>> {
            let shape = Shape::from_iter(self.shape().iter().copied().chain([classes]));
            Attempt(Caller::OneHot.name()).write(stream, ("output", output), &shape, |y| {
                index::one_hot(stream, Indices::new(self.view(), Caller::OneHot), classes, y)
            })
        }
    );
}
