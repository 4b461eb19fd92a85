//! The three kinds of plan, and the handle's methods for them.

use std::fmt;

use hip_rs::{DeviceSlice, DeviceSliceMut};

use super::direction::Direction;
use super::plan::Plan;
use crate::{Convolution, Element, FilterDescriptor, Handle, Result, TensorDescriptor};

macro_rules! plan {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It fixes MIOpen's solution, and works with any handle of its device.
        pub struct $name<T>(Plan<T>);

        impl<T: Element> $name<T> {
            /// The descriptor of the input `x`, and of its gradient `dx`.
            pub fn input(&self) -> TensorDescriptor<T> {
                self.0.conv.input
            }

            /// The descriptor of the weights `w`, and of their gradient `dw`.
            pub fn filter(&self) -> FilterDescriptor<T> {
                self.0.conv.filter
            }

            /// The descriptor of the output `y`, and of its gradient `dy`.
            pub fn output(&self) -> TensorDescriptor<T> {
                self.0.output
            }

            /// MIOpen's id of the solution, or 0 for an empty batch.
            pub fn solution(&self) -> u64 {
                self.0.solution()
            }

            /// The bytes of the handle's temporary memory that the plan uses.
            pub fn workspace_size(&self) -> usize {
                self.0.solution.workspace
            }
        }

        impl<T: Element> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }
    };
}

plan! {
    /// A convolution, ready for [`Handle::forward`].
    ForwardPlan
}
plan! {
    /// The gradient of a convolution's input, ready for [`Handle::backward_data`].
    BackwardDataPlan
}
plan! {
    /// The gradient of a convolution's weights, ready for [`Handle::backward_weights`].
    BackwardWeightsPlan
}

impl Handle {
    /// Plans the convolution `conv`: checks it, and then chooses and compiles one of MIOpen's
    /// solutions within the workspace limit. This is slow, so keep the plan.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the settings and the shapes do not
    /// fit each other, and [`Unsupported`](crate::ErrorKind::Unsupported) if none of MIOpen's
    /// solutions can be used. The message then gives the reason for each.
    #[doc(alias = "miopenFindConvolutionForwardAlgorithm")]
    pub fn plan_forward<T: Element>(&mut self, conv: &Convolution<T>) -> Result<ForwardPlan<T>> {
        Plan::new(self, conv, Direction::Forward).map(ForwardPlan)
    }

    /// Plans the gradient of the input of `conv`, as [`plan_forward`](Self::plan_forward) plans its
    /// output.
    ///
    /// # Errors
    /// Those of [`plan_forward`](Self::plan_forward).
    pub fn plan_backward_data<T: Element>(
        &mut self,
        conv: &Convolution<T>,
    ) -> Result<BackwardDataPlan<T>> {
        Plan::new(self, conv, Direction::BackwardData).map(BackwardDataPlan)
    }

    /// Plans the gradient of the weights of `conv`, as [`plan_forward`](Self::plan_forward) plans
    /// its output.
    ///
    /// # Errors
    /// Those of [`plan_forward`](Self::plan_forward).
    pub fn plan_backward_weights<T: Element>(
        &mut self,
        conv: &Convolution<T>,
    ) -> Result<BackwardWeightsPlan<T>> {
        Plan::new(self, conv, Direction::BackwardWeights).map(BackwardWeightsPlan)
    }

    /// Convolves the input `x` with the weights `w`, into the output `y`.
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `plan` was made on another device, and
    /// those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenConvolutionForward")]
    pub fn forward<'a, T: Element>(
        &'a mut self,
        plan: &ForwardPlan<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        w: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        plan.0.queue(self, (w.into(), x.into(), y.into()))
    }

    /// Computes the gradient of a convolution's input into `dx`, from the weights `w` and the
    /// output's gradient `dy`.
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `plan` was made on another device, and
    /// those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenConvolutionBackwardData")]
    pub fn backward_data<'a, T: Element>(
        &'a mut self,
        plan: &BackwardDataPlan<T>,
        w: impl Into<DeviceSlice<'a, T>>,
        dy: impl Into<DeviceSlice<'a, T>>,
        dx: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        plan.0.queue(self, (dy.into(), w.into(), dx.into()))
    }

    /// Computes the gradient of a convolution's weights into `dw`, from the input `x` and the
    /// output's gradient `dy`.
    ///
    /// # Errors
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `plan` was made on another device, and
    /// those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenConvolutionBackwardWeights")]
    pub fn backward_weights<'a, T: Element>(
        &'a mut self,
        plan: &BackwardWeightsPlan<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        dy: impl Into<DeviceSlice<'a, T>>,
        dw: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        plan.0.queue(self, (dy.into(), x.into(), dw.into()))
    }
}
