//! The gradient of a convolution's input, which is also the transposed convolution.
//!
//! The forward kernels do the work: for one phase at a time, for all phases in one launch, or for each output's
//! contribution to each input.

mod contributions;
mod joined;
mod phases;

use std::borrow::Cow;
use std::fmt;

use contributions::Spread;
use hip_rs::{Device, DeviceBuffer, DeviceSlice, Stream};
use joined::Joined;
pub(super) use phases::{MOST_PHASES, Phase, phase_count, phases};

use super::choice::{Candidate, ranked};
use super::forward::{Epilogue, Forward};
use super::pass::Pass;
use super::problem::Problem;
use crate::cost::Gpu;
use crate::launch::check_length;
use crate::{Error, Float, Result, View, copy};

/// One correct way to make an input's gradient.
#[derive(Clone)]
pub struct DataChoice {
    problem: Problem,
    way: Way,
}

#[derive(Clone)]
enum Way {
    /// A forward kernel for each phase.
    InTurn(Vec<([Phase; 2], Candidate)>),
    Joined(Joined),
    Spread(Box<Spread>),
}

impl Way {
    /// For one launch's images, leaving out what every way pays alike.
    fn cycles(&self, problem: &Problem, gpu: Gpu) -> f64 {
        let elements = problem.images_per_launch() * problem.input_image();
        let clearing = if has_gaps(problem) { gpu.transforming(elements) } else { 0.0 };
        match self {
            Self::InTurn(phases) => {
                let each = |(_, kernel): &(_, Candidate)| kernel.cycles(gpu) + gpu.launching();
                clearing + phases.iter().map(each).sum::<f64>()
            }
            Self::Joined(joined) => clearing + joined.cycles(gpu) + gpu.launching(),
            Self::Spread(spread) => spread.cycles(gpu),
        }
    }
}

/// Whether any inputs are in a phase that meets no tap.
fn has_gaps(problem: &Problem) -> bool {
    let covered = |axis| phases(axis).iter().map(|phase| phase.axis.output).sum::<usize>();
    problem.axes.into_iter().any(|axis| covered(axis) < axis.input)
}

impl fmt::Display for DataChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.way {
            Way::InTurn(phases) => {
                let mut names = Vec::from_iter(phases.iter().map(|(_, kernel)| kernel.to_string()));
                if names.iter().all(|name| *name == names[0]) {
                    names.truncate(1);
                }
                f.write_str(&names.join(" + "))
            }
            Way::Joined(joined) => joined.fmt(f),
            Way::Spread(spread) => spread.fmt(f),
        }
    }
}

/// The most promising first. Among those that take the phases in turn, the `n`th gives each its `n`th best kernel.
pub(super) fn ranked_ways(problem: &Problem, gpu: Gpu) -> Vec<DataChoice> {
    let pairs = phases::pairs(problem);
    let kernels =
        Vec::from_iter(pairs.iter().map(|&pair| ranked(&phases::forward(problem, pair), gpu)));
    let in_turn = (0..kernels.iter().map(Vec::len).min().unwrap_or(1)).map(|place| {
        Way::InTurn(pairs.iter().zip(&kernels).map(|(&pair, all)| (pair, all[place])).collect())
    });
    let joined = Joined::ways(problem, &pairs).into_iter().map(Way::Joined);
    let spread = Spread::ways(problem, gpu).into_iter().map(|way| Way::Spread(way.into()));
    let mut ways = Vec::from_iter(in_turn.chain(joined).chain(spread));
    ways.sort_by_cached_key(|way| way.cycles(problem, gpu) as u64);
    ways.into_iter().map(|way| DataChoice { problem: *problem, way }).collect()
}

/// The gradient of one convolution's input.
pub struct DataGradient<T> {
    problem: Problem,
    has_gaps: bool,
    launcher: Launcher<T>,
}

enum Launcher<T> {
    InTurn(Vec<([Phase; 2], Forward<T>)>),
    Joined(Box<joined::Launcher<T>>),
    Spread(Box<contributions::Launcher<T>>),
}

/// Its operands are the output's gradient and the weights.
impl<T: Float> Pass<T> for DataGradient<T> {
    type Choice = DataChoice;

    fn choices(problem: &Problem, device: &Device) -> Result<Vec<DataChoice>> {
        let [rows, columns] = problem.axes.map(phase_count);
        if rows * columns > MOST_PHASES {
            return Err(Error::TooLarge(format!(
                "the filter and the stride make {rows}x{columns} phases, and the limit is {MOST_PHASES}"
            )));
        }
        Ok(ranked_ways(problem, Gpu::for_elements(device, problem.element)))
    }

    fn with_choice(stream: &Stream, DataChoice { problem, way }: &DataChoice) -> Result<Self> {
        problem.check_type::<T>()?;
        let load = |&(pair, kernel): &_| Ok((pair, Forward::with_choice(stream, &kernel)?));
        let launcher = match way {
            Way::InTurn(phases) => {
                Launcher::InTurn(phases.iter().map(load).collect::<Result<_>>()?)
            }
            Way::Joined(joined) => Launcher::Joined(joined::Launcher::new(stream, joined)?.into()),
            Way::Spread(spread) => {
                Launcher::Spread(contributions::Launcher::new(stream, spread)?.into())
            }
        };
        Ok(Self { problem: *problem, has_gaps: has_gaps(problem), launcher })
    }

    fn rounds_small_fractions(choice: &DataChoice) -> bool {
        let rounds = |(_, kernel): &_| Forward::<T>::rounds_small_fractions(kernel);
        matches!(&choice.way, Way::InTurn(phases) if phases.iter().any(rounds))
    }

    fn held_bytes(&self) -> usize {
        match &self.launcher {
            Launcher::InTurn(phases) => {
                phases.iter().map(|(_, forward)| forward.held_bytes()).sum()
            }
            Launcher::Joined(joined) => joined.held_bytes(),
            Launcher::Spread(spread) => spread.held_bytes(),
        }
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

        let tensors = [slopes.span(), weights.span()];
        let bias_values = bias.as_ref().map(View::span);
        if self.has_gaps && !matches!(self.launcher, Launcher::Spread(_)) {
            self.clear(stream, bias_values, gradient)?;
        }
        match &self.launcher {
            Launcher::InTurn(phases) => phases.iter().try_for_each(|(pair, forward)| {
                let reversed =
                    View::new(weights.span(), Cow::Owned(phases::reversed(problem, *pair)?))?;
                let epilogue = Epilogue::bias(bias.as_ref().map(View::borrowed));
                forward.run_with_layout(
                    stream,
                    slopes.borrowed(),
                    (reversed, None),
                    epilogue,
                    gradient,
                )
            }),
            Launcher::Joined(joined) => joined.run(stream, tensors, bias_values, gradient),
            Launcher::Spread(spread) => spread.run(stream, tensors, bias_values, gradient),
        }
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
}
