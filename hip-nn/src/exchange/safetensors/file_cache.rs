//! Keeps what is read out of the system's file cache, where it would be a second copy beside an integrated GPU's.
//!
//! Only Linux is asked. This is advice, so a failure changes no result and is passed over.

use std::fs::File;
use std::ops::Range;

/// Has `read` read these bytes of `file`, and then drops them from the cache.
#[cfg(target_os = "linux")]
pub(super) fn without_keeping<R>(
    file: &mut File,
    bytes: Range<u64>,
    read: impl FnOnce(&mut File) -> R,
) -> R {
    use rustix::fs::{Advice, fadvise};

    /// Linux caches a file in runs of up to this size, and drops only whole ones.
    const LARGEST_FOLIO: u64 = 2 << 20;

    // Reading ahead would bring back the tensors that follow, which may have been loaded already.
    let _ = fadvise(&file, 0, None, Advice::Random);
    let outcome = read(file);
    let start = bytes.start - bytes.start % LARGEST_FOLIO;
    let length = bytes.end.next_multiple_of(LARGEST_FOLIO) - start;
    let _ = fadvise(&file, start, length.try_into().ok(), Advice::DontNeed);
    let _ = fadvise(&file, 0, None, Advice::Normal);
    outcome
}

#[cfg(not(target_os = "linux"))]
pub(super) fn without_keeping<R>(
    file: &mut File,
    _: Range<u64>,
    read: impl FnOnce(&mut File) -> R,
) -> R {
    read(file)
}
