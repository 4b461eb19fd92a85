//! One layer: is our result right, and how fast is it beside cuDNN's best?

use std::thread;

use anyhow::{Context, Result, ensure};
use hip_nn::{Conv2dPlan, Tensor, Tuning};
use hip_nn_reference::{Comparison, Conv2d, Operands, Tolerance};
use hip_rs::Stream;

use crate::cudnn::{Cudnn, Plan};
use crate::direction::Direction;
use crate::sweep::chosen_kernel;
use crate::timer::{SAMPLES, Timer};
use crate::values::{Value, check_sums, deviation, seeded};

/// A plan is timed in earnest if a single call is within this factor of the best so far.
const CONTENDER: f64 = 2.0;
/// No plan that could win keeps the host this long. Some FFT plans take a thousand times the best.
const HOST_SECONDS: f64 = 2e-3;
/// Loose, so that cuDNN keeps its 5x5 Winograd, which deviates by 2e-3. The figure is printed.
const MOST_DEVIATION: f64 = 1e-2;
const REFERENCE_PRODUCTS: usize = 20_000_000;

pub struct Outcome {
    pub kernel: String,
    pub race: Option<Race>,
}

pub struct Race {
    pub our_seconds: f64,
    pub their_plan: String,
    pub their_seconds: f64,
    /// Between the result of that plan and a plain one, relative to their size.
    pub their_deviation: f64,
}

/// A layer with seeded tensors, which all three directions share.
pub struct Case<T: Value> {
    stream: Stream,
    conv: Conv2d,
    plan: Conv2dPlan<T>,
    host: Host<T>,
    /// The input, the weights and the output's gradient.
    tensors: [Tensor<T>; 3],
    bias: Tensor<T>,
}

struct Host<T> {
    operands: Operands<T>,
    slopes: Vec<T>,
}

impl<T: Value> Case<T> {
    pub fn new(stream: &Stream, conv: Conv2d) -> Result<Self> {
        let plan = hip_nn::Conv2d::new()
            .stride(conv.stride)
            .padding(conv.padding)
            .dilation(conv.dilation)
            .groups(conv.groups)
            .tuning(Tuning::Off)
            .plan::<T>(stream, &conv.input, &conv.weights)?;
        let make = |shape: &[usize], seed| -> Result<_> {
            let values = seeded(shape, seed);
            Ok((Tensor::from_slice(stream, &values, shape)?, values))
        };
        let ((x, input), (w, weights)) = (make(&conv.input, 1)?, make(&conv.weights, 2)?);
        let ((dy, slopes), (b, bias)) =
            (make(plan.output_shape(), 3)?, make(&conv.weights[..1], 4)?);
        let host = Host { operands: Operands { input, weights, bias: Some(bias) }, slopes };
        Ok(Self { stream: stream.clone(), conv, plan, host, tensors: [x, w, dy], bias: b })
    }

    /// Without a timer, only checks.
    pub fn compare(
        &self,
        direction: Direction,
        cudnn: &mut Cudnn,
        timer: Option<&mut Timer>,
    ) -> Result<Outcome> {
        let (stream, conv, host) = (&self.stream, &self.conv, &self.host);
        let [a, b, like] = direction.arrange(self.tensors.each_ref());
        let mut result = poisoned(stream, like.shape())?;
        self.queue(direction, Some(&self.bias), &mut result)?;
        let ours = result.to_vec(stream)?;

        let race = thread::scope(|scope| {
            let sample = scope.spawn(|| host.compare_sample(conv, direction, &ours));
            let mut plain = poisoned(stream, like.shape())?;
            let operands = [&a.cast::<f32>(stream)?, &b.cast(stream)?];
            cudnn.run(&cudnn.plain_plan(conv, direction)?, operands, &mut plain)?;
            let plain = plain.to_vec(stream)?;
            let bias = host.operands.bias.as_deref().filter(|_| direction == Direction::Forward);
            let plane = like.shape()[2] * like.shape()[3];
            check_sums(&ours, &plain, direction.terms(conv), |index| {
                bias.map_or(0.0, |bias| bias[index / plane % bias.len()].into())
            })?;
            let race = timer.map(|timer| self.race(direction, cudnn, timer, &plain)).transpose()?;
            let sample = sample.join().expect("the reference should not panic");
            ensure!(sample.wrong == 0, "against the f64 reference, {sample}");
            Ok(race)
        })?;
        Ok(Outcome { kernel: chosen_kernel::<T>(stream, conv, direction)?, race })
    }

