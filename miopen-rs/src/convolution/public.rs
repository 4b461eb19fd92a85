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
            /// The descriptor of `x` and `dx`.
            pub fn input(&self) -> TensorDescriptor<T> {
                self.0.conv.input
            }

            /// The descriptor of `w` and `dw`.
            pub fn filter(&self) -> FilterDescriptor<T> {
                self.0.conv.filter
            }

            /// The descriptor of `y` and `dy`.
            pub fn output(&self) -> TensorDescriptor<T> {
                self.0.output
            }

            /// MIOpen's id of the solution, or 0 for an empty batch.
            pub fn solution(&self) -> u64 {
                self.0.solution()
            }

            /// The bytes of the handle's temporary memory that it uses.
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
    /// Checks `conv`, then chooses and compiles a solution within the workspace limit.
    #[doc(alias = "miopenFindConvolutionForwardAlgorithm")]
    pub fn plan_forward<T: Element>(&mut self, conv: &Convolution<T>) -> Result<ForwardPlan<T>> {
        Plan::new(self, conv, Direction::Forward).map(ForwardPlan)
    }

    /// As [`plan_forward`](Self::plan_forward), for the gradient of the input.
    pub fn plan_backward_data<T: Element>(
        &mut self,
        conv: &Convolution<T>,
    ) -> Result<BackwardDataPlan<T>> {
        Plan::new(self, conv, Direction::BackwardData).map(BackwardDataPlan)
    }

    /// As [`plan_forward`](Self::plan_forward), for the gradient of the weights.
    pub fn plan_backward_weights<T: Element>(
        &mut self,
        conv: &Convolution<T>,
    ) -> Result<BackwardWeightsPlan<T>> {
        Plan::new(self, conv, Direction::BackwardWeights).map(BackwardWeightsPlan)
    }

    /// Queues the convolution of `x` with `w` into `y`.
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

    /// Queues the input's gradient into `dx`, from the output's gradient `dy`.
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

    /// Queues the weights' gradient into `dw`, from the output's gradient `dy`.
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
