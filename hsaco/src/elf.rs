//! Checks the ELF container: every offset, index and address that a loader would follow.

use std::collections::HashMap;
use std::sync::Arc;

use object::LittleEndian as LE;
use object::elf::{self, FileHeader64, ProgramHeader64, SectionHeader64};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, Sym};

use crate::error::{Error, Result, ensure_intact};
use crate::header::raw_header;
use crate::linkage;
use crate::segment::Segment;

type SectionTable<'a> = object::read::elf::SectionTable<'a, FileHeader64<LE>>;

const NT_AMDGPU_METADATA: u32 = 32;
const MAX_LOADED_SIZE: u64 = 1 << 32;
/// Linkers write about ten segments and twenty sections. A bound keeps the checks linear in the
/// image's size, however its tables overlap.
const MAX_TABLE_ENTRIES: usize = 256;
/// Symbols may share their names' bytes, so reading each name could take quadratic time.
const MAX_NAME_BYTES_PER_BYTE: usize = 16;

/// The parts of a checked ELF file that describe its kernels.
pub(crate) struct Elf<'a> {
    pub(crate) segments: Vec<Segment>,
    /// The addresses of the exported symbols.
    pub(crate) symbols: HashMap<&'a [u8], u64>,
    /// MessagePack documents: one for each translation unit that was linked in.
    pub(crate) metadata: Vec<&'a [u8]>,
    /// Why ROCm would not load it, though it is intact, and what to do.
    pub(crate) obstacle: Option<String>,
}

impl<'a> Elf<'a> {
    pub(crate) fn parse(image: &'a Arc<[u8]>) -> Result<Self> {
        let bytes: &[u8] = image;
        let header = raw_header(bytes)?;
        let programs = header.program_headers(LE, bytes).map_err(Error::damaged)?;
        let sections = header.sections(LE, bytes).map_err(Error::damaged)?;
        if programs.len().max(sections.len()) > MAX_TABLE_ENTRIES {
            return Err(Error::unsupported(format_args!(
                "it has more than {MAX_TABLE_ENTRIES} segments or sections"
            )));
        }
        let segments = loadable_segments(image, programs)?;
        sections.iter().try_for_each(|each| check_section(bytes, &sections, each, &segments))?;
        check_total_size(bytes, programs, &sections)?;
        let mut name_budget = bytes.len().saturating_mul(MAX_NAME_BYTES_PER_BYTE);
        for section in sections.iter() {
            check_symbols(bytes, &sections, section, &mut name_budget)?;
            check_relocations(bytes, &sections, section, &segments)?;
        }
        let symbols = exported_symbols(bytes, &sections)?;
        let metadata = metadata_notes(bytes, programs, &sections)?;
        let obstacle = linkage::obstacle(bytes, &sections).map_err(Error::damaged)?;
        Ok(Self { segments, symbols, metadata, obstacle })
    }
}

fn loadable_segments(image: &Arc<[u8]>, programs: &[ProgramHeader64<LE>]) -> Result<Vec<Segment>> {
    let mut segments = Vec::new();
    let mut loaded_size = 0;
    for (index, program) in programs.iter().enumerate() {
        let (offset, file_size) = program.file_range(LE);
        let file_end = offset.saturating_add(file_size);
        ensure_intact!(file_end <= image.len() as u64, "segment {index} lies outside the file");
        if program.p_type(LE) != elf::PT_LOAD {
            continue;
        }
        let (address, memory_size) = (program.p_vaddr(LE), program.p_memsz(LE));
        let align = program.p_align(LE).max(1);
        ensure_intact!(file_size <= memory_size, "segment {index} is smaller than its contents");
        ensure_intact!(address >= loaded_size, "segment {index} overlaps the one before it");
        ensure_intact!(
            align.is_power_of_two() && address % align == offset % align,
            "segment {index} is misaligned"
        );
        loaded_size = address.saturating_add(memory_size);
        if loaded_size > MAX_LOADED_SIZE {
            return Err(Error::unsupported(format_args!(
                "it needs {loaded_size} bytes of GPU memory, and the limit is {MAX_LOADED_SIZE}"
            )));
        }
        let flags = program.p_flags(LE).0;
        segments.push(Segment {
            image: Arc::clone(image),
            file_range: offset as usize..file_end as usize,
            address,
            memory_size,
            writable: flags & elf::PF_W.0 != 0,
            executable: flags & elf::PF_X.0 != 0,
        });
    }
    ensure_intact!(!segments.is_empty(), "it has no loadable segment");
    Ok(segments)
}

fn check_section(
    bytes: &[u8],
    sections: &SectionTable,
    section: &SectionHeader64<LE>,
    segments: &[Segment],
) -> Result<()> {
    let name = sections.section_name(LE, section).map_err(Error::damaged)?.escape_ascii();
    let (offset, file_size) = section.file_range(LE).unwrap_or((section.sh_offset(LE), 0));
    ensure_intact!(
        offset.saturating_add(file_size) <= bytes.len() as u64,
        "section {name} lies outside the file"
    );
    ensure_intact!(
        section.link(LE).0 < sections.len()
            && (!section.has_info_link(LE) || section.info_link(LE).0 < sections.len()),
        "section {name} refers to a section that does not exist"
    );
    let entry_size = match section.sh_type(LE) {
        elf::SHT_SYMTAB | elf::SHT_DYNSYM => Some(size_of::<elf::Sym64<LE>>()),
        elf::SHT_RELA => Some(size_of::<elf::Rela64<LE>>()),
        _ => None,
    };
    ensure_intact!(
        entry_size.is_none_or(|size| size as u64 == section.sh_entsize(LE)),
        "section {name} gives a wrong entry size"
    );
    if is_loaded(section) && section.sh_size(LE) > 0 {
        let address = section.sh_addr(LE);
        let is_in_place = |segment: &Segment| {
            segment.contains(address, section.sh_size(LE))
                && (file_size == 0
                    || segment.file_range.start as u64 + (address - segment.address) == offset)
        };
        ensure_intact!(segments.iter().any(is_in_place), "section {name} is in no segment");
    }
    Ok(())
}

