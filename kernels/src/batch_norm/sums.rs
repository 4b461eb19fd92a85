//! The sums over each channel. The kernels are in `device/channel_sums.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use super::{BatchNorm, PerChannel};
use crate::launch::{PLAIN_THREADS, check_length, grid_for, narrow};
use crate::modules::CHANNEL_SUMS;
use crate::reduce::{Access, ReduceShape};
use crate::{Float, Result, View};

/// The running mean and variance, and the weight that a new batch has in them.
pub type Running<'a> = ([&'a mut PerChannel; 2], f64);

/// The weights of a running average, and of what a batch adds to each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tracking {
    kept: f32,
    of_mean: f32,
    of_variance: f32,
}

/// The results of a first launch, as the second takes them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ChannelParts {
    channels: u32,
    parts: u32,
    /// The threads that share a channel are 2 to this power.
    run_bits: u32,
}

impl ChannelParts {
    fn of(shape: ReduceShape) -> (Self, LaunchConfig) {
        let (channels, parts) = (shape.results(), shape.partial_results() / shape.results());
        let run = parts.next_power_of_two().min(PLAIN_THREADS);
        let own = Self { channels: narrow(channels), parts: narrow(parts), run_bits: run.ilog2() };
        (own, grid_for(channels * run, 1))
    }
}

/// Over the channels of dense operands of one shape. `None` if they are empty.
fn reduction<T: Float>(operands: &[&View<T>]) -> Result<Option<ReduceShape>> {
    let shape = ReduceShape::new(operands[0].layout(), &[0, 2], Access::along_all(operands))?;
    Ok(shape.map(ReduceShape::split))
}

impl BatchNorm {
    /// Queues the mean and the biased variance. `running` moves towards the mean and the unbiased
    /// variance, unless the batch is empty.
    pub fn measure<T: Float>(
        self,
        stream: &Stream,
        x: View<T>,
        [mean, variance]: [&mut PerChannel; 2],
        running: Option<Running>,
    ) -> Result {
        let (running, momentum) = running.unzip();
        for each in [&mean, &variance].into_iter().chain(running.iter().flatten()) {
            check_length("statistic", each, self.shape[1])?;
        }
        let x = self.whole(stream, x)?;
        let Some(shape) = reduction(&[&x])? else {
            return fill(stream, f32::NAN, [mean, variance]);
        };

        let (count, momentum) = (x.len() as f64 / mean.len() as f64, momentum.unwrap_or_default());
        let [kept, of_mean, of_variance] =
            [1.0 - momentum, momentum, momentum * count / (count - 1.0)].map(|it| it as f32);
        let (running_mean, running_variance) = running.map(<(_, _)>::from).unzip();
        let (parts, config) = ChannelParts::of(shape);
        let first = CHANNEL_SUMS.kernel::<T>(stream, "channel_spreads")?;
        let second = CHANNEL_SUMS.named(stream, "channel_statistics")?;
        // SAFETY: the shape is that of the dense input, the first launch writes each spread that the second
        // reads, and each statistic has a value for each channel.
        unsafe {
            let mut spreads = stream.uninit::<[f32; 4]>(shape.partial_results())?;
            stream
                .launch(&first, shape.config())
                .arg(x.span())
                .arg(&mut spreads)
                .arg(shape)
                .enqueue()?;
            let launch = stream.launch(&second, config).arg(&spreads).arg(mean).arg(variance);
            let launch = launch.arg(running_mean).arg(running_variance);
            Ok(launch.arg(Tracking { kept, of_mean, of_variance }).arg(parts).enqueue()?)
        }
    }

    /// Queues the gradients of the scale and the shift.
    ///
    /// # Safety
    /// The operands must be [whole](Self::whole), and the others must be dense with a value for each channel.
    pub(super) unsafe fn sum_slopes<T: Float>(
        self,
        stream: &Stream,
        operands @ [x, dy]: [&View<T>; 2],
        [mean, variance]: [&View<f32>; 2],
        [dscale, dshift]: [&mut PerChannel; 2],
    ) -> Result {
        let Some(shape) = reduction(&operands)? else { return fill(stream, 0.0, [dscale, dshift]) };
        let (parts, config) = ChannelParts::of(shape);
        let first = CHANNEL_SUMS.kernel::<T>(stream, "channel_slopes")?;
        let second = CHANNEL_SUMS.named(stream, "channel_gradients")?;
        // SAFETY: the caller's promise, and the first launch writes each pair that the second reads.
        unsafe {
            let mut pairs = stream.uninit::<[f32; 2]>(shape.partial_results())?;
            let launch = stream.launch(&first, shape.config()).arg(x.span()).arg(dy.span());
            launch.arg(mean.span()).arg(&mut pairs).arg(shape).enqueue()?;
            let launch = stream.launch(&second, config).arg(&pairs).arg(variance.span());
            Ok(launch.arg(dscale).arg(dshift).arg(self.epsilon).arg(parts).enqueue()?)
        }
    }
}

fn fill(stream: &Stream, value: f32, results: [&mut DeviceBuffer<f32>; 2]) -> Result {
    results.into_iter().try_for_each(|result| Ok(stream.fill(value, result)?))
}
