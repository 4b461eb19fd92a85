//! Gathers tensors on the host, and replaces a file with them in one step.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use hip_rs::Stream;
use hip_rs::bytemuck::cast_slice;
use safetensors::Dtype;
use safetensors::tensor::TensorInfo;
use serde_json::{Value, to_value};

use super::{MOST_HEADER_BYTES, convert};
use crate::{Element, Error, ErrorKind, Result, Tensor};

const METADATA_KEY: &str = "__metadata__";

struct Entry {
    dtype: Dtype,
    shape: Vec<usize>,
    bytes: Vec<u8>,
}

/// The contents of a safetensors file, held on the host. Equal contents give equal files.
///
/// The [module](super) has an example.
#[derive(Default)]
pub struct Writer {
    tensors: BTreeMap<String, Entry>,
    metadata: BTreeMap<String, String>,
}

impl Writer {
    /// With no tensors and no metadata.
    pub fn new() -> Self {
        Self::default()
    }

    /// Waits for the work that writes `tensor`, and keeps a copy of it under `name`, which is new.
    pub fn add_tensor<T: Element>(
        &mut self,
        stream: &Stream,
        name: &str,
        tensor: &Tensor<T>,
    ) -> Result<()> {
        self.add_slice(name, &tensor.to_vec(stream)?, tensor.shape())
    }

    /// [`add_tensor`](Self::add_tensor) for elements that are on the host, in C order.
    pub fn add_slice<T: Element>(&mut self, name: &str, data: &[T], shape: &[usize]) -> Result<()> {
        let count = shape.iter().try_fold(1usize, |count, &length| count.checked_mul(length));
        if count != Some(data.len()) {
            let given = data.len();
            let message =
                format!("cannot add the tensor `{name}`: {given} elements are not {shape:?}");
            return Err(Error::invalid_shape(message));
        }
        if name == METADATA_KEY || self.tensors.contains_key(name) {
            let message = format!("cannot add the tensor `{name}`: that name is taken");
            return Err(Error::invalid_value(message));
        }
        let bytes = cast_slice(data).to_vec();
        let entry = Entry { dtype: convert::dtype::<T>(), shape: shape.into(), bytes };
        self.tensors.insert(name.into(), entry);
        Ok(())
    }

    /// Stores `value` under `key`, in place of any earlier one.
    pub fn add_metadata(&mut self, key: impl Into<String>, value: impl Into<String>) {
        self.metadata.insert(key.into(), value.into());
    }

    /// Writes a temporary file beside `path`, flushes it to the disk, and renames it.
    ///
    /// After a failure or a crash, `path` is whole: the old file or the new. A symbolic link is
    /// written through, and a file that is replaced keeps its permissions.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        hip_files::replace(path, |file| self.encode(file)).map_err(|error| {
            Error::new(ErrorKind::Io, format!("cannot write {}: {error}", path.display()))
        })
    }

    /// `safetensors::serialize` would copy all the data again, and order the metadata at random.
    fn encode(&self, file: &mut dyn Write) -> io::Result<()> {
        let mut entries: Vec<_> = self.tensors.iter().collect();
        // With the widest types first, every tensor is aligned.
        entries.sort_by_key(|(_, entry)| Reverse(entry.dtype.bitsize()));

        let mut header = serde_json::Map::new();
        if !self.metadata.is_empty() {
            header.insert(METADATA_KEY.into(), to_value(&self.metadata)?);
        }
        let mut offset = 0;
        for &(name, Entry { dtype, shape, bytes }) in &entries {
            let data_offsets = (offset, offset + bytes.len());
            let info = TensorInfo { dtype: *dtype, shape: shape.clone(), data_offsets };
            header.insert(name.clone(), to_value(info)?);
            offset += bytes.len();
        }
        // Otherwise the order would depend on the features that other crates ask of serde_json.
        let mut header = Value::Object(header);
        header.sort_all_objects();
        let mut header = serde_json::to_vec(&header)?;
        header.resize(header.len().next_multiple_of(8), b' ');
        if header.len() as u64 > MOST_HEADER_BYTES {
            return Err(io::Error::other("its names and metadata pass the format's 100 MB"));
        }

        file.write_all(&(header.len() as u64).to_le_bytes())?;
        file.write_all(&header)?;
        entries.iter().try_for_each(|(_, entry)| file.write_all(&entry.bytes))
    }
}

impl fmt::Debug for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer")
            .field("tensors", &self.tensors.keys())
            .field("metadata", &self.metadata)
            .finish()
    }
}
