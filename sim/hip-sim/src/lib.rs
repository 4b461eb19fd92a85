//! A strict simulated AMD GPU, for testing GPU code on any machine.
//!
//! It executes a code object's real machine code on the CPU, behind HIP's C interface, so
//! [`device`] gives an ordinary [`hip_rs::Device`]:
//!
//! ```
//! let device = hip_sim::device("gfx803")?;
//! assert_eq!(device.name(), "Simulated gfx803 (modelled on the Radeon RX 580)");
//!
//! let stream = device.create_stream()?;
//! let buffer = stream.upload(&[1.0_f32, 2.0, 3.0])?;
//! let mut values = [0.0; 3];
//! stream.read(&buffer, &mut values)?;
//! assert_eq!(values, [1.0, 2.0, 3.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Testing a kernel
//!
//! Add this crate under `[dev-dependencies]`, and run the code that launches your kernel on a
//! device for each of [`TARGETS`]. Compile the kernel with debug information (`-g`, or hip-build's
//! `debug(true)`), so that errors can name source lines. Allocate its outputs with
//! [`hip_rs::Stream::uninit`], so that an element which it skips is an error too.
//!
//! | To | Use |
//! |---|---|
//! | limit the memory, shuffle the streams' work, or change a check | [`Options`] |
//! | see how a program copes with a HIP call that fails | [`inject`] |
//! | count a kernel's instructions, bytes and bank conflicts | [`take_reports`] |
//!
//! # Faults
//!
//! Where a card would answer a kernel's mistake with garbage, a hang or a crash, the simulator
//! stops the kernel. The next call that waits for the kernel then fails with
//! [`hip_rs::ErrorKind::DeviceLost`], and its message names the kernel, the source line, the
//! instruction, the workgroup and the thread. The device stays lost, so make a new one to go on.
//!
//! A kernel faults if it:
//!
//! - reaches outside an allocation, its shared memory or its stack, by even one byte;
//! - reads device memory or shared memory that nothing has written, or stores to constants;
//! - races with another wave (a warp, in HIP's words), in shared memory or in an allocation of up
//!   to [1 MiB](Options::race_check_limit);
//! - aborts, or runs past its [budget of instructions](Options::instruction_budget);
//! - breaks a rule of the hardware, on alignment, caches, waits or [hazards](Options::check_hazards);
//! - needs what is not simulated, such as `printf`, `malloc`, textures or a cooperative launch.
//!
//! # What it cannot tell
//!
//! The simulator does not find races between the threads of one wave or between launches on
//! different streams, reads of local variables that were never written, or an overrun from one
//! shared or local array into the next. Events measure the host's time, which says nothing about a
//! GPU. [The guide](guide::simulator) has every fault and limit in full.

mod abi;
mod card;
mod choice;
mod device;
mod error;
mod failure;
mod gpu;
#[cfg(not(doctest))] // tools/manual runs the pages' code.
pub mod guide;
mod host;
mod injection;
mod options;
mod report;

pub use choice::{ChosenDevice, DeviceChoice};
pub use error::{Error, ErrorKind};
pub use hip_rs;
pub use injection::{inject, inject_panic};
pub use options::Options;
pub use report::Report;

/// One target of each family of GPUs. A kernel's tests should run on all of them, since they differ
/// in their instructions and in the size of a wave.
///
/// ```
/// for target in hip_sim::TARGETS {
///     assert!([32, 64].contains(&hip_sim::device(target)?.wave_size()));
/// }
/// # Ok::<(), hip_sim::Error>(())
/// ```
pub const TARGETS: &[&str] = &["gfx803", "gfx906", "gfx1030", "gfx1100"];

/// Makes a new simulated GPU for `target`, such as `gfx803`, `gfx1031` or `gfx90c:xnack+`.
///
/// The processors are gfx803, gfx900 to gfx906, gfx909, gfx90c, gfx1010 to gfx1013, gfx1030 to
/// gfx1036 and gfx1100 to gfx1103. Each has only its own instructions and registers.
///
/// Each call gives a device with its own memory, streams and faults, so tests can run in parallel.
///
/// # Errors
/// Fails with [`ErrorKind::UnsupportedTarget`] if the processor is not simulated, or lacks a mode
/// that `target` names.
///
/// ```
/// let error = hip_sim::device("gfx700").unwrap_err();
/// assert_eq!(error.kind(), hip_sim::ErrorKind::UnsupportedTarget);
/// ```
pub fn device(target: &str) -> Result<hip_rs::Device, Error> {
    Options::new().device(target)
}

/// Waits for `device`, and gives a report for each launch since the last call, in the order in
/// which they ran.
///
/// ```
/// use hip_rs::{CodeObjects, LaunchConfig, Module};
///
/// let device = hip_sim::Options::new().reports(true).device("gfx803")?;
/// let stream = device.create_stream()?;
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../hip-rs/tests/kernels/hsaco/gfx803/axpy.hsaco");
/// // SAFETY: the code object is ours, and `reverse` turns 64 values round through LDS.
/// let reverse = unsafe { Module::load(&device, &CodeObjects::from_files([path])?) }?.function("reverse")?;
/// let mut values = stream.zeros::<u32>(64)?;
/// let launch = stream.launch(&reverse, LaunchConfig::new([1, 1, 1], [64, 1, 1]));
/// unsafe { launch.arg(&mut values).enqueue() }?;
///
/// let report = &hip_sim::take_reports(&device)?[0];
/// println!("{report}");
/// assert_eq!(report.global_bytes_written(), 256);
/// assert_eq!((report.lds_cycles(), report.lds_conflict_cycles()), (4, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails with [`ErrorKind::NoReports`] if the device was not made with [`Options::reports`], and with
/// [`ErrorKind::DeviceLost`] if a kernel has faulted on it.
pub fn take_reports(device: &hip_rs::Device) -> Result<Vec<Report>, Error> {
    abi::take_reports(device)
}

/// The names of the kernels that were launched on `device`, sorted, for tests of coverage.
///
/// There are none if it is not simulated, or was lost.
#[doc(hidden)]
pub fn launched_kernels(device: &hip_rs::Device) -> Vec<String> {
    abi::launched_kernels(device)
}
