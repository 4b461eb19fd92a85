use std::fmt;
use std::path::Path;

/// MIOpen, or a function in it, cannot be used. The message says what was found and what to do.
#[derive(Clone, Debug)]
pub struct LoadError {
    kind: LoadErrorKind,
    message: String,
}

/// The class of a [`LoadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// No MIOpen was found, and the user named none.
    NotInstalled,
    /// The MIOpen that was found needs another HIP runtime than the one that is loaded.
    OtherRuntime,
    /// Something is there and does not work: the OpenCL build, say, or a missing dependency.
    Unusable,
}

impl LoadError {
    /// The class of this error.
    pub fn kind(&self) -> LoadErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: LoadErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn missing_functions(library: Option<&Path>, names: Vec<String>) -> Self {
        let library = library.unwrap_or(Path::new("the library")).display();
        Self::new(LoadErrorKind::Unusable, format_args!("{library} lacks {}", names.join(", ")))
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for LoadError {}
