//! Estimates a dispatch's time, by replaying a few of its workgroups on a model of a multiprocessor.
//! `docs/timing-model.md` has the model and its error.

mod delays;
mod estimate;
mod replay;
mod script;
mod trace;

pub use estimate::{Chip, Estimate, Sample};
pub(crate) use script::Script;
pub(crate) use trace::Recorder;
