//! Operators that take indices from data. The kernels are in `device/lookup.hip` and
//! `device/scatter.hip`.

mod addressing;
mod lookup;
mod rules;
mod scatter;

pub use addressing::Addressing;
pub use lookup::{gather, mark_counted, one_hot};
pub(crate) use rules::IndexRules;
pub use rules::Indices;
pub use scatter::{Background, scatter, scatter_combined};

pub use crate::alarm::Caller;
