//! One safetensors file: its header, which is read at once, and its data, which is read on demand.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use memmap2::Mmap;
use safetensors::tensor::Metadata;

use super::{MOST_HEADER_BYTES, PREFIX_BYTES, cannot_read};
use crate::tuning::lock;
use crate::{ErrorKind, Result};

pub(super) struct Shard {
    pub path: PathBuf,
    pub header: Metadata,
    file: Mutex<File>,
    mapping: Option<Mmap>,
    data_start: u64,
}

impl Shard {
    /// Opens the file, and checks its header against its length.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let unreadable = |error: io::Error| cannot_read(path, ErrorKind::Io, error);
        let damaged = |why: String| cannot_read(path, ErrorKind::InvalidFile, why);

        let mut file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        let mut bytes = Vec::new();
        read_up_to(&mut file, PREFIX_BYTES + 1, &mut bytes).map_err(unreadable)?;
        let header_bytes = header_length(&bytes, length).map_err(damaged)?;
        read_at(&mut file, PREFIX_BYTES, header_bytes, &mut bytes).map_err(unreadable)?;
        let header: Metadata = serde_json::from_slice(&bytes)
            .map_err(|error| damaged(format!("its safetensors header is damaged: {error}")))?;

        let data_start = PREFIX_BYTES + header_bytes;
        check_extent(&header, length - data_start).map_err(damaged)?;
        Ok(Self { path: path.into(), header, file: file.into(), mapping: None, data_start })
    }

    /// # Safety
    /// The file must not change while this lives.
    #[expect(unsafe_code, reason = "the caller answers for the file")]
    pub(super) unsafe fn map(&mut self) -> Result<()> {
        // SAFETY: the caller's promise.
        let mapping = unsafe { Mmap::map(&*lock(&self.file)) };
        self.mapping =
            Some(mapping.map_err(|error| cannot_read(&self.path, ErrorKind::Io, error))?);
        Ok(())
    }

    /// These bytes of the data: where they are mapped, or else read into `buffer`.
    pub(super) fn bytes<'a>(
        &'a self,
        range: Range<usize>,
        buffer: &'a mut Vec<u8>,
    ) -> io::Result<&'a [u8]> {
        if let Some(mapping) = &self.mapping {
            let data = mapping.get(self.data_start as usize..);
            return data.and_then(|data| data.get(range)).ok_or_else(truncated);
        }
        self.read(range, buffer)
    }

    /// These bytes of the data, of which the host then has no other copy than `buffer`.
    pub(super) fn bytes_uncached<'a>(
        &self,
        range: Range<usize>,
        buffer: &'a mut Vec<u8>,
    ) -> io::Result<&'a [u8]> {
        let bytes = self.read(range, buffer);
        // All of the file, since Linux reads ahead, and drops no part of a large folio. This is advice,
        // so a failure changes no result.
        #[cfg(target_os = "linux")]
        let _ = rustix::fs::fadvise(&*lock(&self.file), 0, None, rustix::fs::Advice::DontNeed);
        bytes
    }

    fn read<'a>(&self, range: Range<usize>, buffer: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
        let start = self.data_start + range.start as u64;
        read_at(&mut lock(&self.file), start, range.len() as u64, buffer)?;
        Ok(buffer)
    }
}

/// From the first bytes of a file of `length` bytes.
fn header_length(start: &[u8], length: u64) -> std::result::Result<u64, String> {
    let Some((&prefix, b"{")) = start.split_first_chunk() else {
        let hint = match start {
            [] => ": it is empty",
            [b'P', b'K', 3, 4, ..] => ": it is a zip archive, as torch.save writes",
            _ if start.starts_with(b"version h") => ": it is a Git LFS pointer to one",
            _ => "",
        };
        return Err(format!("it is not a safetensors file{hint}"));
    };
    match u64::from_le_bytes(prefix) {
        claimed if claimed > MOST_HEADER_BYTES => {
            Err(format!("it claims a header of {claimed} bytes; the limit is {MOST_HEADER_BYTES}"))
        }
        claimed if PREFIX_BYTES + claimed > length => Err("it is truncated in its header".into()),
        claimed => Ok(claimed),
    }
}

/// The tensors must cover exactly the `present` bytes that follow the header.
fn check_extent(header: &Metadata, present: u64) -> std::result::Result<(), String> {
    let needed = header.data_len() as u64;
    let is_cut =
        |name: &String| header.info(name).is_some_and(|info| info.data_offsets.1 as u64 > present);
    match header.offset_keys().into_iter().find(is_cut) {
        Some(name) => Err(format!(
            "it is truncated in the tensor `{name}`, with {present} of {needed} bytes of data"
        )),
        None if present > needed => Err(format!("{} bytes follow its data", present - needed)),
        None => Ok(()),
    }
}

fn truncated() -> io::Error {
    io::Error::other("the file was truncated while it was open")
}

fn read_at(file: &mut File, offset: u64, count: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    read_up_to(file, count, bytes)?;
    if bytes.len() as u64 == count { Ok(()) } else { Err(truncated()) }
}

/// Replaces the contents of `bytes`.
fn read_up_to(file: &mut File, count: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    bytes.clear();
    bytes.try_reserve_exact(usize::try_from(count).unwrap_or(usize::MAX))?;
    file.take(count).read_to_end(bytes).map(drop)
}
