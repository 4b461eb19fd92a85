//! Room for a launch's arguments, reused so that launching allocates nothing.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::NonNull;

use bytemuck::Zeroable;

use crate::memory::{Allocation, Mode};
use crate::module::Slot;
use crate::{Error, LaunchConfig};

/// It lives behind a `Box`, since each `arg` call moves the whole `Launch`.
pub(super) struct Storage {
    pub(super) config: LaunchConfig,
    pub(super) values: Vec<Slot>,
    /// HIP's `kernelParams`: the address of each argument within `values`.
    pub(super) addresses: Vec<*mut c_void>,
    /// Raw, because the storage outlives the borrows. The `Launch` holds their lifetime.
    pub(super) buffers: Vec<(NonNull<Allocation>, Mode)>,
    /// The first argument that did not fit.
    pub(super) mistake: Option<Error>,
}

thread_local! {
    static SPARE: Cell<Option<Box<Storage>>> = const { Cell::new(None) };
}

impl Storage {
    #[cold]
    fn new() -> Box<Storage> {
        let (values, addresses, buffers, mistake) = Default::default();
        let config = LaunchConfig::new([0; 3], [0; 3]);
        Box::new(Storage { config, values, addresses, buffers, mistake })
    }

    /// Empty storage with at least `slots` values.
    #[inline]
    pub(super) fn take(slots: usize, config: LaunchConfig) -> Box<Storage> {
        let mut storage = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_else(Storage::new);
        storage.config = config;
        if storage.values.len() < slots {
            storage.values.resize(slots, Slot::zeroed());
        }
        storage
    }

    #[inline]
    pub(super) fn recycle(mut self: Box<Storage>) {
        self.addresses.clear();
        self.buffers.clear();
        self.mistake = None;
        // This fails only while the thread exits, and then the storage is freed instead.
        let _ = SPARE.try_with(|spare| spare.set(Some(self)));
    }
}
