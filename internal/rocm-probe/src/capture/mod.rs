//! Writes a folder that diagnoses like the machine: it keeps what one diagnosis read.

mod names;
mod python;
mod serials;

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use names::Names;
use serials::Serials;

use crate::files::library::{Terms, write_stand_in};
use crate::files::{Entry, Fault, Ownership, RECORD_FILE, Record, Trace, os};
use crate::libraries::write_loader_cache;
use crate::{Error, Linkage, Machine, escape};

impl Machine {
    /// Writes what a diagnosis reads into `folder`, for a bug report.
    ///
    /// User names, host names and serial numbers are replaced, and libraries become stand-ins
    /// with no code. Anyone who diagnoses `folder` gets the same findings, with those
    /// replacements.
    ///
    /// # Errors
    /// If `folder` exists and is not empty, or cannot be written.
    pub fn capture(&self, folder: &Path) -> Result<(), Error> {
        write(self, folder)
    }
}

fn write(machine: &Machine, folder: &Path) -> Result<(), Error> {
    let refusal = |reason| Error(format!("cannot write a capture to {}: {reason}", escape(folder)));
    match fs::read_dir(folder).map(|mut entries| entries.next().is_some()).map_err(Fault::from) {
        Ok(true) => return Err(refusal("it is not empty; name a new folder".to_owned())),
        Ok(false) | Err(Fault::ABSENT) => {}
        Err(fault) => return Err(refusal(fault.to_string())),
    }
    let trace = Rc::new(RefCell::new(Trace::default()));
    let variables = python::without_unrelated_folders(machine);
    Machine { root: machine.root.traced(&trace), variables: variables.clone() }.diagnose();
    let mut trace = trace.take();
    trace.record.variables = variables;

    let mut writer =
        Writer { names: Names::find(machine, texts(&trace)), serials: Serials::default() };
    writer.write(&trace, folder).map_err(|cause| refusal(Fault::from(cause).to_string()))
}

/// Everything in a trace that may mention a home folder.
fn texts(trace: &Trace) -> impl Iterator<Item = &OsStr> {
    let in_entries = trace.entries.iter().flat_map(|(path, entry)| {
        let inside: Vec<&OsStr> = match entry {
            Entry::Folder => Vec::new(),
            Entry::Link(target) => vec![target.as_ref()],
            Entry::Text(text) => vec![text.as_ref()],
            Entry::Library(library, _) => {
                library.strings().map(|(_, text)| text.as_ref()).collect()
            }
            Entry::LoaderCache(entries) => entries.iter().map(|entry| entry.1.as_ref()).collect(),
        };
        inside.into_iter().chain([path.as_ref()])
    });
    let record = &trace.record;
    (record.variables.iter().map(|(_, value)| value))
        .chain(record.working_folder.iter().map(AsRef::as_ref))
        .chain(in_entries)
}

struct Writer {
    names: Names,
    serials: Serials,
}

impl Writer {
    fn write(&mut self, trace: &Trace, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut links = Vec::new();
        for (path, entry) in &trace.entries {
            let renamed = self.path(path);
            let file = folder.join(renamed.strip_prefix("/").unwrap_or(&renamed));
            match entry {
                Entry::Folder => fs::create_dir_all(file)?,
                Entry::Link(target) if is_kernels(path) => links.push((inward(path, target), file)),
                Entry::Link(target) => links.push((inward(path, &self.path(target)), file)),
                Entry::Text(text) => fs::write(file, self.text(path, text))?,
                Entry::Library(library, terms) => fs::write(file, self.library(library, terms))?,
                Entry::LoaderCache(entries) => {
                    let entries = entries.iter().map(|(name, path)| (&name[..], self.path(path)));
                    fs::write(file, write_loader_cache(&entries.collect::<Vec<_>>()))?;
                }
            }
        }
        fs::write(folder.join(RECORD_FILE), self.record(&trace.record).to_string())?;
        // Links come last, so that nothing is written through one.
        links.iter().try_for_each(|(target, link)| os::symlink(target, link))
    }

    fn path(&self, path: &Path) -> PathBuf {
        if is_kernels(path) { path.to_owned() } else { self.names.replace(path).into() }
    }

    fn text(&mut self, path: &Path, text: &str) -> String {
        match path.ends_with("properties") {
            true => self.serials.replace_in_properties(text),
            false if text.contains('/') || path.ends_with(".flatpak-info") => {
                self.names.replace_in_text(text)
            }
            false => text.to_owned(),
        }
    }

    fn library(&self, library: &Linkage, terms: &Terms) -> Vec<u8> {
        let replace = |text: &String| match text.contains('/') {
            true => self.names.replace_in_text(text),
            false => text.clone(),
        };
        let linkage = Linkage {
            name: library.name.as_ref().map(replace),
            needs: library.needs.iter().map(replace).collect(),
            rpath: library.rpath.as_ref().map(replace),
            runpath: library.runpath.as_ref().map(replace),
        };
        let needed = terms.needed_versions.iter();
        let terms = Terms {
            needed_versions: needed
                .map(|(file, version)| (replace(file), version.clone()))
                .collect(),
            defined_versions: terms.defined_versions.iter().map(replace).collect(),
            ..terms.clone()
        };
        write_stand_in(&linkage, &terms)
    }

    fn record(&mut self, record: &Record) -> Record {
        let variables = record.variables.iter().map(|(name, value)| {
            match name.ends_with("_VISIBLE_DEVICES") || name == "GPU_DEVICE_ORDINAL" {
                true => (name, self.serials.replace_in_list(value)),
                false => (name, self.names.replace(value)),
            }
        });
        let variables = variables.collect();
        let faults = record.faults.iter();
        let faults = faults.map(|((attempt, path), &fault)| ((*attempt, self.path(path)), fault));
        let owners = record.owners.iter().map(|(path, owner)| {
            let group_name = owner.group_name.as_ref().map(|name| self.names.replace_in_text(name));
            (self.path(path), Ownership { group_name, ..owner.clone() })
        });
        Record {
            variables,
            working_folder: record.working_folder.as_ref().map(|folder| self.path(folder)),
            faults: faults.collect(),
            owners: owners.collect(),
        }
    }
}

/// The kernel names these files, so a user's name in one is chance.
fn is_kernels(path: &Path) -> bool {
    path.starts_with("/sys") || path.starts_with("/proc")
}

/// Makes an absolute target relative, so that whoever browses the capture stays inside it.
fn inward(link: &Path, target: &Path) -> PathBuf {
    let Ok(below_root) = target.strip_prefix("/") else { return target.to_owned() };
    let up = link.ancestors().skip(2).map(|_| "..");
    PathBuf::from_iter(std::iter::once(".").chain(up)).join(below_root)
}
