//! Files of named tensors in the safetensors format, as PyTorch and Hugging Face use it.
//!
//! ```
//! use hip_nn::safetensors::{Reader, Writer};
//! use hip_nn::{Tensor, half::f16};
//!
//! # let stream = hip_sim::device("gfx803")?.create_stream()?;
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("model.safetensors");
//! let mut writer = Writer::new();
//! writer.add_tensor(&stream, "fc.bias", &Tensor::full(&stream, &[2], f16::from_f32(0.5))?)?;
//! writer.add_metadata("epoch", "3");
//! writer.save(&path)?;
//!
//! let reader = Reader::open(&path)?;
//! assert_eq!(reader.names().collect::<Vec<_>>(), ["fc.bias"]);
//! assert_eq!(reader.shape("fc.bias"), Some(&[2][..]));
//! assert_eq!(reader.metadata("epoch"), Some("3"));
//! let bias = reader.tensor::<f32>(&stream, "fc.bias", &[2])?;
//! assert_eq!(bias.to_vec(&stream)?, [0.5, 0.5]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convert;
mod index;
mod reader;
mod shard;
mod writer;

use std::fmt::Display;
use std::path::Path;

pub use reader::Reader;
pub use writer::Writer;

use crate::{Error, ErrorKind};

/// The format's own limit on the JSON header.
const MOST_HEADER_BYTES: u64 = 100_000_000;
/// A file starts with the header's length, as a `u64`.
const PREFIX_BYTES: u64 = 8;

const _: () = assert!(cfg!(target_endian = "little"), "elements are copied in the file's order");

fn cannot_read(path: &Path, kind: ErrorKind, why: impl Display) -> Error {
    Error::new(kind, format!("cannot read {}: {why}", path.display()))
}
