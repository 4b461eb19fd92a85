//! Waiting for another GPU's tensor, without hanging if it never comes.

use std::cell::RefCell;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{gate, locked};

pub(crate) const LONGEST_WAIT: Duration = Duration::from_secs(600);

thread_local!(static IS_WANTED: RefCell<Box<dyn FnMut() -> bool>> = RefCell::new(Box::new(|| true)));

/// Has this thread's waits end early once `is_wanted` is false, as when its client has gone.
pub(crate) fn only_while(is_wanted: impl FnMut() -> bool + 'static) {
    IS_WANTED.set(Box::new(is_wanted));
}

/// The guard of `shared` once it `is_ready`, which is asked at least once a second. `None` if the wait is given up.
pub(crate) fn until<'a, T>(
    shared: &'a Mutex<T>,
    has_changed: &Condvar,
    mut is_ready: impl FnMut(&T, Duration) -> bool,
) -> Option<MutexGuard<'a, T>> {
    let (start, mut guard) = (Instant::now(), locked(shared));
    while !is_ready(&guard, start.elapsed()) {
        let patience = start.elapsed().clamp(Duration::from_millis(1), Duration::from_secs(1));
        let (woken, wait) =
            has_changed.wait_timeout(guard, patience).unwrap_or_else(PoisonError::into_inner);
        // Asking may take long, and others must not wait for that.
        drop(woken);
        let is_unwanted = wait.timed_out() && !IS_WANTED.with_borrow_mut(|is_wanted| is_wanted());
        if is_unwanted || gate::is_closed() || start.elapsed() > LONGEST_WAIT {
            return None;
        }
        guard = locked(shared);
    }
    Some(guard)
}
