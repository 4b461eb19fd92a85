//! Runs the PTX twins of the shipped kernels on an NVIDIA GPU, behind HIP's C interface.
