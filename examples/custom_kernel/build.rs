//! Compiles the example's kernel.

fn main() -> Result<(), hip_build::Error> {
    // Optional, so that the workspace builds with no compiler. Loading then says what to install.
    hip_build::Build::new().optional(true).compile(["kernels/rms_norm.hip"])
}
