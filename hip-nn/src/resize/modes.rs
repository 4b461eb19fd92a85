//! The choices that a resizing has, and the mapping of one axis that follows from them.

use hip_kernels::resize::{Mapping, RESOLUTION, ResizeFilter};

/// How a [`Resize`](crate::Resize) makes an output from the inputs around its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interpolation {
    /// The input at or before the position. This is PyTorch's `nearest`, and ONNX's `floor`.
    Nearest,
    /// The nearest input, or the later of two. This is PyTorch's `nearest-exact`, and ONNX's
    /// `round_prefer_ceil`.
    NearestExact,
    /// The nearest input, or the earlier of two. This is ONNX's `round_prefer_floor`.
    NearestPreferFloor,
    /// The input at or after the position. This is ONNX's `ceil`.
    NearestCeil,
    /// A blend of two inputs along each axis.
    #[doc(alias = "bilinear", alias = "trilinear")]
    Linear,
    /// Cubic convolution of four inputs along each axis. It may overshoot their range.
    #[doc(alias = "bicubic")]
    Cubic,
    /// A windowed sinc over six inputs along each axis. It may overshoot their range.
    #[doc(alias = "lanczos3")]
    Lanczos,
}

/// Where a [`Resize`](crate::Resize) puts output `n` in its input. The names are ONNX's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coordinates {
    /// At `(n + 0.5) / scale - 0.5`, so that the outer edges of the first pixels meet.
    HalfPixel,
    /// As [`HalfPixel`](Self::HalfPixel), but centred if the output's length was rounded down.
    HalfPixelSymmetric,
    /// As [`HalfPixel`](Self::HalfPixel), but at 0 if there is only one output.
    PytorchHalfPixel,
    /// So that the first pixels' centres meet, and the last ones' too.
    AlignCorners,
    /// At `n / scale`.
    Asymmetric,
}

/// An option that is `None` has PyTorch's default, which depends on the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Method {
    pub interpolation: Interpolation,
    pub coordinates: Option<Coordinates>,
    pub antialiases: bool,
    pub cubic_coefficient: Option<f64>,
    pub excludes_outside: Option<bool>,
}

impl Method {
    /// `scale` is the factor that was asked for, if one was. The launcher refuses a length of 0.
    pub(super) fn mapping(&self, lengths: [usize; 2], scale: Option<f64>) -> Mapping {
        use {Coordinates::*, Interpolation::*};

        let [input, output] = lengths.map(|length| length as f64);
        let usual = if self.interpolation == Nearest { Asymmetric } else { HalfPixel };
        let coordinates = self.coordinates.unwrap_or(usual);
        let ratio = scale.map_or(input / output, f64::recip);
        let (start, step) = match coordinates {
            AlignCorners | PytorchHalfPixel if lengths[1] == 1 => (0.0, 0.0),
            AlignCorners => (0.0, (input - 1.0) / (output - 1.0)),
            HalfPixel | PytorchHalfPixel => ((ratio - 1.0) / 2.0, ratio),
            HalfPixelSymmetric => ((input - output * ratio + ratio - 1.0) / 2.0, ratio),
            Asymmetric => (0.0, ratio),
        };
        // When it is linear or antialiases, PyTorch copies an axis that keeps its length, whatever its factor.
        let is_copied =
            input == output && ((start, step) == (0.0, 1.0) || self.coordinates.is_none());
        let (filter, rounding) = match self.interpolation {
            Linear if is_copied => return Mapping::identity(lengths[0]),
            Cubic | Lanczos if is_copied && self.antialiases => {
                return Mapping::identity(lengths[0]);
            }
            Nearest => (ResizeFilter::Nearest, 0.0),
            NearestExact => (ResizeFilter::Nearest, 0.5),
            NearestPreferFloor => (ResizeFilter::Nearest, 0.5 - RESOLUTION),
            NearestCeil => (ResizeFilter::Nearest, 1.0 - RESOLUTION),
            Linear => (ResizeFilter::Linear, 0.0),
            Cubic => (ResizeFilter::Cubic, 0.0),
            Lanczos => (ResizeFilter::Lanczos, 0.0),
        };
        let usual_coefficient = if self.antialiases { -0.5 } else { -0.75 };
        let usually_excludes = self.antialiases || self.interpolation == Lanczos;
        Mapping {
            lengths,
            start: start + rounding,
            step,
            is_in_f32: matches!(
                (self.interpolation, coordinates),
                (Nearest, Asymmetric) | (NearestExact, HalfPixel)
            ),
            filter,
            width: if self.antialiases { ratio.max(1.0) } else { 1.0 },
            cubic_coefficient: self.cubic_coefficient.unwrap_or(usual_coefficient) as f32,
            excludes_outside: self.excludes_outside.unwrap_or(usually_excludes),
        }
    }
}
