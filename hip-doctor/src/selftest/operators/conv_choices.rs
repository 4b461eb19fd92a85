//! Every direction of the convolutions whose kernels, or whose paths within a kernel, the other checks do not reach.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use hip_kernels::conv::{DataGradient, Forward, Pass, WeightGradient};
use hip_nn_reference::{Comparison, Conv2d, Operands, Tolerance, seeded};

use super::trial::{Trial, Value};
use super::ways::problem;
use crate::selftest::session::Session;

/// A layer's input, weights and output's gradient.
struct Layer<T> {
    conv: Conv2d,
    tensors: [Vec<T>; 3],
}

/// Huge and infinite values, which send the convolutions down paths that random data never takes.
pub fn extreme_values<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for (conv, family) in
        [(padded([1, 8, 5, 7], [8, 8, 3, 3]), ""), (smallest_unfused(), "unfused")]
    {
        let mut layer = Layer::<T>::new(&mut trial, conv);
        let [x, w, dy] = &mut layer.tensors;
        // Only the centres of the first filter have weight, and the last has an infinite corner.
        let (filter, zero) = (9 * conv.weights[1], T::nearest(0.0));
        w[..filter]
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| at % 9 != 4)
            .for_each(|(_, w)| *w = zero);
        w[(conv.weights[0] - 1) * filter] = T::nearest(f64::INFINITY);
        (x[0], dy[8]) = (T::nearest(60_000.0), T::nearest(-60_000.0));
        layer.check(&mut trial, [Some(family); 3], Tolerance::AnyKernel)?;
    }
    Ok(())
}

/// The kernels that only some layers suit.
pub fn special_kernels<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let strided = |conv| Conv2d { stride: [2, 2], ..conv };
    let depthwise = |side| Conv2d { groups: 2, ..padded([2, 2, 17, 9], [2, 1, side, side]) };
    let (unfused, of_data, of_weights) = (
        [Some("unfused"); 3],
        |family| [None, Some(family), None],
        |family| [None, None, Some(family)],
    );
    for (conv, families) in [
        (smallest_unfused(), unfused),
        (padded([4, 32, 2, 11], [17, 32, 1, 7]), [Some("unfused"), None, Some("unfused")]),
        (padded([2, 32, 9, 4], [16, 32, 5, 1]), [Some("unfused"), None, Some("unfused")]),
        (strided(padded([2, 5, 9, 8], [8, 5, 3, 3])), of_data("phases")),
        (strided(padded([2, 3, 9, 8], [8, 3, 4, 5])), of_data("contributions")),
        (depthwise(5), of_weights("strips")),
        (strided(depthwise(5)), of_weights("strips")),
        (depthwise(7), of_weights("strips")),
    ] {
        Layer::<T>::new(&mut trial, conv).check(&mut trial, families, Tolerance::RandomSigns)?;
    }
    Ok(())
}

/// With the padding that keeps an image's size.
fn padded(input: [usize; 4], weights: [usize; 4]) -> Conv2d {
    Conv2d { padding: [weights[2] / 2, weights[3] / 2], ..Conv2d::new(input, weights) }
}

/// About the smallest layer that unfused Winograd takes in all three directions.
fn smallest_unfused() -> Conv2d {
    padded([8, 32, 5, 5], [32, 32, 3, 3])
}

impl<T: Value> Layer<T> {
    fn new(trial: &mut Trial, conv: Conv2d) -> Self {
        let shapes = [conv.input, conv.weights, conv.output_shape()];
        Self {
            conv,
            tensors: shapes.map(|shape| seeded(shape.iter().product(), trial.random.u64(..))),
        }
    }

    /// Judges the output and the gradients of the input and the weights, each by the kernels of its family, if it has one.
    fn check(
        &self,
        trial: &mut Trial,
        families: [Option<&str>; 3],
        bound: Tolerance,
    ) -> Result<()> {
        let (Self { conv, tensors: [x, w, dy] }, all) = (self, usize::MAX);
        let operands = Operands { input: x.clone(), weights: w.clone(), bias: None };
        self.each::<Forward<T>>(trial, ("forward", families[0]), [x, w, dy], |y| {
            conv.compare(&operands, y, bound)
        })?;
        self.each::<DataGradient<T>>(trial, ("input's gradient", families[1]), [dy, w, x], |dx| {
            conv.compare_input_gradient_sample([dy, w], dx, bound, all)
        })?;
        self.each::<WeightGradient<T>>(
            trial,
            ("weights' gradient", families[2]),
            [x, dy, w],
            |dw| conv.compare_weight_gradient_sample([x, dy], dw, bound, all),
        )
    }

    /// Runs each kernel whose name has `family` once, with its reduction whole. The result is as long as `like`.
    fn each<P: Pass<T>>(
        &self,
        trial: &mut Trial,
        (direction, family): (&str, Option<&str>),
        [a, b, like]: [&[T]; 3],
        compare: impl Fn(&[T]) -> Comparison,
    ) -> Result<()> {
        let Some(family) = family else { return Ok(()) };
        let (stream, mut kernels) = (&trial.stream, BTreeSet::new());
        let operands = [stream.upload(a)?, stream.upload(b)?];
        for choice in P::choices(&problem::<T>(&self.conv)?, stream.device())? {
            let name = choice.to_string();
            let kernel: String = name.split(" by ").take(1).collect();
            if name.contains(family) && !name.ends_with(" parts") && kernels.insert(kernel) {
                let mut result = trial.poisoned_buffer::<T>(like.len())?;
                P::with_choice(stream, &choice)?.apply(stream, operands.each_ref(), &mut result)?;
                let comparison = compare(&stream.download(&result)?);
                trial.session.judge(format_args!("{direction} by {name}"), comparison);
            }
        }
        ensure!(!kernels.is_empty(), "no {family} kernel makes the {direction} of {:?}", self.conv);
        Ok(())
    }
}