    fn race(
        &self,
        direction: Direction,
        cudnn: &mut Cudnn,
        timer: &mut Timer,
        plain: &[f32],
    ) -> Result<Race> {
        let [a, b, like] = direction.arrange(self.tensors.each_ref());
        let mut result = poisoned(&self.stream, like.shape())?;
        // cuDNN's convolution has no bias, so ours is timed without.
        let our_seconds = timer.seconds(SAMPLES, || self.queue(direction, None, &mut result))?;
        let plans = cudnn.plans::<T>(&self.conv, direction)?;
        let (best, their_seconds) =
            fastest(plans, timer, |theirs| cudnn.run(theirs, [a, b], &mut result))?;

        let mut result = poisoned(&self.stream, like.shape())?;
        cudnn.run(&best, [a, b], &mut result)?;
        let their_deviation = deviation(&result.to_vec(&self.stream)?, plain);
        ensure!(
            their_deviation < MOST_DEVIATION,
            "cuDNN's {} is not doing the same work: it deviates by {their_deviation:.1e}",
            best.name
        );
        Ok(Race { our_seconds, their_plan: best.name, their_seconds, their_deviation })
    }

    /// Only the forward direction takes the bias.
    fn queue(
        &self,
        direction: Direction,
        bias: Option<&Tensor<T>>,
        result: &mut Tensor<T>,
    ) -> Result<()> {
        let (stream, plan, [input, weights, slopes]) = (&self.stream, &self.plan, &self.tensors);
        Ok(match direction {
            Direction::Forward => plan.forward_into(stream, input, weights, bias, result),
            Direction::Data => plan.backward_data_into(stream, weights, slopes, result),
            Direction::Weights => plan.backward_weights_into(stream, input, slopes, result),
        }?)
    }
}

impl<T: Value> Host<T> {
    fn compare_sample(&self, conv: &Conv2d, direction: Direction, found: &[T]) -> Comparison {
        let Self { operands, slopes } = self;
        let [a, b, _] = direction.arrange([&operands.input[..], &operands.weights, slopes]);
        let (tolerance, budget) = (Tolerance::RandomSigns, REFERENCE_PRODUCTS);
        match direction {
            Direction::Forward => conv.compare_sample(operands, found, tolerance, budget),
            Direction::Data => conv.compare_input_gradient_sample([a, b], found, tolerance, budget),
            Direction::Weights => {
                conv.compare_weight_gradient_sample([a, b], found, tolerance, budget)
            }
        }
    }
}

/// So that an element that is never written is wrong.
pub fn poisoned<T: Value>(stream: &Stream, shape: &[usize]) -> Result<Tensor<T>> {
    Ok(Tensor::full(stream, shape, T::nearest(f64::NAN))?)
}

/// The winner, and its seconds.
fn fastest(
    plans: Vec<Plan>,
    timer: &mut Timer,
    mut queue: impl FnMut(&Plan) -> Result<()>,
) -> Result<(Plan, f64)> {
    let (mut best, mut best_seconds) = (None, f64::INFINITY);
    for plan in plans {
        let limit = CONTENDER * best_seconds;
        // The first call may be slow because it loads the plan's kernels.
        let mut is_hopeless = || -> Result<bool> {
            let seconds = timer.with_host(|| queue(&plan));
            Ok(seconds.with_context(|| format!("cuDNN's {}", plan.name))? > limit + HOST_SECONDS)
        };
        if (is_hopeless()? && is_hopeless()?) || timer.once(|| queue(&plan))? > limit {
            continue;
        }
        let seconds = timer.seconds(SAMPLES, || queue(&plan))?;
        if seconds < best_seconds {
            (best, best_seconds) = (Some(plan), seconds);
        }
    }
    Ok((best.context("cuDNN has no plan for this layer")?, best_seconds))
}
