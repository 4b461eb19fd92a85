//! Reads a library as the system's loader does, by its program headers alone.

use std::ffi::CStr;
use std::fs::File;

use object::elf::{self, Dyn64, DynamicTag, FileHeader64, ProgramHeader64};
use object::read::elf::{Dyn, FileHeader, ProgramHeader};
use object::{LittleEndian as LE, ReadCache, ReadRef};

use crate::files::fault::Fault;

pub(super) const LARGEST_TABLE: u64 = 64 << 10;

pub(super) type Header = FileHeader64<LE>;
pub(super) type Segment = ProgramHeader64<LE>;

/// A library whose headers the system's loader would accept.
pub(super) struct Elf<'a> {
    pub(super) file: &'a ReadCache<File>,
    pub(super) machine: elf::Machine,
    segments: &'a [Segment],
    dynamic: &'a [Dyn64<LE>],
    /// Where in the file the dynamic table's strings start.
    strings: Option<u64>,
}

impl<'a> Elf<'a> {
    pub(super) fn parse(file: &'a ReadCache<File>, must_be_native: bool) -> Result<Self, Fault> {
        let header = header(file, must_be_native)?;
        let segments = header.program_headers(LE, file).or(Err(Fault::CutShort))?;
        let machine = header.e_machine(LE);
        let mut library = Elf { file, machine, segments, dynamic: &[], strings: None };
        library.check_mapping()?;

        // A file of debugging information alone has an empty one.
        let dynamic = library.segment(elf::PT_DYNAMIC).filter(|table| table.p_filesz(LE) > 0);
        let dynamic = dynamic.ok_or(Fault::NotALibrary)?;
        if dynamic.p_filesz(LE) > LARGEST_TABLE {
            return Err(Fault::TooLarge);
        }
        let entries = dynamic.dynamic(LE, file).ok().flatten().ok_or(Fault::Garbled)?;
        let end = entries.iter().position(|entry| entry.d_tag(LE) == elf::DT_NULL);
        library.dynamic = &entries[..end.unwrap_or(entries.len())];
        library.strings = library.table(elf::DT_STRTAB);
        if library.has_flag(elf::DF_1_PIE) { Err(Fault::NotALibrary) } else { Ok(library) }
    }

    /// The last segment of this `kind`, which is the one that the loader obeys.
    pub(super) fn segment(&self, kind: elf::ProgramType) -> Option<&'a Segment> {
        self.segments.iter().rfind(|segment| segment.p_type(LE) == kind)
    }

    /// The values of the dynamic table's entries with this `tag`.
    pub(super) fn values(&self, tag: DynamicTag) -> impl Iterator<Item = u64> {
        self.dynamic.iter().filter(move |entry| entry.d_tag(LE) == tag).map(|entry| entry.d_val(LE))
    }

    pub(super) fn has_flag(&self, flag: elf::DynamicFlags1) -> bool {
        self.values(elf::DT_FLAGS_1).any(|flags| flags & flag.0 != 0)
    }

    /// Where in the file the table starts whose address the entry `tag` holds.
    pub(super) fn table(&self, tag: DynamicTag) -> Option<u64> {
        let address = self.values(tag).next()?;
        self.loaded().find_map(|segment| {
            let within = address.checked_sub(segment.p_vaddr(LE))?;
            (within < segment.p_filesz(LE)).then(|| segment.p_offset(LE) + within)
        })
    }

    /// `most` bytes from `start` on, or as many as the file has.
    pub(super) fn bytes(&self, start: u64, most: u64) -> Option<&'a [u8]> {
        let available = self.file.len().ok()?.checked_sub(start)?;
        self.file.read_bytes_at(start, most.min(available)).ok()
    }

    /// The string at `index` among the dynamic table's, if it is shorter than `longest`.
    pub(super) fn string(&self, index: u64, longest: u64) -> Option<String> {
        // Most strings are short and lie together, and the cache then serves them from one read.
        const BLOCK: u64 = 4096;
        let start = self.strings?.checked_add(index)?;
        let in_block = self.bytes(start - start % BLOCK, BLOCK + 256)?;
        let in_block = in_block.get((start % BLOCK) as usize..)?;
        let until_nul = |bytes: &'a [u8]| CStr::from_bytes_until_nul(bytes).ok();
        let string = until_nul(in_block).or_else(|| until_nul(self.bytes(start, longest)?))?;
        ((string.count_bytes() as u64) < longest).then(|| string.to_string_lossy().into_owned())
    }

    fn loaded(&self) -> impl Iterator<Item = &'a Segment> {
        self.segments.iter().filter(|segment| segment.p_type(LE) == elf::PT_LOAD)
    }

    fn check_mapping(&self) -> Result<(), Fault> {
        const SMALLEST_PAGE: u64 = 4096;
        let length = self.file.len().or(Err(Fault::CutShort))?;
        self.loaded().try_for_each(|segment| {
            let start = segment.p_offset(LE);
            if !segment.p_vaddr(LE).wrapping_sub(start).is_multiple_of(SMALLEST_PAGE) {
                return Err(Fault::Garbled);
            }
            // The system's loader maps such a file without complaint, and then dies of SIGBUS.
            let is_cut_short = start.saturating_add(segment.p_filesz(LE)) > length;
            if is_cut_short { Err(Fault::CutShort) } else { Ok(()) }
        })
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

/// The checks of `open_verify` in glibc's `elf/dl-load.c`.
fn header(file: &ReadCache<File>, must_be_native: bool) -> Result<&Header, Fault> {
    let start = file.read_bytes_at(0, size_of::<Header>() as u64).or(Err(Fault::CutShort))?;
    match start[..16] {
        [0x7f, b'E', b'L', b'F', 1, ..] | [0x7f, b'E', b'L', b'F', 2, 2, ..] => {
            return Err(Fault::OtherArchitecture);
        }
        // After the class, the byte order and the version come the ABI and its own version.
        [_, _, _, _, _, _, _, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        | [_, _, _, _, _, _, _, 3, _, 0, 0, 0, 0, 0, 0, 0] => {}
        _ => return Err(Fault::NotALibrary),
    }
    let header = Header::parse(file).or(Err(Fault::NotALibrary))?;
    if must_be_native && native_machine().is_some_and(|native| native != header.e_machine(LE)) {
        return Err(Fault::OtherArchitecture);
    }
    let is_library = header.e_type(LE) == elf::ET_DYN
        && header.e_version.get(LE) == 1
        && usize::from(header.e_phentsize.get(LE)) == size_of::<Segment>()
        // The largest count means that the real one is elsewhere, and has no bound.
        && header.e_phnum.get(LE) != u16::MAX;
    if is_library { Ok(header) } else { Err(Fault::NotALibrary) }
}
