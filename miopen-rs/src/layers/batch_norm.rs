use std::fmt;

use hip_rs::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Stream};
use miopen_sys::miopenBatchNormMode_t;

use crate::raw::{ONE, ZERO, call};
use crate::{Element, Error, Handle, Result, TensorDescriptor};

const SPATIAL: miopenBatchNormMode_t = miopenBatchNormMode_t::miopenBNSpatial;

/// A batch normalisation layer's settings and state, as in PyTorch's `BatchNorm2d`.
///
/// Each buffer has one `f32` for each channel, whatever the type of the tensors.
#[non_exhaustive]
pub struct BatchNorm {
    /// What each normalised channel is multiplied by. It starts as 1.
    pub scale: DeviceBuffer<f32>,
    /// What is added to each channel after it has been scaled. It starts as 0.
    pub shift: DeviceBuffer<f32>,
    /// The running mean, which inference uses. It starts as 0.
    pub mean: DeviceBuffer<f32>,
    /// The running unbiased variance, which inference uses. It starts as 1.
    pub variance: DeviceBuffer<f32>,
    /// Added to a variance before its root is taken. It starts as 1e-5.
    pub epsilon: f64,
    /// The share that a training batch has in the running values. It starts as 0.1.
    pub momentum: f64,
}

impl BatchNorm {
    /// Creates a layer for `channels` channels on the stream's device, with each field at its
    /// starting value.
    ///
    /// # Errors
    /// [`Hip`](crate::ErrorKind::Hip) if the buffers cannot be allocated.
    pub fn new(stream: &Stream, channels: usize) -> Result<Self> {
        let filled = |value| {
            let mut values = stream.zeros(channels)?;
            stream.fill(value, &mut values).map(|()| values)
        };
        let (scale, shift, mean, variance) =
            (filled(1.0)?, filled(0.0)?, filled(0.0)?, filled(1.0)?);
        Ok(Self { scale, shift, mean, variance, epsilon: 1e-5, momentum: 0.1 })
    }
}

impl fmt::Debug for BatchNorm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BatchNorm({} channels on {})", self.scale.len(), self.scale.device())
    }
}

/// The batch's mean and inverse deviation, from a training pass for its backward pass.
pub struct BatchStatistics<T> {
    tensor: TensorDescriptor<T>,
    mean: DeviceBuffer<f32>,
    inverse_deviation: DeviceBuffer<f32>,
}

impl<T: Element> fmt::Debug for BatchStatistics<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BatchStatistics").field(&self.tensor).finish()
    }
}

/// The gradients of a [`BatchNorm`]'s parameters.
#[derive(Debug)]
#[non_exhaustive]
pub struct BatchNormGradients {
    /// The gradient of the layer's scale, with one value for each channel.
    pub scale: DeviceBuffer<f32>,
    /// The gradient of the layer's shift, with one value for each channel.
    pub shift: DeviceBuffer<f32>,
}

fn check_trainable<T: Element>(tensor: TensorDescriptor<T>) -> Result<()> {
    let [batch, _, height, width] = tensor.by_channel().lengths();
    let plane = height * width;
    if batch * plane < 2 {
        return Err(Error::invalid("training needs more than one value in each channel"));
    }
    // Above these sizes MIOpen may read four values at a time, and so take in the next channel's.
    let largest_safe =
        if T::MIOPEN_TYPE == miopen_sys::miopenDataType_t::miopenFloat { 512 } else { 60 };
    if plane > largest_safe && !plane.is_multiple_of(4) {
        return Err(Error::unsupported(format_args!(
            "in NCHW, MIOpen gives wrong numbers for planes of more than {largest_safe} values \
             that are no multiple of 4; use NHWC"
        )));
    }
    Ok(())
}

