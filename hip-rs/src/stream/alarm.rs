//! How a kernel tells the host of bad data, such as an index that is out of range, with no wait.
//!
//! A stream gets an alarm in pinned memory when a kernel first needs one. A kernel writes there only
//! to raise it. The first wait that covers the kernel then fails, and resets the alarm.

use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use hip_sys::hipHostMallocDefault;

use crate::context::{Context, Handle, call, call_with_room};
use crate::{Error, Result, Stream, lock};

/// What a kernel stores, in one access, to raise an alarm. The last word is not 0.
type Words = [u32; 4];
type Describe = fn(Words) -> String;

struct Alarm {
    words: Handle<[AtomicU32; 4]>,
    describe: Describe,
    context: &'static Context,
}

impl Alarm {
    fn new(context: &'static Context, describe: Describe) -> Result<Alarm> {
        let (_entered, mut address) = (context.enter()?, ptr::null_mut());
        let bytes = size_of::<Words>();
        // With no flags the memory is coherent, whatever `HIP_HOST_COHERENT` says, and a kernel
        // reaches it at the host's own address.
        // SAFETY: `address` outlives the call, and then holds `bytes` bytes.
        unsafe {
            call_with_room!(context, hipHostMalloc(&mut address, bytes, hipHostMallocDefault))?;
            address.write_bytes(0, bytes);
        }
        Ok(Alarm { words: Handle(address.cast()), describe, context })
    }

    /// Fails if it has been raised, and resets it.
    fn check(&self) -> Result<()> {
        // SAFETY: the memory lives as long as `self`, and the host reaches it only through atomics.
        let words = unsafe { &*self.words.0 };
        if words[3].load(Ordering::Acquire) == 0 {
            return Ok(());
        }
        let [first, second, third, _] = words.each_ref().map(|word| word.load(Ordering::Relaxed));
        match words[3].swap(0, Ordering::AcqRel) {
            0 => Ok(()), // Another thread has taken it.
            last => Err(Error::from_alarm((self.describe)([first, second, third, last]))),
        }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        if let Ok(_entered) = self.context.enter() {
            // SAFETY: a stream holds its alarm until its work has ended, or the device is lost.
            let _ = unsafe { call!(self.context, hipHostFree(self.words.0.cast())) };
        }
    }
}

/// Resets all of `alarms`, and fails with the first that had been raised.
fn check_all<'a>(alarms: impl IntoIterator<Item = &'a Arc<Alarm>>) -> Result<()> {
    let mut outcome = Ok(());
    for alarm in alarms {
        outcome = outcome.and(alarm.check());
    }
    outcome
}

/// All of one device's alarms. They are reused, because freeing pinned memory waits for the device.
#[derive(Default)]
pub(crate) struct AlarmPool(Mutex<Vec<Arc<Alarm>>>);

impl AlarmPool {
    fn lend(&self, context: &'static Context, describe: Describe) -> Result<Arc<Alarm>> {
        let spare = lock(&self.0).iter().find(|alarm| Arc::strong_count(alarm) == 1).cloned();
        if let Some(spare) = spare {
            // Its stream is gone, and so are that stream's results.
            let _ = spare.check();
            return Ok(spare);
        }
        let alarm = Arc::new(Alarm::new(context, describe)?);
        lock(&self.0).push(Arc::clone(&alarm));
        Ok(alarm)
    }

    /// For after a wait for all of the device's work.
    pub(crate) fn check(&self) -> Result<()> {
        check_all(lock(&self.0).iter())
    }
}

/// The alarms that bear on one stream's results.
#[derive(Default)]
pub(crate) struct Alarms {
    own: OnceLock<Arc<Alarm>>,
    /// Those of the streams whose results it has used since the host last waited for all its work.
    upstream: Mutex<Vec<Arc<Alarm>>>,
}

impl Alarms {
    /// Notes that this stream is about to use results of the stream that has `source`.
    pub(crate) fn follow(&self, source: &Alarms) {
        let theirs = lock(&source.upstream).clone();
        for alarm in theirs.iter().chain(source.own.get()) {
            let mut ours = lock(&self.upstream);
            if !ours.iter().any(|known| Arc::ptr_eq(known, alarm)) {
                ours.push(Arc::clone(alarm));
            }
        }
    }

    /// For after a wait for some of the stream's work.
    pub(crate) fn check(&self) -> Result<()> {
        check_all(lock(&self.upstream).iter().chain(self.own.get()))
    }

    /// For after a wait for all of the stream's work, which leaves nothing upstream of it.
    pub(crate) fn settle(&self) -> Result<()> {
        let upstream = std::mem::take(&mut *lock(&self.upstream));
        check_all(upstream.iter().chain(self.own.get()))
    }

    /// Keeps the stream's alarm from ever being reused or freed, since a kernel may yet raise it.
    pub(super) fn strand(&mut self) {
        std::mem::forget(self.own.take());
    }
}

/// The address of the four words with which a kernel on `stream` raises its alarm. `describe` makes
/// the error's message of them, and must be the same in every call.
pub fn alarm_address(stream: &Stream, describe: Describe) -> Result<u64> {
    let (own, device) = (&stream.raw().alarms().own, stream.device());
    let alarm = match own.get() {
        Some(alarm) => alarm,
        None => {
            let lent = device.alarms().lend(device.context(), describe)?;
            own.get_or_init(|| lent)
        }
    };
    Ok(alarm.words.0.expose_provenance() as u64)
}

/// Waits for the work of `stream`, and leaves its alarms to the next wait. It suits a destructor,
/// which cannot pass them on.
pub fn synchronize_quietly(stream: &Stream) -> Result<()> {
    let _entered = stream.device().context().enter()?;
    stream.raw().synchronize()
}
