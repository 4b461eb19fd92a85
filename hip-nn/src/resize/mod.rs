//! Resizing of sequences, images and volumes.

mod modes;

use hip_kernels::resize::{self, Mapping};
use hip_kernels::{Shape, saturating_length};
use hip_rs::Stream;
use modes::Method;
pub use modes::{Coordinates, Interpolation};

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Error, Float, Result, Tensor};

const ATTEMPT: Attempt = Attempt("resize");

/// Resizes the last one, two or three axes of a tensor, with the meaning and defaults of
/// `torch.nn.functional.interpolate`. Its `area` mode is
/// [`Pool2d::adaptive_average`](crate::Pool2d::adaptive_average).
///
/// A result is finite wherever PyTorch's is. Beside an infinity it may be infinite where that is NaN.
///
/// ```
/// # use hip_nn::{Interpolation, Resize, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[0.0f32, 4.0], &[1, 1, 1, 2])?;
/// let double = Resize::by(&[1.0, 2.0], Interpolation::Nearest);
/// assert_eq!(double.forward(&stream, &x)?.to_vec(&stream)?, [0.0, 0.0, 4.0, 4.0]);
///
/// let blend = Resize::to(&[1, 3], Interpolation::Linear).align_corners(true);
/// let y = blend.forward(&stream, &x)?;
/// assert_eq!(y.to_vec(&stream)?, [0.0, 2.0, 4.0]);
/// assert_eq!(blend.backward(&stream, x.shape(), &y)?.to_vec(&stream)?, [1.0, 5.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "interpolate", alias = "upsample")]
pub struct Resize {
    /// How many axes were given. More than three are refused at the first use.
    rank: usize,
    targets: [Target; 3],
    method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    Length(usize),
    Factor(f64),
}

impl Resize {
    /// Gives the last axes these lengths.
    pub fn to(size: &[usize], interpolation: Interpolation) -> Self {
        Self::new(size, Target::Length, interpolation)
    }

    /// Multiplies the last axes' lengths by these factors, and rounds them down. The outputs' positions
    /// follow from the factors, and not from the rounded lengths.
    #[doc(alias = "scale_factor")]
    pub fn by(factors: &[f64], interpolation: Interpolation) -> Self {
        Self::new(factors, Target::Factor, interpolation)
    }

    fn new<V: Copy>(values: &[V], target: fn(V) -> Target, interpolation: Interpolation) -> Self {
        let method = Method {
            interpolation,
            coordinates: None,
            antialiases: false,
            cubic_coefficient: None,
            excludes_outside: None,
        };
        let targets = [0, 1, 2].map(|at| values.get(at).copied().map_or(Target::Length(1), target));
        Self { rank: values.len(), targets, method }
    }

    /// Chooses between [`Coordinates::AlignCorners`] and the default.
    pub const fn align_corners(mut self, are_aligned: bool) -> Self {
        self.method.coordinates = if are_aligned { Some(Coordinates::AlignCorners) } else { None };
        self
    }

    /// Sets where the outputs lie. The default is [`Coordinates::Asymmetric`] for
    /// [`Interpolation::Nearest`], and otherwise [`Coordinates::HalfPixel`], except that
    /// [`Interpolation::Linear`] and antialiasing then copy an axis that keeps its length.
    pub const fn coordinates(mut self, coordinates: Coordinates) -> Self {
        self.method.coordinates = Some(coordinates);
        self
    }

    /// Whether the filter is widened along an axis that shrinks, so that every input counts. By default
    /// it is not. A nearest input is the same either way.
    ///
    /// With aligned corners the result is ONNX's. PyTorch shifts its outputs in that case.
    pub const fn antialias(mut self, is_widened: bool) -> Self {
        self.method.antialiases = is_widened;
        self
    }

    /// Sets the cubic's slope at a distance of 1. The default is -0.75, or -0.5 when antialiasing.
    #[doc(alias = "cubic_coeff_a")]
    pub const fn cubic_coefficient(mut self, slope: f64) -> Self {
        self.method.cubic_coefficient = Some(slope);
        self
    }

    /// Whether taps beyond the input are left out, and the other weights scaled up. Otherwise they read
    /// its edge. By default they are left out only by [`Interpolation::Lanczos`], and when antialiasing.
    pub const fn exclude_outside(mut self, are_left_out: bool) -> Self {
        self.method.excludes_outside = Some(are_left_out);
        self
    }

    /// The output's shape for an input of this shape.
    pub fn output_shape(&self, input: &[usize]) -> Result<Vec<usize>> {
        Ok(self.check(input)?.1.to_vec())
    }

    both_forms!(
        /// Resizes `input`. Fails if it has too few axes, or if one of those is empty before or after.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(&self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
            let (resize, shape) = self.check(input.shape())?;
            ATTEMPT.write(stream, ("output", output), &shape, |y| {
                resize.forward(stream, input.view(), y)
            })
        }

        /// Computes the gradient of an input of `input_shape` from that of the output, which must have
        /// the output's shape.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            input_shape: &[usize],
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let (resize, shape) = self.check(input_shape)?;
            ATTEMPT.expect("output's gradient", output_gradient, &shape)?;
            ATTEMPT.write(stream, ("input's gradient", input_gradient), input_shape, |dx| {
                resize.backward(stream, output_gradient.view(), dx)
            })
        }
    );

    /// The launcher, and the output's shape.
    fn check(&self, input: &[usize]) -> Result<(resize::Resize, Shape)> {
        let rank = self.rank;
        if !(1..=input.len().min(3)).contains(&rank) {
            return ATTEMPT.refuse(format_args!(
                "it takes the last 1 to 3 axes, and was asked for {rank} of {input:?}"
            ));
        }
        let slope = self.method.cubic_coefficient.unwrap_or_default();
        ATTEMPT.ensure(slope.is_finite(), "cubic coefficient", slope, "finite")?;
        let (kept, mut output) = (input.len() - rank, Shape::from_slice(input));
        let mut mappings = [Mapping::identity(1); 3];
        for (at, target) in self.targets[..rank].iter().enumerate() {
            let before = input[kept + at];
            let (after, scale) = match *target {
                Target::Length(length) => (length, None),
                Target::Factor(factor) => {
                    let is_valid = factor > 0.0 && factor.is_finite();
                    ATTEMPT.ensure(is_valid, "factor", factor, "finite and above 0")?;
                    ((before as f64 * factor) as usize, Some(factor))
                }
            };
            output[kept + at] = after;
            mappings[3 - rank + at] = self.method.mapping([before, after], scale);
        }
        let planes = saturating_length(&input[..kept]);
        match resize::Resize::new(planes, &mappings) {
            Ok(resize) => Ok((resize, output)),
            Err(error) => Err(Error::of_launcher(
                format_args!("cannot resize {input:?} to {output:?}"),
                error,
            )),
        }
    }
}
