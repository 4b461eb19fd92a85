//! Why loading failed.

/// Why a code object or a kernel could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes are damaged, or are not a linked AMD GPU code object.
    #[error("the code object is malformed: {0}")]
    Malformed(String),
    /// It needs something that is not simulated.
    #[error("the simulator does not support {0}")]
    Unsupported(String),
    /// It has no kernel of that name.
    #[error("the code object has no kernel named {0}")]
    NoSuchKernel(String),
}

pub(crate) fn malformed(reason: impl ToString) -> LoadError {
    LoadError::Malformed(reason.to_string())
}
