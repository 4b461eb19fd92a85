//! Whether another library's kernel keeps the promises that tests hold our own to.
//!
//! The judge's operands cannot show this, since their sums are exact in any order and at a low
//! precision. These operands use every bit of their type.

use hip_rs::bytemuck::cast_slice;

use super::bench::Bench;
use super::judge::{Fault, epsilon};
use super::operands::Operands;
use super::{Run, Sums};
use crate::Float;
use crate::error::Failure;

/// How many times a result must come again, bit for bit.
const REPEATS: usize = 3;
/// What adding in f32 may lose, as a part of a sum's magnitude. With random signs it stays well within
/// this however long the sum is, while operands or partial sums of 11 bits lose more.
const ADDING_ERROR: f64 = 4.0 * f32::EPSILON as f64;

pub(super) struct Promises<'a, T, S>(Operands<'a, T, S>);

impl<'a, T: Float, S: Sums> Promises<'a, T, S> {
    /// Puts operands of its own on `bench`. `None` if the host lacks the memory.
    pub(super) fn new(sums: &'a S, bench: &mut Bench<'_, T>) -> Result<Option<Self>, Failure> {
        let draw = |random: &mut fastrand::Rng| {
            let sign = if random.bool() { 1.0 } else { -1.0 };
            T::element_from_f64(sign * f64::from(0.5 + random.f32() / 2.0))
        };
        let Some(operands) = Operands::new(sums, draw) else { return Ok(None) };
        (0..2).try_for_each(|operand| bench.write(operand, 0, &operands.values[operand]))?;
        Ok(Some(Self(operands)))
    }

    /// The first promise that `rival` breaks, to follow the word "which". `ours` is known to be right.
    pub(super) fn broken_by<R: Run<T>>(
        &self,
        bench: &mut Bench<'_, T>,
        [ours, rival]: [&R; 2],
    ) -> Result<Option<String>, Failure> {
        if let Some(broken) = self.on_finite_operands(bench, rival)? {
            return Ok(Some(broken));
        }
        for operand in 0..2 {
            if let Some(fault) = self.beside_infinities(bench, operand, [ours, rival])? {
                return Ok(Some(format!("treats infinities unlike our kernel: {fault}")));
            }
        }
        Ok(None)
    }

    fn on_finite_operands(
        &self,
        bench: &mut Bench<'_, T>,
        rival: &impl Run<T>,
    ) -> Result<Option<String>, Failure> {
        let first = bench.result_of(rival)?;
        for sum in &self.0.sample {
            let (element, found, expected) =
                (sum.element, first[sum.element].element_to_f64(), sum.value);
            let allowed = epsilon::<T>() * expected.abs() + ADDING_ERROR * sum.magnitude;
            if found.is_nan() || (found - expected).abs() > allowed {
                let fault = Fault { element, found, expected };
                return Ok(Some(format!("is less precise than a sum in f32: {fault}")));
            }
        }
        for _ in 0..REPEATS {
            if cast_slice::<T, u8>(&bench.result_of(rival)?) != cast_slice::<T, u8>(&first) {
                return Ok(Some("gives other bits from one run to the next".into()));
            }
        }
        Ok(None)
    }

    /// A method that lets a value into sums where it must cancel, and so lets a huge one spoil its
    /// neighbours, turns an infinity into NaN there. So infinities stand for all extreme values.
    fn beside_infinities<R: Run<T>>(
        &self,
        bench: &mut Bench<'_, T>,
        operand: usize,
        kernels: [&R; 2],
    ) -> Result<Option<Fault>, Failure> {
        let values = &self.0.values[operand];
        let (last, inner) = (values.len() - 1, fastrand::Rng::with_seed(2).usize(..values.len()));
        let extremes = [(last, f64::NAN), (inner, f64::NEG_INFINITY), (0, f64::INFINITY)];
        for (at, extreme) in extremes {
            bench.write(operand, at, &[T::element_from_f64(extreme)])?;
        }
        let [expected, found] = kernels.map(|kernel| bench.result_of(kernel));
        extremes.iter().try_for_each(|&(at, _)| bench.write(operand, at, &values[at..=at]))?;

        let pairs = found?.into_iter().zip(expected?).enumerate();
        let mut faults = pairs.map(|(element, (found, expected))| Fault {
            element,
            found: found.element_to_f64(),
            expected: expected.element_to_f64(),
        });
        Ok(faults.find(|fault| !is_same_kind(fault.found, fault.expected)))
    }
}

/// Whether both are finite, both NaN, or the same infinity.
fn is_same_kind(a: f64, b: f64) -> bool {
    (a.is_finite() && b.is_finite()) || (a.is_nan() && b.is_nan()) || a == b
}
