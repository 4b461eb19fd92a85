//! Prepares the divisions that `device/arithmetic.h` makes.

use bytemuck::{Pod, Zeroable};

/// Divides numbers below 2^31 by multiplying, since GPUs have no integer division.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Divisor {
    value: u32,
    /// The low 32 bits of a 33-bit reciprocal. The kernel supplies the top bit by adding.
    multiplier: u32,
    shift: u32,
}

impl Divisor {
    /// For a length that is not 0, and within the index range.
    pub(crate) fn of(length: usize) -> Self {
        Self::new(crate::launch::narrow(length))
    }

    /// The number that it divides by.
    pub(crate) fn value(self) -> u32 {
        self.value
    }

    /// `value` is from 1 to 2^31.
    fn new(value: u32) -> Self {
        let shift = value.next_power_of_two().ilog2();
        let reciprocal = (1u64 << (32 + shift)).div_ceil(u64::from(value));
        Self { value, multiplier: reciprocal as u32, shift }
    }
}

pub(crate) fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotients_are_exact_on_both_sides_of_a_multiple() {
        let mut random = fastrand::Rng::with_seed(1);
        let powers = (1..31).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
        let seeded: Vec<u32> = (0..10_000).map(|i| random.u32(1..=1 << (1 + i % 31))).collect();
        for value in powers.chain(seeded).chain([1 << 31]) {
            let divisor = Divisor::new(value);
            let largest = i32::MAX as u32;
            let multiple = largest / value * value;
            for dividend in [0, value - 1, multiple.saturating_sub(1), multiple, largest] {
                let high = ((u64::from(dividend) * u64::from(divisor.multiplier)) >> 32) as u32;
                let quotient = (high + dividend) >> divisor.shift;
                assert_eq!(quotient, dividend / value, "{dividend} / {value}");
            }
        }
    }
}
