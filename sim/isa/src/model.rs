//! What a caller may choose about the simulated hardware.

/// Which of the two nearest values an approximate `f32` instruction gives, such as `v_rcp_f32`.
/// AMD promises only an error of at most one unit in the last place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    /// The nearer one.
    #[default]
    Nearest,
    /// The greater one.
    Up,
    /// The lesser one.
    Down,
}

/// How little a program's kernels may assume of the hardware. The default lets them assume most.
#[derive(Clone, Copy, Debug, Default)]
pub struct Model {
    /// Whether a wave faults when it reaches an instruction that some path leads to too soon.
    pub checks_hazards: bool,
    /// Whether an access must be aligned to the smaller of its size and 4, as it
    /// must be unless the driver has turned on the unaligned mode. Linux does turn it on.
    pub requires_aligned_words: bool,
    /// How the approximate instructions round.
    pub approximations: Rounding,
}
