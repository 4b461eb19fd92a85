//! Batch normalisation. The kernels are in `device/batch_norm.hip`.

mod sums;

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};
pub use sums::Running;

use crate::divisor::Divisor;
use crate::launch::{Extent, check_length, element_count};
use crate::modules::BATCH_NORM;
use crate::{Float, Result, View};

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

/// Which channel an element of `[batch, count, plane]` belongs to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Channels {
    plane: Divisor,
    count: Divisor,
    epsilon: f32,
}

impl BatchNorm {
    /// Queues `y = (x - mean) / sqrt(variance + epsilon) * scale + shift + residual`, and a ReLU if one is asked for.
    pub fn apply<T: Float>(
        self,
        stream: &Stream,
        x: View<T>,
        per_channel: [View<f32>; 4],
        (residual, relu): (Option<View<T>>, bool),
        y: &mut DeviceBuffer<T>,
    ) -> Result {
        let x = self.whole(stream, x)?;
        let [mean, variance, scale, shift] = per_channel.map(|each| self.per_channel(stream, each));
        let per_channel = [mean?, variance?, scale?, shift?];
        let residual = residual.map(|residual| self.whole(stream, residual)).transpose()?;
        let Some(extent) = self.extent(&[&x, residual.as_ref().unwrap_or(&x)], y)? else {
            return Ok(());
        };
        let kernel = BATCH_NORM.kernel::<T>(stream, "batch_norm")?;
        let launch = stream.launch(&kernel, extent.config()).arg(x.span());
        let launch = per_channel.iter().fold(launch, |launch, each| launch.arg(each.span()));
        let launch = launch.arg(residual.as_ref().map(View::span)).arg(y);
        let launch = launch.arg(if relu { 0.0 } else { f32::NEG_INFINITY });
        // SAFETY: each operand is dense, and has the shape's elements or its channels.
        Ok(unsafe { launch.arg(self.channels()).arg(extent).enqueue() }?)
    }

    /// Queues the gradients of the input, the scale and the shift. With `is_training`, the statistics
    /// are those that [`measure`](Self::measure) made of `x`, and so depend on it.
    pub fn gradients<T: Float>(
        self,
        stream: &Stream,
        [x, dy]: [View<T>; 2],
        per_channel: [View<f32>; 3],
        is_training: bool,
        (dx, [dscale, dshift]): (&mut DeviceBuffer<T>, [&mut PerChannel; 2]),
    ) -> Result {
        let (x, dy) = (self.whole(stream, x)?, self.whole(stream, dy)?);
        let [mean, variance, scale] = per_channel.map(|each| self.per_channel(stream, each));
        let (mean, variance, scale) = (mean?, variance?, scale?);
        check_length("scale's gradient", dscale, mean.len())?;
        check_length("shift's gradient", dshift, mean.len())?;
        let extent = self.extent(&[&x, &dy], dx)?;
        // SAFETY: all were just made so, or checked.
        unsafe { self.sum_slopes(stream, [&x, &dy], [&mean, &variance], [dscale, dshift]) }?;
        let Some(extent) = extent else { return Ok(()) };

        let count = if is_training { self.shape[0] as f32 * self.shape[2] as f32 } else { 0.0 };
        let kernel = BATCH_NORM.kernel::<T>(stream, "batch_norm_gradient")?;
        let launch = stream.launch(&kernel, extent.config()).arg(x.span()).arg(dy.span());
        let launch = launch.arg(mean.span()).arg(variance.span()).arg(scale.span());
        let launch = launch.arg(&*dscale).arg(&*dshift).arg(dx).arg(count);
        // SAFETY: each operand is dense, and has the shape's elements or its channels.
        Ok(unsafe { launch.arg(self.channels()).arg(extent).enqueue() }?)
    }

    /// A dense form of `operand`, in this normalisation's three axes.
    fn whole<'a, T: Float>(self, stream: &Stream, operand: View<'a, T>) -> Result<View<'a, T>> {
        let dense = operand.made_dense(stream, "tensor", element_count(&self.shape)?)?;
        dense.rearranged(|own| {
            Ok(own.reshaped(&self.shape)?.expect("a dense layout takes any shape"))
        })
    }

    fn per_channel<'a>(self, stream: &Stream, values: View<'a, f32>) -> Result<View<'a, f32>> {
        values.made_dense(stream, "parameter", self.shape[1])
    }

    fn extent<T: Float>(
        self,
        operands: &[&View<T>],
        result: &DeviceBuffer<T>,
    ) -> Result<Option<Extent>> {
        check_length("result", result, operands[0].len())?;
        let is_wide =
            self.shape[2].is_multiple_of(4) && operands.iter().all(|each| each.is_aligned_for(4));
        Ok(Extent::dense(result.len())?.map(|extent| extent.wide_only_if(is_wide)))
    }

    /// The shape has elements.
    fn channels(self) -> Channels {
        let [_, count, plane] = self.shape.map(Divisor::of);
        Channels { plane, count, epsilon: self.epsilon }
    }
}
