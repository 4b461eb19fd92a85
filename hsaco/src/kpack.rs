//! ROCm's kernel packs: the `.kpack` archives that hold a library's code for one GPU each, and the
//! reference that is left in the library.
//!
//! An archive is `KPAK`, a 32-bit version, the 64-bit offset of its table, the code objects, and
//! the table in MessagePack.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;

use crate::bundle;
use crate::error::{Error, ErrorKind, Result};
use crate::message_pack::{Decode, Decoded, Reader, Value, field, optional, required};

const MAGIC: &[u8] = b"KPAK";
const VERSION: u32 = 1;
/// All that ROCm's own reader looks at.
const MAX_REFERENCE_LEN: usize = 64 << 10;
const MAX_TABLE_LEN: usize = 4 << 20;
const MAX_FRAMES: u32 = 1 << 20;

/// The contents of a library's `.rocm_kpack_ref` section.
#[derive(Debug)]
pub struct Reference {
    /// The library's name in an archive. Its bundle number `n` is stored as `name#n`.
    pub name: String,
    /// The archives, relative to the library's folder. `@GFXARCH@` stands for a GPU's target.
    pub paths: Vec<String>,
}

impl Reference {
    /// Reads the reference at the start of `section`.
    pub fn parse(section: &[u8]) -> Result<Self> {
        let unreadable = |cause: &dyn Display| {
            let message = format!("its reference to .kpack archives is unreadable ({cause})");
            Error::new(ErrorKind::Damaged, message)
        };
        let start = &section[..section.len().min(MAX_REFERENCE_LEN)];
        let reference: Self = Reader(start).part().map_err(|cause| unreadable(&cause))?;
        if reference.paths.is_empty() {
            return Err(unreadable(&"it names none"));
        }
        Ok(reference)
    }
}

impl Decode for Reference {
    fn decode(map: &Value) -> Decoded<Self> {
        Ok(Self { name: field(map, "kernel_name")?, paths: field(map, "kpack_search_paths")? })
    }
}

/// A `.kpack` file whose table has been read.
pub struct Archive<'a> {
    table: Table,
    /// Each code object as it is stored, by its ordinal.
    stored: Vec<&'a [u8]>,
    is_compressed: bool,
}

#[derive(Default)]
struct Table {
    gfx_arches: Vec<String>,
    /// By name, and then by target.
    toc: BTreeMap<String, BTreeMap<String, Entry>>,
    compression_scheme: Option<String>,
    blobs: Vec<Blob>,
    zstd_offset: u64,
    zstd_size: u64,
}

struct Entry {
    ordinal: usize,
    original_size: u64,
}

struct Blob {
    offset: u64,
    size: u64,
}

impl Table {
    fn decode(bytes: &[u8]) -> Decoded<Self> {
        let (mut table, mut gfx_arches, mut toc) = (Self::default(), None, None);
        Reader(bytes).map(|key, reader| {
            match key {
                "gfx_arches" => gfx_arches = Some(reader.array()?),
                "toc" => {
                    let toc: &mut BTreeMap<_, _> = toc.get_or_insert_default();
                    reader.map(|name, reader| {
                        reader.part().map(|entries| _ = toc.insert(name.to_owned(), entries))
                    })?
                }
                "compression_scheme" => table.compression_scheme = Some(reader.part()?),
                "blobs" => table.blobs = reader.array()?,
                "zstd_offset" => table.zstd_offset = reader.part()?,
                "zstd_size" => table.zstd_size = reader.part()?,
                _ => reader.skip()?,
            }
            Ok(())
        })?;
        Ok(Self {
            gfx_arches: required(gfx_arches, "gfx_arches")?,
            toc: required(toc, "toc")?,
            ..table
        })
    }
}

impl Decode for Entry {
    fn decode(map: &Value) -> Decoded<Self> {
        Ok(Self {
            ordinal: field::<u64>(map, "ordinal")?.try_into()?,
            original_size: optional(map, "original_size")?.unwrap_or(0),
        })
    }
}

impl Decode for Blob {
    fn decode(map: &Value) -> Decoded<Self> {
        Ok(Self { offset: field(map, "offset")?, size: field(map, "size")? })
    }
}

