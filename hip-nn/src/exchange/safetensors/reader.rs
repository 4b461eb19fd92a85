//! Copies tensors from one file, or from the shards of a model, to a device.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use hip_rs::Stream;
use safetensors::tensor::TensorInfo;

use super::index::{Homes, open_shards};
use super::shard::Shard;
use super::{cannot_read, convert};
use crate::{DataType, Element, Error, ErrorKind, Result, Tensor};

/// The elements that pass through the host at a time.
const PIECE: usize = 1 << 20;

/// An open safetensors file, or all the shards of one model.
///
/// Only the tensors that are asked for are read. Each passes through the host in pieces of a few
/// megabytes, so the host never holds a whole file, or even a whole tensor. An
/// [integrated GPU](hip_rs::guide::memory#integrated-gpus) has the same memory as the host, so a file
/// that is read for one also leaves the system's file cache.
///
/// The [module](super) has an example.
pub struct Reader {
    path: PathBuf,
    shards: Vec<Shard>,
    homes: Homes,
    always_caches: bool,
}

impl Reader {
    /// Opens the file, and checks its header, of at most 100 MB, against its length.
    ///
    /// A name that ends in `.index.json` is the index of a sharded model, and all its shards are opened
    /// and checked. Their names must not lead out of the index's folder, but they may be symbolic links.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (shards, homes) = if path.as_os_str().as_encoded_bytes().ends_with(b".index.json") {
            open_shards(path)?
        } else {
            let shard = Shard::open(path)?;
            let homes = shard.header.offset_keys().into_iter().map(|name| (name, 0)).collect();
            (vec![shard], homes)
        };
        Ok(Self { path: path.into(), shards, homes, always_caches: false })
    }

    /// Opens the weights in a model's folder, as Hugging Face names them: `model.safetensors`, or else
    /// `model.safetensors.index.json`.
    pub fn open_folder(folder: impl AsRef<Path>) -> Result<Self> {
        let (folder, names) =
            (folder.as_ref(), ["model.safetensors", "model.safetensors.index.json"]);
        folder.metadata().map_err(|error| cannot_read(folder, ErrorKind::Io, error))?;
        // A broken link counts as present, so that the error names it.
        match names.iter().map(|name| folder.join(name)).find(|it| it.symlink_metadata().is_ok()) {
            Some(path) => Self::open(path),
            None => {
                let why = format!("it has neither {} nor {}", names[0], names[1]);
                Err(cannot_read(folder, ErrorKind::Io, why))
            }
        }
    }

    /// Maps the files into memory. A tensor that needs no conversion then goes to the device straight
    /// from the system's file cache, which saves one copy. For an integrated GPU the files are read as
    /// before, unless you [keep them cached](Self::keep_cached).
    ///
    /// # Safety
    /// No process may write to the files, or truncate them, while the reader lives. A write would change
    /// memory that is borrowed, and a truncation would end this process with `SIGBUS`. Replacing a file
    /// by renaming another, as [`Writer`](super::Writer) does, is harmless.
    #[doc(alias = "mmap")]
    #[expect(unsafe_code, reason = "no library can keep other processes from a file")]
    pub unsafe fn mapped(mut self) -> Result<Self> {
        for shard in &mut self.shards {
            // SAFETY: the caller's promise.
            unsafe { shard.map() }?;
        }
        Ok(self)
    }

    /// Leaves the files in the system's cache also when the GPU is integrated. The next program then
    /// need not read the disk, but the memory holds the model twice until the system reclaims it.
    #[must_use]
    pub fn keep_cached(self) -> Self {
        Self { always_caches: true, ..self }
    }

    /// The tensors' names, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.homes.keys().map(String::as_str)
    }

    /// The shape of the tensor `name`, if there is one.
    pub fn shape(&self, name: &str) -> Option<&[usize]> {
        Some(&self.find(name)?.1.shape)
    }

    /// The type in which the tensor `name` is stored, if there is such a tensor and that is an [`Element`].
    pub fn data_type(&self, name: &str) -> Option<DataType> {
        let stored = self.find(name)?.1.dtype;
        DataType::ALL.iter().copied().find(|&each| convert::stored_as(each) == stored)
    }

    /// The text that the file's author stored under `key`. Among shards, it is that of one that has it.
    pub fn metadata(&self, key: &str) -> Option<&str> {
        let mut all = self.shards.iter().filter_map(|shard| shard.header.metadata().as_ref());
        all.find_map(|metadata| metadata.get(key)).map(String::as_str)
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
        self.entry(name, expected_shape)?.upload(stream, 0, expected_shape)
    }

    /// Does what [`tensor`](Self::tensor) does, for only some positions along the first axis.
    /// `expected_shape` is that of the whole tensor. Fails if `rows` are out of range.
    pub fn rows<T: Element>(
        &self,
        stream: &Stream,
        name: &str,
        expected_shape: &[usize],
        rows: Range<usize>,
    ) -> Result<Tensor<T>> {
        let entry = self.entry(name, expected_shape)?;
        let has_rows = |(count, _): &(&usize, _)| rows.start <= rows.end && rows.end <= **count;
        let Some((_, row)) = expected_shape.split_first().filter(has_rows) else {
            let why = format!("its shape is {expected_shape:?}, which lacks the rows {rows:?}");
            return Err(entry.error(ErrorKind::InvalidShape, why));
        };
        // Beside a 0, the other lengths may be too large to multiply.
        let first = row.iter().copied().fold(rows.start, usize::saturating_mul);
        entry.upload(stream, first, &[&[rows.len()], row].concat())
    }

    fn find(&self, name: &str) -> Option<(&Shard, &TensorInfo)> {
        let shard = &self.shards[*self.homes.get(name)?];
        Some((shard, shard.header.info(name)?))
    }

    fn entry<'a>(&'a self, name: &'a str, expected_shape: &[usize]) -> Result<Entry<'a>> {
        let Some((shard, info)) = self.find(name) else {
            let why = "the file has none of that name";
            return Err(tensor_error(name, &self.path, ErrorKind::InvalidFile, why));
        };
        let entry = Entry { name, shard, info, always_caches: self.always_caches };
        if info.shape != expected_shape {
            let why = format!("its shape is {:?}, and must be {expected_shape:?}", info.shape);
            return Err(entry.error(ErrorKind::InvalidShape, why));
        }
        Ok(entry)
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader({} tensors in {})", self.homes.len(), self.path.display())
    }
}

