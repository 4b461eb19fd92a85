//! Optimisers. They hold only settings: the caller owns their state, and so can save it.

use hip_kernels::optimizer::{AdamStep, Parameters, SgdStep};
use hip_rs::{DeviceBuffer, Stream};

use crate::attempt::Attempt;
use crate::{Float, Result, Tensor};

fn check_not_negative(attempt: Attempt, settings: &[(&str, f64)]) -> Result<()> {
    let is_valid = |value: f64| value.is_finite() && value >= 0.0;
    let check = |&(name, value): &(&str, f64)| {
        attempt.ensure(is_valid(value), name, value, "finite and at least 0")
    };
    settings.iter().try_for_each(check)
}

/// Calls `step` with the remainders that `kept` holds, if they are wanted. The first ones are kept only
/// if the step is queued, so that a mistake such as another device's stream leaves the state as it was.
fn with_remainders(
    stream: &Stream,
    kept: Option<&mut Option<Tensor<f32>>>,
    zeros: impl FnOnce() -> Result<Tensor<f32>>,
    step: impl FnOnce(Option<&mut DeviceBuffer<f32>>) -> Result<()>,
) -> Result<()> {
    match kept {
        None => step(None),
        Some(Some(remainders)) => step(Some(remainders.buffer_mut())),
        Some(empty) => {
            let mut remainders = stream.outside_capture(zeros)?;
            step(Some(remainders.buffer_mut())).map(|()| *empty = Some(remainders))
        }
    }
}

/// What [`Sgd`] keeps beside a tensor, so that small updates of `f16` parameters are not lost.
#[derive(Default)]
pub(crate) struct SgdRounding {
    /// Beside a velocity: what rounding has taken from each parameter.
    pub(crate) remainders: Option<Tensor<f32>>,
    /// Beside parameters: how many steps they have taken.
    turn: u32,
}

/// Stochastic gradient descent, as `torch.optim.SGD` has it.
///
/// Most updates are smaller than the last place of an `f16` parameter, and none is lost. A velocity
/// carries what rounding takes from the parameters, in four more bytes for each, so they follow `f32`
/// ones to their last place. A copy of the velocity starts that afresh, which costs at most half a unit
/// in the last place, once. With no velocity, each parameter is rounded up or down so that its updates add
/// up on average, and the same way on every run.
///
/// ```
/// # use hip_nn::{Sgd, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let (mut weights, gradient) = (Tensor::<f32>::ones(&stream, &[1])?, Tensor::ones(&stream, &[1])?);
/// let mut velocity = Tensor::zeros(&stream, &[1])?;
/// for _ in 0..2 {
///     Sgd::new(0.25).momentum(0.5).step(&stream, &mut weights, &gradient, Some(&mut velocity))?;
/// }
/// assert_eq!(weights.item(&stream)?, 1.0 - 0.25 - 0.375);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sgd {
    rate: f64,
    momentum: f64,
    weight_decay: f64,
    is_nesterov: bool,
}

impl Sgd {
    /// With no momentum and no weight decay.
    pub const fn new(learning_rate: f64) -> Self {
        Self { rate: learning_rate, momentum: 0.0, weight_decay: 0.0, is_nesterov: false }
    }

    /// How much of the velocity is kept from step to step.
    pub const fn momentum(self, momentum: f64) -> Self {
        Self { momentum, ..self }
    }

    /// How much of each parameter is added to its gradient.
    pub const fn weight_decay(self, weight_decay: f64) -> Self {
        Self { weight_decay, ..self }
    }

    /// Whether the momentum is Nesterov's.
    pub const fn nesterov(self, is_nesterov: bool) -> Self {
        Self { is_nesterov, ..self }
    }

    /// Updates `parameters` in place on `stream`. Fails if a setting is negative, or a shape differs from
    /// theirs.
    ///
    /// Momentum needs a `velocity`, which starts as zeros in the parameters' shape.
    pub fn step<T: Float>(
        &self,
        stream: &Stream,
        parameters: &mut Tensor<T>,
        gradient: &Tensor<T>,
        velocity: Option<&mut Tensor<f32>>,
    ) -> Result<()> {
        let (attempt, Self { rate, momentum, weight_decay, is_nesterov }) =
            (Attempt("SGD step"), *self);
        check_not_negative(
            attempt,
            &[("learning rate", rate), ("momentum", momentum), ("weight decay", weight_decay)],
        )?;
        attempt.expect("gradient", gradient, parameters.shape())?;
        match &velocity {
            Some(velocity) => attempt.expect("velocity", velocity, parameters.shape())?,
            None => {
                attempt.ensure(momentum == 0.0, "momentum", momentum, "0 without a velocity")?
            }
        }
        if T::KERNEL_ROUNDS && velocity.is_none() {
            stream.forbid_replay("its SGD has no velocity, and so rounds by a count of its steps");
        }
        let [rate, momentum, decay] = [rate, momentum, weight_decay].map(|value| value as f32);
        let (values, SgdRounding { turn, .. }) = parameters.buffer_and_rounding();
        let step = SgdStep { rate, momentum, decay, is_nesterov: is_nesterov.into(), turn: *turn };
        let (velocity, kept) = velocity.map(Tensor::buffer_and_rounding).unzip();
        let kept = kept.filter(|_| T::KERNEL_ROUNDS).map(|rounding| &mut rounding.remainders);
        let zeros = || Tensor::zeros(stream, gradient.shape());
        with_remainders(stream, kept, zeros, |remainders| {
            let parameters = Parameters { values, remainders };
            attempt.run(step.run(stream, parameters, gradient.view(), velocity))
        })?;
        *turn = turn.wrapping_add(1);
        Ok(())
    }
}

