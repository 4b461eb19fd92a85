//! Runs a test with little memory.

use std::process::Command;

const CHILD: &str = "TEST_IS_CAPPED";

/// Runs the calling test again, in a process with this much address space, and there calls `test`.
pub fn with_memory_cap(mebibytes: u32, test: impl FnOnce()) {
    if std::env::var_os(CHILD).is_some() {
        return test();
    }
    let output = Command::new("sh")
        .args(["-c", &format!("ulimit -c 0 && ulimit -v {} && exec \"$@\"", mebibytes << 10), "sh"])
        .arg(std::env::current_exe().unwrap())
        .args([std::thread::current().name().unwrap(), "--exact", "--nocapture"])
        // glibc would reserve 128 MiB for the test's thread, and a backtrace takes memory too.
        .envs([(CHILD, "1"), ("MALLOC_ARENA_MAX", "1"), ("RUST_BACKTRACE", "0")])
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && text.contains(" 1 passed"), "{}: {text}", output.status);
}
