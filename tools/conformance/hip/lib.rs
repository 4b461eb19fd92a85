//! The cases that `cargo xtask conformance` runs on the real HIP libraries and on hip-sim.

#![cfg(target_os = "linux")]

mod case;
mod cases;
mod child;
mod compilation;
mod cost;
mod kernels;
mod pitfalls;
mod raw;
mod setup;
mod supervisor;

use std::ffi::OsString;

use anyhow::Result;
use clap::{Parser, Subcommand};

pub use crate::cost::contest::{Contest, compare};
use crate::setup::{Host, Setup};

#[derive(Parser)]
struct Arguments {
    /// hip-sim, or the release of HIP that the launcher leads to, such as 6.4.
    #[arg(long)]
    host: Host,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Run cases in child processes, report failures, and print how many passed.
    Run {
        /// A target, for the cases of ordinary use on it, or `pitfalls`.
        group: String,
        /// The words that start a program on the real HIP.
        #[arg(last = true)]
        launcher: Vec<OsString>,
    },
    /// Run the named cases of a group in this process.
    Child { group: String, names: Vec<String> },
    /// Time a checked launch against a raw one, in this process.
    LaunchCost { target: String },
    /// Count the HIP calls of a fresh and of a cached allocation, in this process.
    AllocationCalls { target: String },
    /// Compile our modules, or those named, for a card, if this hipRTC knows it.
    CompileKernels { card: String, modules: Vec<String> },
    /// Time the first compilation of a process.
    TimeCompilation,
}

/// Does what the command line asks.
pub fn main() -> Result<()> {
    let Arguments { host, task } = Arguments::parse();
    match task {
        Task::Run { group, launcher } => supervisor::run(host, &group, &launcher),
        Task::Child { group, names } => child::run(host, &group, &names),
        Task::CompileKernels { card, modules } => {
            compilation::compile_kernels(card.parse()?, &modules)
        }
        Task::TimeCompilation => compilation::time_first(),
        Task::LaunchCost { target } => cost::launch::measure(&Setup::new(host, &target)),
        Task::AllocationCalls { target } => {
            cost::calls::a_cached_allocation_makes_no_hip_call(&Setup::new(host, &target))
        }
    }
}
