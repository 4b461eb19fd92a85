//! The pages of the manual that concern this crate.
//!
//! # Other pages
//!
//! A link that leads here refers to another page of the manual, and its tooltip names the file. You
//! will find that file in the repository's `docs` folder.

/// Testing GPU code on the simulator, with every fault that it finds and every limit.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("simulator.md"))]
pub mod simulator {}
