//! Pooling in one, two and three dimensions.

mod indices;
mod options;

use hip_kernels::extended;
use hip_rs::Stream;
use options::{ATTEMPT, Cover, Options};

use crate::forms::both_forms;
use crate::margins::Margins;
use crate::{Float, Integer, Result, Same, Tensor};

macro_rules! poolings {
    ($($(#[$doc:meta])+ $name:ident: $rank:literal, $axes:literal;)+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[must_use]
        pub struct $name(Options<$rank>);

        impl $name {
            /// The maximum of each window, or NaN if it has one. The stride is the window by default.
            pub const fn max(window: [usize; $rank]) -> Self {
                Self(Options::new(true, Cover::Regular, window))
            }

            /// The average of each window. The stride is the window by default.
            pub const fn average(window: [usize; $rank]) -> Self {
                Self(Options::new(false, Cover::Regular, window))
            }

            /// The maxima of windows that are chosen to give an output of this size. Neighbours may overlap.
            pub const fn adaptive_max(size: [usize; $rank]) -> Self {
                Self(Options::new(true, Cover::Adaptive, size))
            }

            /// The averages of windows that are chosen to give an output of this size. Neighbours may overlap.
            pub const fn adaptive_average(size: [usize; $rank]) -> Self {
                Self(Options::new(false, Cover::Adaptive, size))
            }

            /// The maximum of each channel of each sample. The other axes keep a length of 1.
            pub const fn global_max() -> Self {
                Self(Options::new(true, Cover::Global, [1; $rank]))
            }

            /// The average of each channel of each sample. The other axes keep a length of 1.
            pub const fn global_average() -> Self {
                Self(Options::new(false, Cover::Global, [1; $rank]))
            }

            /// The step from one window to the next.
            pub const fn stride(self, stride: [usize; $rank]) -> Self {
                Self(Options { stride, ..self.0 })
            }

            /// The padding on each side, which may be at most half the window. A maximum never comes from it.
            pub const fn padding(self, padding: [usize; $rank]) -> Self {
                Self(Options { padding: Margins::Even(padding), ..self.0 })
            }

            /// Replaces the [padding](Self::padding) with one of `[before, after]` for each axis. Each side
            /// must be shorter than the dilated window.
            pub const fn uneven_padding(self, padding: [[usize; 2]; $rank]) -> Self {
                Self(Options { padding: Margins::Uneven(padding), ..self.0 })
            }

            /// Replaces the [padding](Self::padding) with that which keeps the size, apart from the stride.
            pub const fn same_padding(self, same: Same) -> Self {
                Self(Options { padding: Margins::Same(same), ..self.0 })
            }

            /// The step from one of a window's elements to the next. Only a maximum can have one.
            pub const fn dilation(self, dilation: [usize; $rank]) -> Self {
                Self(Options { dilation, ..self.0 })
            }

            /// Whether a last window that passes the end is kept. By default it is not.
            pub const fn ceil_mode(self, is_kept: bool) -> Self {
                Self(Options { rounds_up: is_kept, ..self.0 })
            }

            /// Whether an average counts the padding as zeros. By default it does.
            #[doc(alias = "count_include_pad")]
            pub const fn count_padding(self, is_counted: bool) -> Self {
                Self(Options { counts_padding: is_counted, ..self.0 })
            }

            /// The output's shape for an input of this shape.
            pub fn output_shape(&self, input: &[usize]) -> Result<[usize; $axes]> {
                Ok(extended(&self.0.check(input)?.1, 1))
            }

            both_forms!(
                /// Pools each channel of `input`. Fails unless it has a batch, channels and the pooled
                /// axes, and the settings fit them.
                #[into(forward_into, output)]
                pub fn forward<T: Float>(&self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
                    let (pool, shape) = self.0.check(input.shape())?;
                    ATTEMPT.write(stream, ("output", output), &shape, |y| pool.forward(stream, input.view(), y))
                }

                /// Computes the gradient of `input` from that of the output, which must have the output's
                /// shape. A maximum's gradient goes to the first input that equals it.
                #[into(backward_into, input_gradient)]
                pub fn backward<T: Float>(
                    &self,
                    stream: &Stream,
                    input: &Tensor<T>,
                    output_gradient: &Tensor<T>,
                ) -> Result<Tensor<T>> {
                    let (pool, shape) = self.0.check(input.shape())?;
                    ATTEMPT.expect("output's gradient", output_gradient, &shape)?;
                    ATTEMPT.write(stream, ("input's gradient", input_gradient), input.shape(), |dx| {
                        pool.backward(stream, [input.view(), output_gradient.view()], dx)
                    })
                }

                /// Computes the gradient of an input of `input_shape` from the `indices` that
                /// [`forward_with_indices`](Self::forward_with_indices) gave. It sorts them, so it is slower
                /// than [`backward`](Self::backward). An index out of range fails the next wait.
                #[into(backward_from_indices_into, input_gradient)]
                pub fn backward_from_indices<T: Float>(
                    &self,
                    stream: &Stream,
                    input_shape: &[usize],
                    indices: &Tensor<impl Integer>,
                    output_gradient: &Tensor<T>,
                ) -> Result<Tensor<T>> {
                    self.0.gradient_at(stream, input_shape, (indices, output_gradient), input_gradient)
                }

                /// Does what [`backward_from_indices`](Self::backward_from_indices) does with no sort, and so
                /// is the fastest of the three. An index that is outside its own window adds nothing.
                #[into(backward_from_maxima_into, input_gradient)]
                pub fn backward_from_maxima<T: Float>(
                    &self,
                    stream: &Stream,
                    input_shape: &[usize],
                    indices: &Tensor<u32>,
                    output_gradient: &Tensor<T>,
                ) -> Result<Tensor<T>> {
                    let pool = self.0.check_gradient(input_shape, indices, output_gradient)?;
                    ATTEMPT.write(stream, ("input's gradient", input_gradient), input_shape, |dx| {
                        pool.backward_at(stream, indices.view(), output_gradient.view(), dx)
                    })
                }
            );

            /// Gives the maxima that [`forward`](Self::forward) gives, and the position of each within its
            /// channel of its sample, in C order. A window that lies wholly in the padding has
            /// `u32::MAX`. It also fails for an average.
            #[doc(alias = "return_indices")]
            pub fn forward_with_indices<T: Float>(
                &self,
                stream: &Stream,
                input: &Tensor<T>,
            ) -> Result<(Tensor<T>, Tensor<u32>)> {
                self.0.maxima(stream, input)
            }
        }
    )+};
}

poolings! {
    /// Pooling of `[batch, channels, length]`, with the meaning and defaults of PyTorch's.
    ///
    /// ```
    /// # use hip_nn::{Pool1d, Tensor};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let x = Tensor::from_slice(&stream, &[1.0f32, 5.0, 4.0], &[1, 1, 3])?;
    /// let (maxima, indices) = Pool1d::max([2]).ceil_mode(true).forward_with_indices(&stream, &x)?;
    /// assert_eq!((maxima.to_vec(&stream)?, indices.to_vec(&stream)?), (vec![5.0, 4.0], vec![1, 2]));
    /// assert_eq!(Pool1d::adaptive_average([2]).forward(&stream, &x)?.to_vec(&stream)?, [3.0, 4.5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Pool1d: 1, 3;

    /// Pooling of NCHW tensors, with the meaning and defaults of PyTorch's. Pairs are height, then width.
    ///
    /// ```
    /// # use hip_nn::{Pool2d, Tensor};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let x = Tensor::from_slice(&stream, &[1.0f32, 5.0, 4.0, 2.0], &[1, 1, 1, 4])?;
    /// assert_eq!(Pool2d::max([1, 2]).forward(&stream, &x)?.to_vec(&stream)?, [5.0, 4.0]);
    /// assert_eq!(Pool2d::global_average().forward(&stream, &x)?.item(&stream)?, 3.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Pool2d: 2, 4;

    /// Pooling of NCDHW tensors, with the meaning and defaults of PyTorch's. Triples are depth, height,
    /// then width.
    ///
    /// ```
    /// # use hip_nn::Pool3d;
    /// assert_eq!(Pool3d::max([2, 2, 2]).output_shape(&[1, 8, 4, 6, 9])?, [1, 8, 2, 3, 4]);
    /// # Ok::<(), hip_nn::Error>(())
    /// ```
    Pool3d: 3, 5;
}
