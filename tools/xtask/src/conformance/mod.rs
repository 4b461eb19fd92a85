//! Runs our programs on AMD's real HIP libraries, over the HSA stand-in.

mod hip;
mod programs;
mod table;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Task {
    /// Run the suite and the conv2d example on each release and target, and on hip-sim.
    Hip(hip::Arguments),
}

pub fn run(task: Task) -> Result<()> {
    match task {
        Task::Hip(arguments) => hip::run(&arguments),
    }
}
