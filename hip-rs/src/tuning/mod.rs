//! What the searches of `hip-nn` and `miopen-rs` share: the timing, and the store of winners.

mod race;
mod slot;

use std::sync::Mutex;

pub use race::race;
pub use slot::Slot;

/// Runs `search` while no other thread searches, since two would spoil each other's times.
///
/// What it logs is delivered when it ends. It must not start another search.
pub fn search_alone<R>(search: impl FnOnce() -> R) -> R {
    static SEARCHING: Mutex<()> = Mutex::new(());
    crate::logging::under_lock(&SEARCHING, search)
}
