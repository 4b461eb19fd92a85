//! Convolution in one, two and three dimensions. All of it runs on the two-dimensional kernels.

mod directions;
mod engine;
mod fusion;
mod layer;
mod method;
mod miopen;
mod operators;
mod options;
mod plan;
mod sums;
mod volumes;

pub use fusion::Fusion;
use hip_kernels::conv::Settings;
pub use operators::{Conv1d, Conv2d, Conv3d, ConvTranspose1d, ConvTranspose2d, ConvTranspose3d};
pub use plan::{Conv2dPlan, ConvPlan, ConvTranspose2dPlan};
pub(crate) use sums::ConvSums;

use crate::{Provider, Tuning};

/// A two-dimensional convolution but for its shapes, and how it is to be run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Request {
    pub settings: Settings,
    pub provider: Provider,
    pub tuning: Tuning,
    pub workspace_limit: Option<usize>,
}
