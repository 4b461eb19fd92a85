//! The gradient of a convolution's input, which is also the transposed convolution.
//!
//! With a stride of s, inputs that are s apart meet the same taps. Each such phase is a forward
//! convolution, of stride 1, of the output's gradient with those taps reversed. So no product is
//! spent on an inserted zero, and the forward kernels do all the work.

use std::borrow::Cow;
use std::fmt;

use hip_rs::{Device, DeviceBuffer, DeviceSlice, Stream};

use super::choice::{Candidate, candidates};
use super::launcher::{Epilogue, Forward};
use super::pass::Pass;
use super::problem::{Axis, Placement, Problem};
use crate::divisor::greatest_common_divisor;
use crate::launch::check_length;
use crate::{Error, Float, Layout, Result, View, copy};

/// Each has a plan and launches of its own. This allows patches of 64x64.
pub(super) const MOST_PHASES: usize = 4096;

/// Along one axis, the inputs from `first` on that are a stride apart.
#[derive(Clone, Copy)]
pub(super) struct Phase {
    pub first: usize,
    pub last_tap: usize,
    pub tap_step: usize,
    /// The convolution that makes their gradient.
    pub axis: Axis,
}

/// The phases that meet any tap.
pub(super) fn phases(axis: Axis) -> Vec<Phase> {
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

pub(super) fn phase_count(axis: Axis) -> usize {
    axis.filter.min(axis.stride / greatest_common_divisor(axis.stride, axis.dilation))
}

/// A forward kernel for each phase.
#[derive(Clone)]
pub struct DataChoice {
    problem: Problem,
    phases: Vec<([Phase; 2], Candidate)>,
}

impl fmt::Display for DataChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = Vec::from_iter(self.phases.iter().map(|(_, kernel)| kernel.to_string()));
        if names.iter().all(|name| *name == names[0]) {
            names.truncate(1);
        }
        f.write_str(&names.join(" + "))
    }
}

/// The gradient of one convolution's input.
pub struct DataGradient<T> {
    problem: Problem,
    phases: Vec<([Phase; 2], Forward<T>)>,
}

/// Its operands are the output's gradient and the weights.
impl<T: Float> Pass<T> for DataGradient<T> {
    type Choice = DataChoice;

    /// Choice `n` gives each phase its `n`th best kernel.
    fn choices(problem: &Problem, device: &Device) -> Result<Vec<DataChoice>> {
        let [rows, columns] = problem.axes.map(phase_count);
        if rows * columns > MOST_PHASES {
            return Err(Error::TooLarge(format!(
                "the filter and the stride make {rows}x{columns} phases, and the limit is {MOST_PHASES}"
            )));
        }
        let [downs, acrosses] = problem.axes.map(phases);
        let pairs =
            downs.iter().flat_map(|&down| acrosses.iter().map(move |&across| [down, across]));
        let ranked =
            Vec::from_iter(pairs.map(|pair| (pair, candidates(&forward(problem, pair), device))));
        let count = ranked.iter().map(|(_, kernels)| kernels.len()).min().unwrap_or(1);
        let choice = |place: usize| DataChoice {
            problem: *problem,
            phases: ranked.iter().map(|(pair, kernels)| (*pair, kernels[place])).collect(),
        };
        Ok((0..count).map(choice).collect())
    }

    fn with_choice(stream: &Stream, choice: &DataChoice) -> Result<Self> {
        let load = |&(pair, kernel): &_| Ok((pair, Forward::with_choice(stream, &kernel)?));
        let phases = choice.phases.iter().map(load).collect::<Result<_>>()?;
        Ok(Self { problem: choice.problem, phases })
    }

    fn held_bytes(&self) -> usize {
        self.phases.iter().map(|(_, forward)| forward.held_bytes()).sum()
    }

    fn apply<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        self.run(stream, operands, None, gradient)
    }
}

/// The convolution that makes one phase's gradient.
fn forward(problem: &Problem, [down, across]: [Phase; 2]) -> Problem {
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

impl<T: Float> DataGradient<T> {
    /// Queues the input's gradient, from the output's and the weights. `bias` has a value for each of
    /// the input's channels.
    pub fn run<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        bias: Option<View<T>>,
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        let (problem, [slopes, weights]) = (&self.problem, operands.map(Into::into));
        check_length("input's gradient", gradient, problem.batch * problem.input_image())?;
        let slopes =
            slopes.packed(stream, "output's gradient", problem.batch * problem.output_image())?;
        let weights = weights.made_dense(stream, "weights", problem.weight_count())?;
        let bias = bias.map(|bias| bias.packed(stream, "bias", problem.channels())).transpose()?;

        let covered =
            self.phases.iter().map(|([down, across], _)| down.axis.output * across.axis.output);
        if covered.sum::<usize>() < problem.input_plane() {
            self.clear(stream, bias.as_ref().map(View::span), gradient)?;
        }
        for (pair, forward) in &self.phases {
            let reversed = View::new(weights.span(), Cow::Owned(self.reversed(*pair)?))?;
            let epilogue = Epilogue::bias(bias.as_ref().map(View::borrowed));
            forward.run_with_layout(stream, slopes.borrowed(), reversed, epilogue, gradient)?;
        }
        Ok(())
    }

    /// What the inputs that meet no tap get.
    fn clear(
        &self,
        stream: &Stream,
        bias: Option<DeviceSlice<T>>,
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        let Some(bias) = bias else { return Ok(stream.fill(T::zeroed(), gradient)?) };
        let (problem, image) = (&self.problem, self.problem.input_image());
        problem.launches().try_for_each(|images| {
            let shape = [images.len(), problem.channels(), problem.input_plane()];
            let repeated = View::dense(bias, &[problem.channels(), 1])?.broadcast(&shape)?;
            copy::gather(
                stream,
                repeated,
                gradient.slice_mut(images.start * image..images.end * image)?,
            )
        })
    }

    /// One phase's taps, last first, with each group's filters and channels exchanged.
    fn reversed(&self, pair: [Phase; 2]) -> Result<Layout> {
        let exchanged = self.problem.weight_layout()?.transposed(1, 2)?;
        (3..).zip(pair).try_fold(exchanged, |layout, (axis, phase)| {
            layout.sliced(axis, phase.last_tap, phase.axis.filter, -phase.tap_step.cast_signed())
        })
    }
}
