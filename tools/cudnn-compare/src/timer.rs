//! Times queued work on the GPU's own clock, leaving out the host's cost of queueing it.

use std::time::Instant;

use anyhow::Result;
use hip_rs::{DeviceBuffer, Stream};

/// How many samples a reported time is the median of.
pub const SAMPLES: usize = 5;
/// Copying this much keeps the GPU busy for about 0.2 ms.
const HEAD_START_BYTES: usize = 256 << 20;
/// How many such copies to try, until the host stays ahead of the GPU. It never does for a call
/// that waits or that fills the driver's queue, which is then timed with its waits.
const HEAD_STARTS: [usize; 3] = [3, 10, 40];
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
        let warm_up = self.once(&mut queue)?;
        let repeats = ((SAMPLE_SECONDS / warm_up) as usize).clamp(2, MOST_REPEATS);
        let mut times: Vec<f64> =
            (0..samples).map(|_| self.sample(repeats, &mut queue)).collect::<Result<_>>()?;
        times.sort_by(f64::total_cmp);
        Ok(times[samples / 2])
    }

    /// The seconds of one call, with the host's share. It costs no more than the call.
    pub fn with_host(&self, queue: impl FnOnce() -> Result<()>) -> Result<f64> {
        self.stream.synchronize()?;
        let start = Instant::now();
        queue()?;
        self.stream.synchronize()?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// A rough figure from one call.
    pub fn once(&mut self, mut queue: impl FnMut() -> Result<()>) -> Result<f64> {
        self.sample(1, &mut queue)
    }

    fn sample(&mut self, repeats: usize, queue: &mut impl FnMut() -> Result<()>) -> Result<f64> {
        let mut seconds = 0.0;
        for copies in HEAD_STARTS {
            let (host_clock, begin) = (Instant::now(), self.stream.record()?);
            // While these copies run the host queues everything else.
            let [from, to] = &mut self.head_start;
            (0..copies).try_for_each(|_| self.stream.copy(&*from, &mut *to))?;
            // The copies have emptied the caches, so the first call is not timed.
            queue()?;
            let start = self.stream.record()?;
            (0..repeats).try_for_each(|_| queue())?;
            let end = self.stream.record()?;
            let queueing = host_clock.elapsed();
            self.stream.synchronize()?;
            seconds = end.elapsed_since(&start)?.as_secs_f64() / repeats as f64;
            // Otherwise the GPU may have waited for the host, and the time would include that.
            if queueing < start.elapsed_since(&begin)? {
                break;
            }
        }
        Ok(seconds)
    }
}
