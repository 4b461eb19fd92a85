//! Why a library could not be used.

use std::fmt;
use std::path::{Path, PathBuf};

use super::LIBRARY_VARIABLE;
use super::places::Place;

/// A library, or a function in it, is missing. The message lists what was tried.
#[derive(Clone, Debug)]
pub struct LoadError(Cause);

/// The class of a [`LoadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// No file was found, and the user named none.
    NotInstalled,
    /// Something is there and does not work, or the file that the user named is not.
    Unusable,
}

#[derive(Clone, Debug)]
enum Cause {
    NotFound { wanted: Wanted, names: Vec<String>, places: Vec<Place>, rejected: Vec<Rejected> },
    MissingFunctions { library: Option<PathBuf>, names: Vec<String> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wanted {
    Hip,
    /// The HIP that the user's variable names.
    ChosenHip,
    /// For this major version of HIP.
    Rtc(i32),
    Comgr,
}

/// A file that exists and cannot be used.
#[derive(Clone, Debug)]
pub(super) struct Rejected {
    pub(super) path: PathBuf,
    pub(super) reason: String,
}

impl LoadError {
    pub(super) fn not_found(
        wanted: Wanted,
        names: &[&str],
        places: &[Place],
        rejected: Vec<Rejected>,
    ) -> Self {
        let names = names.iter().map(|&name| name.to_owned()).collect();
        LoadError(Cause::NotFound { wanted, names, places: places.to_vec(), rejected })
    }

    pub(crate) fn missing_functions(library: Option<&Path>, names: Vec<String>) -> Self {
        LoadError(Cause::MissingFunctions { library: library.map(Path::to_owned), names })
    }

    /// The class of this error.
    pub fn kind(&self) -> LoadErrorKind {
        match &self.0 {
            Cause::NotFound { wanted, rejected, .. }
                if *wanted != Wanted::ChosenHip && rejected.is_empty() =>
            {
                LoadErrorKind::NotInstalled
            }
            _ => LoadErrorKind::Unusable,
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::MissingFunctions { library: Some(library), names } => {
                write!(f, "{} lacks {}", library.display(), names.join(", "))
            }
            Cause::MissingFunctions { library: None, names } => {
                write!(f, "the library lacks {}", names.join(", "))
            }
            Cause::NotFound { wanted, names, places, rejected } => {
                let library = match wanted {
                    Wanted::Hip | Wanted::ChosenHip => "the HIP runtime",
                    Wanted::Rtc(_) => "hipRTC",
                    Wanted::Comgr => "comgr, the compiler behind hipRTC",
                };
                let verb = if rejected.is_empty() { "find" } else { "load" };
                writeln!(f, "cannot {verb} {library}")?;
                for Rejected { path, reason } in rejected {
                    writeln!(f, "  found {}, but: {reason}", path.display())?;
                }
                if let [Place::File(path)] = places.as_slice() {
                    writeln!(f, "  looked only for {}", path.display())?;
                } else {
                    writeln!(f, "  looked for {} in:", names.join(", "))?;
                    places.iter().try_for_each(|place| writeln!(f, "    {place}"))?;
                }
                write_remedy(f, *wanted, rejected.is_empty())
            }
        }
    }
}

fn write_remedy(f: &mut fmt::Formatter<'_>, wanted: Wanted, nothing_found: bool) -> fmt::Result {
    match wanted {
        Wanted::Rtc(major) => write!(
            f,
            "Install the hipRTC of the same ROCm release as the HIP runtime: the package \
             libhiprtc{major} from Debian or Ubuntu, or hip-runtime-amd from AMD."
        ),
        Wanted::Comgr => write!(
            f,
            "Install the comgr of the same ROCm release as the HIP runtime: the package \
             libamd-comgr2 or libamd-comgr3 from Debian or Ubuntu, or comgr from AMD."
        ),
        Wanted::ChosenHip => write!(
            f,
            "{LIBRARY_VARIABLE} is set, so nothing else was tried. Correct it, or unset it to \
             search the usual places."
        ),
        Wanted::Hip if nothing_found => write!(
            f,
            "Install ROCm's HIP runtime, or set {LIBRARY_VARIABLE} to its library or folder."
        ),
        Wanted::Hip => write!(
            f,
            "Repair that installation, or set {LIBRARY_VARIABLE} to the library or folder of \
             another."
        ),
    }
}

impl std::error::Error for LoadError {}
