//! glibc's `ld.so.cache`, which maps a library's name to its path.

use std::cell::RefCell;
use std::ffi::CStr;
use std::path::{Path, PathBuf};

use crate::files::{Entry, Fault, PATH_MAX, Root, os};

pub(crate) const FILE: &str = "/etc/ld.so.cache";
const LARGEST: u64 = 16 << 20;
const MAGIC: &[u8] = b"glibc-ld.so.cache1.1";
const HEADER_SIZE: usize = 48;
const ENTRY_SIZE: usize = 24;
/// Before glibc 2.32, a table in an older format comes first.
const OLD_MAGIC: &[u8] = b"ld.so-1.7.0\0";
const OLD_HEADER_SIZE: usize = 16;
const OLD_ENTRY_SIZE: usize = 12;
/// One name has an entry for each architecture and folder that has it.
const MOST_PATHS: usize = 16;

pub(super) struct Cache {
    /// From the header on, which is where the strings' offsets count from.
    bytes: Vec<u8>,
    count: usize,
    /// All that a capture keeps: the rest would list the user's software.
    used: RefCell<Vec<(String, PathBuf)>>,
}

impl Cache {
    pub(super) fn read(root: &Root) -> Result<Cache, Fault> {
        let cache =
            root.parse(FILE.as_ref(), LARGEST, |b| Cache::parse(b).ok_or(Fault::Garbled))?;
        root.keep(FILE.as_ref(), || Entry::LoaderCache(Vec::new()));
        Ok(cache)
    }

    fn parse(mut bytes: Vec<u8>) -> Option<Cache> {
        if bytes.starts_with(OLD_MAGIC) {
            let table = number(&bytes, OLD_MAGIC.len())?.checked_mul(OLD_ENTRY_SIZE)?;
            bytes = bytes.get(table.checked_add(OLD_HEADER_SIZE)?.next_multiple_of(8)..)?.to_vec();
        }
        let count = number(&bytes, MAGIC.len())?;
        let room = bytes.len().checked_sub(HEADER_SIZE)? / ENTRY_SIZE;
        (bytes.starts_with(MAGIC) && count <= room).then(|| Cache {
            bytes,
            count,
            used: RefCell::default(),
        })
    }

    pub(super) fn paths_of(&self, root: &Root, name: &str) -> Vec<PathBuf> {
        let key = [name.as_bytes(), b"\0"].concat();
        let entries = self.bytes[HEADER_SIZE..].chunks_exact(ENTRY_SIZE).take(self.count);
        let string = |entry, field| self.bytes.get(number(entry, field)?..);
        let named = entries.filter(|&entry| string(entry, 4).is_some_and(|s| s.starts_with(&key)));
        let paths = named.take(MOST_PATHS).filter_map(|entry| {
            let text = string(entry, 8)?;
            let path = CStr::from_bytes_until_nul(&text[..text.len().min(PATH_MAX)]).ok()?;
            Some(os::string_from(path.to_bytes()).into())
        });
        let paths: Vec<PathBuf> = paths.collect();
        root.keep(Path::new(FILE), || {
            let mut used = self.used.borrow_mut();
            used.retain(|entry| entry.0 != name);
            used.extend(paths.iter().map(|path| (name.to_owned(), path.clone())));
            Entry::LoaderCache(used.clone())
        });
        paths
    }
}

/// A cache with these names and paths.
pub(crate) fn write(entries: &[(&str, PathBuf)]) -> Vec<u8> {
    const X86_64_LIBRARY: usize = 0x303;
    let bytes_of = |number: usize| u32::try_from(number).unwrap_or(u32::MAX).to_le_bytes();
    let strings_start = HEADER_SIZE + entries.len() * ENTRY_SIZE;
    let (mut table, mut strings) = (Vec::new(), Vec::new());
    for (name, path) in entries {
        table.extend(bytes_of(X86_64_LIBRARY));
        for text in [name.as_bytes(), path.as_os_str().as_encoded_bytes()] {
            table.extend(bytes_of(strings_start + strings.len()));
            strings.extend(text.iter().chain(&[0]));
        }
        table.resize(table.len().next_multiple_of(ENTRY_SIZE), 0);
    }
    let mut header = [MAGIC, &bytes_of(entries.len()), &bytes_of(strings.len())].concat();
    header.resize(HEADER_SIZE, 0);
    [header, table, strings].concat()
}

fn number(bytes: &[u8], offset: usize) -> Option<usize> {
    u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?).try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_layouts_are_read() {
        let entries = [("liba.so.1", "/x/liba.so.1".into()), ("liba.so", "/y/liba.so".into())];
        let new = write(&entries);
        let old = [OLD_MAGIC, &1u32.to_le_bytes(), &[0; 16], &new].concat();
        for bytes in [new.clone(), old] {
            let cache = Cache::parse(bytes).unwrap();
            assert_eq!(cache.paths_of(&Root::live(), "liba.so"), [Path::new("/y/liba.so")]);
            assert!(cache.paths_of(&Root::live(), "liba").is_empty());
        }
        assert!(Cache::parse(new[..HEADER_SIZE + ENTRY_SIZE].to_vec()).is_none());
    }

    #[test]
    fn a_damaged_cache_is_refused_or_gives_paths_that_it_holds() {
        let new = write(&[("liba.so", "/x/liba.so".into()), ("liba.so", "/y/liba.so".into())]);
        let old = [OLD_MAGIC, &1u32.to_le_bytes(), &[0; 16], &new].concat();
        let (mut random, root, mut found) = (fastrand::Rng::with_seed(232), Root::live(), 0);
        for mut bytes in [new, old].into_iter().cycle().take(5000) {
            let place = random.usize(..bytes.len());
            match random.u8(..8) {
                0 => bytes.truncate(place),
                _ => bytes[place] = random.u8(..),
            }
            for path in
                Cache::parse(bytes.clone()).iter().flat_map(|c| c.paths_of(&root, "liba.so"))
            {
                let string = [path.as_os_str().as_encoded_bytes(), b"\0"].concat();
                assert!(!cfg!(unix) || bytes.windows(string.len()).any(|held| held == string));
                found += 1;
            }
        }
        assert!(found > 2500, "{found}");
    }
}
