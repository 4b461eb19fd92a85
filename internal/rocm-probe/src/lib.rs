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
//! [`Machine::at`] reads a folder laid out like `/`, which `docs/doctor.md` describes.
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

pub use diagnosis::{Diagnosis, Gpu, Libraries, Library, Start};
pub use error::Error;
pub use files::library::Linkage;
pub use finding::{Finding, Severity};
pub use hardware::{Host, PciAddress, Sandbox, driver_target, has_amd_gpu, is_integrated};
pub use libraries::{file_mapped_at, find_cut_short};
pub use machine::Machine;
pub use rules::is_unsupported;
pub use text::{escape, gibibytes, shell_quote};
pub use variables::Variables;
