//! `cargo xtask conformance onnx`.

use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use super::hip::TARGETS;
use crate::{releases, tree};

/// All that no rule leaves out of the release that is fetched.
const PASSING_CASES: usize = 251;

#[derive(Args)]
pub struct Arguments {
    /// The GPUs to simulate.
    #[arg(long, num_args = 1.., value_parser = TARGETS, default_values = TARGETS)]
    target: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let data = releases::onnx_test_data()?;
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(tree::root()).args(["run", "--package", "onnx-conformance", "--"]);
    cargo.arg("--data").arg(data).args(["--at-least", &PASSING_CASES.to_string()]);
    cargo.arg("--target").args(&arguments.target);
    ensure!(cargo.status()?.success(), "ONNX's test data does not pass");
    Ok(())
}
