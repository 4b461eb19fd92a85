//! Counts a thread's heap allocations, leaving out the mock's own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static MADE: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        MADE.set(MADE.get() + 1);
        // SAFETY: the caller's promise is passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise is passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub fn count(action: impl FnOnce()) -> usize {
    let before = MADE.get();
    action();
    MADE.get() - before
}

pub(super) fn uncounted<R>(action: impl FnOnce() -> R) -> R {
    let before = MADE.get();
    let result = action();
    MADE.set(before);
    result
}
