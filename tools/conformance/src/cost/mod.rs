//! What hip-rs adds to HIP's own cost.

pub mod calls;
mod heap;
pub mod launch;
