//! Programs written against the first release.
//!
//! Types are spelled out, so that a change to one is noticed. Where users would leave them to
//! inference, that is done too. What needs ROCm or a compiler is only compiled.

// A later Clippy's advice could not be followed here.
#![allow(clippy::all)]

mod building;
mod code_objects;
mod convolution;
mod kernels;
mod manual;
mod miopen;
mod raw;
mod simulator;
mod streams;
mod tensors;
mod training;

type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// Built for gfx803. `axpy(x, extra, y, line, length)`, and `reverse(values)` of 64 words.
const AXPY: &[u8] = include_bytes!("data/axpy.hsaco");
/// Built for gfx803. `tally(amount)` adds `amount * weights[i]` to each of its four `totals`.
const TALLY: &[u8] = include_bytes!("data/tally.hsaco");

fn stream() -> hip_rs::Stream {
    hip_sim::device("gfx803").unwrap().create_stream().unwrap()
}
