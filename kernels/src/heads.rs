//! Tensors of `[batch, heads, rows, columns]`, as `device/heads.h` reads them.

use bytemuck::{Pod, Zeroable};
use hip_rs::Stream;

use crate::error::invalid;
use crate::launch::{INDEX_LIMIT, check_byte_range, element_count, narrow};
use crate::{Element, Error, Layout, Result, View, extended};

/// A head's tiles of columns must fit grid y.
const LARGEST_HEAD: usize = 1 << 16;

/// Refuses a head of more elements than the kernels take.
pub fn check_head_size(size: usize) -> Result {
    if size > LARGEST_HEAD {
        return Err(Error::TooLarge(format!(
            "a head may have {LARGEST_HEAD} elements, and not {size}"
        )));
    }
    Ok(())
}

/// Refuses a dense tensor of heads that is past the kernels' limits.
pub fn check_heads<T: Element>(shape: [usize; 4]) -> Result {
    check_head_size(shape[3])?;
    element_count(&shape)?;
    check_byte_range::<T>("one head", &shape[2..])
}

/// The lengths of a tensor that may lack its batch, or its batch and heads.
pub(crate) fn four_axes(name: &str, shape: &[usize]) -> Result<[usize; 4]> {
    match shape.len() {
        2..=4 => Ok(extended(shape, 1)),
        _ => invalid(format!(
            "the {name} must be [batch, heads, length, size], or the last two or three of those, \
             and not {shape:?}"
        )),
    }
}

/// Strides in elements, from the start of a view's span.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct HeadStrides {
    pub batch: u32,
    pub head: u32,
    pub row: u32,
    pub column: u32,
}

impl HeadStrides {
    /// For a layout of at most four axes, that [is addressable](is_addressable).
    pub(crate) fn of(layout: &Layout) -> Self {
        Self::new(extended(layout.strides(), 0).map(isize::cast_unsigned))
    }

    /// For a shape that has elements, and is within the index range.
    pub(crate) fn dense([_, heads, rows, columns]: [usize; 4]) -> Self {
        Self::new([heads * rows * columns, rows * columns, columns, 1])
    }

    pub(crate) fn new(strides: [usize; 4]) -> Self {
        let [batch, head, row, column] = strides.map(narrow);
        Self { batch, head, row, column }
    }
}

/// Whether offsets from the start of its span are positive, and within the index range.
pub(crate) fn is_addressable(layout: &Layout) -> bool {
    layout.is_ascending() && layout.span().len() <= INDEX_LIMIT
}

impl<T: Element> View<'_, T> {
    /// This view of two to four axes, or a copy if the kernels cannot read it where it lies.
    pub(crate) fn into_heads(self, stream: &Stream) -> Result<Self> {
        let shape @ [_, _, rows, columns] = extended(self.shape(), 1);
        check_heads::<T>(shape)?;
        self.or_copy(stream, |view| {
            let [_, _, row, column] =
                extended(view.layout().strides(), 0).map(isize::cast_unsigned);
            let reach = || rows.saturating_sub(1) * row + columns.saturating_sub(1) * column;
            is_addressable(view.layout()) && reach() < INDEX_LIMIT / size_of::<T>()
        })
    }

    /// Whether each row of these heads is made of aligned runs of four elements.
    pub(crate) fn has_wide_rows(&self) -> bool {
        let [outer @ .., column]: [_; 4] = extended(self.layout().strides(), 0);
        column == 1
            && extended::<_, 4>(self.shape(), 1)[3].is_multiple_of(4)
            && outer.iter().all(|stride| stride % 4 == 0)
            && self.is_aligned_for(4)
    }
}
