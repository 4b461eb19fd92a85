//! The parts of the `hip-doctor` command, which its tests and its benchmark use too.
//!
//! **Internal.** The command's options, exit codes and JSON are its interface: see `docs/doctor.md`.

#![doc(hidden)]
#![allow(missing_docs)]

pub mod capture;
pub mod diagnosis;
pub mod inspect;
pub mod output;
pub mod selftest;
pub mod trial;
