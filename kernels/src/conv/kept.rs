//! What convolutions have made of weights that never change.

use std::sync::{Arc, Mutex, PoisonError};

use hip_rs::internal::is_captured;
use hip_rs::{DeviceBuffer, Stream};

use super::unfused::Transformed;
use crate::{Result, Shape};

/// Nothing new is kept once the most that has been in use passes this share of the device's memory.
const MOST_IN_USE: f64 = 0.25;

/// The other forms of one tensor of weights. Each is made when a kernel first needs it.
pub struct KeptWeights<T> {
    /// With filters varying fastest.
    pub(super) copied: Kept<DeviceBuffer<T>>,
    pub(super) transformed: Kept<Transformed>,
}

impl<T> Default for KeptWeights<T> {
    fn default() -> Self {
        Self { copied: Kept(Mutex::default()), transformed: Kept(Mutex::default()) }
    }
}

/// One form, with the shape that the weights were taken to have.
pub(super) struct Kept<F>(Mutex<Option<(Shape, Arc<F>)>>);

/// The form in `kept`, if it is for `shape` and `fits`. Otherwise `make` queues a new one on `stream`, which is kept instead.
pub(super) fn get_or_make<F>(
    stream: &Stream,
    kept: Option<&Kept<F>>,
    (shape, fits): (&[usize], impl Fn(&F) -> bool),
    make: impl FnOnce() -> Result<F>,
) -> Result<Arc<F>> {
    let Some(Kept(slot)) = kept else { return make().map(Arc::new) };
    let slot = || slot.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, form)) = slot().as_ref().filter(|(own, form)| **own == *shape && fits(form)) {
        return Ok(Arc::clone(form));
    }
    let device = stream.device();
    let is_crowded =
        device.memory_statistics().peak_in_use as f64 > MOST_IN_USE * device.total_memory() as f64;
    // A step may have made its own constant, which each replay then writes anew.
    if is_crowded || is_captured(stream) {
        return make().map(Arc::new);
    }
    let form = Arc::new(make()?);
    *slot() = Some((shape.into(), Arc::clone(&form)));
    Ok(form)
}
