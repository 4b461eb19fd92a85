//! The element types, and how finely they round.

use half::{bf16, f16};

/// An element type.
pub trait Number: Copy + Into<f64> {
    /// The largest relative error of rounding to this type.
    const ROUNDING: f64;
    /// The largest absolute error of rounding a tiny value. GPUs may flush f32 subnormals to zero.
    const UNDERFLOW: f64;
    /// The largest finite value.
    const LARGEST: f64;

    /// The nearest value of this type.
    fn nearest(value: f64) -> Self;
}

impl Number for f32 {
    const ROUNDING: f64 = f32::EPSILON as f64 / 2.0;
    const UNDERFLOW: f64 = f32::MIN_POSITIVE as f64;
    const LARGEST: f64 = f32::MAX as f64;

    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Number for f16 {
    const ROUNDING: f64 = f16::EPSILON.to_f64_const() / 2.0;
    const UNDERFLOW: f64 = f16::MIN_POSITIVE_SUBNORMAL.to_f64_const() / 2.0;
    const LARGEST: f64 = f16::MAX.to_f64_const();

    fn nearest(value: f64) -> Self {
        f16::from_f64(value)
    }
}

impl Number for bf16 {
    const ROUNDING: f64 = bf16::EPSILON.to_f64_const() / 2.0;
    const UNDERFLOW: f64 = f32::UNDERFLOW;
    const LARGEST: f64 = bf16::MAX.to_f64_const();

    fn nearest(value: f64) -> Self {
        bf16::from_f64(value)
    }
}

/// `count` values from -1 to 1, the same for the same seed.
pub fn seeded<T: Number>(count: usize, seed: u64) -> Vec<T> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| T::nearest(random.f64() * 2.0 - 1.0)).collect()
}
