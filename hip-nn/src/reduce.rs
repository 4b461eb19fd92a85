//! Sums, products, extremes and truths along axes.

use hip_kernels::Shape;
use hip_kernels::combine::Combine;
use hip_kernels::reduce::{self, reduced_shape};
use hip_rs::{Bool, DeviceBuffer, Stream};

use crate::attempt::Attempt;
use crate::forms::{Destination, both_forms};
use crate::{Element, Result, Tensor};

/// A reduction along some axes.
///
/// With no axes, each element is reduced alone. That is unlike PyTorch, which then reduces along all of them.
///
/// ```
/// # use hip_nn::{Reduce, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0], &[2, 3])?;
/// assert_eq!(Reduce::Sum.forward(&stream, &x, &[0])?.to_vec(&stream)?, [5.0, 7.0, 9.0]);
/// assert_eq!(Reduce::Mean.forward(&stream, &x, &[0, 1])?.item(&stream)?, 3.5);
/// assert_eq!(Reduce::Min.forward_keepdim(&stream, &x, &[1])?.shape(), [2, 1]);
/// assert_eq!(x.argmax(&stream, 1)?.to_vec(&stream)?, [2, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reduce {
    /// The sum, which is 0 for no elements. A sum of `u8` would soon wrap around, so it is refused.
    Sum,
    /// The mean of floats, which is NaN for no elements.
    Mean,
    /// The maximum, or NaN if any element is. The maximum of no elements is an error.
    Max,
    /// The minimum, or NaN if any element is. The minimum of no elements is an error.
    Min,
    /// The product, which is 1 for no elements. Like their sum, a product of `u8` is refused.
    #[doc(alias = "prod")]
    Product,
    /// The variance of floats: the sum of their squared distances from their mean, divided by their number.
    #[doc(alias = "var")]
    Variance {
        /// What is taken from their number first. PyTorch's default is 1, which is Bessel's correction.
        correction: usize,
    },
}

impl Reduce {
    both_forms!(
        /// Reduces `input` along `axes`, which the result lacks. Fails if an axis is out of range or is named
        /// twice, or if the reduction does not take the elements' type.
        #[into(forward_into, output)]
        pub fn forward<T: Element>(
            self,
            stream: &Stream,
            input: &Tensor<T>,
            axes: &[usize],
        ) -> Result<Tensor<T>> {
            let attempt = self.attempt::<T>()?;
            let shape = attempt.run(reduced_shape(input.shape(), axes))?;
            attempt
                .write(stream, ("output", output), &shape, |y| self.launch(stream, input, axes, y))
        }

        /// Does what [`forward`](Self::forward) does, but leaves each of `axes` in the result with a length of 1,
        /// so that it broadcasts against `input`.
        #[into(forward_keepdim_into, output)]
        pub fn forward_keepdim<T: Element>(
            self,
            stream: &Stream,
            input: &Tensor<T>,
            axes: &[usize],
        ) -> Result<Tensor<T>> {
            let attempt = self.attempt::<T>()?;
            attempt.run(reduced_shape(input.shape(), axes))?;
            let mut shape = Shape::from_slice(input.shape());
            axes.iter().for_each(|&axis| shape[axis] = 1);
            attempt
                .write(stream, ("output", output), &shape, |y| self.launch(stream, input, axes, y))
        }
    );

    fn attempt<T: Element>(self) -> Result<Attempt> {
        let (name, classes): (_, &[_]) = match self {
            Self::Max => return Ok(Attempt("max")),
            Self::Min => return Ok(Attempt("min")),
            Self::Sum => ("sum", &["floats", "integers"]),
            Self::Product => ("product", &["floats", "integers"]),
            Self::Mean => ("mean", &["floats"]),
            Self::Variance { .. } => ("variance", &["floats"]),
        };
        Attempt(name).taking::<T>(classes)?.accumulating::<T>(", or use count_nonzero")
    }

    fn launch<T: Element>(
        self,
        stream: &Stream,
        input: &Tensor<T>,
        axes: &[usize],
        y: &mut DeviceBuffer<T>,
    ) -> hip_kernels::Result {
        let x = input.view();
        let count: f64 = axes.iter().map(|&axis| input.shape()[axis] as f64).product();
        match self {
            Self::Max => reduce::max(stream, x, axes, Some(y), None),
            Self::Min => reduce::min(stream, x, axes, Some(y), None),
            Self::Product => reduce::fold(stream, Combine::Product, x, axes, y),
            Self::Sum if !T::KERNEL_TYPE.is_float() => {
                reduce::fold(stream, Combine::Sum, x, axes, y)
            }
            Self::Sum => reduce::sum(stream, x, axes, 1.0, y),
            Self::Mean => reduce::sum(stream, x, axes, count as f32, y),
            Self::Variance { correction } => {
                reduce::variance(stream, x, axes, (count - correction as f64).max(0.0) as f32, y)
            }
        }
    }
}

impl<T: Element> Tensor<T> {
    both_forms!(
        /// Finds the position of each maximum along `axis`, which the result lacks. Fails if `axis` is out
        /// of range or empty.
        ///
        /// A NaN counts as the greatest value, and of equal values the first is taken.
        #[into(argmax_into, output)]
        pub fn argmax(&self, stream: &Stream, axis: usize) -> Result<Tensor<u32>> {
            self.along(stream, "argmax", &[axis], output, |y| {
                reduce::max(stream, self.view(), &[axis], None, Some(y))
            })
        }

        /// Finds the position of each minimum along `axis`, which the result lacks. Fails if `axis` is out
        /// of range or empty.
        ///
        /// A NaN counts as the least value, and of equal values the first is taken.
        #[into(argmin_into, output)]
        pub fn argmin(&self, stream: &Stream, axis: usize) -> Result<Tensor<u32>> {
            self.along(stream, "argmin", &[axis], output, |y| {
                reduce::min(stream, self.view(), &[axis], None, Some(y))
            })
        }

        /// Tells whether any element along `axes` is not 0. The result lacks those axes.
        #[into(any_into, output)]
        pub fn any(&self, stream: &Stream, axes: &[usize]) -> Result<Tensor<Bool>> {
            self.along(stream, "any", axes, output, |y| {
                reduce::fold_truths(stream, Combine::Max, self.view(), axes, y)
            })
        }

        /// Tells whether no element along `axes` is 0. The result lacks those axes.
        #[into(all_into, output)]
        pub fn all(&self, stream: &Stream, axes: &[usize]) -> Result<Tensor<Bool>> {
            self.along(stream, "all", axes, output, |y| {
                reduce::fold_truths(stream, Combine::Min, self.view(), axes, y)
            })
        }

        /// Counts the elements along `axes` that are not 0. The result lacks those axes.
        #[into(count_nonzero_into, output)]
        pub fn count_nonzero(&self, stream: &Stream, axes: &[usize]) -> Result<Tensor<i64>> {
            self.along(stream, "count_nonzero", axes, output, |y| {
                reduce::fold_truths(stream, Combine::Sum, self.view(), axes, y)
            })
        }
    );

    fn along<Y: Element, D: Destination<Y>>(
        &self,
        stream: &Stream,
        name: &'static str,
        axes: &[usize],
        output: D,
        launch: impl FnOnce(&mut DeviceBuffer<Y>) -> hip_kernels::Result,
    ) -> Result<D::Written> {
        let shape = Attempt(name).run(reduced_shape(self.shape(), axes))?;
        Attempt(name).write(stream, ("output", output), &shape, launch)
    }
}
