//! Two-dimensional pooling.

use hip_kernels::pool::{Pool, Settings};
use hip_rs::Stream;

use crate::attempt::{Attempt, NCHW};
use crate::forms::both_forms;
use crate::{Error, Float, Result, Tensor};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Pool2d {
    settings: Settings,
    is_global: bool,
}

const ATTEMPT: Attempt = Attempt("pooling");

impl Pool2d {
    /// The maximum of each window, or NaN if it has one. The stride is the window by default.
    pub const fn max(window: [usize; 2]) -> Self {
        let settings = Settings {
            is_max: true,
            window,
            stride: window,
            padding: [0; 2],
            dilation: [1; 2],
            rounds_up: false,
            counts_padding: true,
        };
        Self { settings, is_global: false }
    }

    /// The average of each window. The stride is the window by default.
    pub const fn average(window: [usize; 2]) -> Self {
        let mut pool = Self::max(window);
        pool.settings.is_max = false;
        pool
    }

    /// The maximum of each plane, as `[batch, channels, 1, 1]`.
    pub const fn global_max() -> Self {
        Self { is_global: true, ..Self::max([1; 2]) }
    }

    /// The average of each plane, as `[batch, channels, 1, 1]`.
    pub const fn global_average() -> Self {
        Self { is_global: true, ..Self::average([1; 2]) }
    }

    /// The step from one window to the next.
    pub const fn stride(mut self, stride: [usize; 2]) -> Self {
        self.settings.stride = stride;
        self
    }

    /// The padding on each side, which may be at most half the window. A maximum never comes from it.
    pub const fn padding(mut self, padding: [usize; 2]) -> Self {
        self.settings.padding = padding;
        self
    }

    /// The step from one of a window's elements to the next. Only a maximum can have one.
    pub const fn dilation(mut self, dilation: [usize; 2]) -> Self {
        self.settings.dilation = dilation;
        self
    }

    /// Whether a last window that passes the end is kept. By default it is not.
    pub const fn ceil_mode(mut self, is_kept: bool) -> Self {
        self.settings.rounds_up = is_kept;
        self
    }

    /// Whether an average counts the padding as zeros. By default it does.
    #[doc(alias = "count_include_pad")]
    pub const fn count_padding(mut self, is_counted: bool) -> Self {
        self.settings.counts_padding = is_counted;
        self
    }

    /// The output's shape for an input of this shape.
    pub fn output_shape(&self, input: &[usize]) -> Result<[usize; 4]> {
        Ok(self.check(input)?.output_shape())
    }

    both_forms!(
        /// Pools each plane of `input`. Fails unless it has four dimensions, and the settings fit them.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(&self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
            let pool = self.check(input.shape())?;
            ATTEMPT.write(stream, ("output", output), &pool.output_shape(), |y| {
                pool.forward(stream, input.view(), y)
            })
        }

        /// Computes the gradient of `input` from that of the output, which must have the output's shape.
        /// A maximum's gradient goes to the first input that equals it.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let pool = self.check(input.shape())?;
            ATTEMPT.expect("output's gradient", output_gradient, &pool.output_shape())?;
            ATTEMPT.write(stream, ("input's gradient", input_gradient), input.shape(), |dx| {
                pool.backward(stream, [input.view(), output_gradient.view()], dx)
            })
        }
    );

    fn check(&self, input: &[usize]) -> Result<Pool> {
        let input @ [_, _, height, width] = ATTEMPT.four_dimensions("input", NCHW, input)?;
        if self.is_global && (self.settings.padding, self.settings.dilation) != ([0; 2], [1; 2]) {
            return Err(Error::invalid_shape("global pooling has no padding or dilation".into()));
        }
        let window = if self.is_global { [height, width] } else { self.settings.window };
        Pool::new(input, Settings { window, ..self.settings })
            .map_err(|error| Error::of_launcher(format_args!("cannot pool input {input:?}"), error))
    }
}
