//! The layers that need no plan. MIOpen compiles each one's kernels at its first use with a shape.

mod activation;
mod batch_norm;
mod bias;
mod pooling;
mod softmax;

pub use activation::Activation;
pub use batch_norm::{BatchNorm, BatchStatistics};
pub use pooling::{Pooled, Pooling};
pub use softmax::Softmax;
