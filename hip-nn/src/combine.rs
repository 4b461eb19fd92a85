//! How scans and scatters join numbers.

use hip_kernels::combine;

/// How a [`Scan`](crate::Scan) or a [`Scatter`](crate::Scatter) makes one number of several.
///
/// Floats are combined in `f32`, and rounded once. Integers are exact, and wrap around. The sum of
/// booleans is whether any is true, and their product whether all are.
///
/// ```
/// # use hip_nn::{Combine, Scan, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let row = Tensor::from_slice(&stream, &[2, 5, 3], &[3])?;
/// let records = Scan::new(Combine::Max, 0).forward(&stream, &row)?;
/// assert_eq!(records.to_vec(&stream)?, [2, 5, 5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// Their sum.
    Sum,
    /// Their product.
    Product,
    /// The least of them, or NaN if any is.
    Min,
    /// The greatest of them, or NaN if any is.
    Max,
}

impl Combine {
    pub(crate) const fn for_kernels(self) -> combine::Combine {
        match self {
            Self::Sum => combine::Combine::Sum,
            Self::Product => combine::Combine::Product,
            Self::Min => combine::Combine::Min,
            Self::Max => combine::Combine::Max,
        }
    }
}
