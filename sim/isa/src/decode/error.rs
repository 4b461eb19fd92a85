//! Why some words were not decoded.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecodeError {
    /// The words are no instruction of this processor.
    Unknown,
    /// They are one, but use the feature named.
    Unsupported(&'static str),
}
