//! The names in a library's dynamic table.

use std::fs::File;

use object::ReadCache;
use object::elf::{self, DynamicTag};

use super::Terms;
use super::elf::{Elf, LARGEST_TABLE};
use crate::files::fault::Fault;

const LONGEST_NAME: u64 = 4096;
pub(crate) const MOST_DEPENDENCIES: usize = 512;

/// What a library calls itself, what it needs, and where it looks for that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linkage {
    /// `DT_SONAME`.
    pub name: Option<String>,
    /// `DT_NEEDED`.
    pub needs: Vec<String>,
    /// `DT_RPATH`.
    pub rpath: Option<String>,
    /// `DT_RUNPATH`.
    pub runpath: Option<String>,
}

impl Linkage {
    /// Reads all that a diagnosis needs of a library.
    pub(crate) fn from_file(file: File, must_be_native: bool) -> Result<(Self, Terms), Fault> {
        let file = ReadCache::new(file);
        let library = Elf::parse(&file, must_be_native)?;
        let linkage = Linkage::of(&library)?;
        let terms = Terms::of(&library, linkage.name.as_deref().unwrap_or_default());
        Ok((linkage, terms))
    }

    fn of(library: &Elf) -> Result<Self, Fault> {
        let values = |tag| library.values(tag);
        let string = |index, longest| library.string(index, longest).ok_or(Fault::Garbled);
        let first = |tag| values(tag).next().map(|index| string(index, LARGEST_TABLE)).transpose();
        if values(elf::DT_NEEDED).count() > MOST_DEPENDENCIES {
            return Err(Fault::TooLarge);
        }
        let needs = values(elf::DT_NEEDED).map(|index| string(index, LONGEST_NAME));
        let needs: Vec<String> = needs.collect::<Result<_, _>>()?;
        // They may share their bytes in the file, and each library's are kept.
        if needs.iter().map(|name| name.len() as u64).sum::<u64>() > LARGEST_TABLE {
            return Err(Fault::TooLarge);
        }
        Ok(Linkage {
            name: first(elf::DT_SONAME)?,
            needs,
            rpath: first(elf::DT_RPATH)?,
            runpath: first(elf::DT_RUNPATH)?,
        })
    }

    /// The first dependency whose name starts with `prefix`.
    pub fn needed(&self, prefix: &str) -> Option<&str> {
        self.needs.iter().map(String::as_str).find(|name| name.starts_with(prefix))
    }

    pub(crate) fn strings(&self) -> impl Iterator<Item = (DynamicTag, &String)> {
        let single = [
            (elf::DT_SONAME, &self.name),
            (elf::DT_RPATH, &self.rpath),
            (elf::DT_RUNPATH, &self.runpath),
        ];
        let single = single.into_iter().filter_map(|(tag, text)| Some((tag, text.as_ref()?)));
        self.needs.iter().map(|name| (elf::DT_NEEDED, name)).chain(single)
    }
}
