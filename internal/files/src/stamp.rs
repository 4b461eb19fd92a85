//! Tells a library from the one that replaces it.

use std::path::Path;
use std::time::UNIX_EPOCH;

/// One line with the real path, the size and the time of change of `file`, if it can be examined.
pub fn stamp(file: &Path) -> Option<String> {
    let file = file.canonicalize().ok()?;
    let facts = file.metadata().ok()?;
    let changed = facts.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{file:?} {} {}", facts.len(), changed.as_nanos()))
}
