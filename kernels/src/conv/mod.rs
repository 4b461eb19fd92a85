//! Convolution and its gradients. The kernels are in `device/conv/`.

#[cfg(test)]
mod broken;
mod choice;
mod cost;
mod data_gradient;
mod geometry;
mod launcher;
mod problem;
mod taps;
mod variant;
mod weight_gradient;

pub use choice::{Candidate, candidates};
pub use data_gradient::DataGradient;
pub use launcher::{Epilogue, Forward};
pub use problem::{Problem, Settings};
pub use weight_gradient::WeightGradient;
