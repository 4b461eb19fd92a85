//! Steps of SGD and Adam, each against PyTorch's formula from the state that the device had.

use anyhow::Result;
use hip_nn::{Adam, AdamState, Sgd};

use super::trial::{Trial, Value, roundings};
use crate::selftest::session::Session;

const RATE: f64 = 0.1;
const DECAY: f64 = 0.2;

pub fn steps<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for length in [1028, trial.random.usize(1..300) | 1] {
        for (momentum, is_nesterov) in [(0.0, false), (0.9, false), (0.9, true)] {
            sgd::<T>(&mut trial, length, momentum, is_nesterov)?;
        }
        for (steps, is_decoupled) in [(0, false), (41, true)] {
            adam::<T>(&mut trial, length, steps, is_decoupled)?;
        }
    }
    Ok(())
}

fn sgd<T: Value>(trial: &mut Trial, length: usize, momentum: f64, is_nesterov: bool) -> Result<()> {
    let (mut p, g) = (trial.signed::<T>(&[length])?, trial.signed::<T>(&[length])?);
    let mut v = trial.signed::<f32>(&[length])?;
    let sgd = Sgd::new(RATE).momentum(momentum).weight_decay(DECAY).nesterov(is_nesterov);
    sgd.step(&trial.stream, &mut p.tensor, &g.tensor, (momentum > 0.0).then_some(&mut v.tensor))?;
    for at in 0..length {
        let slope = g.values[at] + DECAY * p.values[at];
        let speed = momentum * v.values[at] + slope;
        p.values[at] -= RATE * if is_nesterov { slope + momentum * speed } else { speed };
        v.values[at] = if momentum > 0.0 { speed } else { v.values[at] };
    }
    // With no velocity, a narrow type is rounded to either neighbour.
    let either_way = if momentum == 0.0 && T::KERNEL_ROUNDS { T::ROUNDING } else { 0.0 };
    let slack = |exact: f64| roundings(32.0) + either_way * exact.abs();
    trial.judge(format_args!("{sgd:?} on {length}"), &p.tensor, &p.values, slack)?;
    trial.judge_scaled("its velocity", &v.tensor, &v.values)
}

fn adam<T: Value>(trial: &mut Trial, length: usize, steps: u8, is_decoupled: bool) -> Result<()> {
    let (mut p, g) = (trial.signed::<T>(&[length])?, trial.signed::<T>(&[length])?);
    let (mut m, mut v) =
        (trial.signed::<f32>(&[length])?, trial.between::<f32>(&[length], [0.1, 1.0])?);
    let adam = Adam::new(RATE).betas([0.8, 0.95]).epsilon(0.01);
    let adam =
        if is_decoupled { adam.decoupled_weight_decay(DECAY) } else { adam.weight_decay(DECAY) };
    let mut state = AdamState::new(m.tensor, v.tensor, steps.into());
    adam.step(&trial.stream, &mut p.tensor, &g.tensor, &mut state)?;
    let corrected = |moment: f64, beta: f64| moment / (1.0 - beta.powi(i32::from(steps) + 1));
    for at in 0..length {
        let decay = DECAY * p.values[at];
        let (slope, shrink) =
            if is_decoupled { (g.values[at], decay) } else { (g.values[at] + decay, 0.0) };
        m.values[at] = 0.8 * m.values[at] + 0.2 * slope;
        v.values[at] = 0.95 * v.values[at] + 0.05 * slope * slope;
        p.values[at] -= RATE
            * (shrink
                + corrected(m.values[at], 0.8) / (corrected(v.values[at], 0.95).sqrt() + 0.01));
    }
    trial.judge_scaled(format_args!("{adam:?} on {length}"), &p.tensor, &p.values)?;
    trial.judge_scaled("its first moment", &state.first_moment, &m.values)?;
    trial.judge_scaled("its second moment", &state.second_moment, &v.values)
}
