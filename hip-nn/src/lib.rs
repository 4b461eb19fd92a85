//! Tensors and safe neural network operators for AMD GPUs.
//!
//! Operators are planned once for their shapes, then queued on a [`hip_rs::Stream`] as often as
//! needed. They run on MIOpen where that works, and otherwise on prebuilt kernels that need only
//! the HIP runtime: see [`Provider`].
//!
//! ```
//! use hip_nn::{Conv2d, Tensor};
//!
//! // On a Radeon: hip_rs::Runtime::system()?.device(0)?
//! let stream = hip_sim::device("gfx803")?.create_stream()?;
//! let image = Tensor::from_slice(&stream, &[1.0f32, 2.0, 3.0, 4.0], &[1, 1, 2, 2])?;
//! let filter = Tensor::from_slice(&stream, &[-1.0, 1.0], &[1, 1, 1, 2])?;
//!
//! let conv = Conv2d::new().padding([0, 1]).plan(&stream, image.shape(), filter.shape())?;
//! let edges = conv.forward(&stream, &image, &filter, None)?;
//! assert_eq!(edges.shape(), [1, 1, 2, 3]);
//! assert_eq!(edges.to_vec(&stream)?, [1.0, 1.0, -2.0, 3.0, 1.0, -4.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod conv2d;
mod element;
mod error;
mod provider;
mod tensor;

pub use conv2d::{Conv2d, Conv2dPlan};
pub use element::Element;
pub use error::{Error, ErrorKind, Result};
pub use provider::Provider;
pub use tensor::Tensor;
pub use {half, hip_rs, miopen_rs};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
