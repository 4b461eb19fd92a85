//! A library's dynamic table. Like the system's loader, this goes by the program headers alone.

use std::fs::File;
use std::io;
use std::path::Path;

use object::elf::{self, DynamicTag, FileHeader64, ProgramHeader64};
use object::read::elf::{Dyn, FileHeader, ProgramHeader};
use object::{LittleEndian as LE, ReadCache, ReadRef};

use crate::files::{Fault, Root};

const LARGEST_TABLE: u64 = 64 << 10;
const LONGEST_NAME: u64 = 4096;
pub(super) const MOST_DEPENDENCIES: usize = 512;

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
    /// Reads the headers of a library on this machine.
    pub fn read(path: &Path) -> io::Result<Self> {
        Root::live().library(path).map_err(|fault| match fault {
            Fault::Os(number) => io::Error::from_raw_os_error(number),
            _ => io::Error::other(format!("it is no library: {fault}")),
        })
    }

    pub(crate) fn from_file(file: File, must_be_native: bool) -> Result<Self, Fault> {
        let file = &ReadCache::new(file);
        let segments = segments(file, must_be_native)?;
        let dynamic = segments.iter().find(|segment| segment.p_type(LE) == elf::PT_DYNAMIC);
        let dynamic = dynamic.ok_or(Fault::NotALibrary)?;
        if dynamic.p_filesz(LE) > LARGEST_TABLE {
            return Err(Fault::TooLarge);
        }
        let entries = dynamic.dynamic(LE, file).ok().flatten().ok_or(Fault::Garbled)?;
        let entries = entries.iter().take_while(|entry| entry.d_tag(LE) != elf::DT_NULL);
        let values = |tag| entries.clone().filter(move |e| e.d_tag(LE) == tag).map(|e| e.d_val(LE));

        let strings =
            values(elf::DT_STRTAB).next().and_then(|address| offset_of(address, segments));
        let string = |index: u64, longest| {
            let start = strings.and_then(|strings| strings.checked_add(index));
            start.and_then(|start| string_at(file, start, longest)).ok_or(Fault::Garbled)
        };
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

pub(super) fn native_machine() -> Option<elf::Machine> {
    match std::env::consts::ARCH {
        "x86_64" => Some(elf::EM_X86_64),
        "aarch64" => Some(elf::EM_AARCH64),
        "powerpc64" => Some(elf::EM_PPC64),
        _ => None,
    }
}

fn segments(file: &ReadCache<File>, must_be_native: bool) -> Result<&[ProgramHeader64<LE>], Fault> {
    const ELF_32: &[u8] = b"\x7fELF\x01";
    let start =
        file.read_bytes_at(0, size_of::<FileHeader64<LE>>() as u64).or(Err(Fault::CutShort))?;
    let Ok(header) = FileHeader64::<LE>::parse(file) else {
        return Err(if start.starts_with(ELF_32) {
            Fault::OtherArchitecture
        } else {
            Fault::NotALibrary
        });
    };
    if must_be_native && native_machine().is_some_and(|native| native != header.e_machine(LE)) {
        return Err(Fault::OtherArchitecture);
    }
    // The largest count means that the real one is elsewhere, and has no bound.
    if header.e_type(LE) != elf::ET_DYN || header.e_phnum.get(LE) == u16::MAX {
        return Err(Fault::NotALibrary);
    }
    let segments = header.program_headers(LE, file).or(Err(Fault::CutShort))?;
    // The system's loader maps such a file without complaint, and then dies of SIGBUS.
    let end =
        |segment: &ProgramHeader64<LE>| segment.p_offset(LE).saturating_add(segment.p_filesz(LE));
    let length = file.len().or(Err(Fault::CutShort))?;
    match loaded(segments).any(|segment| end(segment) > length) {
        true => Err(Fault::CutShort),
        false => Ok(segments),
    }
}

fn loaded(segments: &[ProgramHeader64<LE>]) -> impl Iterator<Item = &ProgramHeader64<LE>> {
    segments.iter().filter(|segment| segment.p_type(LE) == elf::PT_LOAD)
}

fn offset_of(address: u64, segments: &[ProgramHeader64<LE>]) -> Option<u64> {
    loaded(segments).find_map(|segment| {
        let within = address.checked_sub(segment.p_vaddr(LE))?;
        (within < segment.p_filesz(LE)).then(|| segment.p_offset(LE) + within)
    })
}

fn string_at(file: &ReadCache<File>, start: u64, longest: u64) -> Option<String> {
    const USUAL_LENGTH: u64 = 256;
    let available = file.len().ok()?.checked_sub(start)?;
    [USUAL_LENGTH, longest].into_iter().find_map(|length| {
        let bytes = file.read_bytes_at(start, length.min(available)).ok()?;
        Some(std::ffi::CStr::from_bytes_until_nul(bytes).ok()?.to_string_lossy().into_owned())
    })
}
