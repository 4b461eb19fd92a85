//! Notices a library that is cut short. glibc maps one without complaint, and then dies of SIGBUS.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Whether `path` is a 64-bit ELF file that ends before one of the segments that would be mapped.
pub(super) fn is_cut_short(path: &Path) -> bool {
    const LITTLE_ENDIAN_64: &[u8] = b"\x7fELF\x02\x01";
    const SEGMENT_SIZE: usize = 56;
    const PT_LOAD: [u8; 4] = 1_u32.to_le_bytes();
    let check = || {
        let length = path.metadata().ok().filter(|file| file.is_file())?.len();
        let mut start = Vec::new();
        File::open(path).ok()?.take(4096).read_to_end(&mut start).ok()?;
        let number = |bytes: &[u8], at| Some(u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let (table, count) = (number(&start, 32)?, number(&start, 56)? & 0xffff);
        let table = start.get(table.try_into().ok()?..)?.chunks_exact(SEGMENT_SIZE);
        let loaded = table.take(count as usize).filter(|segment| segment.starts_with(&PT_LOAD));
        let end = |segment| Some(number(segment, 8)?.saturating_add(number(segment, 32)?));
        Some(start.starts_with(LITTLE_ENDIAN_64) && loaded.filter_map(end).max()? > length)
    };
    check().unwrap_or(false)
}
