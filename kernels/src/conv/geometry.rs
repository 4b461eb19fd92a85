//! The by-value arguments of the convolution kernels. `device/conv/geometry.h` has their arithmetic.

use bytemuck::{Pod, Zeroable};

use super::problem::{self, Problem};
use crate::divisor::Divisor;
use crate::launch::narrow;

/// One spatial direction of a convolution.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Axis {
    input: u32,
    filter: u32,
    stride: u32,
    /// Negative where the first windows start within the input.
    padding: u32,
    dilation: u32,
    /// Whether any tap falls outside the input.
    can_miss: u32,
}

impl From<problem::Axis> for Axis {
    fn from(axis: problem::Axis) -> Self {
        Self {
            input: narrow(axis.input),
            filter: narrow(axis.filter),
            stride: narrow(axis.stride),
            padding: axis.padding as u32,
            dilation: narrow(axis.dilation),
            can_miss: axis.can_miss().into(),
        }
    }
}

/// Where outputs go. A gradient of a strided convolution is made as several interleaved outputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Placement {
    origin: u32,
    image: u32,
    filter: u32,
    row: u32,
    column: u32,
}

impl From<problem::Placement> for Placement {
    fn from(problem::Placement { origin, image, filter, row, column }: problem::Placement) -> Self {
        let [origin, image, filter, row, column] = [origin, image, filter, row, column].map(narrow);
        Self { origin, image, filter, row, column }
    }
}

/// One launch of a convolution kernel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ConvGeometry {
    vertical: Axis,
    horizontal: Axis,
    input_plane: u32,
    input_image: u32,
    output: Placement,
    group_channels: u32,
    group_filters: u32,
    reduction: u32,
    pixels: u32,
    /// Whether a tap that falls outside the input is no term of the sum.
    skips_padding: u32,
    output_plane: Divisor,
    output_width: Divisor,
    filter_tiles: Divisor,
    pixel_tiles: Divisor,
}

impl ConvGeometry {
    /// `tiles` counts one group's, along the rows of its matrix product and along the columns.
    pub(super) fn new(problem: &Problem, images: usize, tiles: [usize; 2]) -> Self {
        let [vertical, horizontal] = problem.axes.map(Axis::from);
        let [filter_tiles, pixel_tiles] = tiles.map(Divisor::of);
        Self {
            vertical,
            horizontal,
            input_plane: narrow(problem.input_plane()),
            input_image: narrow(problem.input_image()),
            output: problem.placement().into(),
            group_channels: narrow(problem.group_channels),
            group_filters: narrow(problem.group_filters),
            reduction: narrow(problem.reduction()),
            pixels: narrow(images * problem.output_plane()),
            skips_padding: problem.skips_padding().into(),
            output_plane: Divisor::of(problem.output_plane()),
            output_width: Divisor::of(problem.axes[1].output),
            filter_tiles,
            pixel_tiles,
        }
    }
}

/// The size of the output, for kernels whose "pixels" are blocks of outputs, of which the last may
/// overhang. Their geometry has the stride from block to block, and the placement of single outputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PlaneSize {
    height: u32,
    width: u32,
}

pub(super) fn plane_size(problem: &Problem) -> PlaneSize {
    let [height, width] = problem.axes.map(|axis| narrow(axis.output));
    PlaneSize { height, width }
}

/// Splits a column of the weights' gradient into its channel, row and column.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Columns {
    pub filter_plane: Divisor,
    pub filter_width: Divisor,
}
