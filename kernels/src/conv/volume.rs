//! The depth of a 3-D convolution, which is folded into the batch and the channels of a 2-D one.
//!
//! Every term of a result is then in one sum of the 2-D kernels. KCDRS weights already have the order
//! that this needs. The input's gradient has [phases](super::data_gradient) along the depth too.

use super::data_gradient::{MOST_PHASES, phase_count, phases};
use super::problem::{Axis, EMPTY, Problem, Settings, check_groups};
use super::slices::Slicing;
use crate::error::invalid;
use crate::launch::element_count;
use crate::{Error, Float, Result};

/// A 3-D convolution whose shapes are known to be valid and within the kernels' index range.
#[derive(Clone, Copy, Debug)]
pub struct Volume {
    input: Slicing,
    output: [usize; 5],
}

/// The input's slices that meet the same taps along the depth.
#[derive(Clone, Copy, Debug)]
pub struct DepthPhase {
    /// Those slices.
    pub input: Slicing,
    /// For each of them, the slices of the output that it reaches, in the order of the taps, last first.
    pub output: Slicing,
    /// The first and the last of the taps.
    pub taps: [usize; 2],
    /// The distance from each of the taps to the next.
    pub tap_step: usize,
}

impl Volume {
    /// Checks NCDHW input against KCDRS weights. `steps` are the depth's stride and dilation, `padding`
    /// is the depth's too, and `planes` has the other settings.
    pub fn new<T: Float>(
        input: [usize; 5],
        weights: [usize; 5],
        steps: [usize; 2],
        padding: [usize; 2],
        planes: &Settings,
    ) -> Result<Self> {
        if input[1..].contains(&0) || weights.contains(&0) {
            return invalid(EMPTY);
        }
        check_groups(input[1], weights[0], weights[1], planes.groups)?;
        let depth = Axis::new("depth", [input[2], weights[2]], steps, padding)?;
        let folded = |[outer, channels, _, height, width]: [usize; 5]| {
            [outer, channels.saturating_mul(depth.filter), height, width]
        };
        let [batch, filters, height, width] =
            Problem::new::<T>(folded(input), folded(weights), planes)?.output_shape();
        let output = [batch, filters, depth.output, height, width];
        element_count(&input).and(element_count(&output))?;
        Ok(Self { input: Slicing { shape: input, depth }, output })
    }

    /// Without the last outputs, as [`Problem::cropped`].
    pub fn cropped(mut self, size: [usize; 3]) -> Option<Self> {
        for (own, length) in self.output[2..].iter_mut().zip(size) {
            *own = Some(length).filter(|length| (1..=*own).contains(length))?;
        }
        self.input.depth.output = size[0];
        Some(self)
    }

    /// The input and the output of the 2-D convolution, for the forward pass and the weights' gradient.
    pub fn slicings(&self) -> [Slicing; 2] {
        [self.input, Slicing::every(self.output, 0, 1)]
    }

    /// The parts of the input's gradient. A slice that meets no tap is in none of them.
    pub fn phases(&self) -> Result<Vec<DepthPhase>> {
        let Slicing { shape, depth } = self.input;
        let count = phase_count(depth);
        if count > MOST_PHASES {
            return Err(Error::TooLarge(format!(
                "the filter and the stride make {count} phases in depth, and the limit is {MOST_PHASES}"
            )));
        }
        let mut parts = Vec::new();
        for phase in phases(depth) {
            // Near the ends some taps have no term. They are left out, since 0 times their weight may be NaN.
            let Axis { input: reach, filter, padding, dilation, output: slices, .. } = phase.axis;
            let taps_before = |slice: usize, end: usize| {
                let distance = end.cast_signed() + padding - slice.cast_signed();
                distance.max(0).cast_unsigned().div_ceil(dilation).min(filter)
            };
            let taps = |slice| taps_before(slice, 0)..taps_before(slice, reach);
            let mut first = 0;
            while first < slices {
                let (own, start) = (taps(first), first);
                first = (first..slices).find(|&slice| taps(slice) != own).unwrap_or(slices);
                if own.is_empty() {
                    continue;
                }
                let (output, skipped) = (first - start, start + own.start * dilation);
                let padding = padding - skipped.cast_signed();
                let mut input =
                    Slicing::every(shape, phase.first + start * depth.stride, depth.stride);
                input.depth.output = output;
                parts.push(DepthPhase {
                    input,
                    output: Slicing {
                        shape: self.output,
                        depth: Axis { filter: own.len(), padding, output, ..phase.axis },
                    },
                    taps: [own.end - 1, own.start].map(|tap| phase.last_tap - tap * phase.tap_step),
                    tap_step: phase.tap_step,
                });
            }
        }
        Ok(parts)
    }
}
