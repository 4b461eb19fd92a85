//! `cargo xtask conformance onnx`.

use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use super::programs::Programs;
use super::targets::{MAIN_TARGETS, targets};
use crate::releases;

/// All that no rule leaves out of the release that is fetched.
const PASSING_CASES: usize = 850;

#[derive(Args)]
pub struct Arguments {
    /// The GPUs to simulate.
    #[arg(long, num_args = 1.., value_parser = targets(), default_values = MAIN_TARGETS)]
    target: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let data = releases::onnx_test_data()?;
    let mut suite = Command::new(Programs::unoptimised()?.onnx_suite());
    suite.arg("--data").args(data).args(["--at-least", &PASSING_CASES.to_string()]);
    suite.arg("--target").args(&arguments.target);
    ensure!(suite.status()?.success(), "ONNX's test data does not pass");
    Ok(())
}
