mod compressed;
mod entries;
mod errors;
mod id;
mod reader;
mod scan;
mod stream;

use std::fmt;
use std::sync::Arc;

use crate::error::Result;
pub(crate) use compressed::{decompress_zstd, most_expansion};
use entries::Entry;
use errors::not_a_bundle;
pub use id::EntryId;
pub use scan::Scanned;

/// What a plain and a compressed bundle start with.
pub(crate) const MAGICS: [&[u8]; 2] = [entries::MAGIC, compressed::MAGIC];

/// An offload bundle (`.hipfb`): what `hipcc --genco` makes, with a code object for each target.
///
/// ```
/// use hsaco::{Bundle, CodeObject};
///
/// let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/axpy-compressed.hipfb");
/// let bundle = Bundle::parse(&std::fs::read(file)?)?;
/// let objects = bundle.images().map(CodeObject::parse).collect::<Result<Vec<_>, _>>()?;
/// let targets: Vec<_> = objects.iter().map(|object| object.target().to_string()).collect();
/// assert_eq!(targets, ["gfx1030", "gfx1100", "gfx803", "gfx906"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Bundle {
    /// Not `Arc<[u8]>`, which would copy what was just decompressed.
    plain: Arc<Vec<u8>>,
    entries: Vec<Entry>,
}

impl Bundle {
    /// Whether `bytes` start as a bundle does, plain or compressed. Nothing else is checked.
    pub fn is_bundle(bytes: &[u8]) -> bool {
        MAGICS.iter().any(|magic| bytes.starts_with(magic))
    }

    /// Checks and reads the bundle at the start of `bytes`, decompressing it if need be.
    ///
    /// The images in it are not checked: [`CodeObject::parse`](crate::CodeObject::parse) does that.
    ///
    /// # Errors
    /// [`NotACodeObject`](crate::ErrorKind::NotACodeObject) if `bytes` are no bundle,
    /// [`Damaged`](crate::ErrorKind::Damaged) if it is cut short or fails its hash, and
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if its format is too new or it is past a
    /// [limit](crate#limits).
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(compressed::MAGIC) {
            let plain = compressed::decompress(bytes)?;
            let entries = entries::parse(&plain, plain.len())?.entries;
            Ok(Self { entries, plain: Arc::new(plain) })
        } else if bytes.starts_with(entries::MAGIC) {
            let table = entries::parse(bytes, bytes.len())?;
            Ok(Self { plain: Arc::new(bytes[..table.end].to_vec()), entries: table.entries })
        } else {
            Err(not_a_bundle())
        }
    }

    /// The images for AMD GPUs, in the bundle's order. The host's entry, and any for another
    /// architecture such as SPIR-V, are left out.
    pub fn images(&self) -> impl Iterator<Item = &[u8]> {
        let for_amd_gpus = self.entries.iter().filter(|entry| entry.is_for_amd_gpu());
        for_amd_gpus.map(|entry| &self.plain[entry.range.clone()])
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids: Vec<_> = self.entries.iter().map(|entry| &entry.id).collect();
        f.debug_struct("Bundle").field("entries", &ids).finish_non_exhaustive()
    }
}

/// Whether `bytes` start with a bundle's header, and not only with its magic number.
pub(crate) fn is_likely(bytes: &[u8]) -> bool {
    entries::is_likely(bytes) || compressed::is_likely(bytes)
}
