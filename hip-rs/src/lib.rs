//! A safe interface to AMD's HIP runtime, for HIP 5, 6 and 7.
//!
//! Work is a method on a [`Stream`]. Borrows order the host, and each [`DeviceBuffer`] remembers
//! which streams have used it, so safe code cannot make the GPU touch freed memory or race with
//! another stream.
//!
//! ```
//! // On a Radeon: hip_rs::Runtime::system()?.device(0)?
//! let device = hip_sim::device("gfx803")?;
//! let stream = device.create_stream()?;
//!
//! let source = stream.upload(&[1.0f32, 2.0, 3.0])?;
//! let mut padded = stream.zeros::<f32>(5)?;
//! stream.copy(&source, padded.slice_mut(1..4)?)?;
//!
//! let mut result = [f32::NAN; 5];
//! stream.read(&padded, &mut result)?;
//! assert_eq!(result, [0.0, 1.0, 2.0, 3.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To run a kernel, load a [`Module`] and declare a handle with [`kernel!`], or see [`Stream::launch`].
//! [`guide`] has the manual's pages on safety, device memory, graphs and compiling at run time.
//!
//! # Coming from cudarc
//!
//! | cudarc | Here |
//! |---|---|
//! | `CudaContext::new` | [`Runtime::device`], [`Runtime::best_device`] |
//! | `CudaSlice`, `CudaView`, `CudaViewMut` | [`DeviceBuffer`], [`DeviceSlice`], [`DeviceSliceMut`] |
//! | `alloc_zeros`, `clone_htod`, `clone_dtoh` | [`Stream::zeros`], [`Stream::upload`], [`Stream::download`] |
//! | `memcpy_htod`, `memcpy_dtoh`, `memcpy_dtod` | [`Stream::write`], [`Stream::read`], [`Stream::copy`] |
//! | `alloc_pinned` | [`Device::pinned`] |
//! | `load_module`, `load_function` | [`Module::load`], [`Module::function`] |
//! | `nvrtc::compile_ptx` | [`rtc::Program::compile`] |
//! | `launch_builder` | [`Stream::launch`], which checks the arguments against the kernel |
//! | `begin_capture`, `end_capture`, `CudaGraph::launch` | [`Stream::capture`], [`Graph::replay`] |
//! | `device_ptr`, `upgrade_device_ptr` | [`Stream::submit`], [`DeviceBuffer::from_raw`] |

mod boolean;
mod context;
mod device;
mod error;
mod event;
mod graph;
#[cfg(not(doctest))] // tools/manual runs the pages' code.
pub mod guide;
mod launch;
mod logging;
mod memory;
mod module;
pub mod rtc;
mod runtime;
mod stream;
mod tuning;

pub use boolean::Bool;
pub use device::Device;
pub use error::{Error, ErrorKind, Result};
pub use event::Event;
pub use graph::{Graph, Lend, Loans};
#[doc(hidden)]
pub use launch::Declared as __Declared;
pub use launch::{KernelArg, Launch, LaunchConfig};
#[doc(hidden)]
pub use memory::BufferChecker;
pub use memory::{
    DeviceBuffer, DeviceSlice, DeviceSliceMut, MemoryStatistics, PinnedBuffer, Staging,
};
pub use module::{CodeObjects, Function, Global, Module};
pub use runtime::Runtime;
pub use stream::{Access, Stream};
pub use {bytemuck, hip_sys, hsaco};

/// For `hip-nn` and `miopen-rs`. Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    pub use log;

    pub use crate::__note as note;
    pub use crate::device::ensure_all_on;
    pub use crate::error::is_alarm;
    pub use crate::graph::recorder::{forbid_replay_on_this_thread, is_captured};
    pub use crate::logging::deliver;
    pub use crate::runtime::load as load_hip;
    pub use crate::stream::alarm::{alarm_for_launch, onlooking_stream, synchronize_quietly};
    pub use crate::stream::shared_by_streams;
    pub use crate::tuning::{Slot, race, search_alone};
}

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What our locks guard is valid at every step, so a poisoned one does no harm.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
