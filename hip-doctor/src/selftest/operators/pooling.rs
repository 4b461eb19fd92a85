//! Pooling along one to three axes, with its gradient by finite differences.

use anyhow::Result;
use hip_nn::{Pool1d, Pool2d, Pool3d};
use hip_nn_reference::Pool;
use hip_nn_reference::layers::gradient;
use hip_nn_reference::windows::{Slide, adaptive, combined};

use super::trial::{Trial, Value};
use crate::selftest::session::Session;

/// Windows of up to `most` taps, and the length of an input for them.
pub fn random_slide(trial: &mut Trial, most: usize, dilates: bool) -> (Slide, usize) {
    let random = &mut trial.random;
    let (taps, stride) = (random.usize(1..=most), random.usize(1..=3));
    let dilation = random.usize(1..=if dilates { 2 } else { 1 });
    let padding = [random.usize(..taps), random.usize(..taps)];
    let slide = Slide { taps, stride, dilation, padding, ceil_mode: false };
    (slide, slide.reach() - 1 + random.usize(1..=most))
}

/// Windows with a stride of 2, over inputs long enough that a column may take several threads.
fn halving_slide(trial: &mut Trial, taps: usize) -> (Slide, usize) {
    let padding = [(); 2].map(|()| trial.random.usize(..taps));
    (Slide { taps, stride: 2, dilation: 1, padding, ceil_mode: false }, trial.random.usize(8..=11))
}

macro_rules! checks {
    ($($check:ident: $pool:ident, $rank:literal, $most:literal;)+) => {$(
        /// Even cases take maxima. The first two are global, and the next four adaptive. From 16 on they halve.
        fn $check<T: Value>(trial: &mut Trial, case: usize) -> Result<()> {
            let (is_max, ceil_mode, count_padding) = (case % 2 == 0, trial.random.bool(), trial.random.bool());
            let axes = [(); $rank].map(|()| match case {
                ..16 => random_slide(trial, $most, is_max),
                _ => halving_slide(trial, 2 + case / 2 % 2),
            });
            let (slides, size) = (axes.map(|(slide, _)| Slide { ceil_mode, ..slide }), axes.map(|axis| axis.1));
            let (operator, windows) = if case < 6 {
                let output = size.map(|length| trial.random.usize(1..=if case < 2 { 1 } else { length + 2 }));
                let choices = [
                    [$pool::global_max(), $pool::global_average()],
                    [$pool::adaptive_max(output), $pool::adaptive_average(output)],
                ];
                (choices[usize::from(case >= 2)][case % 2], std::array::from_fn(|at| adaptive(size[at], output[at])))
            } else {
                let operator = [$pool::max, $pool::average][case % 2](slides.map(|each| each.taps))
                    .stride(slides.map(|each| each.stride))
                    .dilation(slides.map(|each| each.dilation))
                    .uneven_padding(slides.map(|each| each.padding))
                    .ceil_mode(ceil_mode)
                    .count_padding(count_padding);
                (operator, std::array::from_fn::<_, $rank, _>(|at| slides[at].windows(size[at])))
            };
            let pool = Pool { is_max, count_padding, volume: size.iter().product(), windows: combined(&size, &windows) };
            let shape = [&trial.shape(2, 2)[..], &size].concat();
            // Those of a channel all differ even in bf16, since a maximum has no slope at a tie.
            let mut values = Vec::from_iter((0..shape.iter().product()).map(|at: usize| (at % pool.volume) as f64 / 64.0 - 1.0));
            values.chunks_mut(pool.volume).for_each(|channel| trial.random.shuffle(channel));
            let (x, output) = (trial.operand::<T>(&shape, values)?, operator.output_shape(&shape)?);
            let (dy, mut y, mut dx) = (trial.signed::<T>(&output)?, trial.poisoned(&output)?, trial.poisoned(&shape)?);
            let (stream, name) = (&trial.stream.clone(), format!("{operator:?} of {shape:?}"));

            x.with_gaps(stream, |x| operator.forward_into(stream, x, &mut y))?;
            trial.judge_scaled(&name, &y, &pool.apply(&x.values))?;
            dy.with_gaps(stream, |dy| operator.backward_into(stream, &x.tensor, dy, &mut dx))?;
            let exact = gradient(|x| pool.apply(x), &x.values, &dy.values);
            trial.judge_scaled(format_args!("the gradient of {name}"), &dx, &exact)?;
            if is_max {
                let (maxima, indices) = operator.forward_with_indices(stream, &x.tensor)?;
                trial.judge_equal(format_args!("the maxima of {name}"), &maxima, &y.to_vec(stream)?)?;
                trial.judge_equal(format_args!("the indices of {name}"), &indices, &pool.indices(&x.values))?;
                let dx = dy.with_gaps(stream, |dy| operator.backward_from_maxima(stream, &shape, &indices, dy))?;
                trial.judge_scaled(format_args!("the gradient from the maxima of {name}"), &dx, &exact)?;
                // A window that lies wholly in the padding has no index.
                if !pool.indices(&x.values).contains(&u32::MAX) {
                    let dx = dy.with_gaps(stream, |dy| operator.backward_from_indices(stream, &shape, &indices, dy))?;
                    trial.judge_scaled(format_args!("the gradient from the indices of {name}"), &dx, &exact)?;
                }
            }
            Ok(())
        }
    )+};
}

checks! {
    sequences: Pool1d, 1, 5;
    images: Pool2d, 2, 4;
    volumes: Pool3d, 3, 2;
}

pub fn all<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    (0..8).try_for_each(|case| sequences::<T>(&mut trial, case))?;
    (0..16).chain([16, 18]).try_for_each(|case| images::<T>(&mut trial, case))?;
    (0..10).try_for_each(|case| volumes::<T>(&mut trial, case))
}
