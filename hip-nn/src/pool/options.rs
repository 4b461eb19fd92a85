//! The settings of a pooling of any rank, and their checks.

use hip_kernels::pool::{self, Pool, Settings};
use hip_kernels::{Shape, extended};

use crate::attempt::Attempt;
use crate::margins::{Margins, Windows, axis_names};
use crate::{Error, Result};

pub(super) const ATTEMPT: Attempt = Attempt("pooling");

/// What decides the windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cover {
    /// `size` is a window's.
    Regular,
    /// `size` is the output's.
    Adaptive,
    Global,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Options<const N: usize> {
    pub is_max: bool,
    pub cover: Cover,
    pub size: [usize; N],
    pub stride: [usize; N],
    pub padding: Margins<N>,
    pub dilation: [usize; N],
    pub rounds_up: bool,
    pub counts_padding: bool,
}

impl<const N: usize> Options<N> {
    pub(super) const fn new(is_max: bool, cover: Cover, size: [usize; N]) -> Self {
        let (padding, dilation) = (Margins::Even([0; N]), [1; N]);
        Self {
            is_max,
            cover,
            size,
            stride: size,
            padding,
            dilation,
            rounds_up: false,
            counts_padding: true,
        }
    }

    /// The launcher, and the output's shape.
    pub(super) fn check(&self, input: &[usize]) -> Result<(Pool, Shape)> {
        let lengths: [usize; N] = ATTEMPT.spatial("input", "batch, channels", input)?;
        let is_plain = (self.padding, self.dilation) == (Margins::Even([0; N]), [1; N]);
        let windows = match self.cover {
            Cover::Regular => self.regular_windows(&lengths),
            Cover::Global if !is_plain => {
                return Err(Error::invalid_shape(
                    "global pooling has no padding or dilation".into(),
                ));
            }
            Cover::Adaptive if !is_plain || self.stride != self.size => {
                return Err(Error::invalid_shape(
                    "adaptive pooling has no stride, padding or dilation".into(),
                ));
            }
            _ => Ok(self.size.map(pool::Windows::Adaptive)),
        };
        let Self { is_max, counts_padding, .. } = *self;
        let pool = windows.and_then(|windows| {
            let windows = extended(&windows, pool::Windows::Adaptive(1));
            Pool::new(input, Settings { is_max, windows, counts_padding })
        });
        let pool = pool.map_err(|error| {
            Error::of_launcher(format_args!("cannot pool input {input:?}"), error)
        })?;
        Ok((pool, input[..2].iter().chain(&pool.output_size()[3 - N..]).copied().collect()))
    }

    fn regular_windows(&self, lengths: &[usize]) -> hip_kernels::Result<[pool::Windows; N]> {
        let Self { size: taps, stride, dilation, rounds_up, .. } = *self;
        if let Margins::Even(padding) = self.padding
            && let Some(axis) = (0..N).find(|&axis| padding[axis] > taps[axis] / 2)
        {
            let (name, padding, window) = (axis_names(N)[axis], padding[axis], taps[axis]);
            return Err(hip_kernels::Error::Invalid(format!(
                "the padding in {name} is {padding}, more than half the window's {window}"
            )));
        }
        let padding = self.padding.around(lengths, Windows { taps, stride, dilation });
        Ok(std::array::from_fn(|axis| pool::Windows::Regular {
            taps: taps[axis],
            stride: stride[axis],
            dilation: dilation[axis],
            padding: padding[axis],
            rounds_up,
        }))
    }
}
