//! ONNX's test data.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::apt::Apt;
use super::cache;
use crate::process::output;
use crate::tree::root;

/// Its Python package computes the node tests, from seeded numbers.
const CURRENT: &str = "1.24.0";
/// Debian's package of this release has the layers that were exported from PyTorch, which the current one lacks.
const PACKAGED: &str = "1.12.0";
const PACKAGE: &str = "libonnx-testdata";
const SUITES: &[&str] = &["bookworm"];

/// The folders that hold the cases, fetched on first use.
pub fn onnx_test_data() -> Result<[PathBuf; 2]> {
    Ok([node_tests()?, pytorch_layers()?])
}

fn node_tests() -> Result<PathBuf> {
    let folder = cache::root()?.join("onnx").join(CURRENT);
    cache::fetch_once(&folder, "node-tests", &format!("ONNX {CURRENT}"), |tree| {
        let environment = tempfile::tempdir()?;
        output(Command::new("python3").args(["-m", "venv"]).arg(environment.path()))?;
        let python = || Command::new(environment.path().join("bin/python"));
        output(python().args([
            "-m",
            "pip",
            "install",
            &format!("onnx=={CURRENT}"),
            "numpy==2.4.6",
        ]))?;
        output(python().arg(root().join("tools/conformance/onnx/write_cases.py")).arg(tree))
            .map(drop)
    })
}

fn pytorch_layers() -> Result<PathBuf> {
    let folder = cache::root()?.join("onnx").join(PACKAGED);
    let tree = cache::fetch_once(&folder, "test-data", &format!("ONNX {PACKAGED}"), |tree| {
        let apt = Apt::update(&folder.join("apt"), SUITES)?;
        apt.unpack(PACKAGE, &apt.find_version(PACKAGE, PACKAGED)?, tree)
    })?;
    Ok(tree.join("usr/share").join(PACKAGE).join("data/pytorch-converted"))
}
