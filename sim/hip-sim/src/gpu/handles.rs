//! Streams, events, modules and functions, by the handles that callers know them by.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::failure::{Failure, Outcome, failure};

/// Never zero and never reused, by any device or kind of object: a stale or foreign one is unknown.
pub(crate) type Handle = usize;

pub(super) struct Handles<T> {
    noun: &'static str,
    objects: BTreeMap<Handle, T>,
}

impl<T> Handles<T> {
    pub(super) fn new(noun: &'static str) -> Self {
        Self { noun, objects: BTreeMap::new() }
    }

    pub(super) fn insert(&mut self, object: T) -> Handle {
        // Small values stand for HIP's default streams.
        static NEXT: AtomicUsize = AtomicUsize::new(0x1000);
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        self.objects.insert(handle, object);
        handle
    }

    pub(super) fn get(&self, handle: Handle) -> Outcome<&T> {
        self.objects.get(&handle).ok_or_else(|| unknown(self.noun, handle))
    }

    pub(super) fn get_mut(&mut self, handle: Handle) -> Outcome<&mut T> {
        self.objects.get_mut(&handle).ok_or_else(|| unknown(self.noun, handle))
    }

    pub(super) fn remove(&mut self, handle: Handle) -> Outcome<T> {
        self.objects.remove(&handle).ok_or_else(|| unknown(self.noun, handle))
    }

    pub(super) fn all(&self) -> Vec<Handle> {
        self.objects.keys().copied().collect()
    }
}

fn unknown(noun: &str, handle: Handle) -> Failure {
    failure!(
        hipErrorInvalidHandle,
        "this device has no {noun} {handle:#x}: it was destroyed, or is another device's, \
         or was never created"
    )
}
