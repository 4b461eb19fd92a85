//! A shared library as a file: its tables are read, and a stand-in with the same ones is written.

mod elf;
mod linkage;
mod stand_in;
mod terms;

pub use linkage::Linkage;
pub(crate) use linkage::MOST_DEPENDENCIES;
pub(crate) use stand_in::write as write_stand_in;
pub(crate) use terms::{Stack, Terms, provider_of};
