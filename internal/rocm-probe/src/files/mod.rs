//! The only way to a machine's files. It keeps reads inside the root and within the limits.

mod access;
mod fault;
pub(crate) mod library;
mod mounts;
pub(crate) mod os;
mod ownership;
mod record;
mod resolve;
mod trace;

use std::cell::{OnceCell, RefCell};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) use fault::Fault;
use library::{Linkage, Terms};
pub(crate) use ownership::{Membership, Ownership};
pub(crate) use record::{Attempt, RECORD_FILE, Record};
use resolve::LastLink;
pub(crate) use trace::{Entry, Trace};

use crate::{Error, escape};

const LARGEST_TEXT: u64 = 1 << 20;
/// For the files that are read by the hundred. One in sysfs holds a page at most.
const LARGEST_SHORT_TEXT: u64 = 64 << 10;
/// The kernel's own limit, which counts a closing zero byte.
pub(crate) const PATH_MAX: usize = 4096;
const MOST_ENTRIES: usize = 1 << 16;

/// A machine's `/`. Paths that go in and come out are paths on that machine.
#[derive(Clone)]
pub(crate) struct Root {
    folder: PathBuf,
    working_folder: PathBuf,
    /// If the folder is a capture: what happened on the machine that it was taken from.
    record: Option<Rc<Record>>,
    /// While a capture is being taken.
    trace: Option<Rc<RefCell<Trace>>>,
    mounts: Rc<OnceCell<mounts::Mounts>>,
}

impl Root {
    pub(crate) fn live() -> Root {
        let working_folder = std::env::current_dir().unwrap_or_else(|_| "/".into());
        Root {
            folder: "/".into(),
            working_folder,
            record: None,
            trace: None,
            mounts: Rc::default(),
        }
    }

