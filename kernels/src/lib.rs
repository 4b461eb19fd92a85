//! Prebuilt AMD GPU kernels and their launchers.
//!
//! A launcher checks all that its kernel needs to stay in bounds. It takes whole buffers, because
//! their starts are aligned, and writes every element of its results.
//!
//! **Internal to `hip-nn`.** Nothing here is covered by its stability promise.

#![doc(hidden)]

pub mod batch_norm;
pub mod conv;
pub mod copy;
mod cost;
mod divisor;
mod element;
pub mod elementwise;
mod error;
pub mod gemm;
mod launch;
mod layout;
mod modules;
pub mod optimizer;
mod packing;
pub mod pool;
pub mod random;
pub mod reduce;
mod schedule;
pub mod select;
pub mod softmax;
mod sources;

pub use element::{Element, Float};
pub use error::{Error, Result};
pub use layout::broadcast_shape;
pub use modules::{MANIFEST, Shipped, compiler_for, modules};
pub use schedule::Way;
