//! Steps of SGD and Adam. The kernels are in `device/optimizer.hip`, whose structs these mirror.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};

use crate::launch::{Extent, check_length};
use crate::modules::OPTIMIZER;
use crate::{Float, Result};

/// One step of SGD.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SgdStep {
    /// The learning rate.
    pub rate: f32,
    /// How much of the velocity is kept.
    pub momentum: f32,
    /// How much of each parameter is added to its gradient.
    pub decay: f32,
    /// 1 or 0.
    pub is_nesterov: u32,
}

/// One step of Adam.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct AdamStep {
    /// The learning rate, over the first moment's bias correction.
    pub rate: f32,
    /// One over the root of the second moment's.
    pub root_correction: f32,
    /// The betas.
    pub kept: [f32; 2],
    /// One minus each.
    pub taken: [f32; 2],
    /// What is added to the divisor.
    pub epsilon: f32,
    /// How much of each parameter is added to its gradient.
    pub decay: f32,
    /// What each parameter is first multiplied by.
    pub shrink: f32,
}

impl SgdStep {
    /// Queues it. Without a velocity, there is no momentum.
    pub fn run<T: Float>(
        self,
        stream: &Stream,
        parameters: &mut DeviceBuffer<T>,
        gradient: &DeviceBuffer<T>,
        velocity: Option<&mut DeviceBuffer<f32>>,
    ) -> Result {
        let length = parameters.len();
        check_length("gradient", gradient, length)?;
        velocity
            .as_deref()
            .map_or(Ok(()), |velocity| check_length("velocity", velocity, length))?;
        let Some(extent) = Extent::dense(length)? else { return Ok(()) };
        let kernel = OPTIMIZER.kernel::<T>(stream, "sgd")?;
        let launch = stream.launch(&kernel, extent.config()).arg(parameters).arg(gradient);
        // SAFETY: every buffer has the extent's length.
        Ok(unsafe { launch.arg(velocity).arg(self).arg(extent).enqueue() }?)
    }
}

impl AdamStep {
    /// Queues it.
    pub fn run<T: Float>(
        self,
        stream: &Stream,
        parameters: &mut DeviceBuffer<T>,
        gradient: &DeviceBuffer<T>,
        [first, second]: [&mut DeviceBuffer<f32>; 2],
    ) -> Result {
        let length = parameters.len();
        check_length("gradient", gradient, length)?;
        check_length("first moment", first, length)?;
        check_length("second moment", second, length)?;
        let Some(extent) = Extent::dense(length)? else { return Ok(()) };
        let kernel = OPTIMIZER.kernel::<T>(stream, "adam")?;
        let launch = stream.launch(&kernel, extent.config()).arg(parameters).arg(gradient);
        // SAFETY: every buffer has the extent's length.
        Ok(unsafe { launch.arg(first).arg(second).arg(self).arg(extent).enqueue() }?)
    }
}
