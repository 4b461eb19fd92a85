//! Files that stay whole through a crash, a full disk and other writers.
//!
//! **Internal to `hip-rs`, `hip-nn` and `miopen-rs`.** Nothing here is covered by their stability
//! promise, except the format of a [`Cache`]'s files.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod cache;
mod claim;
mod companion;
mod destination;
mod draft;
mod location;
mod stamp;

pub use cache::{Cache, fingerprint};
pub use claim::Claim;
pub use destination::is_same_file;
pub use draft::{Draft, replace};
pub use location::Location;
pub use stamp::stamp;
