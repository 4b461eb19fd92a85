//! The two sources of points: a grid of coordinates, and a convolution's taps with their offsets.

use bytemuck::{Pod, Zeroable};
use hip_rs::Stream;

use super::Taps;
use crate::conv::{Problem, Settings};
use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{element_count, grid_for, narrow};
use crate::modules::SAMPLE;
use crate::{Result, View};

/// How a grid's point is read. A filter's number is its taps along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum GridFilter {
    /// The nearest pixel, or the even one of two.
    Nearest = 1,
    /// Bilinear.
    Linear = 2,
    /// Bicubic.
    Cubic = 4,
}

/// What lies beyond a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum GridEdge {
    /// Zeros.
    Zeros,
    /// Its border.
    Border,
    /// Its mirror images.
    Reflection,
}

/// How a grid's coordinates are read.
#[derive(Clone, Copy, Debug)]
pub struct GridSettings {
    /// Between pixels.
    pub filter: GridFilter,
    /// Beyond them.
    pub edge: GridEdge,
    /// Whether -1 and 1 are the centres of the outermost pixels, or else their outer edges.
    pub aligns_corners: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GridRules {
    filter: u32,
    edge: u32,
    aligns_corners: u32,
}

/// Pairs are height, then width.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Deformation {
    stride: [u32; 2],
    dilation: [u32; 2],
    /// Before the input.
    padding: [u32; 2],
    output_plane: Divisor,
    output_width: Divisor,
    filter_taps: Divisor,
    filter_width: Divisor,
}

impl Taps {
    /// Queues the taps of `grid`, which has an x and a y for so many `points` of each image of `input`.
    pub fn of_grid(
        stream: &Stream,
        GridSettings { filter, edge, aligns_corners }: GridSettings,
        input: [usize; 4],
        (grid, points): (View<f32>, usize),
        has_slopes: bool,
    ) -> Result<Self> {
        // SAFETY: the launch writes them.
        let mut taps =
            unsafe { Self::unwritten(stream, input, [points, filter as usize], has_slopes) }?;
        let grid = grid.made_dense(stream, "grid", 2 * taps.lengths[2])?;
        let rules = GridRules {
            filter: filter as u32,
            edge: edge as u32,
            aligns_corners: aligns_corners.into(),
        };
        let kernel = SAMPLE.named(stream, "grid_taps")?;
        let launch = stream.launch(&kernel, grid_for(taps.lengths[2], 1)).arg(grid.span());
        let launch = launch.arg(&mut taps.places).arg(&mut taps.coefficients).arg(rules);
        // SAFETY: the grid has a pair for each point.
        unsafe { launch.arg(taps.shape).enqueue() }?;
        Ok(taps)
    }

    /// Queues the taps of a deformable convolution of NCHW `input` with KCRS `weights`. Its samples are
    /// then `[batch, channels, filter taps, output pixels]`.
    pub fn of_offsets(
        stream: &Stream,
        (settings, offset_groups): (&Settings, usize),
        [input, weights]: [[usize; 4]; 2],
        (offsets, mask): (View<f32>, Option<View<f32>>),
        has_slopes: bool,
    ) -> Result<Self> {
        let [batch, _, rows, columns] =
            Problem::new::<f32>(input, weights, settings)?.output_shape();
        if !input[1].is_multiple_of(offset_groups) {
            return invalid(format!(
                "{} channels do not divide into {offset_groups} offset groups",
                input[1]
            ));
        }
        let points = element_count(&[weights[2], weights[3], rows, columns])?;
        let grouped = [batch * offset_groups, input[1] / offset_groups, input[2], input[3]];
        // SAFETY: the launch writes them.
        let mut taps = unsafe { Self::unwritten(stream, grouped, [points, 2], has_slopes) }?;
        let count = taps.lengths[2];
        let offsets = offsets.made_dense(stream, "offsets", 2 * count)?;
        let mask = mask.map(|mask| mask.made_dense(stream, "mask", count)).transpose()?;
        let conv = Deformation {
            // A step that does not fit is never taken.
            stride: settings.stride.map(|step| step as u32),
            dilation: settings.dilation.map(|step| step as u32),
            padding: settings.padding.map(|[before, _]| narrow(before)),
            output_plane: Divisor::of(rows * columns),
            output_width: Divisor::of(columns),
            filter_taps: Divisor::of(weights[2] * weights[3]),
            filter_width: Divisor::of(weights[3]),
        };
        let kernel = SAMPLE.named(stream, "deformed_taps")?;
        let launch = stream.launch(&kernel, grid_for(count, 1)).arg(offsets.span());
        let launch = launch.arg(mask.as_ref().map(View::span)).arg(&mut taps.places);
        // SAFETY: there are two offsets for each point, and one value of the mask.
        unsafe { launch.arg(&mut taps.coefficients).arg(conv).arg(taps.shape).enqueue() }?;
        Ok(taps)
    }
}
