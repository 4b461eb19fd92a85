//! Seeded random numbers. The kernels are in `device/random.hip`.

use hip_rs::{DeviceBuffer, Stream};

use crate::launch::{element_count, grid_for, narrow};
use crate::modules::RANDOM;
use crate::{Float, Result};

/// What is drawn.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Distribution {
    /// From 0 to below 1.
    Uniform,
    /// With a mean of 0 and a variance of 1.
    Normal,
}

/// Each element depends only on the seed and its index.
pub fn fill<T: Float>(
    stream: &Stream,
    distribution: Distribution,
    seed: u64,
    y: &mut DeviceBuffer<T>,
) -> Result {
    let length @ 1.. = element_count(&[y.len()])? else { return Ok(()) };
    let kernel = RANDOM.kernel::<T>(stream, "random")?;
    let launch = stream.launch(&kernel, grid_for(length, 4)).arg(y).arg(seed);
    // SAFETY: the buffer has that length.
    Ok(unsafe { launch.arg(distribution as u32).arg(narrow(length)).enqueue() }?)
}
