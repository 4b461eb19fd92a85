//! Why a launcher refused or failed.

/// The result of a launcher.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why an operator cannot be planned or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The shapes and settings do not describe such an operation.
    #[error("{0}")]
    Invalid(String),
    /// The operation is valid, and past the kernels' limits.
    #[error("{0}")]
    TooLarge(String),
    /// The device or the runtime failed.
    #[error(transparent)]
    Hip(#[from] hip_rs::Error),
}

pub(crate) fn invalid<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error::Invalid(reason.into()))
}
