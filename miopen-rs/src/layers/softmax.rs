use hip_rs::{DeviceSlice, DeviceSliceMut};
use miopen_sys::{
    Api, miopenSoftmaxAlgorithm_t as Algorithm, miopenSoftmaxMode_t, miopenTensorDescriptor_t,
};

use crate::raw::{ONE, ZERO, call};
use crate::{Element, Error, Handle, Result, TensorDescriptor};

const OVER_CHANNELS: miopenSoftmaxMode_t = miopenSoftmaxMode_t::MIOPEN_SOFTMAX_MODE_CHANNEL;

/// A softmax over the channels of each pixel. For a matrix, use the shape `[rows, columns, 1, 1]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Softmax {
    /// Gives probabilities, which add up to 1 over a pixel's channels.
    Plain,
    /// Gives the natural logarithms of the probabilities, as PyTorch's `log_softmax` does.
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

/// Calls `queue` with the descriptor and the byte offset of each piece of the batch.
fn in_pieces<T: Element>(
    api: &'static Api,
    tensor: TensorDescriptor<T>,
    queue: impl Fn(miopenTensorDescriptor_t, usize) -> Result<()>,
) -> Result<()> {
    // The kernels multiply an image's index by the channels as signed 24-bit numbers.
    const LIMIT: usize = 1 << 23;
    if tensor.lengths()[1] >= LIMIT {
        return Err(Error::unsupported("MIOpen's kernels take fewer than 2^23 channels"));
    }
    let mut pieces = tensor.by_channel().pieces(LIMIT / 2);
    pieces.try_for_each(|(offset, piece)| queue(piece.describe(api)?.pointer, offset))
}

impl Handle {
    /// Computes the softmax over the channels of `x`, into `y`. `tensor` describes both.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenSoftmaxForward")]
    pub fn softmax_forward<'a, T: Element>(
        &'a mut self,
        softmax: Softmax,
        tensor: TensorDescriptor<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.submit_layer::<T>(|call| {
            let (api, len) = (call.api, tensor.len());
            let (x, y) = (call.read("x", x.into(), len)?, call.write("y", y.into(), len)?);
            in_pieces(api, tensor, |shape, at| {
                let (x, y, algorithm) =
                    (x.wrapping_byte_add(at), y.wrapping_byte_add(at), softmax.algorithm());
                // SAFETY: each piece lies within the lengths that have been checked.
                unsafe {
                    call!(
                        in call,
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
        })
        .map_err(|error| error.during(format_args!("compute the softmax of {tensor:?}")))
    }

    /// Computes the gradient of a softmax's input into `dx`, from the forward pass's output `y` and
    /// that output's gradient `dy`. `tensor` describes all three.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenSoftmaxBackward")]
    pub fn softmax_backward<'a, T: Element>(
        &'a mut self,
        softmax: Softmax,
        tensor: TensorDescriptor<T>,
        y: impl Into<DeviceSlice<'a, T>>,
        dy: impl Into<DeviceSlice<'a, T>>,
        dx: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.submit_layer::<T>(|call| {
            let (api, len) = (call.api, tensor.len());
            let (y, dy) = (call.read("y", y.into(), len)?, call.read("dy", dy.into(), len)?);
            let dx = call.write("dx", dx.into(), len)?;
            in_pieces(api, tensor, |shape, at| {
                let (y, dy) = (y.wrapping_byte_add(at), dy.wrapping_byte_add(at));
                let (dx, algorithm) = (dx.wrapping_byte_add(at), softmax.algorithm());
                // SAFETY: each piece lies within the lengths that have been checked.
                unsafe {
                    call!(
                        in call,
                        miopenSoftmaxBackward_V2(
                            call.handle,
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
        })
        .map_err(|error| error.during(format_args!("compute the softmax's gradient of {tensor:?}")))
    }
}
