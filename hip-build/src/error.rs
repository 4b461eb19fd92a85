use std::path::Path;
use std::{fmt, io};

/// Why kernels were not built. `Debug` prints the message too, so `main` can return it.
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What kind of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No compiler was found that works and knows every target.
    NoCompiler,
    /// The compiler refused a source. The message holds its diagnostics.
    Compilation,
    /// The prebuilt objects do not match the sources, and there is no compiler to replace them.
    Stale,
    /// A setting makes no sense.
    InvalidArgument,
    /// A file could not be read or written.
    Io,
}

impl Error {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, message: message.to_string() }
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::InvalidArgument, message)
    }

    pub(crate) fn io(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| {
            Error::new(ErrorKind::Io, format_args!("cannot {action} {}: {cause}", path.display()))
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
