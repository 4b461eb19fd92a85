//! The crate's one error type.

use std::io;
use std::net::SocketAddr;

use crate::hip_rs;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no usable GPU, or the runtime failed. [`Error::hip`] tells how.
    Hip,
    /// A token or a list of GPUs cannot be used.
    InvalidArgument,
    /// The server cannot start, or cannot be reached.
    Server,
}

/// Why a device or a server cannot be had. An operation's failure comes from Burn, when its result is read.
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct Error(Cause);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Hip(#[from] hip_rs::Error),
    #[error("{0}")]
    Invalid(String),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot start the server: {0}")]
    Start(#[from] io::Error),
    #[error("cannot reach this process's own server on loopback: {0}")]
    Connect(#[from] burn::remote::ConnectError),
}

impl Error {
    /// What sort of failure this is. The message's text may change; this will not.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::Hip(_) => ErrorKind::Hip,
            Cause::Invalid(_) => ErrorKind::InvalidArgument,
            Cause::Listen(..) | Cause::Start(_) | Cause::Connect(_) => ErrorKind::Server,
        }
    }

    /// The runtime's error, if that is what this is.
    pub fn hip(&self) -> Option<&hip_rs::Error> {
        if let Cause::Hip(error) = &self.0 { Some(error) } else { None }
    }

    pub(crate) fn of(cause: impl Into<Cause>) -> Self {
        Self(cause.into())
    }
}

impl From<hip_rs::Error> for Error {
    fn from(error: hip_rs::Error) -> Self {
        Self::of(error)
    }
}

/// The message, since that is what a `main` that returns the error prints.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
