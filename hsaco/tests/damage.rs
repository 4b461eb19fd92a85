//! Damaged images are refused, each by the check meant for it, and never cause a panic.

#[cfg(target_os = "linux")]
use hsaco::{CodeObject, ErrorKind};

const SAMPLE: &[u8] = include_bytes!("data/scale-gfx906.hsaco");

const PT_LOAD: u64 = 1;
const PT_NOTE: u64 = 4;
const SHT_PROGBITS: u64 = 1;
const SHT_SYMTAB: u64 = 2;
const SHT_STRTAB: u64 = 3;
const SHT_RELA: u64 = 4;
const SHT_NOTE: u64 = 7;
const SHT_DYNSYM: u64 = 11;

fn number(offset: usize, len: usize) -> u64 {
    SAMPLE[offset..][..len].iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// The offset of the `nth` program header of type `kind`.
fn program(kind: u64, nth: usize) -> usize {
    let offsets = (number(32, 8) as usize..).step_by(56);
    offsets.filter(|&offset| number(offset, 4) == kind).nth(nth).unwrap()
}

/// The offset of the first section header of type `kind`.
fn section(kind: u64) -> usize {
    (number(40, 8) as usize..).step_by(64).find(|&offset| number(offset + 4, 4) == kind).unwrap()
}

fn contents(section_kind: u64) -> usize {
    number(section(section_kind) + 24, 8) as usize
}

/// The offset just past the first occurrence of `text`.
fn after(text: &[u8]) -> usize {
    SAMPLE.windows(text.len()).position(|window| window == text).unwrap() + text.len()
}

#[track_caller]
fn assert_refused(image: &[u8], kind: ErrorKind, finding: &str) {
    let error = CodeObject::parse(image).unwrap_err();
    assert!(error.to_string().contains(finding), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
}

fn patched(offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut image = SAMPLE.to_vec();
    image[offset..][..bytes.len()].copy_from_slice(bytes);
    image
}

#[track_caller]
fn assert_damaged(offset: usize, bytes: &[u8], finding: &str) {
    assert_refused(&patched(offset, bytes), ErrorKind::Damaged, finding);
}

#[test]
fn other_files_are_named() {
    for (image, finding) in [
        (vec![], "empty"),
        (b"some text".to_vec(), "not an ELF"),
        (b"__CLANG_OFFLOAD_BUNDLE__".to_vec(), "offload bundle"),
        (patched(18, &[62]), "another kind of processor"),
        (patched(7, &[65]), "graphics driver"),
        (patched(16, &[1]), "link it"),
    ] {
        assert_refused(&image, ErrorKind::NotACodeObject, finding);
    }
}

#[test]
fn every_truncation_is_refused_and_padding_is_dropped() {
    for len in 4..SAMPLE.len() {
        assert_refused(&SAMPLE[..len], ErrorKind::Damaged, &format!("ends after {len} "));
    }
    assert_eq!(CodeObject::parse(&[SAMPLE, &[0; 100]].concat()).unwrap().bytes(), SAMPLE);
}

#[test]
fn limits_are_enforced() {
    let mut many_sections = patched(60, &[1, 1]);
    many_sections.resize(SAMPLE.len() + 257 * 64, 0);
    for (image, finding) in [
        (patched(8, &[0]), "version 2"),
        (patched(43, &[0x80]), "it claims"),
        (patched(program(PT_LOAD, 0) + 44, &[2]), "GPU memory"),
        (many_sections, "more than 256"),
    ] {
        assert_refused(&image, ErrorKind::Unsupported, finding);
    }
}

#[test]
fn damaged_tables_are_refused() {
    assert_damaged(58, &[63], "entry size");
    assert_damaged(60, &[0, 0], "no section table");
    assert_damaged(program(PT_LOAD, 1) + 34, &[1], "segment 2 lies outside the file");
    assert_damaged(program(PT_LOAD, 1) + 40, &[0, 0], "smaller than its contents");
    assert_damaged(program(PT_LOAD, 1) + 16, &[0, 0], "overlaps");
    assert_damaged(program(PT_LOAD, 1) + 16, &[4], "misaligned");
    assert_damaged(56, &[1], "no loadable segment");
    assert_damaged(section(SHT_PROGBITS) + 26, &[1], "section .rodata lies outside the file");
    assert_damaged(section(SHT_PROGBITS) + 40, &[99], "section that does not exist");
    assert_damaged(section(SHT_PROGBITS) + 24, &[1], "section .rodata is in no segment");
    assert_damaged(section(SHT_DYNSYM) + 56, &[0], ".dynsym gives a wrong entry size");
    assert_damaged(contents(SHT_DYNSYM) + 24 + 18, &[1], "lies outside its section");
    assert_damaged(contents(SHT_RELA) + 3, &[1], "is in no segment");
    assert_damaged(contents(SHT_RELA) + 12, &[99], "symbol that does not exist");
    assert_damaged(program(PT_NOTE, 0), &[0], "no metadata");
    assert_damaged(section(SHT_NOTE) + 4, &[1], "different metadata");
}

#[test]
fn damaged_kernels_are_refused() {
    let descriptor = CodeObject::parse(SAMPLE).unwrap().kernels()[0].descriptor_address() as usize;
    assert_damaged(descriptor, &[1], "disagree on its memory");
    assert_damaged(descriptor + 4, &[1], "disagree on its memory");
    assert_damaged(descriptor + 16, &[4], "does not lead to its code");
    assert_damaged(descriptor + 19, &[1], "does not lead to its code");
    assert_damaged(after(b"scale.k"), b"x", "has no descriptor");
    assert_damaged(after(b"amdhsa.kernel"), b"x", "metadata is unreadable");
    assert_damaged(after(b"amdhsa.version\x92"), &[0], "claims version 0");
    assert_damaged(after(b".wavefront_size"), &[48], "waves of 48");
    assert_damaged(after(b".max_flat_workgroup_size\xcc"), &[0], "no work-items");
    assert_damaged(after(b".kernarg_segment_align"), &[3], "to 3 bytes");
    assert_damaged(after(b".kernarg_segment_size"), &[31], "outside the argument buffer");
    assert_damaged(after(b".offset"), &[4], "argument 1 of kernel \"scale\" overlaps");
    assert_damaged(after(b"\xa5.size"), &[4], "pointer of 4 bytes");
    assert_damaged(after(b"by_valu"), b"x", "no kind of argument");
    assert_damaged(after(b"read_onl"), b"x", "no kind of access");
}

/// The sample, with metadata that has no kernels but an unknown key nested `depth` deep.
fn nested(depth: usize) -> Vec<u8> {
    let start = b"\x83\xaeamdhsa.version\x92\x01\x01\xaeamdhsa.kernels\x90\xa1?";
    patched(after(b"AMDGPU\0\0"), &[&start[..], &vec![0x91; depth - 1], &[0]].concat())
}

#[test]
fn a_repeated_key_is_refused() {
    assert_damaged(after(b".sgpr_count") - 10, b"v", "`.vgpr_count` is there twice");
    let twice = b"\x82\xaeamdhsa.kernels\x90\xaeamdhsa.kernels\x90";
    assert_damaged(after(b"AMDGPU\0\0"), twice, "`amdhsa.kernels` is there twice");
}

#[test]
fn nesting_is_limited() {
    assert!(CodeObject::parse(&nested(16)).unwrap().kernels().is_empty());
    assert_refused(&nested(17), ErrorKind::Damaged, "depth limit");
}

/// The sample with `contents` and `sections` added. Each of those is a type, a link, and a range of
/// the contents.
fn with_sections(contents: &[u8], sections: &[(u64, u64, std::ops::Range<usize>)]) -> Vec<u8> {
    let mut image = [SAMPLE, contents].concat();
    let table_start = image.len() as u64;
    image.extend(&SAMPLE[number(40, 8) as usize..]);
    for (kind, link, range) in sections {
        let (offset, len) = ((SAMPLE.len() + range.start) as u64, range.len() as u64);
        image.extend([kind << 32, 0, 0, offset, len, *link, 1, 24].map(u64::to_le_bytes).concat());
    }
    image[40..48].copy_from_slice(&table_start.to_le_bytes());
    image[60] += sections.len() as u8;
    image
}

#[test]
fn symbols_that_share_one_long_name_are_limited() {
    const NAME_LEN: usize = 64 << 10;
    let sharing = |count: usize| {
        let contents = [vec![b'x'; NAME_LEN - 1], vec![0; 1 + 24 * count]].concat();
        let names = (SHT_STRTAB, 0, 0..NAME_LEN);
        with_sections(&contents, &[names, (SHT_SYMTAB, number(60, 2), NAME_LEN..contents.len())])
    };
    CodeObject::parse(&sharing(16)).unwrap();
    assert_refused(&sharing(10_000), ErrorKind::Unsupported, "more than 16 times its size");
}

#[test]
fn tables_that_share_their_bytes_are_refused() {
    let sharing = |count| with_sections(&[0; 12_000], &vec![(SHT_NOTE, 0, 0..12_000); count]);
    CodeObject::parse(&sharing(1)).unwrap();
    assert_refused(&sharing(2), ErrorKind::Damaged, "its sections or its notes overlap");

    let note = &SAMPLE[program(PT_NOTE, 0)..][..56];
    let programs = &SAMPLE[number(32, 8) as usize..][..56 * number(56, 2) as usize];
    let mut image = with_sections(&[programs, &note.repeat(100)].concat(), &[]);
    image[32..40].copy_from_slice(&(SAMPLE.len() as u64).to_le_bytes());
    CodeObject::parse(&image).unwrap();
    image[56] += 100;
    assert_refused(&image, ErrorKind::Damaged, "its sections or its notes overlap");
}

#[test]
#[cfg(target_os = "linux")]
fn claimed_lengths_take_no_memory() {
    test_support::with_memory_cap(100, || {
        assert_damaged(43, &[0x7f], "it ends after");
        let kernels = after(b"amdhsa.kernels");
        for array_map_or_string in [0xdd, 0xdf, 0xdb] {
            let claim = [array_map_or_string, 0xff, 0xff, 0xff, 0xff];
            assert_damaged(kernels, &claim, "metadata is unreadable");
        }
    });
}
