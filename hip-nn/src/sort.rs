//! Sorting, and the greatest or least few.

use hip_kernels::sort;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Number, Result, Tensor};

/// A stable sort along one axis: equal elements keep their order, whichever way it runs.
///
/// As in PyTorch, a NaN is greater than any number, and the two zeros are equal.
///
/// ```
/// # use hip_nn::{Sort, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let scores = Tensor::from_slice(&stream, &[0.5f32, 2.0, -1.0, 2.0], &[4])?;
/// assert_eq!(Sort::ascending(0).positions(&stream, &scores)?.to_vec(&stream)?, [2, 0, 1, 3]);
/// let (best, positions) = Sort::descending(0).first(3).forward(&stream, &scores)?;
/// assert_eq!(best.to_vec(&stream)?, [2.0, 2.0, 0.5]);
/// assert_eq!(positions.to_vec(&stream)?, [1, 3, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Sort(sort::Sort);

impl Sort {
    /// Puts the least element first along `axis`.
    pub const fn ascending(axis: usize) -> Self {
        Self(sort::Sort { axis, is_descending: false, kept: None })
    }

    /// Puts the greatest element first along `axis`.
    pub const fn descending(axis: usize) -> Self {
        Self(sort::Sort { axis, is_descending: true, kept: None })
    }

    /// Gives only the first `count` elements along the axis, which takes less work than all of them.
    #[doc(alias = "topk")]
    pub const fn first(self, count: usize) -> Self {
        Self(sort::Sort { kept: Some(count), ..self.0 })
    }

    /// Gives the sorted elements of `input`, and the position along the axis that each had. Fails if the
    /// axis is out of range, or has fewer elements than are asked for.
    ///
    /// The work is queued on `stream`, and the results are new tensors.
    /// [`forward_into`](Self::forward_into) writes two that you have.
    pub fn forward<T: Number>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
    ) -> Result<(Tensor<T>, Tensor<u32>)> {
        let shape = self.attempt().run(self.0.output_shape(input.shape()))?;
        let mut positions = Tensor::unwritten(stream, &shape)?;
        let write = |output: &mut _| self.forward_into(stream, input, output, &mut positions);
        Ok((Tensor::produce(stream, &shape, write)?, positions))
    }

    /// Does what [`forward`](Self::forward) does, but replaces all of `output` and `positions`. It also
    /// fails if either does not have the results' shape.
    pub fn forward_into<T: Number>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        output: &mut Tensor<T>,
        positions: &mut Tensor<u32>,
    ) -> Result<()> {
        let attempt = self.attempt();
        let shape = attempt.run(self.0.output_shape(input.shape()))?;
        attempt.expect("output", output, &shape)?;
        attempt.write(stream, ("positions", positions), &shape, |positions| {
            self.0.run(stream, input.view(), Some(output.buffer_mut()), positions)
        })
    }

    both_forms!(
        /// Gives only the positions that [`forward`](Self::forward) gives.
        #[doc(alias = "argsort")]
        #[into(positions_into, output)]
        pub fn positions<T: Number>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
        ) -> Result<Tensor<u32>> {
            let shape = self.attempt().run(self.0.output_shape(input.shape()))?;
            self.attempt().write(stream, ("positions", output), &shape, |positions| {
                self.0.run(stream, input.view(), None, positions)
            })
        }
    );

    fn attempt(&self) -> Attempt {
        Attempt(if self.0.kept.is_some() { "top_k" } else { "sort" })
    }
}

impl<T: Number> Tensor<T> {
    /// Gives the elements in ascending order along `axis`, and the position that each had, as a [`Sort`]
    /// does. Fails if `axis` is out of range.
    pub fn sort(&self, stream: &Stream, axis: usize) -> Result<(Self, Tensor<u32>)> {
        Sort::ascending(axis).forward(stream, self)
    }

    /// Gives the positions along `axis` that put the elements in ascending order, as a [`Sort`] does.
    /// Fails if `axis` is out of range.
    pub fn argsort(&self, stream: &Stream, axis: usize) -> Result<Tensor<u32>> {
        Sort::ascending(axis).positions(stream, self)
    }

    /// Gives the `count` greatest elements along `axis` in descending order, and their positions, as a
    /// [`Sort`] does. Fails if `axis` is out of range, or is shorter than `count`.
    #[doc(alias = "topk")]
    pub fn top_k(&self, stream: &Stream, axis: usize, count: usize) -> Result<(Self, Tensor<u32>)> {
        Sort::descending(axis).first(count).forward(stream, self)
    }
}
