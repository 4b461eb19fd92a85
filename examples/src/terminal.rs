//! Printing that never stops the work. `println!` panics after `| head`, and on a full disk.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use anyhow::{Context, Result};

static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints a line. A reader that has gone is no error. Any other failure waits for [`exit_code`].
pub fn say(line: impl Display) {
    if let Err(error) = writeln!(io::stdout(), "{line}")
        && error.kind() != ErrorKind::BrokenPipe
    {
        FIRST_FAILURE.get_or_init(|| error);
    }
}

/// Prints a line on standard error, if it can.
pub fn say_aside(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Ends a program: an error is printed with its causes.
pub fn exit_code(outcome: Result<()>) -> ExitCode {
    let printing = FIRST_FAILURE.get().map_or(Ok(()), Err);
    match outcome.and(printing.context("the work is done, but standard output cannot be written")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say_aside(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
