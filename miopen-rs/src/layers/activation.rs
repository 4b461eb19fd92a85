use std::fmt;

use hip_rs::{DeviceSlice, DeviceSliceMut};
use miopen_sys::{Api, miopenActivationDescriptor, miopenActivationMode_t as Mode};

use crate::raw::{Descriptor, ONE, ZERO, call};
use crate::{Element, Handle, Result, TensorDescriptor};

/// A function that is applied to each element.
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub struct Activation {
    name: &'static str,
    mode: Mode,
    alpha: f64,
}

impl Activation {
    /// `max(x, 0)`.
    pub const fn relu() -> Self {
        Self { name: "ReLU", mode: Mode::miopenActivationRELU, alpha: 0.0 }
    }

    /// `x` above 0, and below it `x * slope`.
    pub const fn leaky_relu(slope: f64) -> Self {
        Self { name: "leaky ReLU", mode: Mode::miopenActivationLEAKYRELU, alpha: slope }
    }

    /// `x`, kept between 0 and `ceiling`.
    pub const fn clipped_relu(ceiling: f64) -> Self {
        Self { name: "clipped ReLU", mode: Mode::miopenActivationCLIPPEDRELU, alpha: ceiling }
    }

    /// `x` above 0, and below it `(exp(x) - 1) * factor`.
    pub const fn elu(factor: f64) -> Self {
        Self { name: "ELU", mode: Mode::miopenActivationELU, alpha: factor }
    }

    /// `1 / (1 + exp(-x))`.
    pub const fn sigmoid() -> Self {
        Self { name: "sigmoid", mode: Mode::miopenActivationLOGISTIC, alpha: 0.0 }
    }

    /// The hyperbolic tangent.
    pub const fn tanh() -> Self {
        // MIOpen computes `beta * tanh(alpha * x)`.
        Self { name: "tanh", mode: Mode::miopenActivationTANH, alpha: 1.0 }
    }

    /// `ln(1 + exp(x))`.
    pub const fn softplus() -> Self {
        Self { name: "softplus", mode: Mode::miopenActivationSOFTRELU, alpha: 0.0 }
    }

    fn describe(self, api: &'static Api) -> Result<Descriptor<miopenActivationDescriptor>> {
        let Self { mode, alpha, .. } = self;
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

impl fmt::Debug for Activation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mode {
            Mode::miopenActivationLEAKYRELU
            | Mode::miopenActivationCLIPPEDRELU
            | Mode::miopenActivationELU => write!(f, "{} ({})", self.name, self.alpha),
            _ => f.write_str(self.name),
        }
    }
}

impl Handle {
    /// Applies `function` to each element of `x`, into `y`. `tensor` describes both.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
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
                    in call,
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

    /// Computes the gradient of an activation's input into `dx`, from the forward pass's input `x`
    /// and output `y`, and the output's gradient `dy`. `tensor` describes all four.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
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
                    in call,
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
