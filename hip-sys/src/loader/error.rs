//! Why a library could not be used.

use std::fmt;
use std::path::{Path, PathBuf};

use super::LIBRARY_VARIABLE;
use super::names::{LATER_HIPS, System};
use super::places::Place;
use super::refusal::{Reason, Refusal};
use crate::text::shell_quote;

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
    NotFound { wanted: Wanted, names: String, places: Vec<Place>, rejected: Vec<Rejected> },
    MissingFunctions { library: Option<PathBuf>, names: Vec<String> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wanted {
    Hip,
    /// The HIP that the user's variable names.
    ChosenHip,
    /// For this major version of HIP.
    Rtc(u32),
    Comgr,
}

/// A file that exists and cannot be used.
#[derive(Clone, Debug)]
pub(super) struct Rejected {
    path: PathBuf,
    reason: String,
    fix: String,
}

impl Rejected {
    /// The system's loader refused `path` with `text`.
    pub(super) fn by_loader(path: PathBuf, text: String) -> Rejected {
        Rejected { fix: Refusal::fix_for(&path, &text), path, reason: text }
    }

    /// `path` loads, and lacks the functions that `error` names.
    pub(super) fn incomplete(path: PathBuf, error: &LoadError) -> Rejected {
        let is_later = |major| path.to_string_lossy().ends_with(&format!("64.so.{major}"));
        let fix = match LATER_HIPS.into_iter().find(|&major| is_later(major)) {
            Some(major) => format!("update hip-rs, since HIP {major} is newer than this version"),
            None => Refusal { file: path.clone(), reason: Reason::Damaged }.fix(),
        };
        Rejected { path, reason: error.to_string(), fix }
    }

    /// The user may not look into `folder`.
    pub(super) fn closed_folder(folder: &Path) -> Rejected {
        let fix = format!(
            "run `sudo chmod a+rx {}`, and the same for the folders above it",
            shell_quote(folder)
        );
        Rejected { path: folder.to_owned(), reason: "you may not enter it".to_owned(), fix }
    }
}

impl LoadError {
    pub(super) fn not_found(
        wanted: Wanted,
        names: &[String],
        places: &[Place],
        rejected: Vec<Rejected>,
    ) -> Self {
        let names = match wanted {
            Wanted::Hip | Wanted::ChosenHip => System::THIS.known_hip_names().join(", "),
            Wanted::Rtc(_) | Wanted::Comgr => names.join(", "),
        };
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

/// With `{:#}`, the advice at the end is left out.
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
                for Rejected { path, reason, .. } in rejected {
                    writeln!(f, "  found {}, but: {reason}", path.display())?;
                }
                if let [Place::File(path)] = places.as_slice() {
                    writeln!(f, "  looked only for {}", path.display())?;
                } else {
                    writeln!(f, "  looked for {names} in:")?;
                    places.iter().try_for_each(|place| writeln!(f, "    {place}"))?;
                }
                match rejected.first() {
                    _ if f.alternate() => Ok(()),
                    Some(first) => write!(f, "fix: {}", first.fix),
                    None => write_remedy(f, *wanted),
                }
            }
        }
    }
}

/// What to do when no file was found.
fn write_remedy(f: &mut fmt::Formatter<'_>, wanted: Wanted) -> fmt::Result {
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
        Wanted::Hip => write!(
            f,
            "Install ROCm's HIP runtime, or set {LIBRARY_VARIABLE} to its library or folder."
        ),
    }
}

impl std::error::Error for LoadError {}
