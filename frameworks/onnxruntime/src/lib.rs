//! A plugin execution provider that runs ONNX Runtime's models on AMD GPUs. `docs/onnx.md` is its manual.
//!
//! - `plugin` speaks ONNX Runtime's C interface, and holds all the unsafe code.
//! - `graph` is our copy of a model's graph. It is divided between the GPU and the CPU, and then fused.
//! - `operators` decides whether a node can be claimed, and says how it runs.
//! - `value` is a tensor on the GPU, or a small one on the host.
//! - `program` runs the nodes of one subgraph in order.

#![deny(unsafe_code)]

mod gpu;
mod graph;
mod operators;
#[allow(unsafe_code)]
mod plugin;
mod program;
mod value;
mod weights;
