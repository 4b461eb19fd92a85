//! GPUs as Burn names them: by a number.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use burn_backend::{BoolDType, DeviceId, DeviceOps, DeviceSettings, FloatDType, IntDType};

use super::failure::{Failure, Outcome};
use super::queue::{Queue, locked};
use crate::error::Cause;
use crate::{Error, Result, hip_rs};

const PLACES: u16 = 1024;

static GPUS: Mutex<Vec<hip_rs::Device>> = Mutex::new(Vec::new());

/// A GPU's place among those that this process has given to Burn. The default is the first.
///
/// Each thread has its own stream and random numbers on it. A server gives each client a thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HipDevice(u16);

impl HipDevice {
    /// The place of `gpu`, which it keeps until the process ends. Fails if 1,024 others have one.
    pub fn new(gpu: &hip_rs::Device) -> Result<Self> {
        let mut gpus = locked(&GPUS);
        let index = gpus.iter().position(|known| known == gpu).unwrap_or(gpus.len());
        let Some(index) = u16::try_from(index).ok().filter(|&index| index < PLACES) else {
            return Err(Error::of(Cause::Invalid(format!(
                "a process can give {PLACES} GPUs to Burn, and no more: share one among your tests"
            ))));
        };
        if usize::from(index) == gpus.len() {
            gpus.push(gpu.clone());
        }
        Ok(Self(index))
    }

    pub(crate) fn all_places() -> impl Iterator<Item = Self> {
        (0..PLACES).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn count() -> usize {
        locked(&GPUS).len()
    }

    pub(super) fn gpu(self) -> Outcome<hip_rs::Device> {
        let missing = || Failure::new(format_args!("no GPU has been opened as device {}", self.0));
        locked(&GPUS).get(self.index()).cloned().ok_or_else(missing)
    }

    /// This thread's work on the device.
    pub(super) fn queue(self) -> Arc<Queue> {
        thread_local!(static QUEUES: RefCell<BTreeMap<HipDevice, Arc<Queue>>> = RefCell::default());
        let new = || Arc::new(Queue::new(self));
        QUEUES.with_borrow_mut(|queues| Arc::clone(queues.entry(self).or_insert_with(new)))
    }
}

impl burn_backend::Device for HipDevice {
    fn from_id(id: DeviceId) -> Self {
        Self(id.index_id)
    }

    fn to_id(&self) -> DeviceId {
        DeviceId { type_id: 0, index_id: self.0 }
    }
}

impl DeviceOps for HipDevice {
    fn defaults(&self) -> DeviceSettings {
        DeviceSettings::with_dtypes(FloatDType::F32, IntDType::I32, BoolDType::Native)
    }
}
