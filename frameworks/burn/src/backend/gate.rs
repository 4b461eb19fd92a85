//! Keeps the backend's threads out of HIP once the process has begun to exit.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

/// A GPU that hangs must not keep the process alive.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

static IS_CLOSED: AtomicBool = AtomicBool::new(false);
static THREADS_INSIDE: AtomicUsize = AtomicUsize::new(0);
thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });

/// While a thread holds one, it may call HIP.
pub(super) struct Pass(());

/// Never returns if the gate is closed.
pub(super) fn enter() -> Pass {
    if DEPTH.replace(DEPTH.get() + 1) == 0 {
        THREADS_INSIDE.fetch_add(1, SeqCst);
        if IS_CLOSED.load(SeqCst) {
            THREADS_INSIDE.fetch_sub(1, SeqCst);
            loop {
                thread::park();
            }
        }
    }
    Pass(())
}

impl Drop for Pass {
    fn drop(&mut self) {
        if DEPTH.replace(DEPTH.get() - 1) == 1 {
            THREADS_INSIDE.fetch_sub(1, SeqCst);
        }
    }
}

/// Waits for the operations that have begun, and lets no other begin.
pub(crate) fn close() {
    IS_CLOSED.store(true, SeqCst);
    let start = Instant::now();
    while THREADS_INSIDE.load(SeqCst) > 0 && start.elapsed() < LONGEST_WAIT {
        thread::sleep(Duration::from_millis(1));
    }
}

pub(super) fn is_closed() -> bool {
    IS_CLOSED.load(SeqCst)
}
