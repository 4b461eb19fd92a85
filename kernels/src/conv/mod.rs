//! Forward convolution. The kernels are in `device/conv/`.

#[cfg(test)]
mod broken;
mod choice;
mod cost;
mod geometry;
mod launcher;
mod problem;
mod taps;
mod variant;

pub use choice::{Candidate, candidates};
pub use launcher::Forward;
pub use problem::{Problem, Settings};

/// Why a convolution cannot be planned or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The shapes and settings do not describe a convolution.
    #[error("{0}")]
    Invalid(String),
    /// The convolution is valid, and past the kernels' index range.
    #[error("{0}")]
    TooLarge(String),
    /// The device or the runtime failed.
    #[error(transparent)]
    Hip(#[from] hip_rs::Error),
}