/// What [`Adam`] remembers of one tensor of parameters.
#[derive(Debug)]
#[non_exhaustive]
pub struct AdamState {
    /// The running average of the gradient.
    #[doc(alias = "exp_avg")]
    pub first_moment: Tensor<f32>,
    /// The running average of its square.
    #[doc(alias = "exp_avg_sq")]
    pub second_moment: Tensor<f32>,
    /// How many steps have been taken.
    pub steps: u64,
    /// What rounding has taken from each `f16` parameter: the two add up to what an `f32` one would
    /// hold. The first step with such parameters makes it. Save it too, to resume bit for bit.
    pub remainders: Option<Tensor<f32>>,
}

impl AdamState {
    /// Before the first step, for parameters of this shape.
    pub fn initial(stream: &Stream, shape: &[usize]) -> Result<Self> {
        Ok(Self::new(Tensor::zeros(stream, shape)?, Tensor::zeros(stream, shape)?, 0))
    }

    /// As it was saved.
    pub fn new(first_moment: Tensor<f32>, second_moment: Tensor<f32>, steps: u64) -> Self {
        Self { first_moment, second_moment, steps, remainders: None }
    }
}

/// Adam, as `torch.optim.Adam` has it.
///
/// `f16` parameters follow `f32` ones to their last place, since [`AdamState`] keeps what rounding takes.
///
/// ```
/// # use hip_nn::{Adam, AdamState, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let mut weights = Tensor::<f32>::ones(&stream, &[2])?;
/// let mut state = AdamState::initial(&stream, weights.shape())?;
/// let gradient = Tensor::from_slice(&stream, &[100.0, -0.1], &[2])?;
/// Adam::new(0.01).step(&stream, &mut weights, &gradient, &mut state)?;
/// assert_eq!(weights.to_string(), "[0.9900, 1.0100]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Adam {
    rate: f64,
    betas: [f64; 2],
    epsilon: f64,
    weight_decay: f64,
    is_decoupled: bool,
}

impl Adam {
    /// With betas of 0.9 and 0.999, an epsilon of 1e-8 and no weight decay.
    pub const fn new(learning_rate: f64) -> Self {
        Self {
            rate: learning_rate,
            betas: [0.9, 0.999],
            epsilon: 1e-8,
            weight_decay: 0.0,
            is_decoupled: false,
        }
    }

    /// How much of each moment is kept from step to step.
    pub const fn betas(self, betas: [f64; 2]) -> Self {
        Self { betas, ..self }
    }

    /// What is added to the root of the second moment.
    pub const fn epsilon(self, epsilon: f64) -> Self {
        Self { epsilon, ..self }
    }

    /// Adds this much of each parameter to its gradient.
    pub const fn weight_decay(self, weight_decay: f64) -> Self {
        Self { weight_decay, is_decoupled: false, ..self }
    }

    /// Instead shrinks each parameter by this much times the learning rate, as AdamW does.
    #[doc(alias = "AdamW")]
    pub const fn decoupled_weight_decay(self, weight_decay: f64) -> Self {
        Self { weight_decay, is_decoupled: true, ..self }
    }

    /// Updates `parameters` and `state` in place on `stream`. Fails if a setting is out of range, or a
    /// shape differs from the parameters'.
    pub fn step<T: Float>(
        &self,
        stream: &Stream,
        parameters: &mut Tensor<T>,
        gradient: &Tensor<T>,
        state: &mut AdamState,
    ) -> Result<()> {
        let (attempt, Self { rate, betas, epsilon, weight_decay, is_decoupled }) =
            (Attempt("Adam step"), *self);
        check_not_negative(
            attempt,
            &[("learning rate", rate), ("epsilon", epsilon), ("weight decay", weight_decay)],
        )?;
        for beta in betas {
            attempt.ensure((0.0..1.0).contains(&beta), "beta", beta, "from 0 to below 1")?;
        }
        attempt.expect("gradient", gradient, parameters.shape())?;
        attempt.expect("first moment", &state.first_moment, parameters.shape())?;
        attempt.expect("second moment", &state.second_moment, parameters.shape())?;
        if let Some(remainders) = &state.remainders {
            attempt.expect("remainders", remainders, parameters.shape())?;
        }

        stream.forbid_replay("Adam counts its steps on the host");
        let steps = state.steps.saturating_add(1);
        let corrections = betas.map(|beta| 1.0 - beta.powf(steps as f64));
        let step = AdamStep {
            rate: (rate / corrections[0]) as f32,
            root_correction: corrections[1].sqrt().recip() as f32,
            kept: betas.map(|beta| beta as f32),
            taken: betas.map(|beta| (1.0 - beta) as f32),
            epsilon: epsilon as f32,
            decay: if is_decoupled { 0.0 } else { weight_decay as f32 },
            shrink: if is_decoupled { (1.0 - rate * weight_decay) as f32 } else { 1.0 },
        };
        let moments = [state.first_moment.buffer_mut(), state.second_moment.buffer_mut()];
        let zeros = || Tensor::zeros(stream, gradient.shape());
        with_remainders(
            stream,
            T::KERNEL_ROUNDS.then_some(&mut state.remainders),
            zeros,
            |remainders| {
                let parameters = Parameters { values: parameters.buffer_mut(), remainders };
                attempt.run(step.run(stream, parameters, gradient.view(), moments))
            },
        )?;
        state.steps = steps;
        Ok(())
    }
}
