//! What a library asks of its process besides other libraries, and what it offers to them.

use object::elf::{self, Sym64, Verdaux, Verdef, Vernaux, Verneed};
use object::read::elf::{GnuHashTable, NoteIterator, ProgramHeader, Sym};
use object::{LittleEndian as LE, ReadRef};

use super::elf::{Elf, Header, LARGEST_TABLE};

const MOST_VERSIONS: usize = 1024;
const LONGEST_NAME: u64 = 256;
const MOST_SYMBOLS: u32 = 1 << 16;
const LARGEST_STRINGS: u64 = 8 << 20;
const MOST_INTERFACE_SYMBOLS: usize = 4096;

/// ROCm's C interfaces: how their functions' names start, and the library that has them. These gain
/// functions under an old symbol version, so only the names tell that two releases do not fit.
const INTERFACES: [(&str, &str); 7] = [
    ("hsa_", "libhsa-runtime64."),
    ("hsaKmt", "libhsakmt."),
    ("amd_comgr_", "libamd_comgr."),
    ("amdgpu_", "libdrm_amdgpu."),
    ("hiprtc", "libhiprtc."),
    ("hip", "libamdhip64."),
    ("rocblas_", "librocblas."),
];

/// The conditions of loading a library. A table that cannot be read counts as empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub(crate) stack: Stack,
    /// Whether it was linked with `-z nodlopen`.
    pub(crate) is_only_for_start: bool,
    /// The level of x86-64 that it needs, from 1 to 4, or 0 if it does not say.
    pub(crate) isa_level: u32,
    /// Each library's name with a version of its symbols that must be there.
    pub(crate) needed_versions: Vec<(String, String)>,
    pub(crate) defined_versions: Vec<String>,
    /// `None` for a library that is not ROCm's, whose symbols are not read.
    pub(crate) symbols: Option<Symbols>,
}

/// What a library says of the stack.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stack {
    #[default]
    Plain,
    Executable,
    /// It has no `PT_GNU_STACK`, which on x86-64 asks for an executable stack too.
    Unstated,
}

/// The functions of ROCm's C interfaces that a library needs, and those that it defines.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Symbols {
    pub(crate) needed: Vec<String>,
    pub(crate) defined: Vec<String>,
}

impl Terms {
    /// `name` is what the library calls itself.
    pub(super) fn of(library: &Elf, name: &str) -> Terms {
        let is_x86 = library.machine == elf::EM_X86_64;
        let stack = match library.segment(elf::PT_GNU_STACK) {
            Some(stack) if stack.p_flags(LE).0 & elf::PF_X.0 != 0 => Stack::Executable,
            None if is_x86 => Stack::Unstated,
            _ => Stack::Plain,
        };
        let mut rocms = INTERFACES.iter().map(|row| row.1).chain(["libMIOpen."]);
        Terms {
            stack,
            is_only_for_start: library.has_flag(elf::DF_1_NOOPEN),
            isa_level: isa_level(library).filter(|_| is_x86).unwrap_or(0),
            needed_versions: needed_versions(library).unwrap_or_default(),
            defined_versions: defined_versions(library).unwrap_or_default(),
            symbols: rocms.any(|stem| name.starts_with(stem)).then(|| symbols(library)).flatten(),
        }
    }
}

/// How the name of the library starts that should define `symbol`, if that is one of ROCm's.
pub(crate) fn provider_of(symbol: &[u8]) -> Option<&'static str> {
    let is_in = |start: &str| match symbol.strip_prefix(start.as_bytes()) {
        // hipBLAS and its like go on in lower case.
        Some(rest) => start != "hip" || rest.first().is_some_and(u8::is_ascii_uppercase),
        None => false,
    };
    INTERFACES.iter().find(|row| is_in(row.0)).map(|row| row.1)
}

fn isa_level(library: &Elf) -> Option<u32> {
    let segment = library.segment(elf::PT_GNU_PROPERTY)?;
    let bytes = library.bytes(segment.p_offset(LE), segment.p_filesz(LE).min(LARGEST_TABLE))?;
    let note = NoteIterator::<Header>::new(LE, segment.p_align(LE), bytes).ok()?.next().ok()??;
    let mut properties = note.gnu_properties(LE)?.map_while(Result::ok);
    let needed = properties.find(|each| each.pr_type() == elf::GNU_PROPERTY_X86_ISA_1_NEEDED)?;
    Some(needed.data_u32(LE).ok()?.checked_ilog2()? + 1)
}

