//! The kernels' by-value arguments. Mirrors `device/conv/geometry.h` and `implicit_gemm.h`.

use bytemuck::{Pod, Zeroable};

use super::choice::Candidate;
use super::problem::{self, Problem};
use crate::divisor::Divisor;

/// For counts that [`Problem`] and [`Candidate`] have already bounded.
pub(super) fn narrow(count: usize) -> u32 {
    u32::try_from(count).expect("checked against the index range when planning")
}

pub(super) fn divisor(value: usize) -> Divisor {
    Divisor::new(narrow(value))
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Axis {
    input: u32,
    filter: u32,
    stride: u32,
    padding: u32,
    dilation: u32,
}

impl From<problem::Axis> for Axis {
    fn from(axis: problem::Axis) -> Self {
        Self {
            input: narrow(axis.input),
            filter: narrow(axis.filter),
            stride: narrow(axis.stride),
            padding: narrow(axis.padding),
            dilation: narrow(axis.dilation),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ConvGeometry {
    axes: [Axis; 2],
    input_plane: u32,
    input_image: u32,
    output_image: u32,
    group_channels: u32,
    group_filters: u32,
    reduction: u32,
    pixels: u32,
    output_plane: Divisor,
    output_width: Divisor,
    filter_tiles: Divisor,
    pixel_tiles: Divisor,
}

impl ConvGeometry {
    pub(super) fn new(candidate: &Candidate, images: usize) -> Self {
        let problem: &Problem = &candidate.problem;
        let [filter_tiles, pixel_tiles] = candidate.tiles(images);
        Self {
            axes: problem.axes.map(Axis::from),
            input_plane: narrow(problem.input_plane()),
            input_image: narrow(problem.input_image()),
            output_image: narrow(problem.output_image()),
            group_channels: narrow(problem.group_channels),
            group_filters: narrow(problem.group_filters),
            reduction: narrow(problem.reduction()),
            pixels: narrow(images * problem.output_plane()),
            output_plane: divisor(problem.output_plane()),
            output_width: divisor(problem.axes[1].output),
            filter_tiles: divisor(filter_tiles),
            pixel_tiles: divisor(pixel_tiles),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GemmSchedule {
    padded_reduction: u32,
    part_length: u32,
    output_length: u32,
    wide_stores: u32,
}

impl GemmSchedule {
    pub(super) fn new(candidate: &Candidate, images: usize) -> Self {
        let problem = &candidate.problem;
        Self {
            padded_reduction: narrow(candidate.padded_reduction()),
            part_length: narrow(candidate.part_length),
            output_length: narrow(images * problem.output_image()),
            wide_stores: problem.allows_wide_stores().into(),
        }
    }
}
