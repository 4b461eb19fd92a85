//! Runs the built command as a user does.

#![cfg(target_os = "linux")]

mod diagnosis;
mod faults;
mod folders;
mod formats;
mod inspect;
mod machine;
mod runtime;
mod selftest;
mod support;
