mod direction;
mod find;
mod offers;
mod plan;
mod problem;
mod public;
mod search;

pub use direction::Direction;
pub use plan::Plan;
pub use problem::{Convolution, Search};
pub use public::{BackwardDataPlan, BackwardWeightsPlan, ForwardPlan};
