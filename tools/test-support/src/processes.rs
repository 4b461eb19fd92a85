//! Runs the calling test again, in processes that share a cache.

use std::process::Command;

const ROLE_VARIABLE: &str = "TEST_PROCESS_ROLE";

/// Runs the calling test once for each of `roles`, in turn, in new processes with one fresh
/// `HIP_RS_CACHE`. In those it gives the role, and in the first process `None` once all have passed.
pub fn role_among(roles: &[&'static str]) -> Option<&'static str> {
    if let Ok(own) = std::env::var(ROLE_VARIABLE) {
        return roles.iter().copied().find(|&role| role == own);
    }
    let (cache, test) = (tempfile::tempdir().unwrap(), std::thread::current());
    for role in roles {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args([test.name().unwrap(), "--exact"]);
        let output = child.env("HIP_RS_CACHE", cache.path()).env(ROLE_VARIABLE, role).output();
        let report = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(report.contains("ok. 1 passed"), "{role}: {report}");
    }
    None
}
