//! Regenerates the committed bindings, tables and kernels, and tests on the real HIP libraries.

mod abi;
mod bindings;
mod conformance;
mod kernels;
mod opcodes;
mod process;
mod releases;
mod tree;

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
    /// Generate hip-sys from ROCm's headers.
    Bindings,
    /// Run our programs on AMD's real HIP libraries, with simulated GPUs below them.
    #[command(subcommand)]
    Conformance(conformance::Task),
    /// Compile the kernels for every shipped target, and their PTX twins.
    Kernels,
    /// Generate the simulator's opcode tables from LLVM's disassembler.
    Opcodes,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let generated = match arguments.task {
        Task::Abi => return abi::check(),
        Task::Bindings => bindings::generate()?,
        Task::Conformance(task) => return conformance::run(task),
        Task::Kernels => kernels::generate()?,
        Task::Opcodes => opcodes::generate()?,
    };
    if arguments.check { generated.check() } else { generated.write() }
}
