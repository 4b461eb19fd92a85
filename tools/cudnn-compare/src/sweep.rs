//! Times every way of running a layer: the data behind hip-kernels' cost model.

use anyhow::Result;
use hip_kernels::Element;
use hip_kernels::conv::{Forward, Problem, Settings, candidates};
use hip_nn_reference::Number;
use hip_rs::Stream;

use crate::shapes::Layer;
use crate::timer::Timer;

pub const HEADER: &str = "layer,rank,kernel,microseconds";

/// Prints a CSV row for each candidate. Rank 0 is the one that a plan would choose.
pub fn sweep<T: Element + Number>(stream: &Stream, timer: &mut Timer, layer: &Layer) -> Result<()> {
    let conv = &layer.conv;
    let (stride, padding, dilation) = (conv.stride, conv.padding, conv.dilation);
    let settings = Settings { stride, padding, dilation, groups: conv.groups };
    let problem = Problem::new::<T>(conv.input, conv.weights, &settings)?;
    let operands = conv.seeded_operands::<T>(1);
    let (input, weights) = (stream.upload(&operands.input)?, stream.upload(&operands.weights)?);
    let mut output = stream.zeros(problem.output_shape().iter().product())?;

    let all = candidates(&problem, stream.device().compute_units());
    for (rank, candidate) in all.into_iter().enumerate() {
        let forward = Forward::<T>::with_candidate(stream, candidate)?;
        let run = || Ok(forward.run_into(stream, &input, &weights, None, &mut output)?);
        let microseconds = timer.seconds(1, run)? * 1e6;
        println!("{},{rank},{},{microseconds:.2}", layer.name, forward.description());
    }
    Ok(())
}
