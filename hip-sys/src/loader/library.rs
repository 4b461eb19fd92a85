//! One shared library, opened for good.

use std::error::Error;
use std::ffi::{CStr, c_void};
use std::io;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use super::extent::is_cut_short;
use super::refusal::{Reason, Refusal};

/// It is never unloaded.
pub struct Library(ManuallyDrop<libloading::Library>);

/// Why a library was not opened.
pub enum OpenError {
    /// There is no such file.
    Absent,
    /// The file exists, and this is what the system's loader said of it.
    Refused(String),
}

impl Library {
    /// Opens a file, or a bare name through the system's search path.
    ///
    /// # Safety
    /// Its initialisers run, so the path must be one where ROCm is looked for, or that the user named.
    pub unsafe fn open(path: &Path) -> Result<Library, OpenError> {
        let is_bare_name = path.components().count() == 1;
        // A dangling link counts as present: it is a broken install, and worth reporting.
        let is_absent = |cause: io::Error| cause.kind() != io::ErrorKind::PermissionDenied;
        if !is_bare_name && path.symlink_metadata().is_err_and(is_absent) {
            return Err(OpenError::Absent);
        }
        if !is_bare_name && is_cut_short(path) {
            return Err(OpenError::Refused(format!("{}: file too short", path.display())));
        }
        open_now(path).map(|library| Library(ManuallyDrop::new(library))).map_err(|error| {
            let text = error.source().map_or_else(|| error.to_string(), ToString::to_string);
            match is_bare_name && says_absent(&text, path) {
                true => OpenError::Absent,
                false => OpenError::Refused(text),
            }
        })
    }

    /// The library called `name`, if the process has loaded it before.
    #[cfg(target_os = "linux")]
    pub(super) fn already_loaded(name: &Path) -> Result<Library, OpenError> {
        use libloading::os::unix;
        const RTLD_NOLOAD: std::ffi::c_int = 4;
        // SAFETY: nothing is loaded, so no initialiser runs.
        let library = unsafe { unix::Library::open(Some(name), unix::RTLD_NOW | RTLD_NOLOAD) };
        library.map(|library| Library(ManuallyDrop::new(library.into()))).or(Err(OpenError::Absent))
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn already_loaded(_name: &Path) -> Result<Library, OpenError> {
        Err(OpenError::Absent)
    }

    /// The address of a symbol, or null.
    pub fn address(&self, name: &CStr) -> *const c_void {
        // SAFETY: any symbol's address can be read as an untyped pointer.
        let symbol = unsafe { self.0.get::<*const c_void>(name.to_bytes_with_nul()) };
        symbol.map_or(std::ptr::null(), |symbol| *symbol)
    }
}

/// The file of the loaded library that holds `address`, as the system's loader found it.
#[cfg(unix)]
pub fn file_at(address: usize) -> Option<PathBuf> {
    use std::os::unix::ffi::OsStrExt;
    let mut found = std::mem::MaybeUninit::<libc::Dl_info>::zeroed();
    // SAFETY: `found` outlives the call, which only compares `address`. Zeros are a valid value.
    let name = unsafe {
        libc::dladdr(std::ptr::without_provenance(address), found.as_mut_ptr());
        found.assume_init().dli_fname
    };
    // SAFETY: the loader keeps the name for as long as the library is loaded.
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) })?;
    Some(std::ffi::OsStr::from_bytes(name.to_bytes()).into())
}

/// Not known on this system.
#[cfg(not(unix))]
pub fn file_at(_address: usize) -> Option<PathBuf> {
    None
}

/// Binds every symbol at once, so that a mismatched dependency is an error and not a later crash.
#[cfg(unix)]
fn open_now(path: &Path) -> Result<libloading::Library, libloading::Error> {
    use libloading::os::unix;
    // SAFETY: the initialisers of a library with a ROCm name are trusted.
    unsafe { unix::Library::open(Some(path), unix::RTLD_NOW | unix::RTLD_LOCAL) }.map(Into::into)
}

#[cfg(not(unix))]
fn open_now(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the initialisers of a library with a ROCm name are trusted.
    unsafe { libloading::Library::new(path) }
}

/// Whether the loader's `text` is about not finding `name` itself.
fn says_absent(text: &str, name: &Path) -> bool {
    const WINDOWS_MODULE_NOT_FOUND: &str = "(os error 126)";
    // A program that has set a locale gets the text in another language.
    let Refusal { reason, .. } = Refusal::parse(name, text);
    let may_be_missing = matches!(reason, Reason::Missing | Reason::Unknown);
    may_be_missing && text.starts_with(&format!("{}: ", name.display()))
        || text.ends_with(WINDOWS_MODULE_NOT_FOUND)
}
