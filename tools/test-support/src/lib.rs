//! Finds the outside tools that some tests need, and builds fake installations.

mod capped;
#[cfg(target_os = "linux")]
pub mod file_cache;
mod machine;
mod processes;
mod shipped;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

pub use capped::with_memory_cap;
pub use machine::{FAKE_HIP, Machine};
pub use processes::role_among;
pub use shipped::shipped_objects;

/// The path of `program`, or `None` after reporting through [`skip`] that it is missing.
pub fn tool(program: &str) -> Option<PathBuf> {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&search_path)
        .map(|folder| folder.join(program))
        .find(|path| path.is_file());
    if found.is_none() {
        skip(&format!("{program} is not installed"));
    }
    found
}

/// Says that the calling test cannot run.
///
/// # Panics
/// When `CI` is set: there, every check must run.
pub fn skip(reason: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    assert!(std::env::var_os("CI").is_none(), "{test} must run in CI, but {reason}");
    // A test may ask for its tool hundreds of times.
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let line = format!("SKIPPED {test}: {reason}");
    if SAID.lock().unwrap().insert(line.clone()) {
        // Not `eprintln!`, whose output the test harness hides for a passing test.
        let _ = writeln!(std::io::stderr(), "{line}");
    }
}
