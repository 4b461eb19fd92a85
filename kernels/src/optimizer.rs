//! Steps of SGD and Adam. The kernels are in `device/optimizer.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Launch, Stream};

use crate::launch::{Extent, check_length};
use crate::modules::OPTIMIZER;
use crate::{Float, Result, View};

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
    /// How many steps these parameters have taken with no remainders, modulo 2^32. It moves the
    /// threshold from which they are rounded up.
    pub turn: u32,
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

/// What a step updates.
pub struct Parameters<'a, T> {
    /// The parameters themselves.
    pub values: &'a mut DeviceBuffer<T>,
    /// What rounding to `T` has taken from each. Without them, the rounding is right only on
    /// average. `f32` parameters need none.
    pub remainders: Option<&'a mut DeviceBuffer<f32>>,
}

impl<'a, T: Float> Parameters<'a, T> {
    /// The launch's extent, or `None` if there are no parameters. The gradient is dense.
    fn extent(&self, gradient: &View<T>) -> Result<Option<Extent>> {
        let length = self.values.len();
        self.remainders.iter().try_for_each(|all| check_length("remainders", all, length))?;
        Ok(Extent::dense(length)?.map(|extent| extent.wide_only_if(gradient.is_aligned_for(4))))
    }

    fn begin(self, launch: Launch<'a>, gradient: &'a View<T>) -> Launch<'a> {
        launch.arg(self.values).arg(self.remainders).arg(gradient.span())
    }
}

impl SgdStep {
    /// Updates `parameters` on `stream`. Without a velocity, there is no momentum.
    pub fn run<T: Float>(
        self,
        stream: &Stream,
        parameters: Parameters<'_, T>,
        gradient: View<T>,
        velocity: Option<&mut DeviceBuffer<f32>>,
    ) -> Result {
        let gradient = &gradient.made_dense(stream, "gradient", parameters.values.len())?;
        velocity.iter().try_for_each(|all| check_length("velocity", all, gradient.len()))?;
        let Some(extent) = parameters.extent(gradient)? else { return Ok(()) };
        let kernel = OPTIMIZER.kernel::<T>(stream, "sgd")?;
        let launch = parameters.begin(stream.launch(&kernel, extent.config()), gradient);
        // SAFETY: every buffer has the extent's length.
        Ok(unsafe { launch.arg(velocity).arg(self).arg(extent).enqueue() }?)
    }
}

impl AdamStep {
    /// Updates `parameters` and the two moments on `stream`.
    pub fn run<T: Float>(
        self,
        stream: &Stream,
        parameters: Parameters<'_, T>,
        gradient: View<T>,
        [first, second]: [&mut DeviceBuffer<f32>; 2],
    ) -> Result {
        let gradient = &gradient.made_dense(stream, "gradient", parameters.values.len())?;
        check_length("first moment", first, gradient.len())?;
        check_length("second moment", second, gradient.len())?;
        let Some(extent) = parameters.extent(gradient)? else { return Ok(()) };
        let kernel = OPTIMIZER.kernel::<T>(stream, "adam")?;
        let launch = parameters.begin(stream.launch(&kernel, extent.config()), gradient);
        // SAFETY: every buffer has the extent's length.
        Ok(unsafe { launch.arg(first).arg(second).arg(self).arg(extent).enqueue() }?)
    }
}
