use hip_rs::{DeviceSlice, DeviceSliceMut};
use miopen_sys::{miopenSoftmaxAlgorithm_t as Algorithm, miopenSoftmaxMode_t};

use crate::raw::{ONE, ZERO, call};
use crate::{Element, Handle, Result, TensorDescriptor};

const OVER_CHANNELS: miopenSoftmaxMode_t = miopenSoftmaxMode_t::MIOPEN_SOFTMAX_MODE_CHANNEL;

/// A softmax over the channels of each pixel. For a matrix, use the shape `[rows, columns, 1, 1]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Softmax {
    /// Gives probabilities.
    Plain,
    /// Gives their logarithms.
    Log,
}

impl Softmax {
    fn algorithm(self) -> Algorithm {
        match self {
            Self::Plain => Algorithm::MIOPEN_SOFTMAX_ACCURATE,
            Self::Log => Algorithm::MIOPEN_SOFTMAX_LOG,
        }
    }
}

impl Handle {
    /// Queues the softmax of `x` into `y`.
    #[doc(alias = "miopenSoftmaxForward")]
    pub fn softmax_forward<'a, T: Element>(
        &'a mut self,
        softmax: Softmax,
        tensor: TensorDescriptor<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.submit(0, |call| {
            let (api, len) = (call.api, tensor.len());
            let (x, y) = (call.read("x", x.into(), len)?, call.write("y", y.into(), len)?);
            if tensor.is_empty() {
                return Ok(());
            }
            let shape = tensor.by_channel().describe(api)?;
            let (shape, algorithm) = (shape.pointer, softmax.algorithm());
            // SAFETY: each length has been checked against the descriptor.
            unsafe {
                call!(
                    api,
                    miopenSoftmaxForward_V2(
                        call.handle,
                        ONE,
                        shape,
                        x,
                        ZERO,
                        shape,
                        y,
                        algorithm,
                        OVER_CHANNELS
                    )
                )
            }
        })
        .map_err(|error| error.during(format_args!("compute the softmax of {tensor:?}")))
    }

    /// Queues the gradient into `dx`, from the forward pass's `y` and the gradient `dy`.
    #[doc(alias = "miopenSoftmaxBackward")]
    pub fn softmax_backward<'a, T: Element>(
        &'a mut self,
        softmax: Softmax,
        tensor: TensorDescriptor<T>,
        y: impl Into<DeviceSlice<'a, T>>,
        dy: impl Into<DeviceSlice<'a, T>>,
        dx: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.submit(0, |call| {
            let (api, len) = (call.api, tensor.len());
            let (y, dy) = (call.read("y", y.into(), len)?, call.read("dy", dy.into(), len)?);
            let dx = call.write("dx", dx.into(), len)?;
            if tensor.is_empty() {
                return Ok(());
            }
            let shape = tensor.by_channel().describe(api)?;
            let (handle, shape, algorithm) = (call.handle, shape.pointer, softmax.algorithm());
            // SAFETY: each length has been checked against the descriptor.
            unsafe {
                call!(
                    api,
                    miopenSoftmaxBackward_V2(
                        handle,
                        ONE,
                        shape,
                        y,
                        shape,
                        dy,
                        ZERO,
                        shape,
                        dx,
                        algorithm,
                        OVER_CHANNELS
                    )
                )
            }
        })
        .map_err(|error| error.during(format_args!("compute the softmax's gradient of {tensor:?}")))
    }
}
