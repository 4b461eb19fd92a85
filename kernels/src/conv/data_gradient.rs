//! The gradient of a convolution's input, which is also the transposed convolution.
//!
//! With a stride of s, inputs that are s apart meet the same taps. Each such phase is a forward
//! convolution, of stride 1, of the output's gradient with those taps reversed. So no product is
//! spent on an inserted zero, and the forward kernels do all the work.

use std::fmt;

use hip_rs::{Device, DeviceBuffer, Stream};

use super::choice::{Candidate, candidates};
use super::launcher::Forward;
use super::pass::Pass;
use super::problem::{Axis, Placement, Problem};
use super::weights::WeightView;
use crate::launch::check_length;
use crate::{Error, Float, Result, copy};

/// Each has a plan and launches of its own. This allows patches of 64x64.
const MOST_PHASES: usize = 4096;

/// Along one axis, the inputs from `first` on that are a stride apart.
#[derive(Clone, Copy)]
struct Phase {
    first: usize,
    last_tap: usize,
    tap_step: usize,
    /// The convolution that makes their gradient.
    axis: Axis,
}

/// The phases that meet any tap.
fn phases(axis: Axis) -> Vec<Phase> {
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

fn phase_count(axis: Axis) -> usize {
    axis.filter.min(axis.stride / greatest_common_divisor(axis.stride, axis.dilation))
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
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

    fn apply(
        &self,
        stream: &Stream,
        operands: [&DeviceBuffer<T>; 2],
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
    /// Queues it. `bias` has a value for each of the input's channels.
    pub fn run(
        &self,
        stream: &Stream,
        [slopes, weights]: [&DeviceBuffer<T>; 2],
        bias: Option<&DeviceBuffer<T>>,
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        let problem = &self.problem;
        check_length("output's gradient", slopes, problem.batch * problem.output_image())?;
        check_length("weights", weights, problem.weight_count())?;
        bias.map_or(Ok(()), |bias| check_length("bias", bias, problem.channels()))?;
        check_length("input's gradient", gradient, problem.batch * problem.input_image())?;
        // Checked first, so that a mistake leaves the result as it was.
        let mut operands = [slopes, weights].into_iter().chain(bias);
        stream.submit(|access| operands.try_for_each(|each| access.read(each).map(drop)))??;

        let covered =
            self.phases.iter().map(|([down, across], _)| down.axis.output * across.axis.output);
        if covered.sum::<usize>() < problem.input_plane() {
            self.clear(stream, bias, gradient)?;
        }
        for (pair, forward) in &self.phases {
            let reversed = (weights, Some(self.reversed(*pair)));
            forward.run_with_view(stream, slopes, reversed, bias.into(), gradient)?;
        }
        Ok(())
    }

    /// What the inputs that meet no tap get.
    fn clear(
        &self,
        stream: &Stream,
        bias: Option<&DeviceBuffer<T>>,
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        let Some(bias) = bias else { return Ok(stream.fill(T::zeroed(), gradient)?) };
        let (problem, image) = (&self.problem, self.problem.input_image());
        problem.launches().try_for_each(|images| {
            let axes = [(images.len(), 0), (problem.channels(), 1), (problem.input_plane(), 0)];
            let part = gradient.slice_mut(images.start * image..images.end * image)?;
            copy::gather(stream, bias, 0, &axes, part)
        })
    }

    /// One phase's taps, last first, with each group's filters and channels exchanged.
    fn reversed(&self, [down, across]: [Phase; 2]) -> WeightView {
        let [groups, filters, channels, (_, row), _] = self.problem.weight_view().axes;
        let rows = (down.axis.filter, -down.tap_step.cast_signed() * row);
        let columns = (across.axis.filter, -across.tap_step.cast_signed());
        let origin = down.last_tap * row.cast_unsigned() + across.last_tap;
        WeightView { origin, axes: [groups, channels, filters, rows, columns] }
    }
}
