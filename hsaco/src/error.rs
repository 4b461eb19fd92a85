use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a code object, a bundle or a target name was refused.
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    is_newer: bool,
}

/// The class of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a target name such as `gfx1030` or `gfx906:xnack-`.
    InvalidTarget,
    /// The bytes are some other kind of file.
    NotACodeObject,
    /// The code object or bundle is cut short or contradicts itself.
    Damaged,
    /// The version or size of the code object or bundle is outside what this crate reads, or the
    /// code object is of a kind that HIP does not load.
    Unsupported,
    /// The code object was built for another processor, or for other `xnack` or `sramecc` modes.
    WrongTarget,
    /// A kernel that was built for a sibling needs more registers than this processor has.
    TooManyRegisters,
    /// The HIP runtime is too old to load the code object.
    RuntimeTooOld,
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the file is in a format newer than this crate, and so may be perfectly good.
    #[doc(hidden)]
    pub fn is_newer(&self) -> bool {
        self.is_newer
    }

    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message, is_newer: false }
    }

    /// `finding` is a clause that ends in the thing that is new.
    pub(crate) fn newer(finding: impl fmt::Display, fix: &str) -> Self {
        let message = format!("{finding}, which is newer than this release of hip-rs; {fix}");
        Self { kind: ErrorKind::Unsupported, message, is_newer: true }
    }

    pub(crate) fn damaged(finding: impl fmt::Display) -> Self {
        let message = format!("the code object is damaged: {finding}; copy or build it again");
        Self::new(ErrorKind::Damaged, message)
    }

    pub(crate) fn unsupported(finding: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, format!("cannot read this code object: {finding}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns a [`ErrorKind::Damaged`] error with the formatted finding unless the condition holds.
macro_rules! ensure_intact {
    ($condition:expr, $($finding:tt)+) => {
        if !$condition {
            return Err($crate::Error::damaged(format_args!($($finding)+)));
        }
    };
}
pub(crate) use ensure_intact;
