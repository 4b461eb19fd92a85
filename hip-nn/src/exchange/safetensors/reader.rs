//! Reads a file's header at once, and each tensor on demand.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use hip_rs::Stream;
use safetensors::tensor::{Metadata, TensorInfo};

use super::{MOST_HEADER_BYTES, PREFIX_BYTES, convert};
use crate::{Element, Error, ErrorKind, Result, Tensor};

/// An open safetensors file. Only the tensors that are asked for are read.
///
/// The [module](super) has an example.
pub struct Reader {
    path: PathBuf,
    file: Mutex<File>,
    header: Metadata,
    names: Vec<String>,
    data_start: u64,
}

impl Reader {
    /// Opens the file, and checks its header, of at most 100 MB, against its length.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let fail = |kind, why| Error::new(kind, format!("cannot read {}: {why}", path.display()));
        let unreadable = |error: io::Error| fail(ErrorKind::Io, error.to_string());
        let damaged = |why| fail(ErrorKind::InvalidFile, why);

        let mut file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        let start = read_up_to(&mut file, PREFIX_BYTES + 1).map_err(unreadable)?;
        let header_bytes = header_length(&start, length).map_err(damaged)?;
        let header = read_at(&mut file, PREFIX_BYTES, header_bytes).map_err(unreadable)?;
        let header: Metadata = serde_json::from_slice(&header)
            .map_err(|error| damaged(format!("its safetensors header is damaged: {error}")))?;

        let data_start = PREFIX_BYTES + header_bytes;
        check_extent(&header, length - data_start).map_err(damaged)?;
        let mut names = header.offset_keys();
        names.sort_unstable();
        Ok(Self { path: path.into(), file: file.into(), header, names, data_start })
    }

    /// The tensors' names, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The shape of the tensor `name`, if there is one.
    pub fn shape(&self, name: &str) -> Option<&[usize]> {
        Some(&self.header.info(name)?.shape)
    }

    /// The text that the file's author stored under `key`.
    pub fn metadata(&self, key: &str) -> Option<&str> {
        self.header.metadata().as_ref()?.get(key).map(String::as_str)
    }

    /// Copies the tensor `name`, which must have `expected_shape`, to the stream's device.
    ///
    /// A float `T` is rounded from f16, bf16, f32 or f64, and is infinite past its range. An integer
    /// `T` comes from booleans or any integers, if every one fits. Any other pair is an error.
    pub fn tensor<T: Element>(
        &self,
        stream: &Stream,
        name: &str,
        expected_shape: &[usize],
    ) -> Result<Tensor<T>> {
        let fail = |kind, why: String| {
            let path = self.path.display();
            Error::new(kind, format!("cannot read the tensor `{name}` from {path}: {why}"))
        };
        let Some(info @ TensorInfo { dtype, shape, .. }) = self.header.info(name) else {
            return Err(fail(ErrorKind::InvalidFile, "the file has none of that name".into()));
        };
        if shape != expected_shape {
            let why = format!("its shape is {shape:?}, and must be {expected_shape:?}");
            return Err(fail(ErrorKind::InvalidShape, why));
        }
        let bytes = self.bytes(info).map_err(|error| fail(ErrorKind::Io, error.to_string()))?;
        let elements =
            convert::decode(*dtype, &bytes).map_err(|why| fail(ErrorKind::InvalidFile, why))?;
        Tensor::from_slice(stream, &elements, shape)
    }

    fn bytes(&self, info: &TensorInfo) -> io::Result<Vec<u8>> {
        let (start, end) = info.data_offsets;
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        read_at(&mut file, self.data_start + start as u64, (end - start) as u64)
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader({} tensors in {})", self.names.len(), self.path.display())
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

fn read_at(file: &mut File, offset: u64, count: u64) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(offset))?;
    match read_up_to(file, count)? {
        bytes if bytes.len() as u64 == count => Ok(bytes),
        _ => Err(io::Error::other("the file was truncated while it was open")),
    }
}

fn read_up_to(file: &mut File, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(count).unwrap_or(usize::MAX))?;
    file.take(count).read_to_end(&mut bytes).map(|_| bytes)
}
