//! A module's folder: an object for each target, and the record of what they were built from.

mod text;

use std::fs;
use std::hash::Hasher;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::builds::Builds;
use crate::settings::Settings;
use crate::targets::{LeftOut, Need, Target};
use crate::{Error, Result};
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

/// What a folder holds.
#[derive(Default)]
pub(crate) struct Contents {
    /// The files that Cargo must watch.
    pub files: Vec<PathBuf>,
    pub objects: Vec<PathBuf>,
    pub left_out: Vec<LeftOut>,
    /// The newer targets that were not asked for when it was written.
    pub untried: Vec<String>,
}

impl Folder<'_> {
    fn object(&self, target: &Target) -> PathBuf {
        // Windows allows no colon in a file's name.
        self.path.join(format!("{}.hsaco", target.name.replace(':', "_")))
    }

    pub fn write(&self, builds: &Builds<'_>, compiler: &str) -> Result<Contents> {
        fs::create_dir_all(&self.path).map_err(Error::io("create", &self.path))?;
        // The objects of targets that are no longer wanted.
        for entry in fs::read_dir(&self.path).map_err(Error::io("list", &self.path))?.flatten() {
            let path = entry.path();
            if path.extension().is_some_and(|extension| extension == "hsaco") {
                fs::remove_file(&path).map_err(Error::io("remove", &path))?;
            }
        }
        let mut objects = Vec::new();
        for (target, bytes) in &builds.objects {
            let path = self.object(target);
            fs::write(&path, bytes).map_err(Error::io("write", &path))?;
            objects.push(path);
        }

        let mut files = Vec::new();
        let inputs = builds.inputs.iter().map(|path| (path, builds.started));
        for (path, read_after) in inputs.chain(objects.iter().map(|path| (path, None))) {
            let mut hash = fingerprint(path).map_err(Error::io("read", path))?;
            if read_after.is_some_and(|time| was_edited_since(path, time)) {
                // The compiler may have read either text, so nothing may match.
                hash = "edited".into();
            }
            files.push((hash, self.portable(&path.to_string_lossy())));
        }
        let files = files.iter().map(|(hash, name)| (hash.as_str(), name.as_str())).collect();
        let left_out = builds.left_out.iter().map(|each| (&*each.target, &*each.reason)).collect();
        let text =
            Record { compiler, settings: &self.settings_line(), left_out, files }.to_string();
        let record = self.path.join(FILE);
        fs::write(&record, text).map_err(Error::io("write", &record))?;
        let files = builds.inputs.iter().cloned().collect();
        Ok(Contents { files, objects, left_out: builds.left_out.clone(), untried: Vec::new() })
    }

    /// What the folder holds, or why its objects must not be used.
    pub fn check(&self, compiler: Option<&str>) -> Result<Contents, String> {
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
        let mut contents = Contents { files, ..Contents::default() };
        for target @ Target { name, need } in &self.settings.targets {
            let reason = found.left_out.iter().find(|(other, _)| other == name);
            match (self.object(target), need, reason) {
                (object, ..) if contents.files.contains(&object) => contents.objects.push(object),
                (_, Need::Default | Need::Newer, Some(&(_, reason))) => {
                    contents.left_out.push(LeftOut { target: name.clone(), reason: reason.into() });
                }
                (_, Need::Newer, None) => contents.untried.push(name.clone()),
                // The objects come last, so a record that was cut short lacks one.
                (object, ..) => {
                    return Err(format!("{} does not list {}", record.display(), object.display()));
                }
            }
        }
        Ok(contents)
    }

    /// It omits the newer targets, so that committed objects stay valid as that list grows.
    fn settings_line(&self) -> String {
        let Settings { targets, freestanding, .. } = self.settings;
        let targets = targets.iter().filter(|target| target.need != Need::Newer);
        let targets = Vec::from_iter(targets.map(|target| target.name.as_str())).join(",");
        let mut words = vec![self.source.to_string_lossy().into_owned(), targets];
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
