//! What the simulator takes from the machine that it runs on.

use std::sync::OnceLock;

use once_cell::sync::OnceCell;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::{Outcome, failure};

/// The bytes of memory that this process could ever have, where the system tells.
pub(crate) fn memory_size() -> Option<u64> {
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
    fn total_memory_is_in_bytes() {
        let meminfo = "MemTotal:       16000 kB\nMemFree:         9000 kB\n";
        assert_eq!(super::total_memory(meminfo), Some(16_384_000));
    }
}
