//! Machines built as folders, and what the diagnosis says of each.

#![cfg(target_os = "linux")]

mod capture;
mod devices;
mod documentation;
mod driver;
mod fixture;
mod garbled;
mod libraries;
mod limits;
mod loading;
mod malformed;
mod miopen;
mod miopen_needs;
mod overrides;
mod packagings;
mod pairings;
mod reported;
mod sandboxes;
mod topology;
mod transcript;
mod variables;
