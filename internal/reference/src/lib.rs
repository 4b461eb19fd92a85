//! Plain f64 versions of hip-nn's operators, for checking results.
//!
//! It shares no code with the kernels or their launchers, so that it shares no mistake either.
//! **Internal**: it serves this workspace's tests, examples and tools, and may change.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod attention;
pub mod axes;
mod comparison;
mod conv2d;
pub mod functions;
pub mod indexing;
pub mod layers;
mod norm;
mod number;
mod philox;
mod pool;
pub mod quantized;
pub mod resize;
pub mod sample;
pub mod windows;

pub use attention::{Attention, rotated};
pub use comparison::{Comparison, Tolerance};
pub use conv2d::{Conv2d, Operands};
pub use norm::Norm;
pub use number::{Number, seeded};
pub use philox::philox;
pub use pool::Pool;
