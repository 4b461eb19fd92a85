//! A module's folder: an object for each target, and the record of what they were built from.
//!
//! The record is a stored format, since authors commit it. It is lines of `key value`.

use std::collections::BTreeSet;
use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::settings::Settings;
use crate::{Error, Object, Result};

const FILE: &str = "record.txt";
const FORMAT: &str = "hip-build 1";

pub(crate) struct Folder<'a> {
    pub path: PathBuf,
    pub source: &'a Path,
    pub settings: &'a Settings,
    /// Folders that are elsewhere on another machine, and the names that stand for them.
    pub roots: &'a [(&'static str, String)],
}

impl Folder<'_> {
    pub fn objects(&self) -> impl Iterator<Item = PathBuf> {
        // Windows allows no colon in a file's name.
        let file = |target: &String| format!("{}.hsaco", target.replace(':', "_"));
        self.settings.targets.iter().map(move |target| self.path.join(file(target)))
    }

    pub fn write(&self, objects: &[Object], compiler: &str) -> Result<()> {
        fs::create_dir_all(&self.path).map_err(Error::io("create", &self.path))?;
        // The objects of targets that are no longer wanted.
        for entry in fs::read_dir(&self.path).map_err(Error::io("list", &self.path))?.flatten() {
            let path = entry.path();
            if path.extension().is_some_and(|extension| extension == "hsaco") {
                fs::remove_file(&path).map_err(Error::io("remove", &path))?;
            }
        }
        for (path, object) in self.objects().zip(objects) {
            fs::write(&path, object.bytes()).map_err(Error::io("write", &path))?;
        }

        let mut text = format!("{FORMAT}\ncompiler {compiler}\n{}\n", self.settings_line());
        let inputs = objects.iter().flat_map(|object| object.inputs.iter().cloned());
        let started = objects.iter().map(|object| object.started).min();
        let inputs = BTreeSet::from_iter(inputs).into_iter().map(|path| (path, started));
        for (path, read_after) in inputs.chain(self.objects().map(|path| (path, None))) {
            let mut hash = fingerprint(&path).map_err(Error::io("read", &path))?;
            if read_after.is_some_and(|time| was_edited_since(&path, time)) {
                // The compiler may have read either text, so nothing may match.
                hash = "edited".into();
            }
            text += &format!("file {hash} {}\n", self.portable(&path.to_string_lossy()));
        }
        let record = self.path.join(FILE);
        fs::write(&record, text).map_err(Error::io("write", &record))
    }

    /// The files that the objects depend on, or why the objects must not be used.
    pub fn check(&self, compiler: Option<&str>) -> Result<Vec<PathBuf>, String> {
        let record = self.path.join(FILE);
        let text = fs::read_to_string(&record)
            .map_err(|cause| format!("cannot read {}: {cause}", record.display()))?;
        let has = |wanted: &str| text.lines().any(|line| line == wanted);
        if !has(FORMAT) {
            return Err(format!("{} is not in the format `{FORMAT}`", record.display()));
        }
        if !has(&self.settings_line()) {
            return Err("the targets or flags have changed".into());
        }
        if compiler.is_some_and(|compiler| !has(&format!("compiler {compiler}"))) {
            return Err("the compiler has changed".into());
        }

        let mut files = Vec::new();
        for (hash, name) in
            text.lines().filter_map(|line| line.strip_prefix("file ")?.split_once(' '))
        {
            let path = self.local(name);
            match fingerprint(&path) {
                Ok(present) if present == hash => files.push(path),
                Ok(_) => return Err(format!("{name} has changed")),
                Err(cause) => return Err(format!("cannot read {name}: {cause}")),
            }
        }
        // The objects come last, so a record that was cut short lacks one.
        match self.objects().find(|object| !files.contains(object)) {
            Some(object) => Err(format!("{} does not list {}", record.display(), object.display())),
            None => Ok(files),
        }
    }

    fn settings_line(&self) -> String {
        let Settings { targets, freestanding, .. } = self.settings;
        let mut words = vec![self.source.to_string_lossy().into_owned(), targets.join(",")];
        words.extend(freestanding.then(|| "freestanding".into()));
        words.extend(self.settings.arguments().iter().map(|flag| flag.to_string_lossy().into()));
        // As in a URL, so that a flag is one word on one line.
        let word = |word: &String| {
            self.portable(word).replace('%', "%25").replace(' ', "%20").replace('\n', "%0A")
        };
        format!("settings {}", Vec::from_iter(words.iter().map(word)).join(" "))
    }

    fn portable(&self, text: &str) -> String {
        self.roots.iter().fold(text.into(), |text, (name, folder)| text.replace(folder, name))
    }

    fn local(&self, name: &str) -> PathBuf {
        let rooted =
            |(root, folder): &(&str, String)| Some(folder.clone() + name.strip_prefix(root)?);
        self.roots.iter().find_map(rooted).unwrap_or_else(|| name.into()).into()
    }
}

/// A date in the future is a wrong clock's, and no edit.
fn was_edited_since(path: &Path, time: SystemTime) -> bool {
    let edited = fs::metadata(path).and_then(|facts| facts.modified());
    edited.is_ok_and(|edited| (time..=SystemTime::now()).contains(&edited))
}

fn fingerprint(path: &Path) -> std::io::Result<String> {
    let bytes = fs::read(path)?;
    // Git may change a text file's line endings on checkout.
    Ok(hash(&match str::from_utf8(&bytes) {
        Ok(text) => text.replace("\r\n", "\n").into_bytes(),
        Err(_) => bytes,
    }))
}

pub(crate) fn hash(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}
