//! What the stand-in says on standard error.

use std::fmt::Display;
use std::io::Write;

use crate::abi::{Outcome, failure};
use crate::sys::HSA_STATUS_ERROR;

pub fn say(message: impl Display) {
    // One write, so that the lines of two threads do not mix.
    _ = std::io::stderr().write_all(format!("hsa-stand-in: {message}\n").as_bytes());
}

/// HIP ignores many failures, so a status alone would go unnoticed.
pub fn unsupported<T>(what: impl Display) -> Outcome<T> {
    say(format_args!("unsupported: {what}"));
    Err(failure(HSA_STATUS_ERROR))
}

/// Ends the process, as ROCr does when a GPU faults.
pub fn fault(what: impl Display) -> ! {
    say(format_args!("GPU fault: {what}"));
    std::process::abort()
}
