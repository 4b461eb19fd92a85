//! Prebuilt AMD GPU kernels and their launchers.
//!
//! A launcher checks all that its kernel needs to stay in bounds. It takes its operands as [`View`]s,
//! and writes every element of its results, which are whole buffers.
//!
//! What the host and the kernels share is declared once, in Rust. `cargo xtask kernels` writes
//! `device/declared.h` from this crate's `#[repr(C)]` structs, its `#[repr(u32)]` enums, its constants
//! of the type `Declared`, its [`lists`] and its [`targets`].
//!
//! **Internal to `hip-nn`.** Nothing here is covered by its stability promise.

#![doc(hidden)]

mod alarm;
pub mod attention;
pub mod batch_norm;
pub mod clip;
pub mod combine;
pub mod conv;
pub mod copy;
mod cost;
mod divisor;
pub mod dropout;
mod element;
pub mod elementwise;
mod error;
pub mod gemm;
mod heads;
pub mod index;
mod indexer;
mod launch;
mod layout;
pub mod lists;
pub mod loss;
mod matvec;
mod modules;
pub mod norm;
pub mod optimizer;
mod packing;
pub mod patterns;
pub mod pool;
pub mod quantized;
pub mod random;
pub mod reduce;
pub mod resize;
pub mod rotary;
pub mod sample;
pub mod scan;
mod schedule;
pub mod select;
pub mod softmax;
pub mod sort;
pub mod targets;
mod view;
mod walk;

pub use element::{Element, ElementType, Float, Integer, Number, types};
pub use error::{Error, Result};
pub use heads::{check_head_size, check_heads};
pub use layout::{
    Layout, Shape, axis_length, broadcast_shape, checked_length, extended, saturating_length,
};
pub use modules::{MANIFEST, Shipped, compiler_for, modules, smallest_module, source_bytes};
pub use packing::Packing;
pub use view::View;
