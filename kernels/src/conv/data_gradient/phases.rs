//! With a stride of s, inputs that are s apart meet the same taps. The gradient of each such phase is a forward
//! convolution, of stride 1, of the output's gradient with those taps reversed. So no product is spent on an
//! inserted zero.

use crate::conv::problem::{Axis, Placement, Problem};
use crate::divisor::greatest_common_divisor;
use crate::{Layout, Result};

/// Each may have a plan and launches of its own. This allows patches of 64x64.
pub(in crate::conv) const MOST_PHASES: usize = 4096;

/// Along one axis, the inputs from `first` on that are a stride apart.
#[derive(Clone, Copy)]
pub(in crate::conv) struct Phase {
    pub first: usize,
    pub last_tap: usize,
    pub tap_step: usize,
    /// The convolution that makes their gradient.
    pub axis: Axis,
}

/// The phases that meet any tap.
pub(in crate::conv) fn phases(axis: Axis) -> Vec<Phase> {
    let common = greatest_common_divisor(axis.stride, axis.dilation);
    let (tap_step, stride) = (axis.stride / common, axis.stride.cast_signed());
    let position = |tap: usize| (tap * axis.dilation).cast_signed() - axis.padding;
    let phase = |first_tap: usize| {
        let first = position(first_tap).rem_euclid(stride).cast_unsigned();
        let taps = (axis.filter - first_tap).div_ceil(tap_step);
        let last_tap = first_tap + (taps - 1) * tap_step;
        let axis = Axis {
            input: axis.output,
            filter: taps,
            stride: 1,
            padding: position(last_tap).div_euclid(stride),
            dilation: axis.dilation / common,
            output: axis.input.checked_sub(first + 1)? / axis.stride + 1,
        };
        Some(Phase { first, last_tap, tap_step, axis })
    };
    (0..phase_count(axis)).filter_map(phase).collect()
}

pub(in crate::conv) fn phase_count(axis: Axis) -> usize {
    axis.filter.min(axis.stride / greatest_common_divisor(axis.stride, axis.dilation))
}

/// Every phase of the plane that meets any tap.
pub(super) fn pairs(problem: &Problem) -> Vec<[Phase; 2]> {
    let [downs, acrosses] = problem.axes.map(phases);
    downs.iter().flat_map(|&down| acrosses.iter().map(move |&across| [down, across])).collect()
}

/// The convolution that makes one phase's gradient.
pub(super) fn forward(problem: &Problem, [down, across]: [Phase; 2]) -> Problem {
    let [vertical, horizontal] = problem.axes;
    Problem {
        group_channels: problem.group_filters,
        group_filters: problem.group_channels,
        axes: [down.axis, across.axis],
        scattered: Some(Placement {
            origin: down.first * horizontal.input + across.first,
            image: problem.input_image(),
            filter: problem.input_plane(),
            row: vertical.stride.min(vertical.input) * horizontal.input,
            column: horizontal.stride,
        }),
        is_reversed: true,
        ..*problem
    }
}

/// One phase's taps, last first, with each group's filters and channels exchanged.
pub(super) fn reversed(problem: &Problem, pair: [Phase; 2]) -> Result<Layout> {
    let exchanged = problem.weight_layout()?.transposed(1, 2)?;
    (3..).zip(pair).try_fold(exchanged, |layout, (axis, phase)| {
        layout.sliced(axis, phase.last_tap, phase.axis.filter, -phase.tap_step.cast_signed())
    })
}
