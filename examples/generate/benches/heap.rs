//! Counts the heap, without the simulated device's memory.
//!
//! The simulator asks for zeroed memory for the device and for its checks, and no loader does.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

static USED: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// Runs `work`, and gives the most by which the heap grew meanwhile.
pub fn growth<R>(work: impl FnOnce() -> R) -> (R, usize) {
    let before = USED.load(Relaxed);
    PEAK.store(before, Relaxed);
    (work(), PEAK.load(Relaxed) - before)
}

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

/// A further byte after each block is 1 if the block was counted.
fn with_mark(layout: Layout) -> Layout {
    Layout::from_size_align(layout.size() + 1, layout.align())
        .unwrap_or_else(|_| std::process::abort())
}

// SAFETY: each block is the system's, and is one byte longer than its user knows.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the layout is not empty.
        let block = unsafe { System.alloc(with_mark(layout)) };
        if !block.is_null() {
            // SAFETY: that is the further byte.
            unsafe { block.add(layout.size()).write(1) };
            PEAK.fetch_max(USED.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        }
        block
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the layout is not empty.
        unsafe { System.alloc_zeroed(with_mark(layout)) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: one of the two above made the block, and wrote its further byte.
        unsafe {
            USED.fetch_sub(layout.size() * usize::from(block.add(layout.size()).read()), Relaxed);
            System.dealloc(block, with_mark(layout));
        }
    }
}
