//! Convolution and its gradients. The kernels are in `device/conv/`.

#[cfg(test)]
mod broken;
mod choice;
mod cost;
mod data_gradient;
mod forward;
mod geometry;
mod kept;
mod pass;
mod problem;
mod slices;
mod taps;
mod tiled;
mod unfused;
pub(crate) mod variant;
mod volume;
mod weight_gradient;
pub(crate) mod weight_variant;

pub use choice::{Candidate, candidates};
pub use data_gradient::{DataChoice, DataGradient};
pub use forward::{Epilogue, Forward};
pub use kept::KeptWeights;
pub use pass::Pass;
pub use problem::{Problem, Settings};
pub use slices::Slicing;
pub use volume::{DepthPhase, Volume};
pub use weight_gradient::{WeightChoice, WeightGradient};
