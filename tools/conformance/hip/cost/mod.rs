//! What hip-rs adds to HIP's own cost.

pub mod calls;
pub mod contest;
mod heap;
pub mod launch;
