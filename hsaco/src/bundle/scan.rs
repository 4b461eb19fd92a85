//! Walks through bundles that are too large to copy, such as those of a library's `.hip_fatbin`.

use super::compressed::{self, Decompressor};
use super::errors::not_a_bundle;
use super::{Bundle, entries};
use crate::error::Result;

/// What [`Bundle::scan`] found besides the entries.
#[derive(Debug, Clone, Copy)]
pub struct Scanned<'a> {
    compressed_format: Option<u32>,
    table_len: usize,
    rest: &'a [u8],
}

impl<'a> Scanned<'a> {
    /// The version of the compressed format, or `None` for a plain bundle.
    pub fn compressed_format(&self) -> Option<u32> {
        self.compressed_format
    }

    /// How many bytes a plain bundle's header and table of entries take. 0 for a compressed one.
    pub fn table_len(&self) -> usize {
        self.table_len
    }

    /// What follows the bundle and the zeros that pad it: in a fat binary, the next bundle.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

impl Bundle {
    /// Calls `visit` with the id and the contents of each entry that is not empty, in the bundle
    /// at the start of `bytes`.
    ///
    /// A plain bundle is not copied. Of a compressed one, only one entry and the decoder's window
    /// are in memory at a time, so damage may be found after entries have been visited.
    ///
    /// ```
    /// let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/axpy.hipfb");
    /// let section = std::fs::read(file)?.repeat(2);
    /// let (mut rest, mut ids) = (&section[..], Vec::new());
    /// while !rest.is_empty() {
    ///     rest = hsaco::Bundle::scan(rest, |id, _image| ids.push(id.to_owned()))?.rest();
    /// }
    /// assert_eq!((ids.len(), ids[0].as_str()), (8, "hipv4-amdgcn-amd-amdhsa--gfx1030"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(hidden)]
    pub fn scan(bytes: &[u8], visit: impl FnMut(&str, &[u8])) -> Result<Scanned<'_>> {
        let (compressed_format, (table_len, len)) = if bytes.starts_with(compressed::MAGIC) {
            let decompressor = Decompressor::new(bytes)?;
            (Some(decompressor.format), (0, scan_compressed(decompressor, visit)?))
        } else if bytes.starts_with(entries::MAGIC) {
            (None, scan_plain(bytes, visit)?)
        } else {
            return Err(not_a_bundle());
        };
        let padding = bytes[len..].iter().take_while(|&&byte| byte == 0).count();
        Ok(Scanned { compressed_format, table_len, rest: &bytes[len + padding..] })
    }
}

/// Returns the lengths of the table and of the whole bundle.
fn scan_plain(bytes: &[u8], mut visit: impl FnMut(&str, &[u8])) -> Result<(usize, usize)> {
    let table = entries::parse(bytes, bytes.len())?;
    for entry in table.entries.into_iter().filter(|entry| !entry.range.is_empty()) {
        visit(&entry.id, &bytes[entry.range]);
    }
    Ok((table.len, table.end))
}

fn scan_compressed(mut source: Decompressor, mut visit: impl FnMut(&str, &[u8])) -> Result<usize> {
    let start = source.start()?;
    let start_len = start.len();
    let mut entries = entries::parse(&start, source.plain_len)?.entries;
    entries.retain(|entry| !entry.range.is_empty());
    entries.sort_by_key(|entry| entry.range.start);

    for entry in entries {
        let (from, to) = (entry.range.start, entry.range.end);
        let mut image = start[from.min(start_len)..to.min(start_len)].to_vec();
        source.advance(from, |_| ())?;
        source.append(to, &mut image)?;
        visit(&entry.id, &image);
    }
    source.finish()
}
