//! Runs our programs on AMD's real HIP libraries, over the HSA stand-in.

mod blas;
mod doctor;
mod doctor_cost;
mod hip;
mod hiprtc;
mod launch_cost;
mod miopen;
mod programs;
mod table;
mod targets;
mod timing;

use anyhow::Result;
use clap::Subcommand;
pub use targets::targets;

#[derive(Subcommand)]
pub enum Task {
    /// Run the suite and the conv2d example on each release and target, and on hip-sim.
    Hip(hip::Arguments),
    /// Compile our kernels with each release's hipRTC, run some, and time its cache.
    Hiprtc(hiprtc::Arguments),
    /// Run miopen-rs and the examples on a real MIOpen, for each target.
    Miopen(miopen::Arguments),
    /// Have rocBLAS and hipBLASLt multiply matrices, to test the simulator's matrix instructions.
    Blas(blas::Arguments),
    /// Check the timing model against AMD's times for rocBLAS, and estimate our products beside its.
    Timing(timing::Arguments),
    /// Measure what miopen-rs adds to a forward convolution's call.
    MiopenCost,
    /// Measure what hip-rs adds to a launch and to a cached allocation.
    LaunchCost(launch_cost::Arguments),
    /// Run hip-doctor's diagnosis and self-test on a real HIP, and see a wrong result caught.
    Doctor(doctor::Arguments),
    /// Compare the time of a diagnosis with that of starting a real HIP.
    DoctorCost(doctor_cost::Arguments),
}

pub fn run(task: Task) -> Result<()> {
    match task {
        Task::Hip(arguments) => hip::run(&arguments),
        Task::Hiprtc(arguments) => hiprtc::run(&arguments),
        Task::Miopen(arguments) => miopen::run(&arguments),
        Task::Blas(arguments) => blas::run(&arguments),
        Task::Timing(arguments) => timing::run(&arguments),
        Task::Doctor(arguments) => doctor::run(&arguments),
        Task::DoctorCost(arguments) => doctor_cost::run(&arguments),
        Task::MiopenCost => miopen::measure_cost(),
        Task::LaunchCost(arguments) => launch_cost::run(&arguments),
    }
}
