//! Copies that change the type, the order or the choice of elements.

use hip_kernels::elementwise::{self, Overflow};
use hip_kernels::{broadcast_shape, copy, select};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Element, Mask, Result, Tensor};

impl<T: Element> Tensor<T> {
    both_forms!(
        /// Copies the tensor. The copy of a [`View`](crate::View) is an ordinary tensor, in C order.
        #[doc(alias = "clone", alias = "contiguous")]
        #[into(copy_into, output)]
        pub fn copy(&self, stream: &Stream) -> Result<Self> {
            Attempt("copy").write(stream, ("output", output), self.shape(), |y| {
                copy::gather(stream, self.view(), y)
            })
        }

        /// Copies the tensor in another element type, or in the same.
        ///
        /// A float is rounded to the nearest float, or towards 0 to an integer. Integers saturate, and NaN
        /// becomes 0. A boolean is true unless the value is 0.
        #[into(cast_into, output)]
        pub fn cast<U: Element>(&self, stream: &Stream) -> Result<Tensor<U>> {
            Attempt("cast").write(stream, ("output", output), self.shape(), |y| {
                elementwise::cast(stream, self.view(), Overflow::Saturate, y)
            })
        }

        /// Does what [`cast`](Self::cast) does, but an integer that does not fit keeps its low bits, as with Rust's
        /// `as` and PyTorch's `to`.
        #[into(wrapping_cast_into, output)]
        pub fn wrapping_cast<U: Element>(&self, stream: &Stream) -> Result<Tensor<U>> {
            Attempt("cast").write(stream, ("output", output), self.shape(), |y| {
                elementwise::cast(stream, self.view(), Overflow::Wrap, y)
            })
        }

        /// Copies the tensor with its axes in another order: axis `i` of the result is axis `order[i]` of
        /// this one. Fails unless `order` names each axis once.
        ///
        /// ```
        /// # use hip_nn::Tensor;
        /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
        /// let matrix = Tensor::from_slice(&stream, &[1u8, 2, 3, 4, 5, 6], &[2, 3])?;
        /// assert_eq!(matrix.permute(&stream, &[1, 0])?.to_vec(&stream)?, [1, 4, 2, 5, 3, 6]);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[doc(alias = "transpose")]
        #[into(permute_into, output)]
        pub fn permute(&self, stream: &Stream, order: &[usize]) -> Result<Self> {
            let attempt = Attempt("permute");
            let x = attempt.run(self.view().rearranged(|own| own.permuted(order)))?;
            attempt.write(stream, ("output", output), x.shape(), |y| {
                copy::gather(stream, x.borrowed(), y)
            })
        }
    );

    /// Copies the tensor, repeated by NumPy's rules of broadcasting to fill `shape`. This is also the
    /// gradient of a sum. Fails if the tensor does not broadcast to `shape`.
    #[doc(alias = "broadcast_to")]
    pub fn expand(&self, stream: &Stream, shape: &[usize]) -> Result<Self> {
        Self::produce(stream, shape, |output| self.expand_into(stream, output))
    }

    /// Does what [`expand`](Self::expand) does, into `output` and to its shape.
    pub fn expand_into(&self, stream: &Stream, output: &mut Self) -> Result<()> {
        let x = self.view().broadcast(output.shape());
        Attempt("expand").run(x.and_then(|x| copy::gather(stream, x, output.buffer_mut())))
    }

    /// Gives the elements where `mask` is not 0, in a new tensor of one dimension. Fails unless the
    /// tensor and the mask broadcast against each other.
    ///
    /// This waits for the device, because the result's length depends on the mask.
    pub fn masked_select(&self, stream: &Stream, mask: &Tensor<impl Mask>) -> Result<Self> {
        let attempt = Attempt("masked_select");
        let shape = attempt.run(broadcast_shape(self.shape(), mask.shape()))?;
        let x = attempt.run(self.view().broadcast(&shape))?;
        let mask = attempt.run(mask.view().broadcast(&shape))?;
        let kept = attempt.run(select::masked(stream, x, mask))?;
        let length = kept.len();
        Self::from_buffer(kept, &[length])
    }

    /// Gives the positions of the elements that are not 0, in C order, in a new tensor with a row for
    /// each and a column for each axis.
    ///
    /// This waits for the device, because the result's length depends on the elements.
    ///
    /// ```
    /// # use hip_nn::Tensor;
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let matrix = Tensor::from_slice(&stream, &[0, 0, 7, -1, 0, 0], &[2, 3])?;
    /// assert_eq!(matrix.nonzero(&stream)?.to_vec(&stream)?, [0, 2, 1, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "argwhere")]
    pub fn nonzero(&self, stream: &Stream) -> Result<Tensor<u32>> {
        let mask = self.cast::<hip_rs::Bool>(stream)?;
        let (positions, count) = Attempt("nonzero").run(select::positions(stream, mask.view()))?;
        Tensor::from_buffer(positions, &[count, self.shape().len()])
    }
}
