//! Counts what a dispatch does, on request. `docs/kernel-report.md` has the model and its sources.

mod banks;
mod bound;
mod cost;
mod counts;
mod meter;
mod profile;

pub use bound::{Bound, Demand, Limit};
pub use cost::Class;
pub(crate) use cost::{halves, vector_turns};
pub use counts::{Counts, Traffic};
pub(crate) use meter::Meter;
pub(crate) use profile::Profile;
