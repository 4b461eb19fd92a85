//! Times every way of running a layer: the data behind hip-kernels' cost model.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use hip_kernels::conv::{DataGradient, Forward, Pass, Problem, Settings, WeightGradient};
use hip_nn::safetensors::Reader;
use hip_nn_reference::Conv2d;
use hip_rs::{DeviceBuffer, Stream};
use hip_sim::Report;

use crate::direction::Direction;
use crate::gemm::Product;
use crate::report::geometric_mean;
use crate::shapes::{Layer, distinct};
use crate::timer::Timer;
use crate::values::{Value, seeded};

/// A choice whose first call is this many times slower than the best is not timed again.
const HOPELESS: f64 = 1.5;
/// Of one row. The rest are far slower.
const MOST_CHOICES: usize = 48;

/// What gives a sweep its times.
pub enum Clock {
    Gpu(Timer),
    /// The timing model of this stream's simulated card.
    Model(Stream),
}

impl Clock {
    /// Of the ways to split one kernel's reduction. An estimate takes a while.
    fn most_splits(&self) -> usize {
        if matches!(self, Self::Gpu(_)) { 6 } else { 2 }
    }

    /// Seeded values, or for the model whatever is there, since it takes no account of them.
    pub fn operand<T: Value>(
        &self,
        stream: &Stream,
        shape: &[usize],
        seed: u64,
    ) -> Result<DeviceBuffer<T>> {
        Ok(match self {
            Self::Gpu(_) => stream.upload(&seeded(shape, seed))?,
            // SAFETY: this device reads unwritten memory as zeros, and its results are not used.
            Self::Model(_) => unsafe { stream.uninit(shape.iter().product()) }?,
        })
    }

    fn seconds(&mut self, best: f64, mut queue: impl FnMut() -> Result<()>) -> Result<f64> {
        match self {
            Self::Gpu(timer) => match timer.once(&mut queue)? {
                seconds if seconds < HOPELESS * best => timer.seconds(1, queue),
                seconds => Ok(seconds),
            },
            Self::Model(stream) => {
                queue()?;
                let launches = hip_sim::take_reports(stream.device())?;
                Ok(launches.iter().map(Report::estimated_time).sum::<Duration>().as_secs_f64())
            }
        }
    }
}

/// Calls a function that is generic over the element type and the direction's [`Pass`].
macro_rules! with_pass {
    ($direction:expr, $function:ident::<$T:ty>($($argument:expr),*)) => {
        match $direction {
            Direction::Forward => $function::<$T, Forward<$T>>($($argument),*),
            Direction::Data => $function::<$T, DataGradient<$T>>($($argument),*),
            Direction::Weights => $function::<$T, WeightGradient<$T>>($($argument),*),
        }
    };
}

/// What a plan runs, unless it has been tuned.
pub fn chosen_kernel<T: Value>(
    stream: &Stream,
    conv: &Conv2d,
    direction: Direction,
) -> Result<String> {
    fn first<T: Value, P: Pass<T>>(stream: &Stream, problem: &Problem) -> Result<String> {
        let choices = P::choices(problem, stream.device())?;
        Ok(choices.first().context("no kernel can run it")?.to_string())
    }
    with_pass!(direction, first::<T>(stream, &problem::<T>(conv)?))
}

