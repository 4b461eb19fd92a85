//! Where the elements of a tensor lie in its memory: a shape, a stride for each axis, and an origin.

use std::num::NonZeroUsize;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::error::invalid;
use crate::{Error, Result};

/// The lengths of a tensor's axes. The usual numbers of them need no allocation.
pub type Shape = SmallVec<[usize; 5]>;
type Strides = SmallVec<[isize; 5]>;

/// A shape, and the place of each of its elements. Strides and the origin count elements.
///
/// An axis of length 1 has a stride of 0, and so has every axis of a layout with no elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    shape: Shape,
    strides: Strides,
    origin: usize,
    len: usize,
}

/// How many elements `shape` has, if an allocation could hold so many.
pub fn checked_length(shape: &[usize]) -> Result<usize> {
    if shape.contains(&0) {
        return Ok(0);
    }
    let count = shape.iter().try_fold(1usize, |count, &length| count.checked_mul(length));
    count
        .filter(|&count| isize::try_from(count).is_ok())
        .ok_or_else(|| Error::TooLarge(format!("a tensor of {shape:?} is past the address space")))
}

/// How many elements `shape` has, or `usize::MAX` if more. Beside a 0, lengths may be of any size.
pub fn saturating_length(shape: &[usize]) -> usize {
    shape.iter().copied().fold(1, usize::saturating_mul)
}

/// The last `N` of `axes`, with `neutral` in front of them if there are fewer.
pub fn extended<T: Copy, const N: usize>(axes: &[T], neutral: T) -> [T; N] {
    std::array::from_fn(|at| (at + axes.len()).checked_sub(N).map_or(neutral, |own| axes[own]))
}

/// The shape to which two broadcast, by NumPy's rules.
pub fn broadcast_shape(a: &[usize], b: &[usize]) -> Result<Shape> {
    let rank = a.len().max(b.len());
    let length = |shape: &[usize], axis: usize| {
        (axis + shape.len()).checked_sub(rank).map_or(1, |own_axis| shape[own_axis])
    };
    let lengths = (0..rank).map(|axis| match (length(a, axis), length(b, axis)) {
        (1, other) | (other, 1) => Ok(other),
        (first, second) if first == second => Ok(first),
        (first, second) => invalid(format!(
            "{a:?} and {b:?} do not broadcast: lengths {first} and {second} differ, and neither is 1"
        )),
    });
    lengths.collect()
}

/// The length of `axis` in `shape`.
pub fn axis_length(shape: &[usize], axis: usize) -> Result<usize> {
    let missing = || Error::Invalid(format!("{shape:?} has no axis {axis}; axes count from 0"));
    shape.get(axis).copied().ok_or_else(missing)
}

impl Layout {
    /// The layout of `shape` in C order, in which the last axis varies fastest.
    pub fn dense(shape: &[usize]) -> Result<Self> {
        let len = checked_length(shape)?;
        let (mut strides, mut next): (Strides, _) =
            (smallvec![0; shape.len()], usize::from(len > 0));
        for (stride, &length) in strides.iter_mut().zip(shape).rev() {
            *stride = if length == 1 { 0 } else { next.cast_signed() };
            next *= length;
        }
        Ok(Self { shape: Shape::from_slice(shape), strides, origin: 0, len })
    }

    /// The layout whose axes, slowest first, have these lengths and strides. All its elements must
    /// lie within the span of another layout.
    pub(crate) fn of_axes(
        origin: usize,
        axes: impl IntoIterator<Item = (usize, isize)>,
    ) -> Result<Self> {
        let in_use = |(length, stride)| (length, if length == 1 { 0 } else { stride });
        let (shape, strides): (Shape, Strides) = axes.into_iter().map(in_use).unzip();
        match checked_length(&shape)? {
            0 => Self::dense(&shape),
            len => Ok(Self { shape, strides, origin, len }),
        }
    }

    /// The length of each axis.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// For each axis, the distance in memory from one element to the next.
    pub fn strides(&self) -> &[isize] {
        &self.strides
    }

