//! Counts the HIP calls that an allocation makes, in HIP's own log.

use std::fs;
use std::io::stderr;
use std::os::fd::{AsFd, AsRawFd};

use anyhow::{Result, ensure};

use crate::setup::Setup;

/// With this set when it starts, HIP logs the return from each call.
pub const LOG_VARIABLE: (&str, &str) = ("AMD_LOG_LEVEL", "3");
const RETURN_MARK: &str = ": Returned ";
const CACHED_ROUNDS: usize = 1000;

fn count_calls(work: impl FnOnce() -> hip_rs::Result<()>) -> Result<usize> {
    let (log, original) = (tempfile::NamedTempFile::new()?, stderr().as_fd().try_clone_to_owned()?);
    let send_errors_to = |file: &dyn AsRawFd| {
        // SAFETY: both descriptors are open, and standard error stays so.
        ensure!(unsafe { libc::dup2(file.as_raw_fd(), libc::STDERR_FILENO) } >= 0);
        Ok(())
    };
    send_errors_to(&log)?;
    let result = work();
    send_errors_to(&original)?;
    result?;
    Ok(String::from_utf8_lossy(&fs::read(&log)?).matches(RETURN_MARK).count())
}

pub fn a_cached_allocation_makes_no_hip_call(setup: &Setup) -> Result<()> {
    let stream = setup.device()?.create_stream()?;
    // SAFETY: the buffer is never read.
    let allocate_and_drop = || unsafe { stream.uninit::<f32>(1 << 18) }.map(drop);
    let fresh = count_calls(allocate_and_drop)?;
    let cached = count_calls(|| (0..CACHED_ROUNDS).try_for_each(|_| allocate_and_drop()))?;
    println!(
        "HIP calls          {fresh} in a fresh allocation, {cached} in {CACHED_ROUNDS} cached ones"
    );
    ensure!(fresh > 0, "HIP logs no calls: set {}={}", LOG_VARIABLE.0, LOG_VARIABLE.1);
    ensure!(cached == 0, "cached allocations made {cached} calls");
    Ok(())
}
