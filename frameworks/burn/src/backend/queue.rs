//! One thread's work on one GPU.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use hip_nn::hip_rs::{Staging, Stream};

use super::failure::{Failure, Outcome, panic_message};
use super::tensor::Contents;
use super::{HipDevice, gate};

/// Work waits to be fused for at most so many later pieces of work, because it keeps its inputs' memory.
const LONGEST_DELAY: usize = 16;

pub(super) struct Queue {
    pub device: HipDevice,
    stream: Outcome<Stream>,
    staging: Mutex<Option<Staging>>,
    seeds: Mutex<fastrand::Rng>,
    deferred: Mutex<VecDeque<Weak<Contents>>>,
    /// The earliest failure that the program may not have seen.
    failure: Mutex<Option<Failure>>,
}

/// A panic becomes a tensor's failure, and leaves no lock's contents half changed.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Queue {
    pub fn new(device: HipDevice) -> Self {
        let _pass = gate::enter();
        Self {
            device,
            stream: device.gpu().and_then(|gpu| Ok(gpu.create_stream()?)),
            staging: Mutex::default(),
            seeds: Mutex::default(),
            deferred: Mutex::default(),
            failure: Mutex::default(),
        }
    }

    /// Every use of the GPU goes through here. A panic would otherwise end a client's session, and all its tensors.
    pub fn attempt<T>(&self, work: impl FnOnce(&Stream) -> Outcome<T>) -> Outcome<T> {
        let _pass = gate::enter();
        catch_unwind(AssertUnwindSafe(|| work(self.stream.as_ref().map_err(Failure::clone)?)))
            .unwrap_or_else(|payload| Err(Failure::new(panic_message(&*payload))))
            .inspect_err(|failure| self.note(failure))
    }

    pub fn note(&self, failure: &Failure) {
        let mut noted = locked(&self.failure);
        if noted.as_ref().is_none_or(Failure::is_reported) {
            *noted = Some(failure.clone());
        }
    }

    pub fn with_staging<T>(&self, stream: &Stream, work: impl FnOnce(&mut Staging) -> T) -> T {
        work(locked(&self.staging).get_or_insert_with(|| Staging::new(stream.device())))
    }

    pub fn seed(&self, seed: u64) {
        locked(&self.seeds).seed(seed);
    }

    pub fn next_seed(&self) -> u64 {
        locked(&self.seeds).u64(..)
    }

    /// Remembers work that has not been queued, and queues what has waited too long.
    pub fn defer(&self, contents: &Arc<Contents>) {
        let mut deferred = locked(&self.deferred);
        deferred.push_back(Arc::downgrade(contents));
        let is_full = deferred.len() > LONGEST_DELAY;
        let oldest = deferred.pop_front_if(|_| is_full);
        drop(deferred);
        self.settle(oldest);
    }

    /// Queues all the work that is waiting.
    pub fn flush(&self) {
        let deferred = std::mem::take(&mut *locked(&self.deferred));
        self.settle(deferred);
    }

    fn settle(&self, deferred: impl IntoIterator<Item = Weak<Contents>>) {
        for contents in deferred.into_iter().filter_map(|contents| contents.upgrade()) {
            contents.settle(self);
        }
    }

    /// Waits for all work. Fails with a failure that no read has reported, and only once.
    pub fn synchronize(&self) -> Outcome<()> {
        self.flush();
        let waited = self.attempt(|stream| Ok(stream.synchronize()?));
        let unseen = locked(&self.failure).take().filter(|failure| !failure.is_reported());
        unseen.map_or(waited, Err)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        let _pass = gate::enter();
        *locked(&self.staging) = None;
        self.stream = Err(Failure::new("the queue is gone"));
    }
}
