//! Writes a library that has a dynamic table and nothing else.

use object::elf::{self, Dyn64, FileHeader64, ProgramHeader64};
use object::pod::{bytes_of, bytes_of_slice, from_bytes};
use object::{LittleEndian as LE, Pod};

use super::linkage::{Linkage, native_machine};

type Header = FileHeader64<LE>;
type Segment = ProgramHeader64<LE>;

impl Linkage {
    /// An ELF file of a few hundred bytes that reads back as `self`. It holds no code.
    pub fn to_elf(&self) -> Vec<u8> {
        let (mut strings, mut entries) = (vec![0], Vec::new());
        for (tag, text) in self.strings() {
            entries.push(entry(tag, strings.len()));
            strings.extend(text.bytes().chain([0]));
        }
        let table_start = size_of::<Header>() + 2 * size_of::<Segment>();
        let table_size = (entries.len() + 3) * size_of::<Dyn64<LE>>();
        entries.push(entry(elf::DT_STRTAB, table_start + table_size));
        entries.extend([entry(elf::DT_STRSZ, strings.len()), entry(elf::DT_NULL, 0)]);
        let segments = [
            segment(elf::PT_LOAD, 0, table_start + table_size + strings.len()),
            segment(elf::PT_DYNAMIC, table_start, table_size),
        ];
        [bytes_of(&header()), bytes_of_slice(&segments), bytes_of_slice(&entries), &strings]
            .concat()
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
    header.e_phnum.set(LE, 2);
    header
}

fn segment(kind: elf::ProgramType, start: usize, size: usize) -> Segment {
    let mut segment: Segment = starting_with(&[]);
    segment.p_type.set(LE, kind);
    segment.p_flags.set(LE, elf::PF_R);
    segment.p_offset.set(LE, start as u64);
    segment.p_vaddr.set(LE, start as u64);
    segment.p_filesz.set(LE, size as u64);
    segment.p_memsz.set(LE, size as u64);
    segment
}

fn entry(tag: elf::DynamicTag, value: usize) -> Dyn64<LE> {
    let mut entry: Dyn64<LE> = starting_with(&[]);
    entry.d_tag.set(LE, tag);
    entry.d_val.set(LE, value as u64);
    entry
}

/// The rest is zero.
fn starting_with<T: Pod>(start: &[u8]) -> T {
    let mut bytes = start.to_vec();
    bytes.resize(size_of::<T>(), 0);
    *from_bytes(&bytes).expect("the size is right, and ELF's types need no alignment").0
}
