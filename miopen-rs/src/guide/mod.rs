//! The pages of the manual that concern this crate.
//!
//! # Other pages
//!
//! A link that leads here refers to another page of the manual, and its tooltip names the file. You
//! will find that file in the repository's `docs` folder.

/// Which of MIOpen's operations there are, and how an algorithm is chosen.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("miopen.md"))]
pub mod miopen {}
