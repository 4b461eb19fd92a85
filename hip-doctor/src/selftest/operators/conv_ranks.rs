//! Plain and transposed convolution in one and three dimensions, with uneven padding.

use anyhow::Result;
use hip_nn::{Conv1d, Conv3d, ConvPlan, ConvTranspose1d, ConvTranspose3d, Provider, Tuning};
use hip_nn_reference::windows::{Slide, combined, convolution_terms};

use super::pooling::random_slide;
use super::trial::{Operand, Trial, Value};
use crate::selftest::session::Session;

/// Checks every direction of `plan`. `terms` index its input, its weights and its output.
fn judge<T: Value>(
    trial: &mut Trial,
    name: &str,
    plan: &ConvPlan<T>,
    [x, w, dy]: [&Operand<T>; 3],
    terms: &[[usize; 3]],
) -> Result<()> {
    let (stream, shape) = (&trial.stream.clone(), dy.tensor.shape());
    let (bias, volume) = (trial.signed::<T>(&shape[1..2])?, shape[2..].iter().product::<usize>());
    let channel = |at: usize| at / volume % shape[1];
    let (mut y, mut dx) = (trial.poisoned(shape)?, trial.poisoned(x.tensor.shape())?);

    x.with_gaps(stream, |x| plan.forward_into(stream, x, &w.tensor, Some(&bias.tensor), &mut y))?;
    let products = terms.iter().map(|&[i, k, o]| (o, x.values[i], w.values[k]));
    let biases = (0..y.len()).map(|at| (at, bias.values[channel(at)], 1.0));
    trial.judge_sums(name, &y, products.chain(biases))?;

    w.with_gaps(stream, |w| plan.backward_data_into(stream, w, &dy.tensor, &mut dx))?;
    let products = terms.iter().map(|&[i, k, o]| (i, w.values[k], dy.values[o]));
    trial.judge_sums(format_args!("the input's gradient of {name}"), &dx, products)?;

    let dw = dy.with_gaps(stream, |dy| plan.backward_weights(stream, &x.tensor, dy))?;
    let products = terms.iter().map(|&[i, k, o]| (k, x.values[i], dy.values[o]));
    trial.judge_sums(format_args!("the weights' gradient of {name}"), &dw, products)?;

    let slopes = dy.values.iter().enumerate().map(|(at, &slope)| (channel(at), slope, 1.0));
    let db = plan.backward_bias(stream, &dy.tensor)?;
    trial.judge_sums(format_args!("the bias's gradient of {name}"), &db, slopes)
}

macro_rules! checks {
    ($($check:ident: $plain:ident, $transposed:ident, $rank:literal;)+) => {$(
        fn $check<T: Value>(trial: &mut Trial, axes: [(Slide, usize); $rank], workspace: usize) -> Result<()> {
            let (slides, size) = (axes.map(|axis| axis.0), axes.map(|axis| axis.1));
            let [batch, groups, channels, filters] = [(); 4].map(|()| trial.random.usize(1..=2));
            let windows = axes.map(|(slide, length)| slide.windows(length));
            let input = [&[batch, groups * channels][..], &size].concat();
            let weights = [&[groups * filters, channels][..], &slides.map(|each| each.taps)].concat();
            let output = [&[batch, groups * filters][..], &windows.each_ref().map(Vec::len)].concat();
            let [x, w, y] = [trial.signed::<T>(&input)?, trial.signed(&weights)?, trial.signed(&output)?];
            let terms = convolution_terms(&input, &weights, &combined(&size, &windows));
            macro_rules! settings {
                ($kind:ident) => {
                    $kind::new()
                        .stride(slides.map(|each| each.stride))
                        .dilation(slides.map(|each| each.dilation))
                        .uneven_padding(slides.map(|each| each.padding))
                        .groups(groups)
                        .workspace_limit(workspace)
                        .provider(Provider::Builtin)
                        .tuning(Tuning::Off)
                };
            }
            let name = format!("{input:?} by {weights:?} with {slides:?}");
            let plan = settings!($plain).plan(&trial.stream, &input, &weights)?;
            judge(trial, &name, &plan, [&x, &w, &y], &terms)?;

            let unused = axes.map(|(slide, length)| {
                (length + slide.padding[0] + slide.padding[1] - slide.reach()) % slide.stride
            });
            let plan = settings!($transposed).output_padding(unused).plan(&trial.stream, &output, &weights)?;
            let exchanged = Vec::from_iter(terms.iter().map(|&[i, k, o]| [o, k, i]));
            judge(trial, &format!("the transpose of {name}"), &plan, [&y, &w, &x], &exchanged)
        }
    )+};
}

checks! {
    sequences: Conv1d, ConvTranspose1d, 1;
    volumes: Conv3d, ConvTranspose3d, 3;
}

pub fn all<T: Value>(session: &mut Session) -> Result<()> {
    const AMPLE: usize = 1 << 20;
    let mut trial = Trial::new(session);
    let axis = random_slide(&mut trial, 5, true);
    sequences::<T>(&mut trial, [axis], AMPLE)?;
    // Planes of these widths are moved in each of the three units. The last go one slice at a time.
    for (width, workspace) in [(8, AMPLE), (3, AMPLE), (2, 0)] {
        let depth = random_slide(&mut trial, if workspace > 0 { 3 } else { 2 }, true);
        let across = Slide { taps: 2, stride: 1, dilation: 1, padding: [0, 1], ceil_mode: false };
        volumes::<T>(&mut trial, [depth, (across, 3), (across, width)], workspace)?;
    }
    Ok(())
}
