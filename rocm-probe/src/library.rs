//! Shared libraries, read as files and never loaded.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use object::elf::{DT_NEEDED, DT_SONAME, FileHeader64};
use object::read::elf::{Dyn, FileHeader};
use object::{LittleEndian, ReadCache};

/// What a library calls itself, and what it needs.
#[derive(Debug, Default)]
pub struct Linkage {
    pub name: Option<String>,
    pub needs: Vec<String>,
}

impl Linkage {
    pub fn read(path: &Path) -> io::Result<Self> {
        let file = ReadCache::new(File::open(path)?);
        Self::parse(&file).map_err(|cause| io::Error::other(format!("it is no library: {cause}")))
    }

    fn parse(file: &ReadCache<File>) -> object::Result<Self> {
        let sections = FileHeader64::<LittleEndian>::parse(file)?.sections(LittleEndian, file)?;
        let mut linkage = Self::default();
        let Some((entries, link)) = sections.dynamic(LittleEndian, file)? else {
            return Ok(linkage);
        };
        let strings = sections.strings(LittleEndian, file, link)?;
        for entry in entries {
            let text = || Ok(String::from_utf8_lossy(entry.string(LittleEndian, strings)?).into());
            match entry.d_tag(LittleEndian) {
                DT_SONAME => linkage.name = Some(text()?),
                DT_NEEDED => linkage.needs.push(text()?),
                _ => {}
            }
        }
        Ok(linkage)
    }
}

/// The file that this process has mapped at `address`.
pub fn file_mapped_at(address: usize) -> Option<PathBuf> {
    let maps = fs::read("/proc/self/maps").ok()?;
    String::from_utf8_lossy(&maps).lines().find_map(|line| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let [start, end] = [start, end].map(|text| usize::from_str_radix(text, 16).ok());
        (start?..end?).contains(&address).then_some(line[line.find('/')?..].into())
    })
}
