//! Operands that are rewritten at one address between launches, as weights are in training.
//!
//! A kernel that lets a cache keep lines from an earlier launch computes with old values here. The
//! operands are small, so that nothing pushes their lines out, and the launches are many, so that
//! each compute unit is used again.

use std::fmt::Display;

use anyhow::Result;
use hip_kernels::View;
use hip_kernels::conv::{Forward, Pass};
use hip_kernels::elementwise::{Overflow, cast};
use hip_kernels::gemm::Gemm;
use hip_nn_reference::{Comparison, Conv2d, Operands, Tolerance};
use hip_rs::{DeviceBuffer, Stream};

use super::trial::{Trial, Value};
use super::ways::problem;
use crate::selftest::session::Session;

const LAUNCHES_ON_A_CARD: usize = 200;
/// Simulated memory has no caches, so this only tests the check.
const SIMULATED_LAUNCHES: usize = 2;

/// What puts the next values into the operands.
#[derive(Clone, Copy)]
enum Writer {
    Host,
    Kernel,
}

pub fn operands<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    products::<T>(&mut trial)?;
    let padded = Conv2d { padding: [1, 1], ..Conv2d::new([1, 8, 4, 4], [8, 8, 3, 3]) };
    convolutions::<T>(&mut trial, padded)?;
    convolutions::<T>(&mut trial, Conv2d::new([1, 8, 4, 4], [8, 8, 1, 1]))
}

const SIDE: usize = 16;

fn product<'a, T: Value>(
    stream: &Stream,
    operands: [&'a DeviceBuffer<T>; 2],
) -> Result<Gemm<'a, T>> {
    let [a, b] = operands.map(|operand| View::dense(operand, &[SIDE, SIDE]));
    Ok(Gemm::new(stream, [a?, b?], [false; 2], None)?)
}

fn products<T: Value>(trial: &mut Trial) -> Result<()> {
    let stream = trial.stream.clone();
    let compare = |[a, b]: [Vec<T>; 2], c: &[T]| {
        let terms = (0..SIDE.pow(3)).map(|term| {
            let (at, k) = (term / SIDE, term % SIDE);
            (at, a[at / SIDE * SIDE + k].into(), b[k * SIDE + at % SIDE].into())
        });
        Comparison::of_sums(c, terms)
    };
    let zeros = stream.zeros::<T>(SIDE * SIDE)?;
    for way in product(&stream, [&zeros; 2])?.problem().ways(stream.device())? {
        let launch =
            |operands: [&_; 2], c: &mut _| Ok(product(&stream, operands)?.run(&stream, way, c)?);
        relaunch(trial, way, [SIDE * SIDE; 3], launch, compare)?;
    }
    Ok(())
}

fn convolutions<T: Value>(trial: &mut Trial, conv: Conv2d) -> Result<()> {
    let stream = trial.stream.clone();
    let lengths =
        [conv.input, conv.weights, conv.output_shape()].map(|shape| shape.iter().product());
    let compare = |[input, weights]: [Vec<T>; 2], output: &[T]| {
        conv.compare(&Operands { input, weights, bias: None }, output, Tolerance::RandomSigns)
    };
    let choices = Forward::<T>::choices(&problem::<T>(&conv)?, stream.device())?;
    for choice in choices.iter().filter(|choice| choice.parts() == 1) {
        let forward = Forward::<T>::with_choice(&stream, choice)?;
        let launch =
            |operands: [&_; 2], output: &mut _| Ok(forward.apply(&stream, operands, output)?);
        relaunch(trial, forward.description(), lengths, launch, compare)?;
    }
    Ok(())
}

