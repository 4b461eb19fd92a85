//! Ordinary use through hip-rs, on two GPUs of one target.

pub mod convolution;
mod copies;
mod devices;
mod graphs;
pub mod hiprtc;
mod indices;
mod launches;
mod memory;
mod modules;
mod streams;

use crate::case::Case;

pub fn all() -> Vec<Case> {
    let parts = [
        devices::all(),
        memory::all(),
        copies::all(),
        streams::all(),
        modules::all(),
        launches::all(),
        graphs::all(),
        convolution::all(),
        indices::all(),
        hiprtc::all(),
    ];
    parts.into_iter().flatten().collect()
}
