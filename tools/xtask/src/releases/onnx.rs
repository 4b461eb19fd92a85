//! ONNX's test data, as Debian packages it.

use std::path::PathBuf;

use anyhow::Result;

use super::apt::Apt;
use super::cache;

const PACKAGE: &str = "libonnx-testdata";
const VERSION: &str = "1.12.0";
const SUITES: &[&str] = &["bookworm"];

/// The folder that holds `node` and `pytorch-converted`, fetched on first use.
pub fn onnx_test_data() -> Result<PathBuf> {
    let folder = cache::root()?.join("onnx").join(VERSION);
    let tree = cache::fetch_once(&folder, "test-data", &format!("ONNX {VERSION}"), |tree| {
        let apt = Apt::update(&folder.join("apt"), SUITES)?;
        apt.unpack(PACKAGE, &apt.find_version(PACKAGE, VERSION)?, tree)
    })?;
    Ok(tree.join("usr/share").join(PACKAGE).join("data"))
}