/// A stored tensor.
struct Entry<'a> {
    name: &'a str,
    shard: &'a Shard,
    info: &'a TensorInfo,
    always_caches: bool,
}

impl Entry<'_> {
    fn error(&self, kind: ErrorKind, why: impl fmt::Display) -> Error {
        tensor_error(self.name, &self.shard.path, kind, why)
    }

    /// A tensor of `shape`, of the elements from `first` on.
    fn upload<T: Element>(
        &self,
        stream: &Stream,
        first: usize,
        shape: &[usize],
    ) -> Result<Tensor<T>> {
        let TensorInfo { dtype, data_offsets: (start, _), .. } = *self.info;
        let unfit = |why| self.error(ErrorKind::InvalidFile, why);
        // A type that cannot be converted is refused first, and in an empty tensor too.
        convert::decode::<T>(dtype, &[], 0).map_err(unfit)?;
        let place = |element: usize| start + (first + element) * (dtype.bitsize() / 8);
        let caches = self.always_caches || !stream.device().is_integrated();
        Tensor::produce(stream, shape, |tensor| {
            let (length, mut buffer) = (tensor.len(), Vec::new());
            for piece in (0..length).step_by(PIECE).map(|at| at..length.min(at + PIECE)) {
                let range = place(piece.start)..place(piece.end);
                let bytes = match caches {
                    true => self.shard.bytes(range, &mut buffer),
                    false => self.shard.bytes_uncached(range, &mut buffer),
                };
                let bytes = bytes.map_err(|error| self.error(ErrorKind::Io, error))?;
                let elements = convert::decode(dtype, bytes, first + piece.start).map_err(unfit)?;
                stream.write(&elements, tensor.buffer_mut().slice_mut(piece)?)?;
            }
            Ok(())
        })
    }
}

fn tensor_error(name: &str, path: &Path, kind: ErrorKind, why: impl fmt::Display) -> Error {
    Error::new(kind, format!("cannot read the tensor `{name}` from {}: {why}", path.display()))
}
