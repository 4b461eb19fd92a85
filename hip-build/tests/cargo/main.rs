//! Builds crates outside the workspace with Cargo, as users do.

#![cfg(unix)]

mod manual;
mod prebuilt;
mod project;
mod script;
