//! Regenerates the committed bindings, tables and kernels.

mod abi;
mod bindings;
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
    /// Check hip-sys's layouts, values and signatures against the headers of each HIP release.
    Abi,
    /// Generate hip-sys from ROCm's headers.
    Bindings,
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
        Task::Kernels => kernels::generate()?,
        Task::Opcodes => opcodes::generate()?,
    };
    if arguments.check { generated.check() } else { generated.write() }
}
