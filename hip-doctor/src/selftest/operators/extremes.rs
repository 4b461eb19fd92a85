//! Huge and infinite values, which send the convolutions down paths that random data never takes.

use anyhow::Result;
use hip_kernels::conv::{DataGradient, Forward, Pass, WeightGradient};
use hip_nn_reference::{Comparison, Conv2d, Operands, Tolerance, seeded};

use super::trial::{Trial, Value};
use super::ways::problem;
use crate::selftest::session::Session;

pub fn convolutions<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let conv = Conv2d { padding: [1, 1], ..Conv2d::new([1, 8, 5, 7], [8, 8, 3, 3]) };
    let [mut x, mut w, mut dy] = [conv.input, conv.weights, conv.output_shape()]
        .map(|shape| seeded::<T>(shape.iter().product(), trial.random.u64(..)));
    // Only the centres of the first seven filters have weight, and the last has an infinite corner.
    let zero = T::nearest(0.0);
    w[..7 * 72].iter_mut().enumerate().filter(|(at, _)| at % 9 != 4).for_each(|(_, w)| *w = zero);
    w[7 * 72] = T::nearest(f64::INFINITY);
    (x[0], dy[8]) = (T::nearest(60_000.0), T::nearest(-60_000.0));

    let operands = Operands { input: x.clone(), weights: w.clone(), bias: None };
    let (bound, all) = (Tolerance::AnyKernel, usize::MAX);
    check::<T, Forward<T>>(&mut trial, &conv, "forward", [&x, &w], dy.len(), |y| {
        conv.compare(&operands, y, bound)
    })?;
    check::<T, DataGradient<T>>(&mut trial, &conv, "input's gradient", [&dy, &w], x.len(), |dx| {
        conv.compare_input_gradient_sample([&dy, &w], dx, bound, all)
    })?;
    check::<T, WeightGradient<T>>(
        &mut trial,
        &conv,
        "weights' gradient",
        [&x, &dy],
        w.len(),
        |dw| conv.compare_weight_gradient_sample([&x, &dy], dw, bound, all),
    )
}

/// Judges each kernel of one direction, with its reduction whole.
fn check<T: Value, P: Pass<T>>(
    trial: &mut Trial,
    conv: &Conv2d,
    direction: &str,
    [a, b]: [&[T]; 2],
    result_len: usize,
    compare: impl Fn(&[T]) -> Comparison,
) -> Result<()> {
    let stream = &trial.stream;
    let operands = [stream.upload(a)?, stream.upload(b)?];
    let choices = P::choices(&problem::<T>(conv)?, stream.device())?;
    for choice in choices.iter().filter(|choice| !choice.to_string().ends_with(" parts")) {
        let mut result = trial.poisoned_buffer::<T>(result_len)?;
        P::with_choice(stream, choice)?.apply(stream, operands.each_ref(), &mut result)?;
        let comparison = compare(&stream.download(&result)?);
        trial.session.judge(format_args!("{direction} by {choice}"), comparison);
    }
    Ok(())
}
