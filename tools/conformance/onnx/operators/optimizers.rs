//! The training operators. Their inputs are a rate, a step number, and then a group of tensors for
//! each role: parameters, gradients and state.

use anyhow::Result;
use hip_nn::{Adam, AdamState, Sgd, SharedTensor, Tensor};

use crate::call::{Call, Outputs};
use crate::left_out::LeftOut;

pub fn momentum(call: &Call) -> Outputs {
    let (rate, step) = rate_and_step(call)?;
    // `beta` weighs the gradient, but not in step 0.
    LeftOut::OptimiserSetting.when(step > 0 && call.float("beta", 1.0) != 1.0)?;
    let sgd = Sgd::new(rate)
        .momentum(call.float("alpha", 0.0))
        .weight_decay(call.float("norm_coefficient", 0.0))
        .nesterov(call.text("mode") == Some(b"nesterov"));
    update_each(call, |[mut parameters, gradient, mut velocity]| {
        sgd.step(call.stream, &mut parameters, &gradient, Some(&mut velocity))?;
        Ok([parameters, velocity])
    })
}

pub fn adam(call: &Call) -> Outputs {
    LeftOut::OptimiserSetting.when(call.float("norm_coefficient_post", 0.0) != 0.0)?;
    let (rate, step) = rate_and_step(call)?;
    // ONNX's step 0 has no bias correction, and neither has ours after very many steps.
    let earlier_steps = step.checked_sub(1).unwrap_or(u64::MAX);
    let betas = [call.float("alpha", 0.9), call.float("beta", 0.999)];
    // ONNX adds its epsilon before it corrects the second moment, and PyTorch after.
    let correction = (1.0 - betas[1].powf(earlier_steps as f64 + 1.0)).sqrt();
    let adam = Adam::new(rate)
        .betas(betas)
        .epsilon(call.float("epsilon", 1e-6) / correction)
        .weight_decay(call.float("norm_coefficient", 0.0));
    update_each(call, |[mut parameters, gradient, first_moment, second_moment]| {
        let mut state = AdamState::new(first_moment, second_moment, earlier_steps);
        adam.step(call.stream, &mut parameters, &gradient, &mut state)?;
        Ok([parameters, state.first_moment, state.second_moment])
    })
}

fn rate_and_step(call: &Call) -> Result<(f64, u64)> {
    Ok((call.input(0)?.numbers()?[0], call.input(1)?.integers()?[0].try_into()?))
}

fn update_each<const INPUTS: usize, const OUTPUTS: usize>(
    call: &Call,
    update: impl Fn([Tensor<f32>; INPUTS]) -> Result<[Tensor<f32>; OUTPUTS]>,
) -> Outputs {
    let count = (call.inputs.len() - 2) / INPUTS;
    let mut updated = Vec::new();
    for index in 0..count {
        let operands = (0..INPUTS).map(|role| call.tensor(2 + role * count + index));
        let operands = operands.collect::<Result<Vec<_>>>()?;
        updated.push(
            update(operands.try_into().expect("there is one for each role"))?
                .map(SharedTensor::from),
        );
    }
    let by_role = (0..OUTPUTS).flat_map(|role| updated.iter().map(move |tensors| &tensors[role]));
    Ok(by_role.cloned().collect())
}
