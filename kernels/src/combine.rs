//! The ways in which folds, scans and scatters join numbers, as `device/combine.h` has them.

use crate::Element;

/// How two numbers become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Combine {
    /// Their sum.
    Sum,
    /// Their product.
    Product,
    /// The lesser, or NaN if either is.
    Min,
    /// The greater, or NaN if either is.
    Max,
}

/// The 32-bit words in which a kernel holds a partial result for a `T`.
pub(crate) fn running_words<T: Element>() -> usize {
    size_of::<T>().div_ceil(4)
}
