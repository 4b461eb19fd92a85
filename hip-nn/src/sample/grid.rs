//! Sampling at the coordinates of a grid.

use hip_kernels::sample::{GridEdge, GridFilter, GridSettings, Taps};
use hip_rs::Stream;

use super::widened;
use crate::attempt::{Attempt, NCHW};
use crate::forms::both_forms;
use crate::{Float, Result, Tensor};

const ATTEMPT: Attempt = Attempt("grid sampling");

/// Reads NCHW images at the points of a grid, with the meaning and defaults of
/// `torch.nn.functional.grid_sample`.
///
/// The grid is `[batch, height, width, 2]`. Each pair is an x and then a y, which span an image from -1
/// to 1. The output has the images' channels, and the grid's height and width.
///
/// ```
/// # use hip_nn::{GridSample, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let image = Tensor::from_slice(&stream, &[2.0f32, 6.0], &[1, 1, 1, 2])?;
/// let grid = Tensor::from_slice(&stream, &[0.0, 0.0, 1.0, 0.0], &[1, 1, 2, 2])?;
/// assert_eq!(GridSample::linear().forward(&stream, &image, &grid)?.to_vec(&stream)?, [4.0, 3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct GridSample {
    filter: GridFilter,
    padding: GridPadding,
    aligns_corners: bool,
}

/// What a [`GridSample`] reads beyond an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridPadding {
    /// Zeros.
    #[default]
    Zeros,
    /// The nearest point of the image.
    Border,
    /// The image, mirrored again and again at -1 and 1.
    Reflection,
}

/// The gradients of a [`GridSample`].
#[derive(Debug)]
#[non_exhaustive]
pub struct GridSampleGradients<T: Float> {
    /// The input's gradient, in its shape.
    pub input: Tensor<T>,
    /// The grid's gradient, in its shape.
    pub grid: Tensor<T>,
}

impl GridSample {
    /// Blends the four pixels around each point.
    #[doc(alias = "bilinear")]
    pub const fn linear() -> Self {
        Self { filter: GridFilter::Linear, padding: GridPadding::Zeros, aligns_corners: false }
    }

    /// Takes the pixel nearest to each point, or the even one of two.
    pub const fn nearest() -> Self {
        Self { filter: GridFilter::Nearest, ..Self::linear() }
    }

    /// Takes the cubic convolution of the sixteen pixels around each point.
    #[doc(alias = "bicubic")]
    pub const fn cubic() -> Self {
        Self { filter: GridFilter::Cubic, ..Self::linear() }
    }

    /// Sets what lies beyond an image. The default is zeros.
    pub const fn padding(self, padding: GridPadding) -> Self {
        Self { padding, ..self }
    }

    /// Whether -1 and 1 are the centres of the outermost pixels. By default they are their outer edges.
    pub const fn align_corners(self, are_aligned: bool) -> Self {
        Self { aligns_corners: are_aligned, ..self }
    }

    both_forms!(
        /// Reads `input` at the points of `grid`. Fails if their shapes do not suit each other.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            grid: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let shapes @ [_, shape] = check(input.shape(), grid.shape())?;
            ATTEMPT.compose(stream, ("output", output), &shape, |y| {
                if y.is_empty() {
                    return Ok(());
                }
                let taps = self.taps(stream, shapes, grid, false)?;
                ATTEMPT.sample(stream, &taps, input, &shape)?.cast_into(stream, y)
            })
        }
    );

    /// Computes the gradients of `input` and `grid`. Fails as [`forward`](Self::forward) does, or if the
    /// output's gradient does not have the output's shape.
    pub fn backward<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        grid: &Tensor<T>,
        output_gradient: &Tensor<T>,
    ) -> Result<GridSampleGradients<T>> {
        let shapes @ [_, shape] = check(input.shape(), grid.shape())?;
        ATTEMPT.expect("output's gradient", output_gradient, &shape)?;
        if output_gradient.is_empty() {
            let [input, grid] = [input, grid].map(|each| Tensor::zeros(stream, each.shape()));
            return Ok(GridSampleGradients { input: input?, grid: grid? });
        }
        let (taps, dy) =
            (self.taps(stream, shapes, grid, true)?, widened(stream, output_gradient)?);
        let points = [shape[0], shape[2], shape[3]];
        let (input, slopes) = ATTEMPT.sample_gradients(stream, (&taps, points), input, &dy)?;
        let grid = slopes.narrow(0, 0, 2)?.flipped(&[0])?.permuted(&[1, 2, 3, 0])?.cast(stream)?;
        Ok(GridSampleGradients { input, grid })
    }

    fn taps<T: Float>(
        &self,
        stream: &Stream,
        [input, output]: [[usize; 4]; 2],
        grid: &Tensor<T>,
        has_slopes: bool,
    ) -> Result<Taps> {
        let edge = match self.padding {
            GridPadding::Zeros => GridEdge::Zeros,
            GridPadding::Border => GridEdge::Border,
            GridPadding::Reflection => GridEdge::Reflection,
        };
        let settings =
            GridSettings { filter: self.filter, edge, aligns_corners: self.aligns_corners };
        let grid = widened(stream, grid)?;
        ATTEMPT.run(Taps::of_grid(
            stream,
            settings,
            input,
            (grid.view(), output[2] * output[3]),
            has_slopes,
        ))
    }
}

/// The shapes of the input and of the output.
fn check(input: &[usize], grid: &[usize]) -> Result<[[usize; 4]; 2]> {
    let input = ATTEMPT.four_dimensions("input", NCHW, input)?;
    let [batch, height, width, pair] =
        ATTEMPT.four_dimensions("grid", "batch, height, width, 2", grid)?;
    if (batch, pair) != (input[0], 2) {
        return ATTEMPT.refuse(format_args!(
            "the input, {input:?}, needs a grid of [{}, height, width, 2], and not {grid:?}",
            input[0]
        ));
    }
    if input[2..].contains(&0) {
        return ATTEMPT.refuse(format_args!("the input, {input:?}, has no pixels"));
    }
    Ok([input, [batch, input[1], height, width]])
}
