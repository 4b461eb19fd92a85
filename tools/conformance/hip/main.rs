//! Runs the conformance suite, which exists only for Linux.

fn main() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    return hip_conformance::main();
    #[cfg(not(target_os = "linux"))]
    anyhow::bail!("the suite runs only on Linux")
}
