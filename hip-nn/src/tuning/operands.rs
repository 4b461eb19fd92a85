//! Seeded operands for a search, and the host's own sums of them.

use fastrand::Rng;

use super::Sums;
use crate::Float;

const SAMPLES: std::ops::RangeInclusive<usize> = 16..=1024;
/// Past the fewest samples, sampling ends after this many products.
const SAMPLED_PRODUCTS: usize = 1 << 22;

/// One element of the result, summed in f64.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub element: usize,
    pub value: f64,
    /// The sum of the products' absolute values.
    pub magnitude: f64,
    terms: usize,
}

pub(super) struct Operands<'a, T, S> {
    sums: &'a S,
    pub values: [Vec<T>; 2],
    /// The first element of the result, the last, and scattered ones.
    pub sample: Vec<Sum>,
}

impl<'a, T: Float, S: Sums> Operands<'a, T, S> {
    /// Fills both with `draw`. No length is 0. `None` if the host lacks the memory.
    pub(super) fn new(sums: &'a S, draw: impl Fn(&mut Rng) -> T) -> Option<Self> {
        let mut random = Rng::with_seed(1);
        let [a, b, length] = sums.lengths();
        let mut operand = |length: usize| {
            let mut operand = Vec::new();
            operand.try_reserve_exact(length).ok()?;
            operand.extend((0..length).map(|_| draw(&mut random)));
            Some(operand)
        };
        let mut operands = Self { sums, values: [operand(a)?, operand(b)?], sample: Vec::new() };

        let mut products = 0;
        let scattered = std::iter::repeat_with(|| random.usize(..length));
        for element in [0, length - 1].into_iter().chain(scattered).take(*SAMPLES.end()) {
            let sum = operands.sum(element);
            operands.sample.push(sum);
            products += sum.terms;
            if products > SAMPLED_PRODUCTS && SAMPLES.contains(&operands.sample.len()) {
                break;
            }
        }
        Some(operands)
    }

    pub(super) fn sum(&self, element: usize) -> Sum {
        let ([a, b], mut sum) =
            (&self.values, Sum { element, value: 0.0, magnitude: 0.0, terms: 0 });
        self.sums.for_each_term(element, |i, j| {
            let product = a[i].element_to_f64() * b[j].element_to_f64();
            sum.value += product;
            sum.magnitude += product.abs();
            sum.terms += 1;
        });
        sum
    }
}

impl Sum {
    pub(super) fn rounded<T: Float>(self) -> T {
        T::element_from_f64(self.value)
    }
}
