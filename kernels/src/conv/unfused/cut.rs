//! How an axis is cut into blocks of outputs, and its filter into pieces.

use bytemuck::{Pod, Zeroable};

use crate::conv::problem::Axis;
use crate::divisor::Divisor;
use crate::launch::narrow;

/// Along an axis that is transformed.
const POINTS: usize = 6;

/// A block's outputs, and a piece's taps. An axis that is left as it is has one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Form {
    pub outputs: usize,
    pub taps: usize,
}

impl Form {
    pub(super) const UNCHANGED: Self = Self { outputs: 1, taps: 1 };

    /// The form that takes the fewest products for each output of `axis`, if it can be transformed.
    pub(super) fn for_axis(axis: &Axis, most_taps: usize) -> Option<Self> {
        let forms = (3..=most_taps).map(|taps| Self { outputs: POINTS + 1 - taps, taps });
        // Of equals, the one with fewer pieces makes the smaller matrices.
        let cost = |form: &Self| (12 * form.pieces(axis) / form.outputs, form.pieces(axis));
        forms.min_by_key(cost).filter(|_| axis.filter >= 3)
    }

    pub(super) fn points(self) -> usize {
        self.outputs + self.taps - 1
    }

    pub(super) fn pieces(self, axis: &Axis) -> usize {
        axis.filter.div_ceil(self.taps)
    }

    /// Outputs that are a dilation apart share a block.
    pub(super) fn blocks(self, axis: &Axis) -> usize {
        match self.outputs {
            1 => axis.output,
            outputs => axis.output.div_ceil(outputs * axis.dilation) * axis.dilation,
        }
    }
}

/// One spatial direction as the kernels take it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cut {
    input: u32,
    output: u32,
    filter: u32,
    /// Negative where the first windows start within the input.
    padding: u32,
    taps: u32,
    outputs: u32,
    dilation: Divisor,
    pieces: Divisor,
    blocks: Divisor,
}

impl Cut {
    pub(super) fn new(axis: &Axis, form: Form) -> Self {
        Self {
            input: narrow(axis.input),
            output: narrow(axis.output),
            filter: narrow(axis.filter),
            padding: axis.padding as u32,
            taps: narrow(form.taps),
            outputs: narrow(form.outputs),
            dilation: Divisor::of(axis.dilation),
            pieces: Divisor::of(form.pieces(axis)),
            blocks: Divisor::of(form.blocks(axis)),
        }
    }
}
