//! Writes a library that has the tables which a diagnosis reads, and no code.

use object::elf::{self, Dyn64, DynamicTag, Sym64, Verdaux, Verdef, Vernaux, Verneed};
use object::pod::{bytes_of, bytes_of_slice, from_bytes};
use object::{LittleEndian as LE, Pod};

use super::elf::{Header, Segment, native_machine};
use super::linkage::Linkage;
use super::terms::{Stack, Symbols, Terms};

/// For the whole file, the dynamic table, the stack and the level of x86-64.
const SEGMENTS: usize = 4;
const HEADERS_SIZE: usize = size_of::<Header>() + SEGMENTS * size_of::<Segment>();

impl Linkage {
    /// An ELF file of a few hundred bytes that reads back as `self`. It holds no code.
    pub fn to_elf(&self) -> Vec<u8> {
        write(self, &Terms::default())
    }
}

/// An ELF file that reads back as `linkage` and `terms`.
pub(crate) fn write(linkage: &Linkage, terms: &Terms) -> Vec<u8> {
    let mut tables = Tables { strings: vec![0], ..Tables::default() };
    for (tag, text) in linkage.strings() {
        let index = tables.string(text);
        tables.dynamic.push(entry(tag, index.into()));
    }
    if terms.is_only_for_start {
        tables.dynamic.push(entry(elf::DT_FLAGS_1, elf::DF_1_NOOPEN.0));
    }
    tables.add_needed_versions(&terms.needed_versions);
    tables.add_defined_versions(&terms.defined_versions);
    terms.symbols.iter().for_each(|symbols| tables.add_symbols(symbols));
    let strings = std::mem::take(&mut tables.strings);
    tables.add(elf::DT_STRTAB, &strings);
    tables.dynamic.extend([entry(elf::DT_STRSZ, strings.len() as u64), entry(elf::DT_NULL, 0)]);

    let dynamic = bytes_of_slice(&tables.dynamic).to_vec();
    let (dynamic, note) = (tables.place(elf::PT_DYNAMIC, &dynamic), tables.place_note(terms));
    let whole = segment(elf::PT_LOAD, 0, HEADERS_SIZE + tables.body.len());
    let segments: [Segment; SEGMENTS] = [whole, dynamic, stack(terms.stack), note];
    [bytes_of(&header()), bytes_of_slice(&segments), &tables.body].concat()
}

/// What follows the headers. Addresses are offsets in the file.
#[derive(Default)]
struct Tables {
    body: Vec<u8>,
    strings: Vec<u8>,
    dynamic: Vec<Dyn64<LE>>,
}

impl Tables {
    fn string(&mut self, text: &str) -> u32 {
        let index = self.strings.len() as u32;
        self.strings.extend(text.bytes().chain([0]));
        index
    }

    fn place(&mut self, kind: elf::ProgramType, bytes: &[u8]) -> Segment {
        self.body.resize(self.body.len().next_multiple_of(8), 0);
        self.body.extend(bytes);
        segment(kind, HEADERS_SIZE + self.body.len() - bytes.len(), bytes.len())
    }

    fn add(&mut self, tag: DynamicTag, table: &[u8]) {
        if !table.is_empty() {
            let address = self.place(elf::PT_NULL, table).p_vaddr.get(LE);
            self.dynamic.push(entry(tag, address));
        }
    }

    fn add_needed_versions(&mut self, needed: &[(String, String)]) {
        let mut table = Vec::new();
        for (index, (file, version)) in needed.iter().enumerate() {
            let (mut record, mut name): (Verneed<LE>, Vernaux<LE>) = (zeros(), zeros());
            record.vn_version.set(LE, 1);
            record.vn_cnt.set(LE, 1);
            record.vn_file.set(LE, self.string(file));
            record.vn_aux.set(LE, size_of_val(&record) as u32);
            if index + 1 < needed.len() {
                record.vn_next.set(LE, (size_of_val(&record) + size_of_val(&name)) as u32);
            }
            name.vna_name.set(LE, self.string(version));
            table.extend([bytes_of(&record), bytes_of(&name)].concat());
        }
        self.add(elf::DT_VERNEED, &table);
    }