impl Handle {
    /// Normalises each channel of `x` by the layer's running mean and variance, and then scales and
    /// shifts it, into `y`. `tensor` describes both.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenBatchNormalizationForwardInference")]
    pub fn batch_norm_inference<'a, T: Element>(
        &'a mut self,
        layer: &'a BatchNorm,
        tensor: TensorDescriptor<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.submit_layer::<T>(|call| {
            let (api, handle, channels) = (call.api, call.handle, tensor.of_channels::<f32>());
            let (x, y) =
                (call.read("x", x.into(), tensor.len())?, call.write("y", y.into(), tensor.len())?);
            let mut read = |name, values: &'a DeviceBuffer<f32>| {
                call.read(name, values.into(), channels.len()).map(<*const _>::cast_mut)
            };
            let (scale, shift) =
                (read("the scale", &layer.scale)?, read("the shift", &layer.shift)?);
            let (mean, variance) =
                (read("the mean", &layer.mean)?, read("the variance", &layer.variance)?);
            if tensor.is_empty() {
                return Ok(());
            }
            let (shape, channels) = (tensor.by_channel().describe(api)?, channels.describe(api)?);
            let (shape, channels, one, zero) =
                (shape.pointer, channels.pointer, ONE.cast_mut(), ZERO.cast_mut());
            // SAFETY: each length has been checked. Despite its signature, MIOpen writes only `y`.
            unsafe {
                call!(
                    in call,
                    miopenBatchNormalizationForwardInference(
                        handle,
                        SPATIAL,
                        one,
                        zero,
                        shape,
                        x,
                        shape,
                        y,
                        channels,
                        scale,
                        shift,
                        mean,
                        variance,
                        layer.epsilon
                    )
                )
            }
        })
        .map_err(|error| error.during(format_args!("normalise {tensor:?}")))
    }

    /// Normalises each channel of `x` by the batch's own mean and variance, and then scales and
    /// shifts it, into `y`. Updates the layer's running values, and returns what
    /// [`batch_norm_backward`](Self::batch_norm_backward) needs.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if a channel has just one value, and
    /// those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenBatchNormalizationForwardTraining")]
    pub fn batch_norm_training<'a, T: Element>(
        &mut self,
        layer: &mut BatchNorm,
        tensor: TensorDescriptor<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<BatchStatistics<T>> {
        let (x, mut y, channels) = (x.into(), y.into(), tensor.of_channels::<f32>());
        let (count, stream) = (channels.len(), self.stream());
        let mut saved = BatchStatistics {
            tensor,
            mean: stream.zeros(count)?,
            inverse_deviation: stream.zeros(count)?,
        };
        let BatchNorm { scale, shift, mean, variance, epsilon, momentum } = layer;
        self.submit_layer::<T>(|call| {
            check_trainable(tensor)?;
            let (api, handle) = (call.api, call.handle);
            let (x, y) =
                (call.read("x", x, tensor.len())?, call.write("y", y.reborrow(), tensor.len())?);
            let scale = call.read("the scale", scale.into(), count)?.cast_mut();
            let shift = call.read("the shift", shift.into(), count)?.cast_mut();
            let mean = call.write("the mean", mean.into(), count)?;
            let variance = call.write("the variance", variance.into(), count)?;
            let saved_mean = call.write("the statistics", (&mut saved.mean).into(), count)?;
            let saved_inverse =
                call.write("the statistics", (&mut saved.inverse_deviation).into(), count)?;
            let (shape, channels) = (tensor.by_channel().describe(api)?, channels.describe(api)?);
            let (shape, channels, one, zero) =
                (shape.pointer, channels.pointer, ONE.cast_mut(), ZERO.cast_mut());
            // SAFETY: each length has been checked. MIOpen only reads the scale and the shift.
            unsafe {
                call!(
                    in call,
                    miopenBatchNormalizationForwardTraining(
                        handle,
                        SPATIAL,
                        one,
                        zero,
                        shape,
                        x,
                        shape,
                        y,
                        channels,
                        scale,
                        shift,
                        *momentum,
                        mean,
                        variance,
                        *epsilon,
                        saved_mean,
                        saved_inverse
                    )
                )
            }
        })
        .map_err(|error| error.during(format_args!("normalise {tensor:?} for training")))?;
        Ok(saved)
    }

    /// Computes the gradient of the layer's input into `dx`, from a training pass's `statistics`
    /// and input `x`, and the output's gradient `dy`. Returns the gradients of the layer's
    /// parameters.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenBatchNormalizationBackward")]
    pub fn batch_norm_backward<'a, T: Element>(
        &mut self,
        layer: &BatchNorm,
        statistics: &BatchStatistics<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        dy: impl Into<DeviceSlice<'a, T>>,
        dx: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<BatchNormGradients> {
        let tensor = statistics.tensor;
        let (x, dy, mut dx, channels) =
            (x.into(), dy.into(), dx.into(), tensor.of_channels::<f32>());
        let (count, len) = (channels.len(), tensor.len());
        let (mut scale_gradient, mut shift_gradient) =
            (self.stream().zeros(count)?, self.stream().zeros(count)?);
        self.submit_layer::<T>(|call| {
            let (api, handle) = (call.api, call.handle);
            let (x, dy) = (call.read("x", x, len)?, call.read("dy", dy, len)?);
            let dx = call.write("dx", dx.reborrow(), len)?;
            let scale = call.read("the scale", (&layer.scale).into(), count)?;
            let mean = call.read("the statistics", (&statistics.mean).into(), count)?;
            let inverse =
                call.read("the statistics", (&statistics.inverse_deviation).into(), count)?;
            let d_scale = call.write("the gradients", (&mut scale_gradient).into(), count)?;
            let d_bias = call.write("the gradients", (&mut shift_gradient).into(), count)?;
            let (shape, channels) = (tensor.by_channel().describe(api)?, channels.describe(api)?);
            let (shape, channels) = (shape.pointer, channels.pointer);
            // SAFETY: each length has been checked against its descriptor.
            unsafe {
                call!(
                    in call,
                    miopenBatchNormalizationBackward(
                        handle,
                        SPATIAL,
                        ONE,
                        ZERO,
                        ONE,
                        ZERO,
                        shape,
                        x,
                        shape,
                        dy,
                        shape,
                        dx,
                        channels,
                        scale,
                        d_scale,
                        d_bias,
                        layer.epsilon,
                        mean,
                        inverse
                    )
                )
            }
        })
        .map_err(|error| {
            error.during(format_args!("compute the normalisation's gradient of {tensor:?}"))
        })?;
        Ok(BatchNormGradients { scale: scale_gradient, shift: shift_gradient })
    }
}
