//! Tensors and safe neural network operators for AMD GPUs.
//!
//! An operator is a small value that holds its settings. Its `forward` and `backward` queue work on a
//! [`hip_rs::Stream`] and give a new tensor, and each has an `_into` form that writes the caller's.
//! There is no autograd. All of them run on prebuilt kernels that need only the HIP runtime. A
//! convolution is planned once for its shapes, and on request can use MIOpen: see [`Provider`].
//! Kernels are chosen by a heuristic, or on request by timing them: see [`Tuning`].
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
//!
//! [Writing a model](guide::writing_a_model) goes on from here, and [`guide`] has further pages.
//!
//! # Features
//!
//! - `ndarray`: `Tensor::from_ndarray` and `Tensor::to_ndarray`.
//! - `safetensors`: the module `safetensors`, which reads and writes files of weights.

#![deny(unsafe_code)]

mod attempt;
mod attention;
mod batch_norm;
mod clip;
mod combine;
mod conv;
mod cross_entropy;
mod dispatch;
mod dropout;
mod element;
mod elementwise;
mod error;
mod exchange;
mod forms;
mod gemm;
#[cfg(not(doctest))] // tools/manual runs the pages' code.
pub mod guide;
mod index;
mod labels;
mod loss;
mod margins;
mod norm;
mod optimizer;
mod plans;
mod pool;
mod provider;
mod quantized;
mod reduce;
mod resize;
mod sample;
mod scan;
mod softmax;
mod sort;
mod tensor;
mod tuning;

pub use attention::{Attention, AttentionGradients, AttentionMask, KvCache, Rotary};
pub use batch_norm::{BatchNorm, BatchNormGradients, Statistics};
pub use clip::ClipNorm;
pub use combine::Combine;
pub use conv::{Conv1d, Conv2d, Conv2dPlan, Conv3d, ConvPlan, Fusion};
pub use conv::{ConvTranspose1d, ConvTranspose2d, ConvTranspose2dPlan, ConvTranspose3d};
pub use cross_entropy::CrossEntropy;
#[doc(hidden)]
pub use dispatch::support as dispatch_support;
pub use dropout::Dropout;
pub use element::{DataType, Element, Float, Integer, Mask, Number};
pub use elementwise::{Binary, Compare, Formula, Scalar, Unary};
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "safetensors")]
pub use exchange::safetensors;
pub use gemm::Gemm;
pub use hip_rs::Bool;
pub use index::{Embedding, Gather, Scatter};
pub use labels::{ClassLabels, Labels};
pub use loss::{BinaryCrossEntropy, SquaredError};
pub use margins::Same;
#[cfg(feature = "ndarray")]
pub use ndarray;
pub use norm::{GroupNorm, LayerNorm, NormGradients, RmsNorm};
pub use optimizer::{Adam, AdamState, Sgd};
pub use pool::{Pool1d, Pool2d, Pool3d};
pub use provider::Provider;
pub use quantized::{Quantization, QuantizedMatrix};
pub use reduce::Reduce;
pub use resize::{Coordinates, Interpolation, Resize};
pub use sample::{DeformConv2d, DeformConvGradients, GridPadding, GridSample, GridSampleGradients};
pub use scan::Scan;
pub use softmax::Softmax;
pub use sort::Sort;
pub use tensor::{Constant, Padding, SharedTensor, Tensor, View, ViewMut};
pub use tuning::{ChosenBy, Tuning};
pub use {half, hip_rs, miopen_rs};
