//! Cumulative sums and their kin.

use hip_kernels::combine::Combine as How;
use hip_kernels::scan;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Combine, Number, Result, Tensor};

/// The running sum, product, minimum or maximum along one axis.
///
/// The output has the input's type, so integers wrap around where PyTorch would widen them to `i64`. A sum
/// or a product of `u8` would soon do so, and is refused.
///
/// ```
/// # use hip_nn::{Combine, Scan, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let lengths = Tensor::from_slice(&stream, &[3u32, 1, 4], &[3])?;
/// assert_eq!(lengths.cumsum(&stream, 0)?.to_vec(&stream)?, [3, 4, 8]);
/// let starts = Scan::new(Combine::Sum, 0).exclusive().forward(&stream, &lengths)?;
/// assert_eq!(starts.to_vec(&stream)?, [0, 3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "cumprod", alias = "cummin", alias = "cummax")]
#[must_use]
pub struct Scan(scan::Scan);

impl Scan {
    /// Combines each element with all that come before it along `axis`.
    pub const fn new(how: Combine, axis: usize) -> Self {
        Self(scan::Scan { how: how.for_kernels(), axis, is_exclusive: false, is_reversed: false })
    }

    /// Leaves each element out of its own result. The first result is then 0 for a sum, 1 for a product,
    /// and the type's greatest or least value for a minimum or a maximum.
    pub const fn exclusive(self) -> Self {
        Self(scan::Scan { is_exclusive: true, ..self.0 })
    }

    /// Runs from the end of the axis to its start. A sum's gradient is the reversed sum of the output's.
    pub const fn reversed(self) -> Self {
        Self(scan::Scan { is_reversed: true, ..self.0 })
    }

    both_forms!(
        /// Computes the scan of `input`. Fails if the axis is out of range.
        #[into(forward_into, output)]
        pub fn forward<T: Number>(&self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
            let attempt = Attempt(match self.0.how {
                How::Sum => "cumsum",
                How::Product => "cumprod",
                How::Min => "cummin",
                How::Max => "cummax",
            });
            if matches!(self.0.how, How::Sum | How::Product) {
                attempt.accumulating::<T>("")?;
            }
            attempt.write(stream, ("output", output), input.shape(), |y| {
                self.0.run(stream, input.view(), y)
            })
        }
    );
}

impl<T: Number> Tensor<T> {
    /// Computes the running sum along `axis`, as a [`Scan`] does. Fails if `axis` is out of range.
    pub fn cumsum(&self, stream: &Stream, axis: usize) -> Result<Self> {
        Scan::new(Combine::Sum, axis).forward(stream, self)
    }
}