/// Records a case for each [`Writer`]. The lengths are those of the two operands and the result.
fn relaunch<T: Value>(
    trial: &mut Trial,
    kernel: impl Display,
    [first_len, second_len, result_len]: [usize; 3],
    mut launch: impl FnMut([&DeviceBuffer<T>; 2], &mut DeviceBuffer<T>) -> Result<()>,
    compare: impl Fn([Vec<T>; 2], &[T]) -> Comparison,
) -> Result<()> {
    let stream = trial.stream.clone();
    let launches = trial.session.size_to_time(LAUNCHES_ON_A_CARD, SIMULATED_LAUNCHES);
    let launches = launches.unwrap_or(SIMULATED_LAUNCHES);
    let mut operands = [stream.zeros(first_len)?, stream.zeros(second_len)?];
    for (writer, name) in [(Writer::Host, "the host"), (Writer::Kernel, "a kernel")] {
        // All else is done before the first launch or after the last, since it may clear the caches.
        let mut rounds = Vec::new();
        for _ in 0..launches {
            let mut value = || T::nearest(2.0 * trial.random.f64() - 1.0);
            let values =
                [first_len, second_len].map(|len| Vec::from_iter((0..len).map(|_| value())));
            let staged = [stream.upload(&values[0])?, stream.upload(&values[1])?];
            rounds.push((values, staged, trial.poisoned_buffer::<T>(result_len)?));
        }
        for (values, staged, result) in &mut rounds {
            for (index, operand) in operands.iter_mut().enumerate() {
                match writer {
                    Writer::Host => stream.write(&values[index], operand)?,
                    Writer::Kernel => {
                        cast(&stream, (&staged[index]).into(), Overflow::Saturate, operand)?
                    }
                }
            }
            launch(operands.each_ref(), result)?;
        }
        let mut wrong = Vec::new();
        for (number, (values, _, result)) in (1..).zip(rounds) {
            let comparison = compare(values, &stream.download(&result)?);
            if comparison.wrong > 0 {
                wrong.push(format!("in launch {number}, {comparison}"));
            }
        }
        let count = wrong.len();
        let mismatch =
            wrong.first().map(|first| format!("{count} of {launches} launches are wrong; {first}"));
        trial.session.record(format_args!("{kernel}, rewritten by {name}"), mismatch);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use indicatif::ProgressBar;

    use super::*;
    use crate::selftest::Subject;
    use crate::selftest::session::Check;
    use hip_sim::DeviceChoice;

    /// Copies its first operand as a cache would that keeps whatever it first saw at an address.
    fn copy_through_a_stale_cache(session: &mut Session) -> Result<()> {
        let (stream, mut cache) = (session.stream(), None);
        let launch = |[source, _]: [&DeviceBuffer<f32>; 2], result: &mut DeviceBuffer<f32>| {
            let (address, current) = (std::ptr::from_ref(source), stream.download(source)?);
            let (cached_address, cached) = cache.get_or_insert((address, current));
            assert_eq!(*cached_address, address);
            Ok(stream.write(cached, result)?)
        };
        let compare = |[source, _]: [Vec<f32>; 2], found: &[f32]| {
            Comparison::within(found, &Vec::from_iter(source.into_iter().map(f64::from)), |_| 0.0)
        };
        relaunch(&mut Trial::new(session), "copy", [4; 3], launch, compare)
    }

    #[test]
    fn a_kernel_that_reads_old_values_fails_under_both_writers() {
        let subject = Subject::open(&DeviceChoice::Simulated("gfx803".into())).unwrap();
        let check = Check { name: "stale", run: copy_through_a_stale_cache };
        let failures = check.run_on(&subject, &ProgressBar::hidden()).failures;
        let expected = [
            "copy, rewritten by the host: 1 of 2 launches are wrong; in launch 2, 4 of 4",
            "copy, rewritten by a kernel: 2 of 2 launches are wrong; in launch 1, 4 of 4",
        ];
        assert_eq!(failures.len(), expected.len(), "{failures:?}");
        for (failure, start) in failures.iter().zip(expected) {
            assert!(failure.starts_with(start), "{failure}");
        }
    }
}
