//! Batch normalisation. The kernels are in `device/batch_norm.hip`, and the sums are reductions.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};

use crate::divisor::Divisor;
use crate::launch::{Extent, check_length, element_count};
use crate::modules::BATCH_NORM;
use crate::reduce::{self, Term};
use crate::{Float, Result};

/// One value for each channel.
pub type PerChannel = DeviceBuffer<f32>;

/// A normalisation of one shape.
#[derive(Clone, Copy, Debug)]
pub struct BatchNorm {
    /// The batch, the channels, and the product of the other lengths.
    pub shape: [usize; 3],
    /// What is added to the variance.
    pub epsilon: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Channels {
    plane: Divisor,
    count: Divisor,
    epsilon: f32,
}

const SUMMED: &[usize] = &[0, 2];

impl BatchNorm {
    /// The mean and the biased variance. It takes two passes, so that a large mean costs no precision.
    pub fn measure<T: Float>(
        self,
        stream: &Stream,
        x: &DeviceBuffer<T>,
        [mean, variance]: [&mut PerChannel; 2],
    ) -> Result {
        let (x, count) = ((x, &self.shape[..]), self.values_per_channel());
        reduce::sum(stream, x, SUMMED, Term::Value, count, mean)?;
        reduce::sum(stream, x, SUMMED, Term::SquaredDeviation(mean), count, variance)
    }

    /// `y = (x - mean) / sqrt(variance + epsilon) * scale + shift`.
    pub fn apply<T: Float>(
        self,
        stream: &Stream,
        x: &DeviceBuffer<T>,
        per_channel @ [mean, variance, scale, shift]: [&PerChannel; 4],
        y: &mut DeviceBuffer<T>,
    ) -> Result {
        let Some(extent) = self.check(&[x, y], &per_channel)? else { return Ok(()) };
        let kernel = BATCH_NORM.kernel::<T>(stream, "batch_norm")?;
        let launch = stream.launch(&kernel, extent.config()).arg(x).arg(mean).arg(variance);
        // SAFETY: each buffer has the shape's elements, or its channels.
        Ok(unsafe {
            launch.arg(scale).arg(shift).arg(y).arg(self.channels()).arg(extent).enqueue()
        }?)
    }

    /// The gradients of the input, the scale and the shift. With `is_training`, the statistics are
    /// those that [`measure`](Self::measure) made of `x`, and so depend on it.
    pub fn gradients<T: Float>(
        self,
        stream: &Stream,
        [x, dy]: [&DeviceBuffer<T>; 2],
        [mean, variance, scale]: [&PerChannel; 3],
        is_training: bool,
        (dx, [dscale, dshift]): (&mut DeviceBuffer<T>, [&mut PerChannel; 2]),
    ) -> Result {
        let extent = self.check(&[x, dy, dx], &[mean, variance, scale, dscale, dshift])?;
        reduce::sum(stream, (dy, &self.shape), SUMMED, Term::Value, 1.0, dshift)?;
        reduce::sum(
            stream,
            (x, &self.shape),
            SUMMED,
            Term::WeightedDeviation(mean, dy),
            1.0,
            dscale,
        )?;
        let (Some(extent), Some(all)) = (extent, Extent::dense(mean.len())?) else { return Ok(()) };

        let kernel = BATCH_NORM.named(stream, "batch_norm_scale_gradient")?;
        let launch = stream.launch(&kernel, all.config()).arg(variance).arg(&mut *dscale);
        // SAFETY: both buffers have a value for each channel.
        unsafe { launch.arg(self.channels()).arg(all).enqueue() }?;

        let count = if is_training { self.values_per_channel() } else { 0.0 };
        let kernel = BATCH_NORM.kernel::<T>(stream, "batch_norm_gradient")?;
        let launch = stream.launch(&kernel, extent.config()).arg(x).arg(dy).arg(mean).arg(variance);
        let launch = launch.arg(scale).arg(&*dscale).arg(&*dshift).arg(dx).arg(count);
        // SAFETY: each buffer has the shape's elements, or its channels.
        Ok(unsafe { launch.arg(self.channels()).arg(extent).enqueue() }?)
    }

    fn values_per_channel(self) -> f32 {
        self.shape[0] as f32 * self.shape[2] as f32
    }

    fn check<T: Float>(
        self,
        whole: &[&DeviceBuffer<T>],
        per_channel: &[&PerChannel],
    ) -> Result<Option<Extent>> {
        let [_, channels, plane] = self.shape;
        let length = element_count(&self.shape)?;
        whole.iter().try_for_each(|buffer| check_length("tensor", buffer, length))?;
        per_channel.iter().try_for_each(|buffer| check_length("parameter", buffer, channels))?;
        Ok(Extent::dense(length)?.map(|extent| extent.wide_only_if(plane.is_multiple_of(4))))
    }

    /// The shape has elements.
    fn channels(self) -> Channels {
        let [_, count, plane] = self.shape.map(Divisor::of);
        Channels { plane, count, epsilon: self.epsilon }
    }
}

/// `running = kept * running + taken * batch`.
pub fn track(
    stream: &Stream,
    batch: &PerChannel,
    running: &mut PerChannel,
    [kept, taken]: [f32; 2],
) -> Result {
    check_length("running statistic", running, batch.len())?;
    let Some(extent) = Extent::dense(batch.len())? else { return Ok(()) };
    let kernel = BATCH_NORM.named(stream, "batch_norm_track")?;
    let launch = stream.launch(&kernel, extent.config()).arg(batch).arg(running);
    // SAFETY: both buffers have the extent's length.
    Ok(unsafe { launch.arg(kept).arg(taken).arg(extent).enqueue() }?)
}
