use hip_rs::{DeviceSlice, DeviceSliceMut};
use miopen_sys::miopenStatus_t;

use crate::raw::{ONE, ZERO, call};
use crate::{Element, Error, Handle, Result, TensorDescriptor};

impl Handle {
    /// Adds `bias`, which has one value for each channel, to `y` in place. `tensor` describes `y`.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenConvolutionForwardBias")]
    pub fn add_bias<'a, T: Element>(
        &'a mut self,
        tensor: TensorDescriptor<T>,
        bias: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.submit_layer::<T>(|call| {
            let (api, channels) = (call.api, tensor.of_channels::<T>());
            let bias = call.read("the bias", bias.into(), channels.len())?;
            let y = call.write("y", y.into(), tensor.len())?;
            if tensor.is_empty() {
                return Ok(());
            }
            let (channels, shape) = (channels.describe(api)?, tensor.by_channel().describe(api)?);
            // SAFETY: each length has been checked against its descriptor.
            unsafe {
                call!(
                    in call,
                    miopenConvolutionForwardBias(
                        call.handle,
                        ONE,
                        channels.pointer,
                        bias,
                        ZERO,
                        shape.pointer,
                        y
                    )
                )
            }
        })
        .map_err(|error| error.during(format_args!("add a bias to {tensor:?}")))
    }

    /// Computes the gradient of a bias into `db`: the sum of the output's gradient `dy` over each
    /// channel. `tensor` describes `dy`.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenConvolutionBackwardBias")]
    pub fn backward_bias<'a, T: Element>(
        &'a mut self,
        tensor: TensorDescriptor<T>,
        dy: impl Into<DeviceSlice<'a, T>>,
        db: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        let (dy, mut db) = (dy.into(), db.into());
        match self.sum_by_bias_kernel(tensor, dy, db.reborrow()) {
            // ROCm 7.13 dropped that kernel, and a later release is to drop the function.
            Err(error) if error.status() == Some(miopenStatus_t::miopenStatusNotImplemented) => {
                self.sum_channels(tensor, dy, db)
            }
            outcome => outcome,
        }
        .map_err(|error| error.during(format_args!("compute the bias's gradient of {tensor:?}")))
    }

    fn sum_by_bias_kernel<'a, T: Element>(
        &'a mut self,
        tensor: TensorDescriptor<T>,
        dy: DeviceSlice<'a, T>,
        db: DeviceSliceMut<'a, T>,
    ) -> Result<()> {
        self.submit_layer::<T>(|call| {
            let (api, channels) = (call.api, tensor.of_channels::<T>());
            let dy = call.read("dy", dy, tensor.len())?;
            if tensor.is_empty() {
                return call.clear("db", db, channels.len());
            }
            // The kernel multiplies these as 24-bit numbers, and would read past `dy`.
            let [batch, _, height, width] = tensor.by_channel().lengths();
            if batch.max(height * width) >= 1 << 24 {
                let message = "MIOpen's kernel takes fewer than 2^24 images, and pixels in each; in NHWC, pixels in all";
                return Err(Error::unsupported(message));
            }
            let db = call.write("db", db, channels.len())?;
            let (channels, shape) = (channels.describe(api)?, tensor.by_channel().describe(api)?);
            // SAFETY: each length has been checked against its descriptor.
            unsafe {
                call!(
                    in call,
                    miopenConvolutionBackwardBias(
                        call.handle,
                        ONE,
                        shape.pointer,
                        dy,
                        ZERO,
                        channels.pointer,
                        db
                    )
                )
            }
        })
    }
}
