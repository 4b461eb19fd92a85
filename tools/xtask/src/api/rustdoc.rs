//! Has rustdoc describe the users' crates in JSON.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::CRATES;
use crate::{tree, workspace};

/// What Rust 1.95 writes, and the pinned `public-api` reads.
const FORMAT_VERSION: u32 = 57;

/// The folder that rustdoc wrote to.
pub struct Documents(PathBuf);

pub fn build() -> Result<Documents> {
    // A folder of its own, because `RUSTC_BOOTSTRAP` would make Cargo rebuild the usual one.
    let target = tree::root().join("target/api");
    let mut cargo = workspace::cargo(tree::root());
    cargo.args(["doc", "--quiet", "--locked", "--no-deps", "--all-features", "--target-dir"]);
    cargo.arg(&target).args(CRATES.map(|name| format!("--package={name}")));
    let flags = "-Zunstable-options --output-format=json --cap-lints=allow";
    cargo.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", flags);
    ensure!(cargo.status()?.success(), "rustdoc failed");
    Ok(Documents(target.join("doc")))
}

impl Documents {
    pub fn json(&self, name: &str) -> Result<PathBuf> {
        let path = self.0.join(name.replace('-', "_")).with_extension("json");
        let json = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        check_format(&json)?;
        Ok(path)
    }
}

fn check_format(json: &[u8]) -> Result<()> {
    #[derive(Deserialize)]
    struct Header {
        format_version: u32,
    }
    let found = serde_json::from_slice::<Header>(json)?.format_version;
    ensure!(
        found == FORMAT_VERSION,
        "this toolchain's rustdoc writes JSON format {found}, but this task reads format \
         {FORMAT_VERSION}. Use Rust 1.95, or update public-api and FORMAT_VERSION in {} together",
        file!()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_format_is_named() {
        check_format(br#"{"format_version": 57}"#).unwrap();
        let message = check_format(br#"{"format_version": 60}"#).unwrap_err().to_string();
        assert!(message.contains("format 60") && message.contains("Rust 1.95"), "{message}");
    }
}