/// The records of a list in which each gives the distance to the next, with their places.
fn chain<T: object::Pod>(
    table: &[u8],
    first: u64,
    distance: fn(&T) -> u32,
) -> impl Iterator<Item = Option<(u64, &T)>> {
    let read = move |at| Some((at, table.read_at::<T>(at).ok()?));
    std::iter::successors(Some(read(first)), move |&previous| {
        let (at, record) = previous.filter(|(_, record)| distance(record) != 0)?;
        Some(read(at + u64::from(distance(record))))
    })
}

fn needed_versions(library: &Elf) -> Option<Vec<(String, String)>> {
    let table = library.bytes(library.table(elf::DT_VERNEED)?, LARGEST_TABLE / 4)?;
    let name = |index: u32| library.string(index.into(), LONGEST_NAME);
    let mut needed = Vec::new();
    for file in chain(table, 0, |file: &Verneed<LE>| file.vn_next.get(LE)).take(MOST_VERSIONS) {
        let (at, file) = file?;
        let first = at + u64::from(file.vn_aux.get(LE));
        let versions = chain(table, first, |version: &Vernaux<LE>| version.vna_next.get(LE));
        for version in versions.take(MOST_VERSIONS - needed.len()) {
            let (_, version) = version?;
            if version.vna_flags.get(LE).0 & elf::VER_FLG_WEAK.0 == 0 {
                needed.push((name(file.vn_file.get(LE))?, name(version.vna_name.get(LE))?));
            }
        }
    }
    Some(needed)
}

fn defined_versions(library: &Elf) -> Option<Vec<String>> {
    let table = library.bytes(library.table(elf::DT_VERDEF)?, LARGEST_TABLE / 4)?;
    let versions = chain(table, 0, |version: &Verdef<LE>| version.vd_next.get(LE));
    // A part of the list would make the rest seem missing.
    let names = versions.enumerate().map(|(count, version)| {
        let (at, version) = version.filter(|_| count < MOST_VERSIONS)?;
        let name: &Verdaux<LE> = table.read_at(at + u64::from(version.vd_aux.get(LE))).ok()?;
        library.string(name.vda_name.get(LE).into(), LONGEST_NAME)
    });
    names.collect()
}

fn symbols(library: &Elf) -> Option<Symbols> {
    let count = symbol_count(library).filter(|&count| count <= MOST_SYMBOLS)?;
    let table: &[Sym64<LE>] =
        library.file.read_slice_at(library.table(elf::DT_SYMTAB)?, count as usize).ok()?;
    let size = library.values(elf::DT_STRSZ).next().filter(|&size| size <= LARGEST_STRINGS)?;
    let strings = library.bytes(library.table(elf::DT_STRTAB)?, size)?;
    let mut symbols = Symbols::default();
    for symbol in table {
        let name = strings.get(symbol.st_name(LE) as usize..)?;
        let list = match symbol.is_undefined(LE) {
            _ if provider_of(name).is_none() => continue,
            true if symbol.is_weak() => continue,
            true => &mut symbols.needed,
            false => &mut symbols.defined,
        };
        if list.len() == MOST_INTERFACE_SYMBOLS {
            return None;
        }
        let name = &name[..name.len().min(LONGEST_NAME as usize)];
        list.push(std::ffi::CStr::from_bytes_until_nul(name).ok()?.to_str().ok()?.to_owned());
    }
    Some(symbols)
}

/// Only the hash tables tell how many symbols there are.
fn symbol_count(library: &Elf) -> Option<u32> {
    if let Some(table) = library.table(elf::DT_HASH) {
        return Some(library.file.read_at::<elf::HashHeader<LE>>(table).ok()?.chain_count.get(LE));
    }
    let table = library.table(elf::DT_GNU_HASH)?;
    [16 << 10, 1 << 20].into_iter().find_map(|size| {
        GnuHashTable::<Header>::parse(LE, library.bytes(table, size)?).ok()?.symbol_table_length(LE)
    })
}