    fn add_defined_versions(&mut self, defined: &[String]) {
        let mut table = Vec::new();
        for (index, version) in defined.iter().enumerate() {
            let (mut record, mut name): (Verdef<LE>, Verdaux<LE>) = (zeros(), zeros());
            record.vd_version.set(LE, 1);
            record.vd_cnt.set(LE, 1);
            record.vd_aux.set(LE, size_of_val(&record) as u32);
            if index + 1 < defined.len() {
                record.vd_next.set(LE, (size_of_val(&record) + size_of_val(&name)) as u32);
            }
            name.vda_name.set(LE, self.string(version));
            table.extend([bytes_of(&record), bytes_of(&name)].concat());
        }
        self.add(elf::DT_VERDEF, &table);
    }

    fn add_symbols(&mut self, Symbols { needed, defined }: &Symbols) {
        let mut table: Vec<Sym64<LE>> = vec![zeros()];
        for (names, section) in [(needed, elf::SHN_UNDEF), (defined, elf::SHN_ABS)] {
            for name in names {
                let mut symbol: Sym64<LE> = zeros();
                symbol.st_name.set(LE, self.string(name));
                symbol.set_st_info(elf::STB_GLOBAL, elf::STT_FUNC);
                symbol.st_shndx.set(LE, section);
                table.push(symbol);
            }
        }
        self.add(elf::DT_SYMTAB, bytes_of_slice(&table));
        // A hash table with no buckets, which tells the number of symbols and nothing else.
        self.add(elf::DT_HASH, [0, table.len() as u32].map(u32::to_le_bytes).as_flattened());
    }

    fn place_note(&mut self, terms: &Terms) -> Segment {
        let Some(bit) = terms.isa_level.checked_sub(1) else { return zeros() };
        let head = [4, 16, elf::NT_GNU_PROPERTY_TYPE_0.0, u32::from_le_bytes(*b"GNU\0")];
        let property = [elf::GNU_PROPERTY_X86_ISA_1_NEEDED.0, 4, 1 << bit, 0];
        let note = [head, property].map(|words| words.map(u32::to_le_bytes));
        self.place(elf::PT_GNU_PROPERTY, note.as_flattened().as_flattened())
    }
}

fn header() -> Header {
    const LITTLE_ENDIAN_64: &[u8] = b"\x7fELF\x02\x01\x01";
    let mut header: Header = starting_with(LITTLE_ENDIAN_64);
    header.e_type.set(LE, elf::ET_DYN);
    header.e_machine.set(LE, native_machine().unwrap_or(elf::EM_X86_64));
    header.e_version.set(LE, 1);
    header.e_phoff.set(LE, size_of::<Header>() as u64);
    header.e_ehsize.set(LE, size_of::<Header>() as u16);
    header.e_phentsize.set(LE, size_of::<Segment>() as u16);
    header.e_phnum.set(LE, SEGMENTS as u16);
    header
}

fn stack(stack: Stack) -> Segment {
    let mut segment = segment(elf::PT_GNU_STACK, 0, 0);
    match stack {
        Stack::Plain => segment.p_flags.set(LE, elf::PF_R | elf::PF_W),
        Stack::Executable => segment.p_flags.set(LE, elf::PF_R | elf::PF_W | elf::PF_X),
        Stack::Unstated => return zeros(),
    }
    segment
}

fn segment(kind: elf::ProgramType, start: usize, size: usize) -> Segment {
    let mut segment: Segment = zeros();
    segment.p_type.set(LE, kind);
    segment.p_flags.set(LE, elf::PF_R);
    segment.p_offset.set(LE, start as u64);
    segment.p_vaddr.set(LE, start as u64);
    segment.p_filesz.set(LE, size as u64);
    segment.p_memsz.set(LE, size as u64);
    segment.p_align.set(LE, 8);
    segment
}

fn entry(tag: DynamicTag, value: u64) -> Dyn64<LE> {
    let mut entry: Dyn64<LE> = zeros();
    entry.d_tag.set(LE, tag);
    entry.d_val.set(LE, value);
    entry
}

fn zeros<T: Pod>() -> T {
    starting_with(&[])
}

/// The rest is zero.
fn starting_with<T: Pod>(start: &[u8]) -> T {
    let mut bytes = start.to_vec();
    bytes.resize(size_of::<T>(), 0);
    *from_bytes(&bytes).expect("the size is right, and ELF's types need no alignment").0
}
