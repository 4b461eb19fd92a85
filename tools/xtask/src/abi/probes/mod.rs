//! Programs that print what a compiler makes of some declarations.

pub mod cpp;
pub mod rust;
