//! `ld.so.conf`, from which `ldconfig` builds the loader's cache.

use std::path::{Path, PathBuf};

use crate::files::Root;

const FILE: &str = "/etc/ld.so.conf";
const USUAL_INCLUDE: &str = "/etc/ld.so.conf.d/*.conf";
const MOST_FILES: usize = 256;
pub(super) const MOST_FOLDERS: usize = 256;

/// The folders that it names, in order. `None` if the machine has no such configuration.
pub(crate) fn folders(root: &Root) -> Option<Vec<PathBuf>> {
    let mut reader = Reader { root, files: Vec::new(), includes: 0, folders: Vec::new() };
    reader.include(Path::new(if root.exists(FILE) { FILE } else { USUAL_INCLUDE }));
    reader.folders.truncate(MOST_FOLDERS);
    (!reader.files.is_empty()).then_some(reader.folders)
}

struct Reader<'a> {
    root: &'a Root,
    files: Vec<PathBuf>,
    includes: usize,
    folders: Vec<PathBuf>,
}

impl Reader<'_> {
    /// The last part of `pattern` may have a `*`.
    fn include(&mut self, pattern: &Path) {
        self.includes += 1;
        let (Some(folder), Some(name)) = (pattern.parent(), pattern.file_name()) else { return };
        if self.includes > MOST_FILES {
            return;
        }
        let names = match name.to_string_lossy().split_once('*') {
            Some((start, end)) => {
                let matches =
                    |name: &str| name.strip_prefix(start).is_some_and(|n| n.ends_with(end));
                self.root.list(folder, matches).unwrap_or_default()
            }
            None => vec![name.to_owned()],
        };
        names.iter().for_each(|name| self.read(folder, &folder.join(name)));
    }

    fn read(&mut self, folder: &Path, file: &Path) {
        if self.files.len() == MOST_FILES || self.files.iter().any(|seen| seen == file) {
            return;
        }
        self.files.push(file.to_owned());
        let without_comments = |text: &str| {
            let lines = text.lines().filter_map(|line| line.split('#').next()).map(str::trim);
            let lines = lines.filter(|line| line.starts_with('/') || line.starts_with("include"));
            lines.take(MOST_FOLDERS).flat_map(|line| [line, "\n"]).collect()
        };
        for line in self.root.short_excerpt(file, without_comments).unwrap_or_default().lines() {
            match line.strip_prefix("include") {
                Some(patterns) => {
                    patterns.split_whitespace().for_each(|p| self.include(&folder.join(p)))
                }
                None => self.folders.push(line.into()),
            }
        }
    }
}