    pub(crate) fn at(folder: &Path) -> Result<Root, Error> {
        let refusal = |reason| Error(format!("cannot examine {}: {reason}", escape(folder)));
        let entered = fs::metadata(folder.join(".")).and_then(|_| folder.canonicalize());
        let folder = entered.map_err(|cause| refusal(Fault::from(cause).to_string()))?;
        if folder == Path::new("/") {
            return Ok(Root::live());
        }
        let root = Root { folder, working_folder: "/".into(), ..Root::live() };
        let record = match root.text(Path::new("/").join(RECORD_FILE)) {
            Ok(text) => Record::parse(&text).map_err(refusal)?,
            Err(Fault::ABSENT) => return Ok(root),
            Err(fault) => return Err(refusal(format!("{RECORD_FILE}: {fault}"))),
        };
        let working_folder = record.working_folder.clone().unwrap_or_else(|| "/".into());
        Ok(Root { working_folder, record: Some(Rc::new(record)), ..root })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn is_live(&self) -> bool {
        self.folder.as_os_str() == "/"
    }

    pub(crate) fn record(&self) -> Option<&Record> {
        self.record.as_deref()
    }

    pub(crate) fn traced(&self, trace: &Rc<RefCell<Trace>>) -> Root {
        Root { trace: Some(trace.clone()), ..self.clone() }
    }

    /// For reading what must stay out of a capture.
    pub(crate) fn untraced(&self) -> Root {
        Root { trace: None, ..self.clone() }
    }

    pub(crate) fn real_path(&self, path: impl AsRef<Path>) -> Result<PathBuf, Fault> {
        let path = path.as_ref();
        self.attempt(Attempt::Find, path, || self.resolve(path, LastLink::Follow))
    }

    /// A dangling link exists.
    pub(crate) fn exists(&self, path: impl AsRef<Path>) -> bool {
        self.locate(path.as_ref(), LastLink::Keep).is_ok_and(|path| path.symlink_metadata().is_ok())
    }

    pub(crate) fn is_folder(&self, path: impl AsRef<Path>) -> bool {
        self.locate(path.as_ref(), LastLink::Follow).is_ok_and(|path| path.is_dir())
    }

    pub(crate) fn link_target(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        self.locate(path.as_ref(), LastLink::Keep).ok()?.read_link().ok()
    }

    /// The wanted names in a folder, sorted.
    pub(crate) fn list(
        &self,
        folder: impl AsRef<Path>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<OsString>, Fault> {
        let folder = folder.as_ref();
        self.attempt(Attempt::Read, folder, || {
            let on_disk = self.locate(folder, LastLink::Follow)?;
            if !self.is_live() && self.is_sealed(&on_disk.metadata()?) {
                return Err(Fault::DENIED);
            }
            let mut names = Vec::new();
            for (count, entry) in fs::read_dir(on_disk)?.enumerate() {
                if count == MOST_ENTRIES {
                    return Err(Fault::TooLarge);
                }
                names.extend(Some(entry?.file_name()).filter(|n| is_wanted(&n.to_string_lossy())));
            }
            names.sort();
            if self.trace.is_some() {
                names.iter().for_each(|name| _ = self.resolve(&folder.join(name), LastLink::Keep));
            }
            Ok(names)
        })
    }

    pub(crate) fn text(&self, path: impl AsRef<Path>) -> Result<String, Fault> {
        self.excerpt(path, str::to_owned)
    }

    /// The part of a text file that `select` keeps. A capture holds no more than that, so `select`
    /// must leave its own output as it is.
    pub(crate) fn excerpt(
        &self,
        path: impl AsRef<Path>,
        select: impl Fn(&str) -> String,
    ) -> Result<String, Fault> {
        let path = path.as_ref();
        let is_short = path.starts_with("/sys");
        self.excerpt_within(path, if is_short { LARGEST_SHORT_TEXT } else { LARGEST_TEXT }, select)
    }

    /// As [`excerpt`](Self::excerpt), of a file that must be as short as those in sysfs.
    pub(crate) fn short_excerpt(
        &self,
        path: &Path,
        select: impl Fn(&str) -> String,
    ) -> Result<String, Fault> {
        self.excerpt_within(path, LARGEST_SHORT_TEXT, select)
    }

    fn excerpt_within(
        &self,
        path: &Path,
        limit: u64,
        select: impl Fn(&str) -> String,
    ) -> Result<String, Fault> {
        let select = |bytes: Vec<u8>| Ok(select(&String::from_utf8_lossy(&bytes)));
        let text = self.parse(path, limit, select)?;
        self.keep(path, || Entry::Text(text.clone()));
        Ok(text)
    }

    /// The lines that `is_wanted` keeps.
    pub(crate) fn lines(
        &self,
        path: impl AsRef<Path>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<String, Fault> {
        self.excerpt(path, |text| {
            text.lines().filter(|line| is_wanted(line)).flat_map(|line| [line, "\n"]).collect()
        })
    }

    /// Reads a whole file. A capture gets its contents only through [`keep`](Self::keep).
    pub(crate) fn parse<T>(
        &self,
        path: &Path,
        limit: u64,
        parse: impl FnOnce(Vec<u8>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.attempt(Attempt::Read, path, || {
            // Sizes in sysfs are made up, so only reading tells.
            let mut bytes = Vec::with_capacity(4096);
            let length = self.open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
            if length as u64 > limit { Err(Fault::TooLarge) } else { parse(bytes) }
        })
    }

    pub(crate) fn library(&self, path: &Path) -> Result<(Linkage, Terms), Fault> {
        // A capture may come from another architecture, and has recorded the misfits.
        let must_be_native = self.record.is_none();
        let read = || Linkage::from_file(self.open(path)?, must_be_native);
        let (linkage, terms) = self.attempt(Attempt::Read, path, read)?;
        self.keep(path, || Entry::Library(linkage.clone(), terms.clone().into()));
        Ok((linkage, terms))
    }

    /// Says what a capture should hold for `path`.
    pub(crate) fn keep(&self, path: &Path, entry: impl FnOnce() -> Entry) {
        if self.trace.is_some()
            && let Ok(real) = self.resolve(path, LastLink::Follow)
        {
            self.trace(|trace| _ = trace.entries.insert(real, entry()));
        }
    }

    fn open(&self, path: &Path) -> Result<File, Fault> {
        let on_disk = self.locate(path, LastLink::Follow)?;
        match on_disk.metadata()? {
            metadata if self.is_sealed(&metadata) => Err(Fault::DENIED),
            metadata if metadata.is_file() => Ok(os::open(&on_disk, false)?),
            metadata if metadata.is_dir() => Err(Fault::IS_A_FOLDER),
            _ => Err(Fault::NotAFile),
        }
    }

    /// In a folder, mode 0 stands for a refusal, and so it holds for root too.
    fn is_sealed(&self, metadata: &fs::Metadata) -> bool {
        cfg!(unix) && !self.is_live() && os::inode(metadata).mode == 0
    }

    /// Replays a capture's failure, or else tries, and notes a failure for the capture being taken.
    fn attempt<T>(
        &self,
        attempt: Attempt,
        path: &Path,
        action: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let key = || (attempt, path.to_owned());
        let recorded = self.record().and_then(|record| record.faults.get(&key()));
        let outcome = action().map_err(|fault| *recorded.unwrap_or(&fault));
        let outcome = outcome.and_then(|value| recorded.map_or(Ok(value), |&fault| Err(fault)));
        if let Err(fault) = outcome
            && (fault != Fault::ABSENT || attempt == Attempt::Write)
        {
            self.trace(|trace| _ = trace.record.faults.insert(key(), fault));
        }
        outcome
    }

    fn trace(&self, change: impl FnOnce(&mut Trace)) {
        if let Some(trace) = &self.trace {
            change(&mut trace.borrow_mut());
        }
    }
}

impl Linkage {
    /// Reads the headers of a library on this machine.
    pub fn read(path: &Path) -> io::Result<Self> {
        Root::live().library(path).map(|(linkage, _)| linkage).map_err(|fault| match fault {
            Fault::Os(number) => io::Error::from_raw_os_error(number),
            _ => io::Error::other(format!("it is no library: {fault}")),
        })
    }
}