/// Tables that shared their bytes would each be read, and the notes among them kept, in full.
fn check_total_size(
    bytes: &[u8],
    programs: &[ProgramHeader64<LE>],
    sections: &SectionTable,
) -> Result<()> {
    let in_sections = sections.iter().filter_map(|section| Some(section.file_range(LE)?.1));
    let notes = programs.iter().filter(|program| program.p_type(LE) == elf::PT_NOTE);
    let in_notes = notes.map(|program| program.p_filesz(LE));
    ensure_intact!(
        in_sections.sum::<u64>().max(in_notes.sum()) <= bytes.len() as u64,
        "its sections or its notes overlap"
    );
    Ok(())
}

fn is_loaded(section: &SectionHeader64<LE>) -> bool {
    section.sh_flags(LE).0 & elf::SHF_ALLOC.0 != 0
}

fn check_symbols(
    bytes: &[u8],
    sections: &SectionTable,
    table: &SectionHeader64<LE>,
    name_budget: &mut usize,
) -> Result<()> {
    if !matches!(table.sh_type(LE), elf::SHT_SYMTAB | elf::SHT_DYNSYM) {
        return Ok(());
    }
    let strings = sections.strings(LE, bytes, table.link(LE)).map_err(Error::damaged)?;
    let symbols: &[elf::Sym64<LE>] = table.data_as_array(LE, bytes).map_err(Error::damaged)?;
    for symbol in symbols {
        let name = symbol.name(LE, strings).map_err(Error::damaged)?;
        *name_budget = name_budget.checked_sub(name.len()).ok_or_else(|| {
            Error::unsupported(format_args!(
                "its symbols' names add up to more than {MAX_NAME_BYTES_PER_BYTE} times its size"
            ))
        })?;
        let name = name.escape_ascii();
        let index = symbol.st_shndx(LE);
        if matches!(index, elf::SHN_UNDEF | elf::SHN_ABS) {
            continue;
        }
        let section = sections.section(object::SectionIndex(index.0.into()));
        let section = section.map_err(Error::damaged)?;
        let start = symbol.st_value(LE).checked_sub(section.sh_addr(LE));
        let end = start.and_then(|start| start.checked_add(symbol.st_size(LE)));
        ensure_intact!(
            end.is_some_and(|end| end <= section.sh_size(LE)),
            "symbol {name} lies outside its section"
        );
    }
    Ok(())
}

fn check_relocations(
    bytes: &[u8],
    sections: &SectionTable,
    section: &SectionHeader64<LE>,
    segments: &[Segment],
) -> Result<()> {
    let Some((relocations, link)) = section.rela(LE, bytes).map_err(Error::damaged)? else {
        return Ok(());
    };
    let symbols = sections.symbol_table_by_index(LE, bytes, link).map_err(Error::damaged)?;
    for relocation in relocations {
        let address = relocation.r_offset.get(LE);
        ensure_intact!(
            (relocation.r_sym(LE, false) as usize) < symbols.len(),
            "the relocation at {address:#x} refers to a symbol that does not exist"
        );
        ensure_intact!(
            !is_loaded(section) || segments.iter().any(|segment| segment.contains(address, 8)),
            "the relocation at {address:#x} is in no segment"
        );
    }
    Ok(())
}

fn exported_symbols<'a>(
    bytes: &'a [u8],
    sections: &SectionTable<'a>,
) -> Result<HashMap<&'a [u8], u64>> {
    let table = sections.symbols(LE, bytes, elf::SHT_DYNSYM).map_err(Error::damaged)?;
    let defined = table.iter().filter(|symbol| !symbol.is_undefined(LE));
    defined
        .map(|symbol| {
            let name = table.symbol_name(LE, symbol).map_err(Error::damaged)?;
            Ok((name, symbol.st_value(LE)))
        })
        .collect()
}

/// Some readers find the notes by segment and others by section, so both ways must agree.
fn metadata_notes<'a>(
    bytes: &'a [u8],
    programs: &[ProgramHeader64<LE>],
    sections: &SectionTable<'a>,
) -> Result<Vec<&'a [u8]>> {
    let by_segment = collect_metadata(programs.iter().map(|program| program.notes(LE, bytes)))?;
    let by_section = collect_metadata(sections.iter().map(|section| section.notes(LE, bytes)))?;
    ensure_intact!(!by_segment.is_empty(), "it has no metadata");
    ensure_intact!(by_segment == by_section, "its segments and sections hold different metadata");
    Ok(by_segment)
}

type Notes<'a> = object::read::elf::NoteIterator<'a, FileHeader64<LE>>;

fn collect_metadata<'a>(
    places: impl Iterator<Item = object::Result<Option<Notes<'a>>>>,
) -> Result<Vec<&'a [u8]>> {
    let mut documents = Vec::new();
    for place in places {
        for note in place.map_err(Error::damaged)?.into_iter().flatten() {
            let note = note.map_err(Error::damaged)?;
            if note.name() == b"AMDGPU" && note.n_type(LE).0 == NT_AMDGPU_METADATA {
                documents.push(note.desc());
            }
        }
    }
    Ok(documents)
}
