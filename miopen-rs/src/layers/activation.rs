use hip_rs::{DeviceSlice, DeviceSliceMut};
use miopen_sys::{Api, miopenActivationDescriptor, miopenActivationMode_t as Mode};

use crate::raw::{Descriptor, ONE, ZERO, call};
use crate::{Element, Handle, Result, TensorDescriptor};

/// A function that is applied to each element.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Activation {
    /// `max(x, 0)`.
    Relu,
    /// `x` above 0, and below it `x` times this slope.
    LeakyRelu(f64),
    /// `x`, kept between 0 and this ceiling.
    ClippedRelu(f64),
    /// `x` above 0, and below it `exp(x) - 1` times this factor.
    Elu(f64),
    /// `1 / (1 + exp(-x))`.
    Sigmoid,
    /// The hyperbolic tangent.
    Tanh,
    /// `ln(1 + exp(x))`.
    Softplus,
}

impl Activation {
    fn describe(self, api: &'static Api) -> Result<Descriptor<miopenActivationDescriptor>> {
        let (mode, alpha) = match self {
            Self::Relu => (Mode::miopenActivationRELU, 0.0),
            Self::LeakyRelu(slope) => (Mode::miopenActivationLEAKYRELU, slope),
            Self::ClippedRelu(ceiling) => (Mode::miopenActivationCLIPPEDRELU, ceiling),
            Self::Elu(factor) => (Mode::miopenActivationELU, factor),
            Self::Sigmoid => (Mode::miopenActivationLOGISTIC, 0.0),
            // MIOpen computes `beta * tanh(alpha * x)`.
            Self::Tanh => (Mode::miopenActivationTANH, 1.0),
            Self::Softplus => (Mode::miopenActivationSOFTRELU, 0.0),
        };
        // SAFETY: the functions are a pair, and the descriptor is alive.
        unsafe {
            let raw = Descriptor::new(
                api,
                Api::miopenCreateActivationDescriptor,
                Api::miopenDestroyActivationDescriptor,
            )?;
            call!(api, miopenSetActivationDescriptor(raw.pointer, mode, alpha, 1.0, 1.0))?;
            Ok(raw)
        }
    }
}

impl Handle {
    /// Queues `y = function(x)`.
    #[doc(alias = "miopenActivationForward")]
    pub fn activation_forward<'a, T: Element>(
        &'a mut self,
        function: Activation,
        tensor: TensorDescriptor<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.submit_layer::<T>(|call| {
            let (api, len) = (call.api, tensor.len());
            let (x, y) = (call.read("x", x.into(), len)?, call.write("y", y.into(), len)?);
            if tensor.is_empty() {
                return Ok(());
            }
            let (function, shape) = (function.describe(api)?, tensor.flat().describe(api)?);
            let shape = shape.pointer;
            // SAFETY: each length has been checked against the descriptor.
            unsafe {
                call!(
                    api,
                    miopenActivationForward(
                        call.handle,
                        function.pointer,
                        ONE,
                        shape,
                        x,
                        ZERO,
                        shape,
                        y
                    )
                )
            }
        })
        .map_err(|error| error.during(format_args!("apply {function:?} to {tensor:?}")))
    }

    /// Queues the gradient into `dx`, from the forward pass's `x` and `y` and the gradient `dy`.
    #[doc(alias = "miopenActivationBackward")]
    pub fn activation_backward<'a, T: Element>(
        &'a mut self,
        function: Activation,
        tensor: TensorDescriptor<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSlice<'a, T>>,
        dy: impl Into<DeviceSlice<'a, T>>,
        dx: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.submit_layer::<T>(|call| {
            let (api, len) = (call.api, tensor.len());
            let (x, y) = (call.read("x", x.into(), len)?, call.read("y", y.into(), len)?);
            let (dy, dx) = (call.read("dy", dy.into(), len)?, call.write("dx", dx.into(), len)?);
            if tensor.is_empty() {
                return Ok(());
            }
            let (function, shape) = (function.describe(api)?, tensor.flat().describe(api)?);
            let (handle, function, shape) = (call.handle, function.pointer, shape.pointer);
            // SAFETY: each length has been checked against the descriptor.
            unsafe {
                call!(
                    api,
                    miopenActivationBackward(
                        handle, function, ONE, shape, y, shape, dy, shape, x, ZERO, shape, dx
                    )
                )
            }
        })
        .map_err(|error| {
            error.during(format_args!("compute the gradient of {function:?} on {tensor:?}"))
        })
    }
}
