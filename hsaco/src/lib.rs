//! Reads AMD GPU code objects (`.hsaco` files) and tells which GPUs can run them.
//!
//! HIP's own loader takes a pointer with no length, crashes on a damaged image, and answers a
//! wrong one with a bare number. [`CodeObject::parse`] and [`CodeObject::check_runs_on`] find
//! those problems first and explain them. Neither needs a GPU or ROCm. A [`Bundle`] holds the
//! code objects of several targets, and [`choose`] picks one for a GPU.
//!
//! ```
//! use hsaco::{CodeObject, ErrorKind, HipVersion, Target};
//!
//! let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/scale-gfx906.hsaco");
//! let object = CodeObject::parse(&std::fs::read(file)?)?;
//! assert_eq!(object.kernels()[0].name(), "scale");
//!
//! let radeon_vii: Target = "gfx906:sramecc+:xnack-".parse()?;
//! object.check_runs_on(radeon_vii, HipVersion::new(6, 4))?;
//!
//! let refusal = object.check_runs_on("gfx803".parse()?, HipVersion::new(6, 4)).unwrap_err();
//! assert_eq!(refusal.kind(), ErrorKind::WrongTarget);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Limits
//! Code object versions 3 to 6 are read, and so is a later one that keeps their layout. An image
//! may be up to 2 GiB and span up to 4 GiB once loaded. Its metadata may be up to 256 MiB, with up
//! to 512 KiB for one kernel, nested up to 16 deep. A kernel's arguments may take up to 1 MiB.
//! Machine code is not inspected.
//!
//! A bundle may have up to 4096 entries. Compressed formats 1 to 3 are read, with zlib or zstd. They
//! may expand to 64 MiB or to 1024 times their size, whichever is more, and to 4 GiB at most.
//! If the process cannot have that much memory, that is an error too.

#![forbid(unsafe_code)]

mod argument;
mod bundle;
mod code_object;
mod compatibility;
mod elf;
mod embedded;
mod error;
mod header;
mod kernel;
#[doc(hidden)]
pub mod kpack;
mod linkage;
mod message_pack;
mod metadata;
mod portability;
mod processor;
mod registers;
mod segment;
mod selection;
mod target;

pub use argument::{Access, Argument, ValueKind};
pub use bundle::Bundle;
pub use code_object::CodeObject;
pub use compatibility::HipVersion;
pub use error::{Error, ErrorKind};
pub use kernel::Kernel;
pub use selection::choose;
pub use target::Target;
// For the simulator and hip-doctor. Hidden items may change in any release.
#[doc(hidden)]
pub use {
    bundle::{EntryId, Scanned},
    embedded::find_embedded,
    header::Header,
    portability::Portability,
    segment::Segment,
    selection::{NoMatch, select},
};
