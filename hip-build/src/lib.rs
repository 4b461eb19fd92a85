//! Compiles your HIP kernels from `build.rs`, for every card at once, with plain clang or ROCm.
//!
//! ```no_run
//! // build.rs
//! fn main() -> Result<(), hip_build::Error> {
//!     hip_build::Build::new().define("TILE", 16).compile(["kernels/scale.hip"])
//! }
//! ```
//!
//! Each source is one module, named after its file. `hip_rs::include_kernels!("scale")` embeds it
//! for `Module::load`. [The guide](guide::custom_kernels) shows a whole crate.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `HIP_BUILD_COMPILER` | the compiler to run, rather than the first that is found |
//! | `HIP_BUILD_UPDATE` | the package whose [prebuilt](Build::prebuilt) objects are to be written |

#![allow(clippy::needless_doctest_main)]

mod build;
mod builds;
mod compiler;
mod depfile;
mod diagnostics;
mod error;
#[cfg(not(doctest))] // tools/manual runs the pages' code.
pub mod guide;
mod headers;
mod index;
mod jobs;
mod record;
mod script;
mod search;
mod settings;
mod targets;

pub use build::Build;
pub use compiler::Object;
pub use error::{Error, ErrorKind};
pub use targets::{DEFAULT_TARGETS, NEWER_TARGETS};

type Result<T, E = Error> = std::result::Result<T, E>;
