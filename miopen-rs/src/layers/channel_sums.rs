//! Sums a tensor over each channel by convolving it with ones, which every MIOpen can do.
//!
//! The tensor is read as one image, with a channel for each of its images and a row for each of its
//! channels. One filter spans a whole row of them all, so each sum is rounded only once.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::panic::AssertUnwindSafe;

use hip_rs::{DeviceSlice, DeviceSliceMut};

use crate::{
    Convolution, Element, FilterDescriptor, ForwardPlan, Handle, Result, TensorDescriptor,
};

/// A handle's `ForwardPlan<T>` for each element type and input's shape that it has summed.
///
/// A plan is taken out while it runs, so a panic leaves the map whole.
pub(crate) type SumPlans =
    AssertUnwindSafe<HashMap<(TypeId, [usize; 4]), Box<dyn Any + Send + Sync>>>;

impl Handle {
    /// Queues the sum of each channel of `x`, which is not empty, into `sums`.
    pub(super) fn sum_channels<T: Element>(
        &mut self,
        tensor: TensorDescriptor<T>,
        x: DeviceSlice<'_, T>,
        sums: DeviceSliceMut<'_, T>,
    ) -> Result<()> {
        let [images, channels, height, width] = tensor.by_channel().lengths();
        let shape = [1, images, channels, height * width];
        let filter = FilterDescriptor::new([1, images, 1, height * width])?;
        let key = (TypeId::of::<T>(), shape);
        let plan = match self.sum_plans.remove(&key).and_then(|plan| plan.downcast().ok()) {
            Some(plan) => plan,
            None => Box::<ForwardPlan<T>>::new(
                self.plan_forward(&Convolution::new(TensorDescriptor::new(shape)?, filter))?,
            ),
        };
        let mut ones = self.stream().zeros(filter.len())?;
        self.stream().fill(T::MIOPEN_ONE, &mut ones)?;
        self.forward(&plan, x, &ones, sums)?;
        self.sum_plans.insert(key, plan);
        Ok(())
    }
}
