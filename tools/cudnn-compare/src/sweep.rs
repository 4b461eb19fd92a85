//! Times every way of running a layer: the data behind hip-kernels' cost model.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result};
use hip_kernels::conv::{DataGradient, Forward, Pass, Problem, Settings, WeightGradient};
use hip_nn::safetensors::Reader;
use hip_nn_reference::Conv2d;
use hip_rs::{DeviceBuffer, Stream};

use crate::direction::Direction;
use crate::report::geometric_mean;
use crate::shapes::{Layer, distinct};
use crate::timer::Timer;
use crate::values::{Value, seeded};

/// A choice whose first call is this many times slower than the best is not timed again.
const HOPELESS: f64 = 2.0;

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
    stream: &Stream,
    layers: &[Layer],
    directions: &[Direction],
    stored: Option<&Reader>,
    output: impl Write,
) -> Result<()> {
    let (mut timer, mut csv) = (Timer::new(stream)?, csv::Writer::from_writer(output));
    csv.write_record(["layer", "direction", "rank", "kernel", "microseconds"])?;
    let mut regrets = BTreeMap::<Direction, Vec<f64>>::new();
    // Layers of one shape take different times only on their own tensors.
    let chunks = layers.chunks(if stored.is_some() { 1 } else { layers.len() });
    for (conv, names) in chunks.flat_map(distinct) {
        let problem = problem::<T>(&conv).with_context(|| names[0].to_owned())?;
        let upload = |role: &str, shape: [usize; 4], seed| -> Result<_> {
            let values = match stored {
                Some(file) => {
                    file.tensor(stream, &format!("{}.{role}", names[0]), &shape)?.to_vec(stream)?
                }
                None => seeded::<T>(&shape, seed),
            };
            Ok(stream.upload(&values)?)
        };
        let tensors = [
            upload("input", conv.input, 1)?,
            upload("weights", conv.weights, 2)?,
            upload("slopes", conv.output_shape(), 3)?,
        ];
        for &direction in directions {
            let tensors = direction.arrange(tensors.each_ref());
            let times = with_pass!(direction, sweep::<T>(stream, &mut timer, &problem, tensors))
                .with_context(|| format!("{}, {}", names[0], direction.name()))?;
            let chosen = times.first().context("no kernel can run it")?.1;
            let best = times.iter().map(|&(_, seconds)| seconds).fold(chosen, f64::min);
            for name in &names {
                regrets.entry(direction).or_default().push(chosen / best);
                for (rank, (kernel, seconds)) in times.iter().enumerate() {
                    let microseconds = format!("{:.2}", seconds * 1e6);
                    csv.serialize((name, direction.name(), rank, kernel, microseconds))?;
                }
            }
            csv.flush()?;
        }
    }
    for (direction, regrets) in regrets {
        eprintln!(
            "{:7} the chosen kernel's time over the best one's: geometric mean {:.3}, highest {:.2}",
            direction.name(),
            geometric_mean(&regrets),
            regrets.iter().copied().fold(1.0, f64::max)
        );
    }
    Ok(())
}

/// Each choice's name and seconds.
fn sweep<T: Value, P: Pass<T>>(
    stream: &Stream,
    timer: &mut Timer,
    problem: &Problem,
    [a, b, like]: [&DeviceBuffer<T>; 3],
) -> Result<Vec<(String, f64)>> {
    let mut result = stream.zeros(like.len())?;
    let (mut times, mut best) = (Vec::new(), f64::INFINITY);
    for choice in P::choices(problem, stream.device())? {
        let pass = P::with_choice(stream, &choice)?;
        let mut run = || Ok(pass.apply(stream, [a, b], &mut result)?);
        let mut seconds = timer.once(&mut run)?;
        if seconds < HOPELESS * best {
            seconds = timer.seconds(1, run)?;
        }
        best = best.min(seconds);
        times.push((choice.to_string(), seconds));
    }
    Ok(times)
}

fn problem<T: Value>(conv: &Conv2d) -> Result<Problem> {
    let &Conv2d { input, weights, stride, dilation, groups, .. } = conv;
    let padding = conv.sides();
    Ok(Problem::new::<T>(input, weights, &Settings { stride, padding, dilation, groups })?)
}
