//! A module's folder: an object for each target, and the record of what they were built from.

mod text;

use std::collections::BTreeSet;
use std::fs;
use std::hash::Hasher;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::settings::Settings;
use crate::{Error, Object, Result};
use text::Record;

const FILE: &str = "record.txt";
/// No code object may be larger.
const LARGEST_LISTED_FILE: u64 = 2 << 30;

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

        let mut files = Vec::new();
        let inputs = objects.iter().flat_map(|object| object.inputs.iter().cloned());
        let started = objects.iter().map(|object| object.started).min();
        let inputs = BTreeSet::from_iter(inputs).into_iter().map(|path| (path, started));
        for (path, read_after) in inputs.chain(self.objects().map(|path| (path, None))) {
            let mut hash = fingerprint(&path).map_err(Error::io("read", &path))?;
            if read_after.is_some_and(|time| was_edited_since(&path, time)) {
                // The compiler may have read either text, so nothing may match.
                hash = "edited".into();
            }
            files.push((hash, self.portable(&path.to_string_lossy())));
        }
        let files = files.iter().map(|(hash, name)| (hash.as_str(), name.as_str())).collect();
        let text = Record { compiler, settings: &self.settings_line(), files }.to_string();
        let record = self.path.join(FILE);
        fs::write(&record, text).map_err(Error::io("write", &record))
    }

    /// The files that the objects depend on, or why the objects must not be used.
    pub fn check(&self, compiler: Option<&str>) -> Result<Vec<PathBuf>, String> {
        let record = self.path.join(FILE);
        let mut bytes = Vec::new();
        plain_file_len(&record)
            .and_then(|_| fs::File::open(&record))
            .and_then(|file| file.take(Record::MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| format!("cannot read {}: {cause}", record.display()))?;
        let found = Record::parse(&bytes).map_err(|flaw| format!("{} {flaw}", record.display()))?;
        if found.settings != self.settings_line() {
            return Err("the targets or flags have changed".into());
        }
        if compiler.is_some_and(|compiler| compiler != found.compiler) {
            return Err("the compiler has changed".into());
        }

        let mut files = Vec::new();
        for (hash, name) in found.files {
            let path = self.local(name);
            let present = plain_file_len(&path).and_then(|len| match len {
                ..=LARGEST_LISTED_FILE => fingerprint(&path),
                _ => Err(io::Error::other("it is past the limit of 2 GiB")),
            });
            match present {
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
        Vec::from_iter(words.iter().map(word)).join(" ")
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

/// Reading a pipe or a device might never end.
fn plain_file_len(path: &Path) -> io::Result<u64> {
    let facts = fs::metadata(path)?;
    facts.is_file().then_some(facts.len()).ok_or_else(|| io::Error::other("it is not a plain file"))
}

fn fingerprint(path: &Path) -> io::Result<String> {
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
