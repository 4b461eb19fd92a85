//! Small kernels, built for each processor by LLVM 22 and run on the interpreter.

mod build;
mod cdna;
mod cooperation;
mod counts;
mod dialect;
mod faults;
mod garbage;
mod hardware;
mod hazards;
mod instructions;
mod loading;
mod matrices;
mod rdna4;
mod snippet;
mod timing;
mod twins;
