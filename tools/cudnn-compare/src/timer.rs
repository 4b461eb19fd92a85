//! Times queued work on the GPU's own clock, leaving out the host's cost of queueing it.

use anyhow::Result;
use hip_rs::{DeviceBuffer, Stream};

/// Copying this much keeps the GPU busy for about a millisecond.
const HEAD_START_BYTES: usize = 1 << 30;
const SAMPLE_SECONDS: f64 = 1e-3;
const MOST_REPEATS: usize = 16;

pub struct Timer {
    stream: Stream,
    head_start: [DeviceBuffer<u8>; 2],
}

impl Timer {
    pub fn new(stream: &Stream) -> Result<Self> {
        let head_start = [stream.zeros(HEAD_START_BYTES)?, stream.zeros(HEAD_START_BYTES)?];
        Ok(Self { stream: stream.clone(), head_start })
    }

    /// The median over `samples` of the seconds that one call of `queue` keeps the GPU busy.
    pub fn seconds(
        &mut self,
        samples: usize,
        mut queue: impl FnMut() -> Result<()>,
    ) -> Result<f64> {
        let warm_up = self.sample(1, &mut queue)?;
        let repeats = ((SAMPLE_SECONDS / warm_up) as usize).clamp(2, MOST_REPEATS);
        let mut times: Vec<f64> =
            (0..samples).map(|_| self.sample(repeats, &mut queue)).collect::<Result<_>>()?;
        times.sort_by(f64::total_cmp);
        Ok(times[samples / 2])
    }

    fn sample(&mut self, repeats: usize, queue: &mut impl FnMut() -> Result<()>) -> Result<f64> {
        // While this copy runs the host queues everything else, so the GPU never waits for it.
        let [from, to] = &mut self.head_start;
        self.stream.copy(&*from, to)?;
        // The copy has emptied the caches, so the first call is not timed.
        queue()?;
        let start = self.stream.record()?;
        (0..repeats).try_for_each(|_| queue())?;
        let end = self.stream.record()?;
        self.stream.synchronize()?;
        Ok(end.elapsed_since(&start)?.as_secs_f64() / repeats as f64)
    }
}
