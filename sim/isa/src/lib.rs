//! The AMD GPU instruction set interpreter, internal to hip-sim.
//!
//! Load a code object as a [`Program`], look up a [`Kernel`], and [run](Kernel::run) a
//! [`Dispatch`] of it over some [`Memory`]. Whatever a real card would answer with garbage, a hang
//! or a page fault comes back as a [`Fault`]. `docs/internals/interpreter.md` has the rules.

#![forbid(unsafe_code)]

mod code;
mod count;
mod decode;
mod descriptor;
mod dispatch;
mod execute;
mod fault;
mod fetch;
mod hazards;
mod kernel;
mod launch;
mod load_error;
mod loaded;
mod memory;
mod model;
mod processor;
mod program;
mod relocation;
mod rival;
mod semantics;
mod source;
mod timing;
mod workgroup;

pub use count::{Bound, Class, Counts, Demand, Limit, Traffic};
pub use dispatch::{Dispatch, Statistics};
pub use execute::{PRIVATE_APERTURE, SERVICES_ADDRESS, SHARED_APERTURE};
pub use fault::{Fault, FaultKind, Site};
pub use hazards::Hazard;
pub use kernel::Kernel;
pub use load_error::LoadError;
pub use memory::{AccessError, Allocation, Memory, Region};
pub use model::{Model, Rounding};
pub use processor::{Card, Family, Feature, Multiprocessor, Processor, Resources};
pub use program::Program;
pub use relocation::relocate;
pub use source::SourceLine;
pub use timing::{Chip, Estimate, Sample};