/// Writes a CSV row for each choice. Rank 0 is the one that a plan would take. Without `stored`
/// tensors, it times random ones.
pub fn sweep_all<T: Value>(
    (stream, mut clock): (&Stream, Clock),
    (layers, directions): (&[Layer], &[Direction]),
    products: &[Product],
    stored: Option<&Reader>,
    output: impl Write,
) -> Result<()> {
    let mut csv = csv::Writer::from_writer(output);
    csv.write_record(["layer", "direction", "rank", "kernel", "microseconds"])?;
    let mut regrets = BTreeMap::<&str, Vec<f64>>::new();
    let mut write = |names: &[&str], direction, times: &[(String, f64)]| -> Result<()> {
        let chosen = times.first().context("no kernel can run it")?.1;
        let best = times.iter().map(|&(_, seconds)| seconds).fold(chosen, f64::min);
        for name in names {
            regrets.entry(direction).or_default().push(chosen / best);
            for (rank, (kernel, seconds)) in times.iter().enumerate() {
                csv.serialize((name, direction, rank, kernel, format!("{:.2}", seconds * 1e6)))?;
            }
        }
        Ok(csv.flush()?)
    };
    // Layers of one shape take different times only on their own tensors.
    let chunks = layers.chunks(if stored.is_some() { 1 } else { layers.len().max(1) });
    for (conv, names) in chunks.flat_map(distinct) {
        let problem = problem::<T>(&conv).with_context(|| names[0].to_owned())?;
        let upload = |role: &str, shape: [usize; 4], seed| -> Result<_> {
            let Some(file) = stored else { return clock.operand::<T>(stream, &shape, seed) };
            let tensor = file.tensor(stream, &format!("{}.{role}", names[0]), &shape)?;
            Ok(stream.upload(&tensor.to_vec(stream)?)?)
        };
        let tensors = [
            upload("input", conv.input, 1)?,
            upload("weights", conv.weights, 2)?,
            upload("slopes", conv.output_shape(), 3)?,
        ];
        for &direction in directions {
            let tensors = direction.arrange(tensors.each_ref());
            let times = with_pass!(direction, sweep::<T>(stream, &mut clock, &problem, tensors))
                .with_context(|| format!("{}, {}", names[0], direction.name()))?;
            write(&names, direction.name(), &times)?;
        }
    }
    for product in products {
        write(&[&product.name], "product", &product.sweep(stream, &mut clock)?)?;
    }
    for (direction, regrets) in regrets {
        eprintln!(
            "{direction:7} the chosen kernel's time over the best one's: geometric mean {:.3}, highest {:.2}",
            geometric_mean(&regrets),
            regrets.iter().copied().fold(1.0, f64::max)
        );
    }
    Ok(())
}

/// Each choice's name and seconds.
fn sweep<T: Value, P: Pass<T>>(
    stream: &Stream,
    clock: &mut Clock,
    problem: &Problem,
    [a, b, like]: [&DeviceBuffer<T>; 3],
) -> Result<Vec<(String, f64)>> {
    let mut result = clock.operand(stream, &[like.len()], 4)?;
    let (choices, prepare) =
        (P::choices(problem, stream.device())?, |choice: &_| Ok(P::with_choice(stream, choice)?));
    time_each(clock, &choices, prepare, |pass| Ok(pass.apply(stream, [a, b], &mut result)?))
}

/// The name and seconds of each of the most promising choices.
pub fn time_each<C: Display, P>(
    clock: &mut Clock,
    choices: &[C],
    prepare: impl Fn(&C) -> Result<P>,
    mut queue: impl FnMut(&P) -> Result<()>,
) -> Result<Vec<(String, f64)>> {
    let (mut times, mut best) = (Vec::new(), f64::INFINITY);
    let mut splits = BTreeMap::<String, usize>::new();
    for choice in choices.iter().take(MOST_CHOICES) {
        let name = choice.to_string();
        let count = splits.entry(name.split(" in ").take(1).collect()).or_default();
        *count += 1;
        if *count > clock.most_splits() {
            continue;
        }
        let prepared = prepare(choice)?;
        let seconds = clock.seconds(best, || queue(&prepared))?;
        best = best.min(seconds);
        times.push((name, seconds));
    }
    Ok(times)
}

fn problem<T: Value>(conv: &Conv2d) -> Result<Problem> {
    let &Conv2d { input, weights, stride, dilation, groups, .. } = conv;
    let padding = conv.sides();
    Ok(Problem::new::<T>(input, weights, &Settings { stride, padding, dilation, groups })?)
}
