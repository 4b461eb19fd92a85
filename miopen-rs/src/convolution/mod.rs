mod direction;
mod plan;
mod problem;
mod public;
mod search;

pub use problem::{Convolution, Search};
pub use public::{BackwardDataPlan, BackwardWeightsPlan, ForwardPlan};
