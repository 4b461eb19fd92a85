//! Regenerates the committed files, and tests installing, the API and the real HIP libraries.

mod abi;
mod api;
mod bindings;
mod conformance;
mod install;
mod kernels;
mod opcodes;
mod process;
mod releases;
mod tree;
mod workspace;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// Change nothing, and fail if a committed file differs from what would be written.
    #[arg(long, global = true)]
    check: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Check the -sys crates' layouts, values and signatures against each release's headers.
    Abi,
    /// List the public API in tools/api, once the changelog names each item that has changed.
    Api,
    /// Generate hip-sys from ROCm's headers.
    Bindings,
    /// Run our programs on AMD's real HIP libraries, with simulated GPUs below them.
    #[command(subcommand)]
    Conformance(conformance::Task),
    /// Install the crates as a user would, from git and from their archives.
    Install(install::Arguments),
    /// Compile the kernels for every shipped target.
    Kernels(kernels::Arguments),
    /// Compile the same kernels for NVIDIA GPUs, which `--device cuda` needs.
    Twins,
    /// Generate the simulator's opcode tables from LLVM's disassembler.
    Opcodes,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let settle = |files: &tree::Generated| files.settle(arguments.check);
    match arguments.task {
        Task::Abi => abi::check(),
        Task::Api => settle(&api::generate()?),
        Task::Bindings => settle(&bindings::generate()?),
        Task::Conformance(task) => conformance::run(task),
        Task::Install(arguments) => install::run(&arguments),
        Task::Kernels(task) => kernels::run(&task, arguments.check),
        Task::Twins => kernels::write_twins(),
        Task::Opcodes => settle(&opcodes::generate()?),
    }
}
