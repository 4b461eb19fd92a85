//! Small kernels, built for each processor by LLVM 22 and run on the interpreter.

mod build;
mod cooperation;
mod counts;
mod faults;
mod garbage;
mod hardware;
mod hazards;
mod instructions;
mod loading;
mod snippet;
mod twins;
