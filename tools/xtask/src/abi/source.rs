//! Reads the committed bindings.

use std::fs;

use anyhow::{Context, Result};

use crate::tree::root;

pub fn read(path: &str) -> Result<String> {
    fs::read_to_string(root().join(path)).with_context(|| format!("cannot read {path}"))
}

/// Turns an invocation of hip-sys's `functions!` macro back into Rust that can be parsed.
pub fn read_functions(path: &str) -> Result<String> {
    let table = read(path)?;
    let is_rust =
        |line: &&str| !line.starts_with("    impl ") && !line.starts_with("    type PFN_");
    let lines: Vec<_> = table.lines().filter(is_rust).collect();
    Ok(lines.join("\n").replace("functions! {", "unsafe extern \"C\" {") + "\n")
}
