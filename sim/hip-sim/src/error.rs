use std::fmt;

/// Why a simulated device could not be made, made to fail, or asked for its reports.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text names no target that is simulated.
    UnsupportedTarget,
    /// The device is not simulated, or the function cannot be made to fail.
    InvalidArgument,
    /// The device is not a simulated one that keeps reports.
    NoReports,
    /// A kernel has faulted on the device.
    DeviceLost,
    /// A [`DeviceChoice`](crate::DeviceChoice) asks for a real GPU that cannot be used.
    NoGpu,
    /// hip-rs refused the simulated runtime, which is a bug in one of the two.
    Internal,
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
    }

    pub(crate) fn internal(cause: hip_rs::Error) -> Self {
        Self::new(ErrorKind::Internal, format!("the simulator failed to start: {cause}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
