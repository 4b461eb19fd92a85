//! The table at the start of a plain bundle.

use std::ops::Range;

use super::errors::{damaged, unsupported};
use super::id::EntryId;
use super::reader::Reader;
use crate::error::Result;

pub(super) const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";

const MAX_ENTRIES: u64 = 4096;
const MAX_ID_LEN: usize = 1024;
pub(super) const MAX_TABLE_LEN: usize = MAGIC.len() + 8 + MAX_ENTRIES as usize * (24 + MAX_ID_LEN);

#[derive(Clone)]
pub(super) struct Entry {
    /// The offload kind, the triple and the target: `hipv4-amdgcn-amd-amdhsa--gfx906:xnack-`.
    pub(super) id: String,
    pub(super) range: Range<usize>,
}

impl Entry {
    pub(super) fn is_for_amd_gpu(&self) -> bool {
        EntryId::new(&self.id).is_for_amd_gpu()
    }
}

pub(super) struct Table {
    /// Each lies within the bundle.
    pub(super) entries: Vec<Entry>,
    /// Where the table itself ends.
    pub(super) len: usize,
    /// Where the last of the table and its entries ends.
    pub(super) end: usize,
}

/// Whether a count and a first entry follow the magic number, as text or machine code would not.
pub(super) fn is_likely(bytes: &[u8]) -> bool {
    let mut reader = Reader::new(bytes.strip_prefix(MAGIC).unwrap_or_default());
    let [count, _, _, id_len] = [(); 4].map(|()| reader.number(8).unwrap_or(0));
    (1..=MAX_ENTRIES).contains(&count) && (1..=MAX_ID_LEN as u64).contains(&id_len)
}

/// The table at the `start` of a plain bundle that has at most `bundle_len` bytes.
pub(super) fn parse(start: &[u8], bundle_len: usize) -> Result<Table> {
    let mut reader = Reader::new(start);
    if reader.bytes(MAGIC.len())? != MAGIC {
        return Err(damaged("what it decompresses to is not a plain bundle"));
    }
    let count = reader.number(8)?;
    if count > MAX_ENTRIES {
        return Err(unsupported(format_args!(
            "it claims {count} entries, and the limit is {MAX_ENTRIES}"
        )));
    }
    let entries: Vec<_> =
        (0..count).map(|_| read_entry(&mut reader, bundle_len)).collect::<Result<_>>()?;
    check_disjoint(&entries, reader.position())?;
    let end = entries.iter().map(|entry| entry.range.end).fold(reader.position(), usize::max);
    Ok(Table { entries, len: reader.position(), end })
}

fn read_entry(reader: &mut Reader, bundle_len: usize) -> Result<Entry> {
    let (offset, len, id_len) = (reader.number(8)?, reader.number(8)?, reader.number(8)?);
    let id_len = usize::try_from(id_len)
        .ok()
        .filter(|&id_len| id_len <= MAX_ID_LEN)
        .ok_or_else(|| damaged(format_args!("an entry claims a name of {id_len} bytes")))?;
    let id = String::from_utf8_lossy(reader.bytes(id_len)?).into_owned();
    match (usize::try_from(offset), usize::try_from(offset.saturating_add(len))) {
        (Ok(start), Ok(end)) if end <= bundle_len => Ok(Entry { id, range: start..end }),
        _ => Err(damaged(format_args!(
            "it ends after {bundle_len} bytes, but entry {id:?} claims {len} at offset {offset}"
        ))),
    }
}

/// Entries that shared bytes would let a small bundle cost its reader many large copies.
fn check_disjoint(entries: &[Entry], table_len: usize) -> Result<()> {
    let mut filled: Vec<_> = entries.iter().filter(|entry| !entry.range.is_empty()).collect();
    filled.sort_by_key(|entry| entry.range.start);
    let mut free_from = table_len;
    for entry in filled {
        if entry.range.start < free_from {
            let id = &entry.id;
            return Err(damaged(format_args!("entry {id:?} overlaps another, or the header")));
        }
        free_from = entry.range.end;
    }
    Ok(())
}
