//! A safe interface to AMD's MIOpen, for MIOpen 2 and 3 on Linux.
//!
//! Describe the tensors, [plan](Handle::plan_forward) a convolution once, and queue it on the
//! [`Handle`]'s stream as often as needed. Shapes, types, lengths and workspace are checked before
//! MIOpen is called, since it checks few of them itself.
//!
//! ```no_run
//! use miopen_rs::{Convolution, FilterDescriptor, Handle, TensorDescriptor};
//!
//! let stream = hip_rs::Runtime::system()?.best_device()?.create_stream()?;
//! let mut handle = Handle::new(&stream)?;
//!
//! let image = TensorDescriptor::<f32>::new([1, 3, 32, 32])?;
//! let filters = FilterDescriptor::new([16, 3, 3, 3])?;
//! let plan = handle.plan_forward(&Convolution::new(image, filters).padding([1, 1]))?;
//!
//! let (x, w) = (stream.zeros(image.len())?, stream.zeros(filters.len())?);
//! let mut y = stream.zeros(plan.output().len())?;
//! handle.forward(&plan, &x, &w, &mut y)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Library::for_device`] tells whether MIOpen can be used, and if not, why.
//! [The guide](guide::miopen) lists the operations, and the faults of MIOpen that this crate avoids.
//!
//! Operations are queued on the handle's stream, and return before they have run. As in MIOpen, `x`
//! is an input, `w` the weights and `y` the output, and `dx`, `dw` and `dy` are their gradients.
//!
//! # Errors
//!
//! | An operation on buffers fails with | If |
//! |---|---|
//! | [`ErrorKind::InvalidArgument`] | a buffer's length is not that of its descriptor, or its address is no multiple of 4 |
//! | [`ErrorKind::WrongDevice`] | a buffer is on another device than the handle's stream |
//! | [`ErrorKind::Unsupported`] | this MIOpen lacks the operation for that type, layout or size |
//! | [`ErrorKind::Hip`], [`ErrorKind::Miopen`] | a call of HIP or of MIOpen fails |

mod convolution;
mod element;
mod error;
#[cfg(not(doctest))] // tools/manual runs the pages' code.
pub mod guide;
mod handle;
mod layers;
mod library;
mod raw;
mod room;
mod tensor;

pub use convolution::{BackwardDataPlan, BackwardWeightsPlan, Convolution, ForwardPlan, Search};
pub use element::Element;
pub use error::{Error, ErrorKind, Result};
pub use handle::Handle;
pub use layers::{
    Activation, BatchNorm, BatchNormGradients, BatchStatistics, Pooled, Pooling, Softmax,
};
pub use library::Library;
pub use tensor::{FilterDescriptor, Layout, TensorDescriptor};
pub use {half, hip_rs, miopen_sys};

/// For `hip-nn`. Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::convolution::{Direction, Plan};
}
