//! Reads what a Linux machine says of its AMD GPUs, without calling HIP.
//!
//! **Internal to `hip-rs`.** Nothing here is covered by its stability promise.

#![forbid(unsafe_code)]
#![doc(hidden)]

mod topology;

pub use topology::driver_target;
