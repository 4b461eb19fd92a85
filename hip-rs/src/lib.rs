//! Safe Rust interface to AMD's HIP runtime.
