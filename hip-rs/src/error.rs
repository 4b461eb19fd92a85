use std::fmt;
use std::sync::Arc;

use hip_sys::hipError_t;

/// The result of anything that can fail in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. Its message says what was tried, what was found and what to do.
///
/// Besides the errors that a method lists, any that reaches HIP can fail with
/// [`DeviceLost`](crate::ErrorKind::DeviceLost), [`OutOfMemory`](crate::ErrorKind::OutOfMemory) or
/// [`Runtime`](crate::ErrorKind::Runtime). Work is queued, so a failure of that work shows in a
/// later call.
///
/// Match on [`kind`](Self::kind): the wording may change.
#[derive(Clone)]
pub struct Error(Arc<Details>);

struct Details {
    kind: ErrorKind,
    status: Option<hipError_t>,
    message: String,
    compiler_log: Option<String>,
    is_alarm: bool,
}

impl Details {
    fn new(kind: ErrorKind, message: String) -> Details {
        Details { kind, status: None, message, compiler_log: None, is_alarm: false }
    }
}

/// Whether a kernel has refused its data, and HIP has not failed.
pub fn is_alarm(error: &Error) -> bool {
    error.0.is_alarm
}

/// The class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No HIP runtime is installed.
    NoLibrary,
    /// A HIP runtime is installed or was asked for, but does not load or is too old.
    UnusableLibrary,
    /// HIP finds no GPU, or none with that index.
    NoDevice,
    /// The GPU cannot be used as the machine is set up.
    UnusableDevice,
    /// An earlier fault left the device unusable for the rest of the process.
    DeviceLost,
    /// The device or the host has too little free memory. The device is still usable.
    OutOfMemory,
    /// A buffer, function or event belongs to another device.
    WrongDevice,
    /// A length, range or other argument is out of bounds.
    InvalidArgument,
    /// None of the code objects was built for this device and runtime.
    NoCodeObject,
    /// An image is damaged or is no code object.
    InvalidCodeObject,
    /// The module has no kernel of that name.
    NoFunction,
    /// The module has no variable of that name.
    NoGlobal,
    /// A launch's shape or arguments do not suit the kernel.
    InvalidLaunch,
    /// hipRTC is not installed, does not load, or does not know the target.
    NoCompiler,
    /// hipRTC rejected a program; see [`Error::compiler_log`].
    Compilation,
    /// A file cannot be read.
    Io,
    /// A HIP call failed in some other way; see [`Error::status`].
    Runtime,
    /// A [captured](crate::Stream::capture) step has done something that a replay could not repeat.
    NotReplayable,
    /// One thread is replaying a [`Graph`](crate::Graph) while another writes one of its buffers.
    InUse,
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// HIP's status code, if a HIP call is what failed.
    pub fn status(&self) -> Option<hipError_t> {
        self.0.status
    }

    /// All that the compiler said, if a compilation is what failed.
    pub fn compiler_log(&self) -> Option<&str> {
        self.0.compiler_log.as_deref()
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error(Arc::new(Details::new(kind, message.to_string())))
    }

    #[cold]
    pub(crate) fn from_alarm(message: String) -> Error {
        let details = Details::new(ErrorKind::InvalidArgument, message);
        Error(Arc::new(Details { is_alarm: true, ..details }))
    }

    #[cold]
    pub(crate) fn from_status(kind: ErrorKind, status: hipError_t, message: String) -> Error {
        Error(Arc::new(Details { status: Some(status), ..Details::new(kind, message) }))
    }

    #[cold]
    pub(crate) fn from_compiler(reason: impl fmt::Display, log: String) -> Error {
        let message = format!("{reason}\n{log}").trim_end().to_owned();
        let kind = ErrorKind::Compilation;
        Error(Arc::new(Details { compiler_log: Some(log), ..Details::new(kind, message) }))
    }

    /// The same failure, under another kind and with a message that quotes this one.
    #[cold]
    pub(crate) fn restate(&self, kind: ErrorKind, message: impl fmt::Display) -> Error {
        let (message, compiler_log) = (message.to_string(), self.0.compiler_log.clone());
        Error(Arc::new(Details { kind, message, compiler_log, ..*self.0 }))
    }

    /// Puts what was being attempted in front of the message.
    #[cold]
    pub(crate) fn during(self, attempt: impl fmt::Display) -> Error {
        self.restate(self.kind(), format_args!("cannot {attempt}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

/// Keeps the message's lines, because this is what `main` and `unwrap` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}
