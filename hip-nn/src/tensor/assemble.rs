//! New tensors that are put together from parts.

use hip_kernels::{axis_length, copy};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Element, Error, Result, Tensor, View};

/// What [`Tensor::pad`] puts beside `a b c`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Padding<T> {
    /// This value.
    Constant(T),
    /// Its mirror image, as in `c b a b c b a`. The padding must be shorter than the axis.
    Reflect,
    /// Its ends, as in `a a a b c c c`.
    Replicate,
    /// Its other end, as in `b c a b c a b`. The padding may be as long as the axis.
    Circular,
}

impl<T: Element> Tensor<T> {
    /// Joins `parts` along `axis`, into a new tensor. Fails if there are none, or if their other axes
    /// differ.
    ///
    /// ```
    /// # use hip_nn::Tensor;
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let (left, right) = (Tensor::<u8>::zeros(&stream, &[2, 1])?, Tensor::ones(&stream, &[2, 2])?);
    /// let both = Tensor::concatenate(&stream, &[&left, &right], 1)?;
    /// assert_eq!(both.to_vec(&stream)?, [0, 1, 1, 0, 1, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "cat")]
    pub fn concatenate(stream: &Stream, parts: &[&Self], axis: usize) -> Result<Self> {
        let attempt = Attempt("concatenate");
        let Some(first) = parts.first().map(|first| first.shape()) else {
            return attempt.refuse("there are no tensors to join");
        };
        attempt.run(axis_length(first, axis))?;
        let mut shape = first.to_vec();
        for part in parts[1..].iter().map(|part| part.shape()) {
            let agrees = |other: usize| other == axis || part[other] == first[other];
            if part.len() != first.len() || !(0..first.len()).all(agrees) {
                return attempt.refuse(format_args!(
                    "{first:?} and {part:?} may differ only along axis {axis}"
                ));
            }
            shape[axis] = shape[axis].saturating_add(part[axis]);
        }
        Self::produce(stream, &shape, |whole| {
            let mut start = 0;
            for part in parts.iter().filter(|part| !part.is_empty()) {
                let length = part.shape()[axis];
                whole.view_mut().narrow(axis, start, length)?.assign(stream, part)?;
                start += length;
            }
            Ok(())
        })
    }

    /// Joins `parts` along a new axis at `axis`, into a new tensor. Fails if there are none, or if
    /// their shapes differ.
    pub fn stack(stream: &Stream, parts: &[&Self], axis: usize) -> Result<Self> {
        let attempt = Attempt("stack");
        let Some(first) = parts.first() else {
            return attempt.refuse("there are no tensors to join");
        };
        parts.iter().try_for_each(|part| attempt.expect("tensors", part, first.shape()))?;
        let views: Vec<_> =
            parts.iter().map(|part| part.unsqueezed(axis)).collect::<Result<_>>()?;
        Self::concatenate(stream, &Vec::from_iter(views.iter().map(|view| &**view)), axis)
    }

    /// Tiles the tensor `counts[i]` times along axis `i`, into a new tensor. Further counts at the
    /// front add axes. Fails if there are fewer counts than axes.
    #[doc(alias = "tile")]
    pub fn repeat(&self, stream: &Stream, counts: &[usize]) -> Result<Self> {
        let (attempt, own) = (Attempt("repeat"), self.shape());
        let Some(added) = counts.len().checked_sub(own.len()) else {
            return attempt
                .refuse(format_args!("{own:?} has more axes than the counts {counts:?}"));
        };
        let lengths = std::iter::repeat_n(1, added).chain(own.iter().copied());
        let axes =
            Vec::from_iter(counts.iter().zip(lengths).map(|(&count, length)| [count, length]));
        let shape =
            Vec::from_iter(axes.iter().map(|[count, length]| count.saturating_mul(*length)));
        Self::produce(stream, &shape, |whole| {
            // Each axis gets one in front of it, along which the tensor is broadcast.
            let single = Vec::from_iter(axes.iter().flat_map(|&[_, length]| [1, length]));
            let tiles = self.view().rearranged(|own| {
                own.reshaped(&single)?
                    .expect("an axis of 1 fits anywhere")
                    .broadcast(axes.as_flattened())
            });
            attempt.run(tiles.and_then(|tiles| copy::gather(stream, tiles, whole.buffer_mut())))
        })
    }

    /// Adds elements around the tensor, into a new one. `widths` has how many come before and after,
    /// for each of the last axes in order: `[[top, bottom], [left, right]]` pads images. Fails if there
    /// are more widths than axes, or if an axis is too short for `padding`.
    pub fn pad(&self, stream: &Stream, widths: &[[usize; 2]], padding: Padding<T>) -> Result<Self> {
        let Some(first_axis) = self.shape().len().checked_sub(widths.len()) else {
            let shape = self.shape();
            return Attempt("pad")
                .refuse(format_args!("{shape:?} has fewer axes than the widths {widths:?}"));
        };
        let mut padded = None;
        for (axis, &widths) in (first_axis..).zip(widths).filter(|(_, widths)| **widths != [0; 2]) {
            padded = Some(padded.as_ref().unwrap_or(self).pad_axis(stream, axis, widths, padding)?);
        }
        padded.map_or_else(|| self.copy(stream), Ok)
    }

    fn pad_axis(
        &self,
        stream: &Stream,
        axis: usize,
        widths @ [before, after]: [usize; 2],
        padding: Padding<T>,
    ) -> Result<Self> {
        let (length, widest) = (self.shape()[axis], before.max(after));
        let shapes = widths.map(|width| {
            let mut shape = self.shape().to_vec();
            shape[axis] = width;
            shape
        });
        let scalar;
        let [start, end]: [View<T>; 2] = match padding {
            Padding::Constant(value) => {
                scalar = Self::full(stream, &[], value)?;
                [scalar.broadcast(&shapes[0])?, scalar.broadcast(&shapes[1])?]
            }
            Padding::Reflect if widest < length => [
                self.narrow(axis, 1, before)?.flipped(&[axis])?,
                self.narrow(axis, length - 1 - after, after)?.flipped(&[axis])?,
            ],
            Padding::Replicate if length > 0 => [
                self.narrow(axis, 0, 1)?.broadcast(&shapes[0])?,
                self.narrow(axis, length - 1, 1)?.broadcast(&shapes[1])?,
            ],
            Padding::Circular if widest <= length => {
                [self.narrow(axis, length - before, before)?, self.narrow(axis, 0, after)?]
            }
            _ => {
                return Err(Error::invalid_shape(format!(
                    "pad: axis {axis} has {length} elements, too few for {widest} of {padding:?} padding"
                )));
            }
        };
        Self::concatenate(stream, &[&start, self, &end], axis)
    }
}