impl<'a> Archive<'a> {
    /// Whether `bytes` start as an archive does. Nothing else is checked.
    pub fn is_archive(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Reads the table of the archive that fills `bytes`. No code object is decompressed yet.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let table = read_table(bytes)?;
        let (stored, is_compressed) = match table.compression_scheme.as_deref() {
            None | Some("none") => {
                let blobs = table.blobs.iter().map(|blob| part(bytes, blob.offset, blob.size));
                (blobs.collect(), false)
            }
            Some("zstd-per-kernel") => {
                (part(bytes, table.zstd_offset, table.zstd_size).and_then(frames), true)
            }
            Some(other) => return Err(newer(format_args!("is compressed with {other:?}"))),
        };
        let stored = stored.ok_or_else(|| damaged("its code objects lie outside the file"))?;
        let archive = Self { table, stored, is_compressed };
        archive.check_entries(bytes.len())?;
        Ok(archive)
    }

    /// The targets that it has code for, as it spells them.
    pub fn targets(&self) -> &[String] {
        &self.table.gfx_arches
    }

    /// The names under which it has code, such as `lib/librocblas.so.5#0`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.table.toc.keys().map(String::as_str)
    }

    /// Each target's code object under `name`, decompressed when its turn comes.
    pub fn images(&self, name: &str) -> impl Iterator<Item = (&str, Result<Cow<'a, [u8]>>)> {
        let entries = self.table.toc.get(name).into_iter().flatten();
        let listed = entries.filter(|(target, _)| self.targets().binary_search(target).is_ok());
        listed.map(|(target, entry)| (target.as_str(), self.image(entry)))
    }

    fn image(&self, entry: &Entry) -> Result<Cow<'a, [u8]>> {
        let stored = self.stored[entry.ordinal];
        if !self.is_compressed {
            return Ok(stored.into());
        }
        match bundle::decompress_zstd(stored, entry.original_size) {
            Ok(image) => Ok(image.into()),
            Err(cause) if cause.kind() == ErrorKind::Damaged => {
                Err(damaged("a code object does not decompress to the size that it claims"))
            }
            Err(_) => {
                Err(too_large(format_args!("a code object of {} bytes", entry.original_size)))
            }
        }
    }

    /// Entries may share an ordinal, so their total needs a limit of its own.
    fn check_entries(&self, file_len: usize) -> Result<()> {
        let mut total = 0_u64;
        for entry in self.table.toc.values().flat_map(BTreeMap::values) {
            let stored = self.stored.get(entry.ordinal);
            let stored = stored.ok_or_else(|| damaged("it lists a code object that it lacks"))?;
            total = total.saturating_add(entry.original_size.max(stored.len() as u64));
        }
        match total <= bundle::most_expansion(file_len) {
            true => Ok(()),
            false => Err(too_large(format_args!("{total} bytes of code in a file of {file_len}"))),
        }
    }
}

fn read_table(bytes: &[u8]) -> Result<Table> {
    let header = bytes.strip_prefix(MAGIC).and_then(|rest| {
        let (version, rest) = rest.split_first_chunk()?;
        Some((u32::from_le_bytes(*version), u64::from_le_bytes(*rest.first_chunk()?)))
    });
    let (version, offset) = header.ok_or_else(|| damaged("it does not start with its header"))?;
    if version > VERSION {
        return Err(newer(format_args!("is in format {version}")));
    }
    let table = usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..));
    let table = table.filter(|_| version == VERSION);
    let table = table.ok_or_else(|| damaged("it is cut short, or its header is wrong"))?;
    if table.len() > MAX_TABLE_LEN {
        return Err(too_large(format_args!("a table of {} bytes", table.len())));
    }
    let mut table = Table::decode(table)
        .map_err(|cause| damaged(format_args!("its table is unreadable ({cause})")))?;
    table.gfx_arches.sort();
    Ok(table)
}

fn part(bytes: &[u8], offset: u64, len: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(len).ok()?)
}

/// A count, and then each zstd frame after its length.
fn frames(blob: &[u8]) -> Option<Vec<&[u8]>> {
    let (count, mut rest) = blob.split_first_chunk()?;
    let count = Some(u32::from_le_bytes(*count)).filter(|&count| count <= MAX_FRAMES)?;
    let next_frame = |_| {
        let (len, frame);
        (len, rest) = rest.split_first_chunk()?;
        (frame, rest) = rest.split_at_checked(u32::from_le_bytes(*len) as usize)?;
        Some(frame)
    };
    (0..count).map(next_frame).collect()
}

fn damaged(finding: impl Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("the archive is damaged: {finding}; install it again"))
}

fn too_large(claim: impl Display) -> Error {
    let message = format!("cannot read this archive: it claims {claim}, which is past the limit");
    Error::new(ErrorKind::Unsupported, message)
}

fn newer(finding: impl Display) -> Error {
    Error::newer(format_args!("the archive {finding}"), "update hip-doctor")
}
