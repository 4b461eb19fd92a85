//! Prebuilt AMD GPU kernels and their launchers, internal to hip-nn.
