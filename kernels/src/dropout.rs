//! Dropout. The kernels are in `device/dropout.hip`.

use hip_rs::{DeviceBuffer, Stream};

use crate::launch::{element_count, grid_for, narrow};
use crate::modules::DROPOUT;
use crate::{Float, Result, View};

/// Queues `x` times 0 where the seed's uniform f32 is below `probability`, and otherwise times
/// `1 / (1 - probability)`.
pub fn dropout<T: Float>(
    stream: &Stream,
    (probability, seed): (f64, u64),
    x: View<T>,
    y: &mut DeviceBuffer<T>,
) -> Result {
    let x = x.packed(stream, "input", element_count(&[y.len()])?)?;
    let length @ 1.. = x.len() else { return Ok(()) };
    let threshold = (probability * f64::from(1 << f32::MANTISSA_DIGITS)).ceil() as u32;
    let scale = (1.0 - probability).recip() as f32;
    let kernel = DROPOUT.kernel::<T>(stream, "dropout")?;
    let launch = stream.launch(&kernel, grid_for(length, 4)).arg(x.span()).arg(y).arg(seed);
    // SAFETY: both have that length, and are aligned for wide accesses.
    Ok(unsafe { launch.arg(threshold).arg(scale).arg(narrow(length)).enqueue() }?)
}
