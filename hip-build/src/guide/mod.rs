//! The pages of the manual that concern this crate.
//!
//! # Other pages
//!
//! A link that leads here refers to another page of the manual, and its tooltip names the file. You
//! will find that file in the repository's `docs` folder.

/// A whole crate with a kernel of its own, and the compilers and headers that it can use.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("custom-kernels.md"))]
pub mod custom_kernels {}