    /// The place of the element whose indices are all 0.
    pub fn origin(&self) -> usize {
        self.origin
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether an axis has a length of 0.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The length and the stride of each axis, slowest first.
    pub(crate) fn axes(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, isize)> + ExactSizeIterator + Clone {
        self.shape.iter().copied().zip(self.strides.iter().copied())
    }

    /// Whether its elements follow one another in C order, from any origin.
    pub fn is_dense(&self) -> bool {
        let mut axes = self.axes().rev().filter(|&(length, _)| length != 1);
        let step = |next: usize, (length, stride): (usize, isize)| {
            (stride == next.cast_signed()).then(|| next * length)
        };
        self.is_empty() || axes.try_fold(1, step).is_some()
    }

    /// Whether no axis runs backwards, so that its span starts with its first element.
    pub(crate) fn is_ascending(&self) -> bool {
        self.strides.iter().all(|&stride| stride >= 0)
    }

    /// The places from that of its lowest element to that of its highest.
    pub fn span(&self) -> Range<usize> {
        if self.is_empty() {
            return 0..0;
        }
        let ends = self.axes().map(|(length, stride)| (length.cast_signed() - 1) * stride);
        let (below, above) =
            ends.fold((0, 0), |(below, above), end| (below + end.min(0), above + end.max(0)));
        self.origin.wrapping_add_signed(below)..self.origin.wrapping_add_signed(above + 1)
    }

    /// The same elements, with axis `order[i]` as axis `i`.
    pub fn permuted(&self, order: &[usize]) -> Result<Self> {
        let rank = self.shape.len();
        if order.len() != rank || !(0..rank).all(|axis| order.contains(&axis)) {
            return invalid(format!("the order {order:?} must name each of the {rank} axes once"));
        }
        Self::of_axes(self.origin, order.iter().map(|&axis| (self.shape[axis], self.strides[axis])))
    }

    /// The same elements, with two axes exchanged.
    pub fn transposed(&self, first: usize, second: usize) -> Result<Self> {
        axis_length(&self.shape, first.max(second))?;
        let mut transposed = self.clone();
        transposed.shape.swap(first, second);
        transposed.strides.swap(first, second);
        Ok(transposed)
    }

    /// Its elements repeated along its axes of length 1, and along new ones in front, to fill `shape`.
    pub fn broadcast(&self, shape: &[usize]) -> Result<Self> {
        if broadcast_shape(&self.shape, shape)?[..] != *shape {
            return invalid(format!("{:?} does not broadcast to {shape:?}", self.shape));
        }
        let added = std::iter::repeat_n(0, shape.len() - self.shape.len());
        let strides = added.chain(self.strides.iter().copied());
        Self::of_axes(self.origin, shape.iter().copied().zip(strides))
    }

    /// Along `axis`, the `count` elements from `first` on that are `step` apart.
    pub fn sliced(&self, axis: usize, first: usize, count: usize, step: isize) -> Result<Self> {
        let length = axis_length(&self.shape, axis)?;
        let last = first as i128 + (count as i128 - 1) * step as i128;
        let fits = match count {
            0 => first <= length,
            _ => first < length && (0..length as i128).contains(&last),
        };
        if !fits {
            return invalid(format!(
                "axis {axis} of {:?} does not hold {count} elements from {first} on, {step} apart",
                self.shape
            ));
        }
        let stride = self.strides[axis];
        let own = (count, if count > 1 { stride * step } else { 0 });
        let axes = self.axes().enumerate().map(|(at, other)| if at == axis { own } else { other });
        Self::of_axes(
            self.origin.wrapping_add_signed(first.cast_signed().wrapping_mul(stride)),
            axes,
        )
    }

    /// Along `axis`, the windows of `size` elements that are `step` apart. A new last axis runs through each.
    pub fn unfolded(&self, axis: usize, size: usize, step: NonZeroUsize) -> Result<Self> {
        let Some(spare) = axis_length(&self.shape, axis)?.checked_sub(size) else {
            return invalid(format!("axis {axis} of {:?} has no window of {size}", self.shape));
        };
        let (count, stride) = (spare / step + 1, self.strides[axis]);
        let starts = (count, if count > 1 { stride * step.get().cast_signed() } else { 0 });
        let axes = self.axes().enumerate().map(|(at, own)| if at == axis { starts } else { own });
        Self::of_axes(self.origin, axes.chain([(size, stride)]))
    }

    /// The same elements in the same order, in another shape. `None` if no strides describe that, as
    /// when axes that a transposition has parted are joined.
    pub fn reshaped(&self, shape: &[usize]) -> Result<Option<Self>> {
        let mut reshaped = Self { origin: self.origin, ..Self::dense(shape)? };
        if reshaped.len != self.len {
            return invalid(format!(
                "a tensor of {:?} cannot take the shape {shape:?}, which has another number of elements",
                self.shape
            ));
        }
        if self.is_dense() {
            return Ok(Some(reshaped));
        }
        // Each run of evenly spaced elements must be divided among whole new axes.
        let runs = crate::indexer::Axes::of([self]);
        let (mut runs, mut left, mut next) = (runs.fastest_first(), 1, 0);
        for (stride, &length) in
            reshaped.strides.iter_mut().zip(shape).rev().filter(|axis| *axis.1 > 1)
        {
            if left == 1 {
                (left, [next]) = runs.next().expect("the shapes have as many elements");
            }
            if !left.is_multiple_of(length) {
                return Ok(None);
            }
            *stride = next;
            (left, next) = (left / length, next.wrapping_mul(length.cast_signed()));
        }
        Ok(Some(reshaped))
    }

    /// The place of each element, in C order.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.len).map(|index| {
            let step = |(place, rest): (usize, usize), (length, stride): (usize, isize)| {
                (place.wrapping_add_signed((rest % length).cast_signed() * stride), rest / length)
            };
            self.axes().rev().fold((self.origin, index), step).0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(layout: &Layout) -> Vec<usize> {
        layout.places().collect()
    }

    #[test]
    fn views_pick_the_elements_that_numpy_does() -> Result {
        let matrix = Layout::dense(&[2, 3])?;
        assert_eq!(places(&matrix.transposed(0, 1)?), [0, 3, 1, 4, 2, 5]);
        assert_eq!(places(&matrix.sliced(1, 2, 2, -2)?), [2, 0, 5, 3]);
        assert_eq!(
            places(&matrix.sliced(1, 1, 1, 1)?.broadcast(&[2, 2, 2])?),
            [1, 1, 4, 4, 1, 1, 4, 4]
        );
        assert_eq!(matrix.sliced(1, 2, 2, -1)?.span(), 1..6);
        assert!(matrix.sliced(0, 1, 1, 1)?.is_dense() && !matrix.sliced(1, 0, 2, 1)?.is_dense());
        Ok(())
    }

    #[test]
    fn a_slice_stays_inside_its_axis() -> Result {
        let row = Layout::dense(&[5])?;
        for (first, count, step) in
            [(5, 1, 1), (6, 0, 1), (1, 3, 2), (1, 3, -1), (0, usize::MAX, isize::MAX)]
        {
            assert!(row.sliced(0, first, count, step).is_err(), "{first} {count} {step}");
        }
        assert!(row.sliced(0, 5, 0, 1)?.is_empty());
        assert_eq!(places(&row.sliced(0, 4, 1, isize::MAX)?), [4]);
        Ok(())
    }

    #[test]
    fn a_reshaped_view_keeps_its_order_or_is_refused() -> Result {
        let whole = Layout::dense(&[4, 6, 4])?;
        let views = [
            whole.sliced(2, 1, 2, 1)?,
            whole.sliced(1, 4, 2, -3)?,
            whole.sliced(0, 0, 2, 2)?.transposed(0, 2)?,
        ];
        let mut kept = 0;
        for view in views {
            let divisors = || (1..=view.len()).filter(|length| view.len().is_multiple_of(*length));
            for (a, b) in divisors().flat_map(|a| divisors().map(move |b| (a, b))) {
                let (c, 0) = (view.len() / (a * b), view.len() % (a * b)) else { continue };
                let Some(reshaped) = view.reshaped(&[a, b, c])? else { continue };
                assert_eq!(places(&reshaped), places(&view), "{view:?} as {:?}", [a, b, c]);
                kept += 1;
            }
        }
        // Nine for the first view, whose first two axes merge, and its own shape for each other.
        assert_eq!(kept, 11);
        assert!(whole.sliced(2, 1, 2, 1)?.reshaped(&[3, 8, 2])?.is_some());
        assert!(whole.transposed(0, 1)?.reshaped(&[24, 4])?.is_none());
        Ok(())
    }
}
