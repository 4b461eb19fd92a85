//! Reads what a Linux machine says of its AMD GPUs, without calling HIP.
//!
//! **Internal.** Nothing here is covered by the other crates' stability promise.

#![forbid(unsafe_code)]
#![doc(hidden)]

mod library;
mod topology;

pub use library::{Linkage, file_mapped_at};
pub use topology::driver_target;
