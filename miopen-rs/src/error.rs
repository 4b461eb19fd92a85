use std::fmt;

use miopen_sys::{LoadError, LoadErrorKind, miopenStatus_t};

use crate::library::COMPILER_TROUBLE;

/// The result of anything that can fail in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. Its message names the operation, the shapes and the cause.
///
/// Match on [`kind`](Self::kind): the wording may change.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    status: Option<miopenStatus_t>,
    hip: Option<hip_rs::Error>,
    message: String,
}

/// The class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No MIOpen is installed.
    NoLibrary,
    /// MIOpen is installed, but cannot work on this machine or device.
    UnusableLibrary,
    /// MIOpen is built for another HIP runtime than the device's.
    RuntimeMismatch,
    /// Shapes, settings or lengths that are invalid, or do not fit each other or the plan.
    InvalidArgument,
    /// A valid request that this MIOpen cannot carry out.
    Unsupported,
    /// A plan or a buffer belongs to another device.
    WrongDevice,
    /// The device or the runtime failed. [`Error::hip`] tells how.
    Hip,
    /// A MIOpen call failed in some other way; see [`Error::status`].
    Miopen,
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// MIOpen's status code, if a MIOpen call is what failed.
    pub fn status(&self) -> Option<miopenStatus_t> {
        self.status
    }

    /// The runtime's error, if that is the cause.
    pub fn hip(&self) -> Option<&hip_rs::Error> {
        self.hip.as_ref()
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, status: None, hip: None, message: message.to_string() }
    }

    #[cold]
    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    #[cold]
    #[doc(hidden)]
    pub fn unsupported(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    #[cold]
    pub(crate) fn from_status(function: &str, status: miopenStatus_t) -> Self {
        let (kind, meaning) = match status {
            miopenStatus_t::miopenStatusNotImplemented => {
                (ErrorKind::Unsupported, "not implemented")
            }
            miopenStatus_t::miopenStatusUnsupportedOp => (ErrorKind::Unsupported, "unsupported"),
            miopenStatus_t::miopenStatusBadParm => (ErrorKind::Miopen, "bad parameter"),
            miopenStatus_t::miopenStatusAllocFailed => (ErrorKind::Miopen, "allocation failed"),
            miopenStatus_t::miopenStatusInternalError => (ErrorKind::Miopen, "internal error"),
            _ => (ErrorKind::Miopen, "unknown error"),
        };
        let mut message = format!(
            "{function} failed with status {} ({meaning}); MIOpen writes any details to stderr",
            status.0
        );
        if status == miopenStatus_t::miopenStatusUnknownError
            && let Some(Some(trouble)) = COMPILER_TROUBLE.get()
        {
            message += &format!(". The likely cause is that {trouble}");
        }
        Self { status: Some(status), ..Self::new(kind, message) }
    }

    pub(crate) fn from_load(error: LoadError) -> Self {
        let kind = match error.kind() {
            LoadErrorKind::NotInstalled => ErrorKind::NoLibrary,
            LoadErrorKind::OtherRuntime => ErrorKind::RuntimeMismatch,
            _ => ErrorKind::UnusableLibrary,
        };
        Self::new(kind, error)
    }

    /// Puts what was being attempted in front of the message.
    #[cold]
    pub(crate) fn during(self, attempt: impl fmt::Display) -> Self {
        Self { message: format!("cannot {attempt}: {}", self.message), ..self }
    }
}

impl From<hip_rs::Error> for Error {
    fn from(error: hip_rs::Error) -> Self {
        let kind = match error.kind() {
            hip_rs::ErrorKind::WrongDevice => ErrorKind::WrongDevice,
            _ => ErrorKind::Hip,
        };
        Self { kind, status: None, message: error.to_string(), hip: Some(error) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The message, since that is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

impl std::error::Error for Error {}
