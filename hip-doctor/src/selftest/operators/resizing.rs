//! Resizing, with its gradient by finite differences, and dropout.

use anyhow::Result;
use hip_nn::{Coordinates, Dropout, Interpolation, Resize};
use hip_nn_reference::layers::gradient;
use hip_nn_reference::philox;
use hip_nn_reference::resize::{Filter, resize};

use super::trial::{Trial, Value, roundings};
use crate::selftest::session::Session;

/// It breaks a tie in the way that exact arithmetic would.
const NUDGE: f64 = 1e-9;

const FILTERS: [(Interpolation, Filter); 7] = [
    (Interpolation::Nearest, Filter::Nearest(|at| (at + NUDGE).floor())),
    (Interpolation::NearestExact, Filter::Nearest(|at| (at + 0.5 + NUDGE).floor())),
    (Interpolation::NearestPreferFloor, Filter::Nearest(|at| (at - 0.5 - NUDGE).ceil())),
    (Interpolation::NearestCeil, Filter::Nearest(|at| (at - NUDGE).ceil())),
    (Interpolation::Linear, Filter::Linear),
    (Interpolation::Cubic, Filter::Cubic(-0.6)),
    (Interpolation::Lanczos, Filter::Lanczos),
];

const COORDINATES: [Coordinates; 5] = [
    Coordinates::HalfPixel,
    Coordinates::HalfPixelSymmetric,
    Coordinates::PytorchHalfPixel,
    Coordinates::AlignCorners,
    Coordinates::Asymmetric,
];

/// Where output `at` lies, as ONNX's `Resize` defines it.
fn centre(coordinates: Coordinates, at: f64, [input, output, scale]: [f64; 3]) -> f64 {
    let half_pixel = (at + 0.5) / scale - 0.5;
    match coordinates {
        Coordinates::AlignCorners | Coordinates::PytorchHalfPixel if output == 1.0 => 0.0,
        Coordinates::AlignCorners => at * (input - 1.0) / (output - 1.0),
        Coordinates::Asymmetric => at / scale,
        Coordinates::HalfPixelSymmetric => {
            half_pixel + input / 2.0 * (1.0 - output / (scale * input))
        }
        _ => half_pixel,
    }
}

pub fn resizing<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let stream = &trial.stream.clone();
    let first = trial.random.usize(..COORDINATES.len());
    for case in 0..3 * FILTERS.len() {
        let (interpolation, filter) = FILTERS[case % FILTERS.len()];
        let (coordinates, rank) = (COORDINATES[(first + case) % COORDINATES.len()], case % 3 + 1);
        let [size, wanted] = [(); 2].map(|()| trial.shape(rank, [20, 7, 3][rank - 1]));
        let [by_factors, antialiases, excludes] = [(); 3].map(|()| trial.random.bool());
        let excess = if by_factors { 0.37 } else { 0.0 };
        let scales =
            Vec::from_iter((0..rank).map(|at| (wanted[at] as f64 + excess) / size[at] as f64));
        let operator = match by_factors {
            true => Resize::by(&scales, interpolation),
            false => Resize::to(&wanted, interpolation),
        };
        let operator = operator.coordinates(coordinates).antialias(antialiases);
        let operator = operator.exclude_outside(excludes).cubic_coefficient(-0.6);
        let matrices = Vec::from_iter((0..rank).map(|axis| {
            let lengths = [size[axis] as f64, wanted[axis] as f64, scales[axis]];
            let width = if antialiases { scales[axis].recip().max(1.0) } else { 1.0 };
            let row = |at| {
                filter.row(size[axis], centre(coordinates, at as f64, lengths), width, excludes)
            };
            Vec::from_iter((0..wanted[axis]).map(row))
        }));

        let planes = [trial.random.usize(1..=6)];
        let [shape, output] = [&size, &wanted].map(|size| [&planes[..], size].concat());
        let (x, dy) = (trial.signed::<T>(&shape)?, trial.signed::<T>(&output)?);
        let (mut y, mut dx) = (trial.poisoned(&output)?, trial.poisoned(&shape)?);
        x.with_gaps(stream, |x| operator.forward_into(stream, x, &mut y))?;
        trial.judge_scaled(
            format_args!("{operator:?} of {shape:?}"),
            &y,
            &resize(&x.values, &matrices),
        )?;
        dy.with_gaps(stream, |dy| operator.backward_into(stream, &shape, dy, &mut dx))?;
        let exact = gradient(|x| resize(x, &matrices), &x.values, &dy.values);
        trial.judge_scaled(
            format_args!("the gradient of {operator:?} of {shape:?}"),
            &dx,
            &exact,
        )?;
    }
    Ok(())
}

pub fn dropout<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let stream = &trial.stream.clone();
    for (probability, length) in [(0.0, 3), (0.3, 1030), (0.75, 64), (1.0, 5)] {
        let (x, mut y) = (trial.signed::<T>(&[length])?, trial.poisoned(&[length])?);
        let (operator, seed) = (Dropout::new(probability), trial.random.u64(..));
        let exact = Vec::from_iter(x.values.iter().zip(philox(seed)).map(|(value, word)| {
            let is_dropped = f64::from(word >> 8) / f64::from(1 << 24) < probability;
            if is_dropped { 0.0 } else { value / (1.0 - probability) }
        }));
        x.with_gaps(stream, |x| operator.forward_into(stream, x, seed, &mut y))?;
        trial.judge(format_args!("{operator:?}"), &y, &exact, |value| {
            roundings(2.0) * value.abs()
        })?;
        let dx = operator.backward(stream, &x.tensor, seed)?;
        trial.judge_equal(format_args!("the gradient of {operator:?}"), &dx, &y.to_vec(stream)?)?;
    }
    Ok(())
}
