//! Reads what a Linux machine says of its AMD GPUs and of ROCm, and names what is wrong.
//!
//! It never calls HIP, loads no library and changes nothing.
//!
//! ```
//! let diagnosis = rocm_probe::Machine::this().diagnose();
//! for finding in &diagnosis.findings {
//!     println!("{}: {finding}", finding.severity);
//! }
//! ```
//!
//! # Folders
//! [`Machine::at`] reads a folder laid out like `/`. Links resolve inside it, and device nodes may
//! be plain files, and a file or folder of mode 0 is refused even to root. It may be sparse:
//! without the C library, the C++ library is not asked for, and without `ld.so.cache` and
//! `ld.so.conf`, a library's neighbours count as findable.
//!
//! # Limits
//! `docs/limits.md` lists them. Only regular files are read, so a pipe or a device in a file's
//! place cannot block.
//!
//! **Internal.** Nothing here is covered by the other crates' stability promise.

#![forbid(unsafe_code)]
#![doc(hidden)]

mod capture;
pub mod codes;
mod diagnosis;
mod error;
mod files;
mod finding;
mod hardware;
mod libraries;
mod machine;
pub mod miopen;
mod rules;
mod text;
mod variables;

pub use diagnosis::{Diagnosis, Gpu, Libraries, Library};
pub use error::Error;
pub use finding::{Finding, Severity};
pub use hardware::{Container, Host, PciAddress, driver_target, has_amd_gpu};
pub use libraries::{Linkage, file_mapped_at};
pub use machine::Machine;
pub use text::{escape, shell_quote};
pub use variables::Variables;
