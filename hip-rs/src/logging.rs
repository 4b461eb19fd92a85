//! The one way to the user's logger, which is free to plan, tune and compile.
//!
//! A record that arises under one of our locks waits until the thread holds none. One that arises
//! inside the logger is dropped, since a logger that plans would otherwise call itself without end.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::sync::Mutex;
use std::thread::LocalKey;

use crate::lock;

type Record = Box<dyn FnOnce()>;

thread_local! {
    static HOLDS_LOCK: Cell<bool> = const { Cell::new(false) };
    static IS_IN_LOGGER: Cell<bool> = const { Cell::new(false) };
    /// It is empty between calls. With no destructor, it still works while its thread exits.
    static WAITING: ManuallyDrop<RefCell<Vec<Record>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Logs at the level of one of `log`'s macros, as in `note!(warn, "ignoring {file}")`.
#[doc(hidden)]
#[macro_export]
macro_rules! __note {
    ($level:ident, $($text:tt)+) => {{
        let text = ::std::format!($($text)+);
        $crate::internal::deliver(::std::boxed::Box::new(move || {
            $crate::internal::log::$level!("{text}")
        }))
    }};
}

/// Calls the logger through `record`, now or when this thread has left `under_lock`.
pub fn deliver(record: Record) {
    if IS_IN_LOGGER.get() {
        return;
    }
    match HOLDS_LOCK.get() {
        true => WAITING.with(|waiting| waiting.borrow_mut().push(record)),
        false => with_raised(&IS_IN_LOGGER, record),
    }
}

/// Runs `work` while holding `mutex`, and afterwards logs what it noted.
pub(crate) fn under_lock<R>(mutex: &Mutex<()>, work: impl FnOnce() -> R) -> R {
    let result = with_raised(&HOLDS_LOCK, || {
        let _alone = lock(mutex);
        work()
    });
    // If an outer lock is still held, they go back to waiting.
    WAITING.with(|waiting| waiting.take()).into_iter().for_each(deliver);
    result
}

/// Runs `work` with `flag` set, and restores the flag even if `work` panics.
fn with_raised<R>(flag: &'static LocalKey<Cell<bool>>, work: impl FnOnce() -> R) -> R {
    struct Restore(&'static LocalKey<Cell<bool>>, bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }

    let _restore = Restore(flag, flag.replace(true));
    work()
}
