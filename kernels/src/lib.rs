//! Prebuilt AMD GPU kernels and their launchers.
//!
//! **Internal to `hip-nn`.** Nothing here is covered by its stability promise.

#![doc(hidden)]

pub mod conv;
mod divisor;
mod element;
mod modules;

pub use element::Element;
pub use modules::{Shipped, modules};
