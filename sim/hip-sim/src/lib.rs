//! A strict simulated AMD GPU behind HIP's C interface.
