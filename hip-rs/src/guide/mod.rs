//! The pages of the manual that concern this crate.
//!
//! # Other pages
//!
//! A link that leads here refers to another page of the manual, and its tooltip names the file. You
//! will find that file in the repository's `docs` folder.

/// What the safe API guarantees, and how work on several streams is ordered.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("safety.md"))]
pub mod safety {}

/// How device memory is cached, and what to do when it is tight.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("memory.md"))]
pub mod memory {}

/// Capturing a step once, and replaying it.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("graphs.md"))]
pub mod graphs {}

/// Compiling kernels while the program runs.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("hiprtc.md"))]
pub mod hiprtc {}

/// What has been tested, and on what.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("evidence.md"))]
pub mod evidence {}

/// The special words that the guides use.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("glossary.md"))]
pub mod glossary {}
