//! Judges computed sums against exact ones, with a bound that follows from the arithmetic.

use std::fmt;

use crate::Number;

/// How much error summing in f32 may leave, in units of `2^-24 * sum(|term|)`.
#[derive(Clone, Copy, Debug)]
pub enum Tolerance {
    /// One unit for each term, and one more. No order of summation exceeds this, on any data.
    AnyData,
    /// As `AnyData`, plus eight roundings of `sum(|term|)` to the result's type. That leaves room
    /// for a library that rounds before it adds the bias, or that uses Winograd's transforms.
    AnyMethod,
    /// The one bound for every convolution kernel: 2^14 units, which is just under a thousandth of
    /// `sum(|term|)`. A very long sum gets what adding its terms in order may lose, if that is more. An
    /// input that the sum gives no weight cannot loosen it.
    AnyKernel,
    /// Sixteen units. With random signs the partial sums stay small and their errors cancel, to
    /// about half a unit at any length. One missing term shows even among thousands.
    RandomSigns,
}

/// A sum of products in f64, with what is needed to bound its error in f32.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sum {
    pub value: f64,
    magnitude: f64,
    /// The least and the greatest partial sum.
    range: [f64; 2],
    /// The terms that vanish on a GPU that flushes subnormal operands.
    flushable: f64,
    terms: usize,
}

impl Sum {
    pub(crate) fn add_product(&mut self, a: f64, b: f64) {
        let product = a * b;
        self.value += product;
        self.magnitude += product.abs();
        self.range = [self.range[0].min(self.value), self.range[1].max(self.value)];
        self.terms += 1;
        if a.abs().min(b.abs()) < f32::UNDERFLOW {
            self.flushable += product.abs();
        }
    }

    fn allowed_error<T: Number>(&self, tolerance: Tolerance) -> f64 {
        let steps = (self.terms + 1) as f64;
        // Each term is rounded once, and each part's sum takes one more addition.
        let in_order = self.magnitude + 2.0 * steps * (self.range[1] - self.range[0]);
        let rounded = match tolerance {
            Tolerance::AnyData => steps * self.magnitude,
            Tolerance::AnyMethod => (steps + 8.0 * T::ROUNDING / f32::ROUNDING) * self.magnitude,
            Tolerance::AnyKernel => {
                in_order.min(steps * self.magnitude).max(16_384.0 * self.magnitude)
            }
            Tolerance::RandomSigns => steps.min(16.0) * self.magnitude,
        };
        let underflow = 2.0 * steps * f32::UNDERFLOW + self.flushable;
        let summing = f32::ROUNDING * rounded + underflow;
        summing + T::ROUNDING * (self.value.abs() + summing) + T::UNDERFLOW
    }

    /// `actual`'s error, and whether it is acceptable.
    fn judge<T: Number>(&self, actual: f64, tolerance: Tolerance) -> (f64, bool) {
        let allowed = self.allowed_error::<T>(tolerance);
        let explained = if !self.value.is_finite() {
            actual == self.value || (actual.is_nan() && self.value.is_nan())
        } else if actual.is_finite() {
            let error = (actual - self.value).abs();
            return (error, error <= allowed);
        } else {
            let result_overflows = actual.signum() * self.value + allowed > T::LARGEST;
            (actual.is_infinite() && result_overflows) || self.magnitude > f32::LARGEST
        };
        (if explained { 0.0 } else { f64::INFINITY }, explained)
    }
}

/// The outcome of checking some or all of an output.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// How many elements were checked.
    pub checked: usize,
    /// How many of them are further off than rounding explains.
    pub wrong: usize,
    /// The largest absolute error.
    pub largest_error: f64,
    first_wrong: Option<(usize, f64, f64)>,
}

impl Comparison {
    /// Each element may be off by its type's rounding, and by `slack(exact)` besides.
    pub fn within<T: Number>(found: &[T], exact: &[f64], slack: impl Fn(f64) -> f64) -> Self {
        assert_eq!(found.len(), exact.len());
        let mut comparison = Self::default();
        for (index, (&actual, &exact)) in found.iter().zip(exact).enumerate() {
            let (actual, slack) = (actual.into(), slack(exact));
            let error =
                if actual == T::nearest(exact).into() { 0.0 } else { (actual - exact).abs() };
            let allowed = slack + T::ROUNDING * (exact.abs() + slack) + T::UNDERFLOW;
            comparison.record(
                index,
                [actual, exact],
                (error, error <= allowed && error.is_finite()),
            );
        }
        comparison
    }

    /// Checks sums of products of random signs. Each product comes with the index of its sum.
    pub fn of_sums<T: Number>(
        found: &[T],
        products: impl IntoIterator<Item = (usize, f64, f64)>,
    ) -> Self {
        let mut sums = vec![Sum::default(); found.len()];
        products.into_iter().for_each(|(index, a, b)| sums[index].add_product(a, b));
        Self::against(found, &sums)
    }

