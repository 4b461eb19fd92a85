//! Runs a kernel on a small batch, and finds how many workgroups a large batch would have.
//!
//! A workgroup's work does not depend on the batch, so each launch is scaled by its own number of
//! workgroups. That is right for tiles that overhang, and for launches that do not grow at all.

use std::time::Duration;

use anyhow::{Context, Result};
use hip_kernels::Float;
use hip_kernels::conv::{Forward, Pass};
use hip_rs::Stream;
use hip_sim::{Options, Report};

use crate::layers::Layer;

/// The small batch has as many images as fit in a tile of this width, or the fewest that its kernel takes.
const TILE_PIXELS: usize = 128;

/// A launch of a small batch, standing for one of more workgroups.
pub struct Scaled {
    pub report: Report,
    /// That one, of which only the estimate is known.
    pub large: Report,
}

impl Scaled {
    pub fn count(&self, of: fn(&Report) -> u64) -> f64 {
        of(&self.report) as f64 * self.large.workgroups() as f64 / self.report.workgroups() as f64
    }

    pub fn lower_bound(&self) -> Duration {
        self.report.time_lower_bound_for(self.large.workgroups())
    }
}

pub struct Card {
    counting: Stream,
    /// Only a sample of each of its launches runs.
    planning: Stream,
}

impl Card {
    pub fn new(target: &str) -> Result<Self> {
        let stream = |options: Options| {
            let device = options.device(target)?;
            device.set_cache_limit(0)?;
            anyhow::Ok(device.create_stream()?)
        };
        Ok(Self {
            counting: stream(Options::new().reports(true))?,
            planning: stream(Options::new().estimate_only())?,
        })
    }

    /// The names of the ways to run `layer`, starting with the one that a plan takes.
    pub fn choices<T: Float>(&self, layer: Layer, batch: usize) -> Result<Vec<String>> {
        let choices = Forward::<T>::choices(&layer.problem::<T>(batch)?, self.planning.device())?;
        Ok(choices.iter().map(ToString::to_string).collect())
    }

    /// Each launch that `choice` makes for `batch` images.
    pub fn scaled<T: Float>(
        &self,
        layer: Layer,
        choice: &str,
        batch: usize,
    ) -> Result<Vec<Scaled>> {
        let fewest = (TILE_PIXELS / layer.output_plane()).max(1);
        let takes = |&images: &usize| {
            self.choices::<T>(layer, images).is_ok_and(|all| all.iter().any(|it| it == choice))
        };
        let images = (fewest..=batch).find(takes).unwrap_or(fewest);
        let small = self.simulate::<T>(layer, choice, images)?;
        // SAFETY: this device reads unwritten memory as zeros, and its results are not used.
        let unwritten = |length| unsafe { self.planning.uninit::<T>(length) };
        let large = launch(&self.planning, layer, choice, batch, unwritten)?;
        // A large batch may take several rounds of the same kernels.
        let scale = |large: Report| {
            let report = small.iter().find(|report| report.kernel() == large.kernel()).cloned();
            let report = report.with_context(|| {
                format!("{choice} launches other kernels for {batch} images of {layer}")
            })?;
            Ok(Scaled { report, large })
        };
        large.into_iter().map(scale).collect()
    }

    /// The kernels do not branch on their data, so they are given zeros.
    pub fn simulate<T: Float>(
        &self,
        layer: Layer,
        choice: &str,
        batch: usize,
    ) -> Result<Vec<Report>> {
        launch(&self.counting, layer, choice, batch, |length| self.counting.zeros::<T>(length))
    }
}

fn launch<T: Float>(
    stream: &Stream,
    layer: Layer,
    name: &str,
    batch: usize,
    buffer: impl Fn(usize) -> hip_rs::Result<hip_rs::DeviceBuffer<T>>,
) -> Result<Vec<Report>> {
    let choices = Forward::<T>::choices(&layer.problem::<T>(batch)?, stream.device())?;
    let choice = choices.iter().find(|choice| choice.to_string() == name);
    let choice = choice.with_context(|| format!("{name} cannot run {batch} images of {layer}"))?;
    let [input, weights, output] = layer.lengths(batch).map(buffer);
    Forward::<T>::with_choice(stream, choice)?.apply(stream, [&input?, &weights?], &mut output?)?;
    Ok(hip_sim::take_reports(stream.device())?)
}
