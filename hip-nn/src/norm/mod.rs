//! Layer, RMS and group normalisation.

mod directions;

pub use directions::NormGradients;
use hip_kernels::norm::Norm;
use hip_kernels::saturating_length;

use crate::Result;

/// Gives the values along the last axis a mean of 0 and a variance of 1, and then multiplies them by a
/// weight and adds a bias. The weight and the bias have the shape of the normalised axes.
///
/// ```
/// # use hip_nn::{LayerNorm, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1001.0f32, 1003.0], &[1, 2])?;
/// let weight = Tensor::from_slice(&stream, &[2.0, 3.0], &[2])?;
/// let y = LayerNorm::new().forward(&stream, &x, Some(&weight), None)?;
/// assert_eq!(format!("{y:.2}"), "[[-2.00,  3.00]]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct LayerNorm {
    axes: usize,
    epsilon: f64,
}

/// Divides the values along the last axis by the root of their mean square, and then multiplies them by
/// a weight and adds a bias. The weight and the bias have the shape of the normalised axes.
///
/// ```
/// # use hip_nn::{RmsNorm, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1.0f32, -7.0], &[1, 2])?;
/// let y = RmsNorm::new().epsilon(1e-5).forward(&stream, &x, None, None)?;
/// assert_eq!(format!("{y:.2}"), "[[ 0.20, -1.40]]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct RmsNorm {
    axes: usize,
    epsilon: f64,
}

/// Gives each group of channels, in each sample of `[batch, channels, ...]`, a mean of 0 and a variance
/// of 1, and then multiplies by a weight and adds a bias. The weight and the bias are `[channels]`.
///
/// ```
/// # use hip_nn::{GroupNorm, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1.0f32, 3.0, 50.0, 10.0], &[1, 4])?;
/// let y = GroupNorm::new(2).forward(&stream, &x, None, None)?;
/// assert_eq!(format!("{y:.1}"), "[[-1.0,  1.0,  1.0, -1.0]]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct GroupNorm {
    /// `None` for as many as there are channels.
    groups: Option<usize>,
    epsilon: f64,
}

impl LayerNorm {
    /// Normalises the last axis, with an epsilon of 1e-5.
    pub const fn new() -> Self {
        Self { axes: 1, epsilon: 1e-5 }
    }
}

impl RmsNorm {
    /// Normalises the last axis, with an epsilon of [`f32::EPSILON`] for every element type.
    pub const fn new() -> Self {
        Self { axes: 1, epsilon: f32::EPSILON as f64 }
    }
}

impl GroupNorm {
    /// Normalises so many groups of neighbouring channels, with an epsilon of 1e-5.
    pub const fn new(groups: usize) -> Self {
        Self { groups: Some(groups), epsilon: 1e-5 }
    }

    /// Instance normalisation, in which each channel is a group.
    #[doc(alias = "instance_norm", alias = "InstanceNorm")]
    pub const fn instance() -> Self {
        Self { groups: None, epsilon: 1e-5 }
    }

    /// The launcher, and the shape of the weight.
    fn problem<'a>(&self, shape: &'a [usize]) -> Result<(Norm, &'a [usize])> {
        let &[batch, channels, ref plane @ ..] = shape else {
            return Self::ATTEMPT
                .refuse(format_args!("the input, {shape:?}, lacks a batch or channels"));
        };
        let groups = self.groups.unwrap_or(channels.max(1));
        if groups == 0 || !channels.is_multiple_of(groups) {
            return Self::ATTEMPT.refuse(format_args!(
                "the {channels} channels of {shape:?} do not make {groups} equal groups"
            ));
        }
        let (lengths, epsilon) = ([batch, channels, saturating_length(plane)], self.epsilon as f32);
        Ok((Norm { shape: lengths, groups, is_centred: true, epsilon }, &shape[1..2]))
    }
}

macro_rules! along_last_axes {
    ($($norm:ident, is_centred: $is_centred:literal;)+) => {$(
        impl Default for $norm {
            fn default() -> Self {
                Self::new()
            }
        }

        impl $norm {
            /// Normalises the last `axes` axes together. That is the length of PyTorch's
            /// `normalized_shape`.
            pub const fn last_axes(self, axes: usize) -> Self {
                Self { axes, ..self }
            }

            /// The launcher, and the shape of the weight.
            fn problem<'a>(&self, shape: &'a [usize]) -> Result<(Norm, &'a [usize])> {
                let Self { axes, epsilon } = *self;
                if !(1..=shape.len()).contains(&axes) {
                    return Self::ATTEMPT
                        .refuse(format_args!("cannot normalise the last {axes} axes of {shape:?}"));
                }
                let (rows, row) = shape.split_at(shape.len() - axes);
                let (shape, epsilon) = ([saturating_length(rows), saturating_length(row), 1], epsilon as f32);
                Ok((Norm { shape, groups: 1, is_centred: $is_centred, epsilon }, row))
            }
        }
    )+};
}

along_last_axes! {
    LayerNorm, is_centred: true;
    RmsNorm, is_centred: false;
}
