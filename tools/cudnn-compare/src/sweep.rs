//! Times every way of running a layer: the data behind hip-kernels' cost model.

use anyhow::{Context, Result};
use hip_kernels::Float;
use hip_kernels::conv::{Forward, Problem, Settings, candidates};
use hip_nn_reference::Number;
use hip_rs::Stream;

use crate::geometric_mean;
use crate::shapes::Layer;
use crate::timer::Timer;

/// A candidate whose first call is this many times slower than the best is not timed again.
const HOPELESS: f64 = 4.0;

/// Prints a CSV row for each candidate. Rank 0 is the one that a plan would choose.
pub fn sweep_all<T: Float + Number>(
    stream: &Stream,
    timer: &mut Timer,
    layers: &[Layer],
) -> Result<()> {
    println!("layer,rank,kernel,microseconds");
    let regrets: Vec<f64> = layers
        .iter()
        .map(|layer| sweep::<T>(stream, timer, layer).with_context(|| layer.name.clone()))
        .collect::<Result<_>>()?;
    eprintln!(
        "The chosen kernel's time over the best one's: geometric mean {:.3}, highest {:.2}.",
        geometric_mean(&regrets),
        regrets.iter().copied().fold(1.0, f64::max)
    );
    Ok(())
}

/// Returns the chosen candidate's time over the best one's.
fn sweep<T: Float + Number>(stream: &Stream, timer: &mut Timer, layer: &Layer) -> Result<f64> {
    let conv = &layer.conv;
    let (stride, padding, dilation) = (conv.stride, conv.padding, conv.dilation);
    let settings = Settings { stride, padding, dilation, groups: conv.groups };
    let problem = Problem::new::<T>(conv.input, conv.weights, &settings)?;
    let operands = conv.seeded_operands::<T>(1);
    let (input, weights) = (stream.upload(&operands.input)?, stream.upload(&operands.weights)?);
    let mut output = stream.zeros(problem.output_shape().iter().product())?;

    let all = candidates(&problem, stream.device());
    let (mut chosen, mut best) = (None, f64::INFINITY);
    for (rank, candidate) in all.into_iter().enumerate() {
        let forward = Forward::<T>::with_candidate(stream, candidate)?;
        let mut run = || Ok(forward.run_into(stream, &input, &weights, None, &mut output)?);
        let mut seconds = timer.once(&mut run)?;
        if seconds < HOPELESS * best {
            seconds = timer.seconds(1, run)?;
        }
        println!("{},{rank},{},{:.2}", layer.name, forward.description(), seconds * 1e6);
        chosen.get_or_insert(seconds);
        best = best.min(seconds);
    }
    Ok(chosen.context("no kernel can run it")? / best)
}
