//! The kernels' by-value argument. Mirrors `device/conv/geometry.h`.

use bytemuck::{Pod, Zeroable};

use super::problem::{self, Placement, Problem};
use crate::divisor::Divisor;
use crate::launch::narrow;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Axis {
    input: u32,
    filter: u32,
    stride: u32,
    padding: i32,
    dilation: u32,
    can_miss: u32,
}

impl From<problem::Axis> for Axis {
    fn from(axis: problem::Axis) -> Self {
        Self {
            input: narrow(axis.input),
            filter: narrow(axis.filter),
            stride: narrow(axis.stride),
            padding: axis.padding as i32,
            dilation: narrow(axis.dilation),
            can_miss: axis.can_miss().into(),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ConvGeometry {
    axes: [Axis; 2],
    input_plane: u32,
    input_image: u32,
    output: [u32; 5],
    group_channels: u32,
    group_filters: u32,
    reduction: u32,
    pixels: u32,
    skips_padding: u32,
    output_plane: Divisor,
    output_width: Divisor,
    tiles: [Divisor; 2],
}

impl ConvGeometry {
    /// `tiles` counts one group's, along the rows of its matrix product and along the columns.
    pub(super) fn new(problem: &Problem, images: usize, tiles: [usize; 2]) -> Self {
        let Placement { origin, image, filter, row, column } = problem.placement();
        Self {
            axes: problem.axes.map(Axis::from),
            input_plane: narrow(problem.input_plane()),
            input_image: narrow(problem.input_image()),
            output: [origin, image, filter, row, column].map(narrow),
            group_channels: narrow(problem.group_channels),
            group_filters: narrow(problem.group_filters),
            reduction: narrow(problem.reduction()),
            pixels: narrow(images * problem.output_plane()),
            skips_padding: problem.skips_padding().into(),
            output_plane: Divisor::of(problem.output_plane()),
            output_width: Divisor::of(problem.axes[1].output),
            tiles: tiles.map(Divisor::of),
        }
    }
}

/// Of the output, for the kernels that see it in blocks.
pub(super) fn plane_size(problem: &Problem) -> [u32; 2] {
    problem.axes.map(|axis| narrow(axis.output))
}
