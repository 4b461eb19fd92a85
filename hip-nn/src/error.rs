//! The crate's one error type.

use std::fmt;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Shapes or settings that are invalid, or do not fit each other or the plan.
    InvalidShape,
    /// A label, an index, a numeric setting or an environment variable that is out of range.
    InvalidArgument,
    /// A valid request that is past the kernels' index range or the address space.
    TooLarge,
    /// The device or the runtime failed. [`Error::hip`] tells how.
    Hip,
    /// MIOpen cannot be used, or failed. [`Error::miopen`] tells how.
    Miopen,
    /// A file cannot be read or written.
    Io,
    /// A file is damaged, or lacks a tensor of the name and type that were asked for.
    InvalidFile,
    /// Tuning found that every kernel that it tried gives wrong results on this device.
    WrongResult,
    /// An operator does not take this type of element, or two operands' types differ.
    InvalidType,
}

/// A failed operation: what was attempted, and why it cannot be done.
pub struct Error(Cause);

enum Cause {
    Refused(ErrorKind, String),
    Hip(hip_rs::Error),
    Miopen(miopen_rs::Error),
}

/// The cause of an [`Error`], before it is known what was being attempted.
#[derive(Debug)]
pub(crate) enum Failure {
    Launcher(hip_kernels::Error),
    Miopen(miopen_rs::Error),
    /// Of another operator, which has named itself.
    Operator(Error),
    Other(ErrorKind, String),
}

impl Failure {
    /// The runtime's error, if that is the cause.
    pub(crate) fn hip(&self) -> Option<&hip_rs::Error> {
        match self {
            Self::Launcher(hip_kernels::Error::Hip(error)) => Some(error),
            Self::Miopen(error) => error.hip(),
            Self::Operator(error) => error.hip(),
            _ => None,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Operator(error)
    }
}

impl From<hip_rs::Error> for Failure {
    fn from(error: hip_rs::Error) -> Self {
        Self::Launcher(error.into())
    }
}

impl From<miopen_rs::Error> for Failure {
    fn from(error: miopen_rs::Error) -> Self {
        Self::Miopen(error)
    }
}

impl From<hip_kernels::Error> for Failure {
    fn from(error: hip_kernels::Error) -> Self {
        Self::Launcher(error)
    }
}

impl Error {
    /// What sort of failure this is. The message's text may change; this will not.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::Refused(kind, _) => kind,
            Cause::Hip(_) => ErrorKind::Hip,
            Cause::Miopen(ref error) if error.hip().is_some() => ErrorKind::Hip,
            Cause::Miopen(_) => ErrorKind::Miopen,
        }
    }

    /// The runtime's error, if that is what this is.
    pub fn hip(&self) -> Option<&hip_rs::Error> {
        match &self.0 {
            Cause::Refused(..) => None,
            Cause::Hip(error) => Some(error),
            Cause::Miopen(error) => error.hip(),
        }
    }

    /// MIOpen's error, if that is what this is.
    pub fn miopen(&self) -> Option<&miopen_rs::Error> {
        if let Cause::Miopen(error) = &self.0 { Some(error) } else { None }
    }

    #[cfg(feature = "safetensors")]
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self(Cause::Refused(kind, message))
    }

    pub(crate) fn invalid_shape(message: String) -> Self {
        Self(Cause::Refused(ErrorKind::InvalidShape, message))
    }

    pub(crate) fn invalid_type(message: String) -> Self {
        Self(Cause::Refused(ErrorKind::InvalidType, message))
    }

    pub(crate) fn invalid_value(message: String) -> Self {
        Self(Cause::Refused(ErrorKind::InvalidArgument, message))
    }

    pub(crate) fn of_launcher(attempt: impl fmt::Display, failure: impl Into<Failure>) -> Self {
        let (kind, why) = match failure.into() {
            Failure::Launcher(hip_kernels::Error::Invalid(why)) => (ErrorKind::InvalidShape, why),
            Failure::Launcher(hip_kernels::Error::TooLarge(why)) => (ErrorKind::TooLarge, why),
            Failure::Launcher(hip_kernels::Error::Hip(error)) => return error.into(),
            Failure::Miopen(error) => return error.into(),
            Failure::Operator(error) => return error,
            Failure::Other(kind, why) => (kind, why),
        };
        Self(Cause::Refused(kind, format!("{attempt}: {why}")))
    }

    pub(crate) fn too_large(message: String) -> Self {
        Self(Cause::Refused(ErrorKind::TooLarge, message))
    }
}

impl From<hip_rs::Error> for Error {
    fn from(error: hip_rs::Error) -> Self {
        match hip_rs::internal::is_alarm(&error) {
            true => Self::invalid_value(error.to_string()),
            false => Self(Cause::Hip(error)),
        }
    }
}

impl From<miopen_rs::Error> for Error {
    fn from(error: miopen_rs::Error) -> Self {
        Self(Cause::Miopen(error))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Refused(_, message) => f.write_str(message),
            Cause::Hip(error) => error.fmt(f),
            Cause::Miopen(error) => error.fmt(f),
        }
    }
}

/// The message, since that is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Refused(kind, message) => write!(f, "{kind:?}: {message}"),
            Cause::Hip(error) => error.fmt(f),
            Cause::Miopen(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.hip()?.source()
    }
}
