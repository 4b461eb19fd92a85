//! How a kernel tells the host of bad data, such as an index that is out of range, with no wait.
//!
//! A stream gets an alarm in pinned memory when a kernel first needs one. A kernel writes there only
//! to raise it. The first wait that covers the kernel then fails, and resets the alarm.
//!
//! Such launches are numbered, so that a result that was queued before the fault is not blamed for it
//! when another stream reads it.

use std::num::NonZeroU8;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use hip_sys::hipHostMallocDefault;

use crate::context::{Context, Handle, call, call_with_room};
use crate::{Device, Error, Result, Stream, lock};

/// What a kernel stores, in one access, to raise an alarm. The last word has the low bits of its
/// launch's number, above a byte that is not 0.
type Words = [u32; 4];
type Describe = fn(Words) -> String;

const NUMBER_SHIFT: u32 = u8::BITS;
/// Past the number of every launch.
const ALL: u64 = u64::MAX;

struct Alarm {
    words: Handle<[AtomicU32; 4]>,
    /// The number of the last launch that was given it.
    launches: AtomicU64,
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
        Ok(Alarm { words: Handle(address.cast()), launches: AtomicU64::new(0), describe, context })
    }

    /// Fails if a launch with a number of at most `until` has raised it.
    fn check(&self, until: u64, resets: bool) -> Result<()> {
        // SAFETY: the memory lives as long as `self`, and the host reaches it only through atomics.
        let words = unsafe { &*self.words.0 };
        let last @ 1.. = words[3].load(Ordering::Acquire) else { return Ok(()) };
        let newest = self.launches.load(Ordering::Relaxed);
        let age = (newest as u32).wrapping_sub(last >> NUMBER_SHIFT) & u32::MAX >> NUMBER_SHIFT;
        if newest.saturating_sub(age.into()) > until {
            return Ok(());
        }
        let [first, second, third, _] = words.each_ref().map(|word| word.load(Ordering::Relaxed));
        if resets
            && words[3].compare_exchange(last, 0, Ordering::AcqRel, Ordering::Relaxed).is_err()
        {
            return Ok(()); // Another thread has taken it.
        }
        Err(Error::from_alarm((self.describe)([first, second, third, (last as u8).into()])))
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

/// An alarm, and the number of the last of its launches that matters.
type Watched<'a> = (&'a Arc<Alarm>, u64);

/// Checks all of `alarms`, and fails with the first that had been raised.
fn check_all<'a>(alarms: impl IntoIterator<Item = Watched<'a>>, resets: bool) -> Result<()> {
    let mut outcome = Ok(());
    for (alarm, until) in alarms {
        outcome = outcome.and(alarm.check(until, resets));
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
            let _ = spare.check(ALL, true);
            return Ok(spare);
        }
        let alarm = Arc::new(Alarm::new(context, describe)?);
        lock(&self.0).push(Arc::clone(&alarm));
        Ok(alarm)
    }

    /// For after a wait for all of the device's work.
    pub(crate) fn check(&self) -> Result<()> {
        check_all(lock(&self.0).iter().map(|alarm| (alarm, ALL)), true)
    }
}

/// The alarms that bear on one stream's results.
#[derive(Default)]
pub(crate) struct Alarms {
    own: OnceLock<Arc<Alarm>>,
    /// Those of the streams whose results it has used since the host last waited for all its work.
    upstream: Mutex<Vec<(Arc<Alarm>, u64)>>,
    /// Whether its waits leave an alarm raised.
    only_looks: AtomicBool,
}

impl Alarms {
    /// The number of the stream's last launch that can raise its alarm.
    #[inline]
    pub(crate) fn launches(&self) -> u64 {
        self.own.get().map_or(0, |own| own.launches.load(Ordering::Relaxed))
    }

    /// Notes that this stream is about to use what the stream that has `source` had queued after so many
    /// `launches`.
    pub(crate) fn follow(&self, source: &Alarms, launches: u64) {
        let theirs = lock(&source.upstream).clone();
        for (alarm, until) in source.watched(&theirs, launches) {
            let mut ours = lock(&self.upstream);
            match ours.iter_mut().find(|(known, _)| Arc::ptr_eq(known, alarm)) {
                Some((_, earlier)) => *earlier = until.max(*earlier),
                None => ours.push((Arc::clone(alarm), until)),
            }
        }
    }

    /// For after a wait for the stream's work up to so many `launches`.
    pub(crate) fn check(&self, launches: u64) -> Result<()> {
        check_all(self.watched(&lock(&self.upstream), launches), true)
    }

    /// For after a wait for all of the stream's work, which leaves nothing upstream of it.
    pub(crate) fn settle(&self) -> Result<()> {
        let upstream = std::mem::take(&mut *lock(&self.upstream));
        check_all(self.watched(&upstream, ALL), !self.only_looks.load(Ordering::Relaxed))
    }

    fn watched<'a>(
        &'a self,
        upstream: &'a [(Arc<Alarm>, u64)],
        launches: u64,
    ) -> impl Iterator<Item = Watched<'a>> {
        let upstream = upstream.iter().map(|(alarm, until)| (alarm, *until));
        upstream.chain(self.own.get().map(|own| (own, launches)))
    }

    /// Keeps the stream's alarm from ever being reused or freed, since a kernel may yet raise it.
    pub(super) fn strand(&mut self) {
        std::mem::forget(self.own.take());
    }
}

/// For one launch on `stream`, the address of the four words with which it raises its alarm, and the last
/// of them, which holds `code`. `describe` makes the error's message of the words, with just the code as the
/// last, and must be the same in every call.
pub fn alarm_for_launch(
    stream: &Stream,
    code: NonZeroU8,
    describe: Describe,
) -> Result<(u64, u32)> {
    let (own, device) = (&stream.raw().alarms().own, stream.device());
    let alarm = match own.get() {
        Some(alarm) => alarm,
        None => {
            let lent = device.alarms().lend(device.context(), describe)?;
            own.get_or_init(|| lent)
        }
    };
    let number = alarm.launches.fetch_add(1, Ordering::Relaxed) + 1;
    Ok((
        alarm.words.0.expose_provenance() as u64,
        (number as u32) << NUMBER_SHIFT | u32::from(code.get()),
    ))
}

/// A new stream whose reads fail on a bad result, but leave the error for another wait too. It suits
/// code that cannot pass an error on.
pub fn onlooking_stream(device: &Device) -> Result<Stream> {
    let stream = device.create_stream()?;
    stream.raw().alarms().only_looks.store(true, Ordering::Relaxed);
    Ok(stream)
}

/// Waits for the work of `stream`, and leaves its alarms to the next wait. It suits a destructor,
/// which cannot pass them on.
pub fn synchronize_quietly(stream: &Stream) -> Result<()> {
    let _entered = stream.device().context().enter()?;
    stream.raw().synchronize()
}
