//! The pages of the manual that concern this crate.
//!
//! # Other pages
//!
//! A link that leads here refers to another page of the manual, and its tooltip names the file. You
//! will find that file in the repository's `docs` folder.

/// Tensors, forward and backward passes, optimisers and weights, with examples.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("writing-a-model.md"))]
pub mod writing_a_model {}

/// Which operators there are, how exact they are, and their limits.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("operators.md"))]
pub mod operators {}

/// Finding the fastest kernel for each layer on your card.
#[cfg_attr(doc, doc = include_str!("links.md"), doc = include_str!("tuning.md"))]
pub mod tuning {}
