//! The AMD GPU instruction set interpreter, internal to hip-sim.
