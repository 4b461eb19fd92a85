//! Borrowed parts and rearrangements of a tensor.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, RangeBounds};

use hip_kernels::{Layout, axis_length};

use super::selection;
use crate::attempt::Attempt;
use crate::{Element, Result, Tensor};

/// Some of a tensor's elements, or all of them in another arrangement. Making one copies nothing.
///
/// It dereferences to a [`Tensor`], so every operator takes it. Elementwise functions, reductions and
/// matrix products read it in place. The others first copy a view whose elements are not in C order.
///
/// ```
/// # use hip_nn::{Binary, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let matrix = Tensor::from_slice(&stream, &[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0], &[2, 3])?;
/// let corner = matrix.narrow(1, 1, 2)?;
/// let turned = corner.transposed(0, 1)?;
/// let sums = Binary::Add.forward(&stream, &corner, &turned)?;
/// assert_eq!(sums.to_vec(&stream)?, [4.0, 8.0, 8.0, 12.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The tensor cannot be written while a view of it lives:
///
/// ```compile_fail,E0502
/// # use hip_nn::Tensor;
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let mut row = Tensor::<f32>::zeros(&stream, &[4])?;
/// let half = row.narrow(0, 0, 2)?;
/// row.fill(&stream, 1.0)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct View<'a, T: Element> {
    tensor: Tensor<T>,
    source: PhantomData<&'a Tensor<T>>,
}

impl<T: Element> Tensor<T> {
    /// The caller ties the lifetime to the tensor that owns the memory.
    fn seen_as<'a>(&self, layout: Layout) -> View<'a, T> {
        View { tensor: self.sharing(layout), source: PhantomData }
    }
}

/// A view of a view borrows the first tensor and not the view, so that calls can be chained.
macro_rules! views {
    ($view:ty) => {
        /// A view of `length` positions along `axis`, from `start` on. Fails if they are out of range.
        pub fn narrow(&self, axis: usize, start: usize, length: usize) -> Result<$view> {
            Ok(self.seen_as(selection::narrow(self.layout(), axis, start, length)?))
        }

        /// A view of every `step`th position in `range` along `axis`. Fails if the range is out of
        /// bounds, or `step` is 0.
        pub fn slice(
            &self,
            axis: usize,
            range: impl RangeBounds<usize>,
            step: usize,
        ) -> Result<$view> {
            Ok(self.seen_as(selection::slice(self.layout(), axis, range, step)?))
        }

        /// A view of one position along `axis`, which the view lacks. Fails if it is out of range.
        pub fn select(&self, axis: usize, index: usize) -> Result<$view> {
            Ok(self.seen_as(selection::select(self.layout(), axis, index)?))
        }

        /// Views of consecutive parts along `axis`. Fails unless `lengths` add up to the axis's length.
        pub fn split(&self, axis: usize, lengths: &[usize]) -> Result<Vec<$view>> {
            let (attempt, shape) = (Attempt("split"), self.shape());
            let total = lengths.iter().copied().try_fold(0, usize::checked_add);
            if total != Some(attempt.run(axis_length(shape, axis))?) {
                return attempt
                    .refuse(format_args!("{lengths:?} do not add up to axis {axis} of {shape:?}"));
            }
            let mut end = 0;
            let part = |&length: &usize| {
                end += length;
                self.narrow(axis, end - length, length)
            };
            lengths.iter().map(part).collect()
        }

        /// A view with two axes exchanged. Fails if one is out of range.
        pub fn transposed(&self, first: usize, second: usize) -> Result<$view> {
            Ok(self.seen_as(Attempt("transpose").run(self.layout().transposed(first, second))?))
        }

        /// A view whose axis `i` is this one's axis `order[i]`. Fails unless `order` names each axis once.
        pub fn permuted(&self, order: &[usize]) -> Result<$view> {
            Ok(self.seen_as(Attempt("permute").run(self.layout().permuted(order))?))
        }

        /// A view in which `axes` run backwards. Fails if one is out of range, or is named twice.
        #[doc(alias = "flip")]
        pub fn flipped(&self, axes: &[usize]) -> Result<$view> {
            Ok(self.seen_as(selection::flipped(self.layout(), axes)?))
        }

        /// A view that repeats the elements to fill `shape`. Fails unless they broadcast to it, by
        /// NumPy's rules.
        pub fn broadcast(&self, shape: &[usize]) -> Result<$view> {
            Ok(self.seen_as(selection::broadcast(self.layout(), shape)?))
        }

        /// A view of the same elements, in the same order, in another shape. Fails if that has another
        /// number of elements, or joins axes that a view has parted, as a transposed matrix's are.
        pub fn reshaped(&self, shape: &[usize]) -> Result<$view> {
            Ok(self.seen_as(selection::reshaped(self.layout(), shape)?))
        }

        /// A view of the windows of `size` positions along `axis` that are `step` apart. The axis counts the
        /// windows, and a new last one runs through each. Fails if no window fits, or `step` is 0.
        #[doc(alias = "unfold")]
        pub fn unfolded(&self, axis: usize, size: usize, step: usize) -> Result<$view> {
            Ok(self.seen_as(selection::unfolded(self.layout(), axis, size, step)?))
        }

        /// A view with a new axis of length 1 at `axis`. Fails if that is past the number of axes.
        #[doc(alias = "unsqueeze")]
        pub fn unsqueezed(&self, axis: usize) -> Result<$view> {
            Ok(self.seen_as(selection::unsqueezed(self.layout(), axis)?))
        }
    };
}
pub(super) use views;

impl<T: Element> Tensor<T> {
    views!(View<'_, T>);
}

impl<'a, T: Element> View<'a, T> {
    views!(View<'a, T>);
}

impl<T: Element> Deref for View<'_, T> {
    type Target = Tensor<T>;

    fn deref(&self) -> &Tensor<T> {
        &self.tensor
    }
}

/// This makes the borrow last until the view is dropped, which is when it stops sharing the memory.
impl<T: Element> Drop for View<'_, T> {
    fn drop(&mut self) {}
}

impl<T: Element> Clone for View<'_, T> {
    fn clone(&self) -> Self {
        self.seen_as(self.layout.clone())
    }
}

impl<T: Element> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a view of {:?}", self.tensor)
    }
}

impl<T: Element> fmt::Display for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.tensor, f)
    }
}
