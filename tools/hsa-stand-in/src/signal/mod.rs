//! Signals: integers that threads can wait on.

pub mod handlers;

use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI64, AtomicU64};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crate::abi::{Out, Outcome, ensure, lock};
use crate::sys::*;
use crate::{report, system};

/// It starts as `amd_signal_t` does, since HIP reads the times through the handle.
#[repr(C, align(64))]
#[derive(Default)]
pub struct Signal {
    _kind: i64,
    value: AtomicI64,
    _event: [u64; 2],
    start: AtomicU64,
    end: AtomicU64,
    _queue: [u64; 2],
    watchers: Mutex<Vec<Thread>>,
}

/// Signals are reused and never freed: a waiter may destroy one while the thread that changed it
/// is still waking others.
static UNUSED: Mutex<Vec<&'static Signal>> = Mutex::new(Vec::new());

impl Signal {
    pub fn new(value: i64) -> &'static Signal {
        let signal = lock(&UNUSED).pop().unwrap_or_else(|| Box::leak(Box::default()));
        signal.value.store(value, SeqCst);
        signal.start.store(0, SeqCst);
        signal.end.store(0, SeqCst);
        signal
    }

    pub fn release(&'static self) {
        lock(&UNUSED).push(self);
    }

    pub fn from_handle(signal: hsa_signal_t) -> Outcome<&'static Signal> {
        ensure(signal.handle != 0, HSA_STATUS_ERROR_INVALID_SIGNAL)?;
        // SAFETY: callers pass only what `handle` gave them, and signals are never freed.
        Ok(unsafe { &*(signal.handle as *const Signal) })
    }

    pub fn handle(&'static self) -> hsa_signal_t {
        hsa_signal_t { handle: std::ptr::from_ref(self) as u64 }
    }

    /// Ends the work that this signal tracks, which began at `start`.
    pub fn complete(&self, start: u64) {
        self.start.store(start, SeqCst);
        self.end.store(system::now(), SeqCst);
        self.value.fetch_sub(1, SeqCst);
        self.wake();
    }

    pub fn wake(&self) {
        lock(&self.watchers).iter().for_each(Thread::unpark);
    }

    pub fn wait_for_zero(&self) {
        self.wait_until(None, |value| value == 0);
    }

    /// Asks `is_done` again after each change, and gives the last value that it saw.
    pub fn wait_until(&self, limit: Option<Duration>, is_done: impl Fn(i64) -> bool) -> i64 {
        let value = self.value.load(SeqCst);
        if is_done(value) {
            return value;
        }
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        let _watch = Watch::new(self, thread::current());
        loop {
            let value = self.value.load(SeqCst);
            match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
                _ if is_done(value) => return value,
                Some(Duration::ZERO) => return value,
                Some(left) => thread::park_timeout(left),
                None => thread::park(),
            }
        }
    }
}

/// While it lives, each change of a signal unparks a thread.
struct Watch<'a> {
    signal: &'a Signal,
    thread: Thread,
}

impl<'a> Watch<'a> {
    fn new(signal: &'a Signal, thread: Thread) -> Self {
        lock(&signal.watchers).push(thread.clone());
        Watch { signal, thread }
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let mut watchers = lock(&self.signal.watchers);
        if let Some(at) = watchers.iter().position(|thread| thread.id() == self.thread.id()) {
            watchers.swap_remove(at);
        }
    }
}

pub fn holds(condition: hsa_signal_condition_t, value: i64, compared: i64) -> bool {
    match condition {
        HSA_SIGNAL_CONDITION_EQ => value == compared,
        HSA_SIGNAL_CONDITION_NE => value != compared,
        HSA_SIGNAL_CONDITION_LT => value < compared,
        HSA_SIGNAL_CONDITION_GTE => value >= compared,
        _ => report::fault(format_args!("{condition} is no signal condition")),
    }
}

/// For the functions that have no status to return.
fn existing(signal: hsa_signal_t) -> &'static Signal {
    Signal::from_handle(signal).unwrap_or_else(|_| report::fault("a null signal was used"))
}

pub extern "C" fn create(
    value: i64,
    _consumer_count: u32,
    _consumers: *const hsa_agent_t,
    signal: Out<hsa_signal_t>,
) -> Outcome {
    signal.put(Signal::new(value).handle())
}

/// The attributes choose how a waiter is woken, and here there is one way.
pub extern "C" fn create_with_attributes(
    value: i64,
    consumer_count: u32,
    consumers: *const hsa_agent_t,
    _attributes: u64,
    signal: Out<hsa_signal_t>,
) -> Outcome {
    create(value, consumer_count, consumers, signal)
}

pub extern "C" fn destroy(signal: hsa_signal_t) -> Outcome {
    Signal::from_handle(signal).map(Signal::release)
}

pub extern "C" fn load(signal: hsa_signal_t) -> i64 {
    existing(signal).value.load(SeqCst)
}

pub extern "C" fn store_silently(signal: hsa_signal_t, value: i64) {
    existing(signal).value.store(value, SeqCst);
}

pub extern "C" fn store(signal: hsa_signal_t, value: i64) {
    store_silently(signal, value);
    existing(signal).wake();
}

pub extern "C" fn add(signal: hsa_signal_t, value: i64) {
    existing(signal).value.fetch_add(value, SeqCst);
    existing(signal).wake();
}

pub extern "C" fn subtract(signal: hsa_signal_t, value: i64) {
    add(signal, value.wrapping_neg());
}

pub extern "C" fn wait(
    signal: hsa_signal_t,
    condition: hsa_signal_condition_t,
    compared: i64,
    ticks: u64,
    _: hsa_wait_state_t,
) -> i64 {
    let limit = Duration::from_nanos(ticks);
    existing(signal).wait_until(Some(limit), |value| holds(condition, value, compared))
}

pub extern "C" fn dispatch_time(
    _: hsa_agent_t,
    signal: hsa_signal_t,
    time: Out<hsa_amd_profiling_dispatch_time_t>,
) -> Outcome {
    let Signal { start, end, .. } = Signal::from_handle(signal)?;
    time.put(hsa_amd_profiling_dispatch_time_t { start: start.load(SeqCst), end: end.load(SeqCst) })
}

pub extern "C" fn copy_time(
    signal: hsa_signal_t,
    time: Out<hsa_amd_profiling_async_copy_time_t>,
) -> Outcome {
    let Signal { start, end, .. } = Signal::from_handle(signal)?;
    let (start, end) = (start.load(SeqCst), end.load(SeqCst));
    time.put(hsa_amd_profiling_async_copy_time_t { start, end })
}
