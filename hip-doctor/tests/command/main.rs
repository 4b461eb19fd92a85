//! Runs the built command as a user does.

#![cfg(target_os = "linux")]

mod diagnosis;
mod faults;
mod files;
mod folders;
mod formats;
mod inspect;
mod inspect_loader;
mod inspect_packs;
mod inspect_programs;
mod machine;
mod runtime;
mod selftest;
mod support;
