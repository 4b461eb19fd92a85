//! What the simulator takes from the machine that it runs on.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use once_cell::sync::OnceCell;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::{Outcome, failure};

static CLAIMED: AtomicU64 = AtomicU64::new(0);

/// A part of the host's memory, which all devices draw on.
///
/// The system may grant more than it has, and would then kill the process once the pages were touched.
pub(crate) struct Claim(u64);

impl Claim {
    pub(crate) fn new(bytes: u64) -> Option<Claim> {
        let limit = memory_size().unwrap_or(u64::MAX);
        let add = |claimed: u64| claimed.checked_add(bytes).filter(|&total| total <= limit);
        CLAIMED.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).ok().map(|_| Claim(bytes))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        CLAIMED.fetch_sub(self.0, Ordering::Relaxed);
    }
}

/// The bytes of memory that this process could ever have, where the system tells.
fn memory_size() -> Option<u64> {
    static SIZE: OnceLock<Option<u64>> = OnceLock::new();
    *SIZE.get_or_init(|| {
        let physical = total_memory(&std::fs::read_to_string("/proc/meminfo").ok()?)?;
        let container = std::fs::read_to_string("/sys/fs/cgroup/memory.max").unwrap_or_default();
        Some(physical.min(container.trim().parse().unwrap_or(u64::MAX)))
    })
}

fn total_memory(meminfo: &str) -> Option<u64> {
    let value = meminfo.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    value.trim().strip_suffix(" kB")?.parse::<u64>().ok()?.checked_mul(1024)
}

/// Runs `work` on the simulator's own thread pool, while the calling thread does nothing else.
///
/// The caller holds its device's lock. The global pool's threads may all be waiting for that lock,
/// and a caller that is itself in a pool would pick up other jobs that need it.
pub(crate) fn run_on_pool<T: Send>(work: impl FnOnce() -> T + Send) -> Outcome<T> {
    static POOL: OnceCell<ThreadPool> = OnceCell::new();
    let no_threads = |cause: &dyn std::error::Error| {
        failure!(hipErrorLaunchFailure, "the simulator cannot start a thread: {cause}")
    };
    let builder = || ThreadPoolBuilder::new().thread_name(|index| format!("hip-sim-{index}"));
    let pool = POOL.get_or_try_init(|| builder().build()).map_err(|cause| no_threads(&cause))?;
    if rayon::current_thread_index().is_none() {
        return Ok(pool.install(work));
    }
    std::thread::scope(|scope| {
        let waiter = std::thread::Builder::new().spawn_scoped(scope, || pool.install(work));
        let result = waiter.map_err(|cause| no_threads(&cause))?.join();
        Ok(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn claims_add_up_until_they_are_dropped() {
        let Some(size) = super::memory_size() else {
            return test_support::skip("no /proc/meminfo");
        };
        let most = || super::Claim::new(size / 3 * 2);
        let first = most().unwrap();
        assert!(most().is_none());
        drop(first);
        assert!(most().is_some());
    }

    #[test]
    fn total_memory_is_in_bytes() {
        let meminfo = "MemTotal:       16000 kB\nMemFree:         9000 kB\n";
        assert_eq!(super::total_memory(meminfo), Some(16_384_000));
    }
}
