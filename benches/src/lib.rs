//! What the benchmarks share.

/// `cargo bench` passes `--bench`. Under `--test`, or `cargo test`, a small run is only checked.
pub fn is_measuring() -> bool {
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    has("--bench") && !has("--test")
}
