use std::ffi::OsString;
use std::path::Path;

use hip_sys::internal::Surroundings;

use crate::files::Root;
use crate::{Error, Variables};

/// A machine's files, and the variables of one process on it.
pub struct Machine {
    pub(crate) root: Root,
    pub(crate) variables: Variables,
}

impl Machine {
    /// This machine, as this process sees it.
    pub fn this() -> Machine {
        Machine { root: Root::live(), variables: Variables::of_this_process() }
    }

    /// The machine whose `/` is `folder`, with this process's variables. A capture has its own.
    ///
    /// # Errors
    /// If `folder` cannot be entered, or is a capture whose record is damaged or too new.
    pub fn at(folder: &Path) -> Result<Machine, Error> {
        Machine::with_variables(folder, Variables::of_this_process())
    }

    /// Like [`at`](Self::at), with other variables than this process's.
    ///
    /// Paths in them are paths on the examined machine. One that leads into `folder` from outside
    /// is understood too.
    pub fn with_variables(folder: &Path, variables: Variables) -> Result<Machine, Error> {
        let root = Root::at(folder)?;
        let variables = match root.record() {
            Some(record) => record.variables.clone(),
            None => variables.seen_from_inside(folder).seen_from_inside(root.folder()),
        };
        Ok(Machine { root, variables })
    }

    /// Whether this is the running machine, whose libraries can be loaded, and not a folder.
    pub fn is_live(&self) -> bool {
        self.root.is_live()
    }
}

impl Surroundings for Machine {
    fn variable(&self, name: &str) -> Option<OsString> {
        self.variables.get(name).map(ToOwned::to_owned)
    }

    fn exists(&self, path: &Path) -> bool {
        self.root.exists(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.root.is_folder(path)
    }

    fn names_in(&self, folder: &Path, prefix: &str) -> Vec<OsString> {
        self.root.list(folder, |name| name.starts_with(prefix)).unwrap_or_default()
    }
}