    /// Checks about `count` elements: the first, the last, and one at random from each of as many
    /// equal stretches.
    pub(crate) fn of_sample<T: Number>(
        found: &[T],
        count: usize,
        tolerance: Tolerance,
        exact: impl Fn(usize) -> Sum,
    ) -> Self {
        let stretch = found.len().div_ceil(count.max(2)).max(1);
        let mut random = fastrand::Rng::with_seed(0);
        let mut comparison = Self::default();
        for start in (0..found.len()).step_by(stretch) {
            let index = match start {
                0 => 0,
                _ if start + stretch >= found.len() => found.len() - 1,
                _ => random.usize(start..start + stretch),
            };
            comparison.check(index, found[index], exact(index), tolerance);
        }
        comparison
    }

    pub(crate) fn against<T: Number>(found: &[T], sums: &[Sum]) -> Self {
        assert_eq!(found.len(), sums.len());
        let mut comparison = Self::default();
        for (index, &sum) in sums.iter().enumerate() {
            comparison.check(index, found[index], sum, Tolerance::RandomSigns);
        }
        comparison
    }

    pub(crate) fn check<T: Number>(
        &mut self,
        index: usize,
        actual: T,
        exact: Sum,
        tolerance: Tolerance,
    ) {
        let actual = actual.into();
        self.record(index, [actual, exact.value], exact.judge::<T>(actual, tolerance));
    }

    fn record(
        &mut self,
        index: usize,
        [actual, exact]: [f64; 2],
        (error, acceptable): (f64, bool),
    ) {
        self.checked += 1;
        self.largest_error = self.largest_error.max(error);
        if !acceptable {
            self.wrong += 1;
            self.first_wrong.get_or_insert((index, actual, exact));
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} checked elements are wrong", self.wrong, self.checked)?;
        match self.first_wrong {
            Some((index, actual, exact)) => {
                write!(f, "; element {index} is {actual} and should be {exact}")
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use half::f16;

    use super::*;

    fn sum(terms: impl IntoIterator<Item = f64>) -> Sum {
        let mut sum = Sum::default();
        terms.into_iter().for_each(|term| sum.add_product(term, 1.0));
        sum
    }

    #[test]
    fn one_small_missing_term_among_thousands_is_wrong() {
        let terms = crate::seeded::<f32>(5000, 1);
        let exact = sum(terms.iter().map(|&term| term.into()));
        let computed = f64::from(terms.iter().sum::<f32>());
        assert!(exact.judge::<f32>(computed, Tolerance::RandomSigns).1);
        assert!(!exact.judge::<f32>(computed + 0.01, Tolerance::RandomSigns).1);
    }

    #[test]
    fn the_biased_rounding_of_constant_data_needs_the_general_bound() {
        let exact = sum([f64::from(0.1f32); 5000]);
        let computed = f64::from([0.1f32; 5000].iter().sum::<f32>());
        assert!(exact.judge::<f32>(computed, Tolerance::AnyData).1);
        assert!(!exact.judge::<f32>(computed, Tolerance::RandomSigns).1);
    }

    #[test]
    fn knowing_the_order_keeps_a_long_sums_bound_small() {
        let terms = crate::seeded::<f32>(100_000, 3);
        let exact = sum(terms.iter().map(|&term| term.into()));
        let computed = f64::from(terms.iter().sum::<f32>());
        assert!(exact.judge::<f32>(computed, Tolerance::AnyKernel).1);
        assert!(exact.judge::<f32>(computed + 60.0, Tolerance::AnyData).1);
        assert!(!exact.judge::<f32>(computed + 60.0, Tolerance::AnyKernel).1);
    }

    #[test]
    fn a_huge_input_with_no_weight_does_not_loosen_the_bound() {
        let mut exact = sum([1.0]);
        exact.add_product(1e8, 0.0);
        assert!(exact.judge::<f32>(1.0009, Tolerance::AnyKernel).1);
        assert!(!exact.judge::<f32>(1.001, Tolerance::AnyKernel).1);
    }

    #[test]
    fn summing_in_f16_is_wrong() {
        let terms = crate::seeded::<f16>(500, 2);
        let exact = sum(terms.iter().map(|&term| term.into()));
        let in_f16 = terms.iter().fold(f16::ZERO, |total, &term| total + term);
        assert!(exact.judge::<f16>(f16::from_f64(exact.value).into(), Tolerance::RandomSigns).1);
        assert!(!exact.judge::<f16>(in_f16.into(), Tolerance::RandomSigns).1);
    }

    #[test]
    fn nan_and_infinity_pass_only_where_they_belong() {
        let accepts = |exact: f64, actual| sum([exact]).judge::<f16>(actual, Tolerance::AnyData).1;
        assert!(accepts(f64::NAN, f64::NAN));
        assert!(accepts(f64::INFINITY, f64::INFINITY));
        assert!(accepts(70_000.0, f64::INFINITY));
        assert!(!accepts(70_000.0, f64::NEG_INFINITY));
        assert!(!accepts(60_000.0, f64::INFINITY));
        assert!(!accepts(1.0, f64::NAN));
        assert!(!accepts(f64::NAN, 1.0));
    }
}
