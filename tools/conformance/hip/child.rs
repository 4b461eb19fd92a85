//! Runs cases in this process, and prints a line as each one ends.

use anyhow::{Context, Result};

use crate::case::{Body, Case, Outcome};
use crate::setup::{Host, Setup};

/// HIP prints to standard output too.
const STATUS_LINE: &str = "case gave status ";
const ERROR_LINE: &str = "case failed: ";
/// Many times what the slowest case takes on a busy machine.
const SECONDS_PER_CHECK: u32 = 180;
const SECONDS_PER_PROBE: u32 = 45;

pub fn run(host: Host, group: &str, names: &[String]) -> Result<()> {
    // Probes crash on purpose.
    let no_core_dump = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the limit outlives the call.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &no_core_dump) };

    let (cases, setup) = (Case::of_group(group), Setup::new(host, group));
    for name in names {
        let case = cases.iter().find(|case| case.name == name);
        let status = match case.with_context(|| format!("there is no case {name}"))?.body {
            Body::Check(check) => {
                end_after(SECONDS_PER_CHECK);
                check(&setup).map(|()| 0)
            }
            Body::Probe(probe, _) => {
                end_after(SECONDS_PER_PROBE);
                let status = probe(&setup).map(|status| status.0);
                print(status);
                // SAFETY: it takes no pointer. HIP's destructors would meet what the probe broke.
                unsafe { libc::_exit(0) }
            }
        };
        print(status);
    }
    Ok(())
}

fn end_after(seconds: u32) {
    // SAFETY: it takes no pointer.
    unsafe { libc::alarm(seconds) };
}

fn print(status: Result<u32>) {
    match status {
        Ok(code) => println!("\n{STATUS_LINE}{code}"),
        Err(error) => println!("\n{ERROR_LINE}{}", format!("{error:#}").replace('\n', " ")),
    }
}

/// What [`run`] meant by a line, if it is one of its own.
pub fn outcome(line: &str) -> Option<Outcome> {
    if let Some(message) = line.strip_prefix(ERROR_LINE) {
        return Some(Outcome::Error(message.into()));
    }
    let code = line.strip_prefix(STATUS_LINE)?.parse().ok()?;
    Some(if code == 0 { Outcome::Success } else { Outcome::Status(code) })
}
