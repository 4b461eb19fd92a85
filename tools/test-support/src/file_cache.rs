//! How much of a file Linux holds in memory.

use std::fs::File;
use std::path::Path;

/// The bytes of the file that are in the system's cache.
pub fn cached_bytes(path: &Path) -> usize {
    // SAFETY: the mapping is never read.
    let mapping = unsafe { memmap2::Mmap::map(&File::open(path).unwrap()) }.unwrap();
    // SAFETY: it takes no pointer.
    let page = usize::try_from(unsafe { libc::sysconf(libc::_SC_PAGESIZE) }).unwrap();
    let mut pages = vec![0; mapping.len().div_ceil(page)];
    let start = mapping.as_ptr().cast_mut().cast();
    // SAFETY: there is a byte for each page of the mapping.
    assert_eq!(unsafe { libc::mincore(start, mapping.len(), pages.as_mut_ptr()) }, 0);
    pages.iter().filter(|&&state| state & 1 == 1).count() * page
}

/// Drops the file from the system's cache, and tells whether that worked. On a tmpfs it cannot.
pub fn evict(path: &Path) -> bool {
    let file = File::open(path).unwrap();
    file.sync_all().unwrap();
    rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed).unwrap();
    cached_bytes(path) == 0
}
