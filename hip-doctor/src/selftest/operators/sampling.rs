//! Grid sampling and deformable convolution, with their gradients by finite differences.

use anyhow::Result;
use hip_nn::{DeformConv2d, GridPadding, GridSample, Tensor};
use hip_nn_reference::Conv2d;
use hip_nn_reference::layers::{gradient, positions};
use hip_nn_reference::resize::Filter;
use hip_nn_reference::sample::{deformable, inside, interpolate};

use super::trial::{Operand, Trial, Value};
use crate::selftest::session::Session;

/// Odd multiples of 1/32 from `-most` to `most`. Every type holds them, and on axes of up to 7 pixels
/// none lies where a slope jumps.
fn coordinates<T: Value>(trial: &mut Trial, shape: &[usize], most: i32) -> Result<Operand<T>> {
    let odd = |_| f64::from(2 * trial.random.i32(-16 * most..16 * most) + 1) / 32.0;
    let values = Vec::from_iter((0..shape.iter().product::<usize>()).map(odd));
    trial.operand(shape, values)
}

/// Judges each `found` gradient against that of `function` for the operand in its place.
fn judge_gradients<T: Value, const N: usize>(
    trial: &mut Trial,
    name: &str,
    function: impl Fn([&[f64]; N]) -> Vec<f64>,
    (operands, dy): ([&Operand<T>; N], &Operand<T>),
    found: [Option<&Tensor<T>>; N],
) -> Result<()> {
    for (moved, found) in found.into_iter().enumerate() {
        let Some(found) = found else { continue };
        let with = |values: &[f64]| {
            function(std::array::from_fn(
                |at| if at == moved { values } else { &operands[at].values },
            ))
        };
        let exact = gradient(with, &operands[moved].values, &dy.values);
        trial.judge_scaled(
            format_args!("the gradient of operand {moved} of {name}"),
            found,
            &exact,
        )?;
    }
    Ok(())
}

/// Where a position beyond an axis of `length` is read.
fn folded(at: f64, length: f64, padding: GridPadding, aligns: bool) -> f64 {
    let [low, high] = if aligns { [0.0, length - 1.0] } else { [-0.5, length - 0.5] };
    match padding {
        GridPadding::Zeros => at,
        GridPadding::Reflection if length > 1.0 && !(low..=high).contains(&at) => {
            folded(2.0 * at.clamp(low, high) - at, length, padding, aligns)
        }
        _ => at.clamp(0.0, length - 1.0),
    }
}

pub fn grid<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let stream = &trial.stream.clone();
    for (operator, filter) in [
        (GridSample::nearest(), Filter::Nearest(f64::round_ties_even)),
        (GridSample::linear(), Filter::Linear),
        (GridSample::cubic(), Filter::Cubic(-0.75)),
    ] {
        for padding in [GridPadding::Zeros, GridPadding::Border, GridPadding::Reflection] {
            let [height, width] = [(); 2].map(|()| trial.random.usize(1..=5));
            let (shape, output, aligns) =
                ([2, 2, height, width], [2, 2, 3, 4], trial.random.bool());
            let (x, dy) = (trial.signed::<T>(&shape)?, trial.signed::<T>(&output)?);
            let grid = coordinates::<T>(&mut trial, &[2, 3, 4, 2], 2)?;
            let fold = |axis: usize, at: f64| folded(at, shape[2 + axis] as f64, padding, aligns);
            let sample = |[x, grid]: [&[f64]; 2]| {
                Vec::from_iter(positions(output).map(|[image, channel, row, column]| {
                    let position = [0, 1].map(|axis| {
                        let share =
                            (grid[((image * 3 + row) * 4 + column) * 2 + 1 - axis] + 1.0) / 2.0;
                        let length = shape[2 + axis] as f64;
                        let at = if aligns { share * (length - 1.0) } else { share * length - 0.5 };
                        if matches!(filter, Filter::Cubic(_)) { at } else { fold(axis, at) }
                    });
                    let source = |axis: usize, tap: f64| inside(fold(axis, tap), shape[2 + axis]);
                    interpolate(
                        &x[(image * 2 + channel) * height * width..],
                        width,
                        (filter, position),
                        source,
                    )
                }))
            };
            let operator = operator.padding(padding).align_corners(aligns);
            let name = format!("{operator:?} of {shape:?}");
            let y = grid.with_gaps(stream, |grid| operator.forward(stream, &x.tensor, grid))?;
            trial.judge_scaled(&name, &y, &sample([&x.values, &grid.values]))?;
            let found =
                x.with_gaps(stream, |x| operator.backward(stream, x, &grid.tensor, &dy.tensor))?;
            let found = [Some(&found.input), Some(&found.grid)];
            judge_gradients(&mut trial, &name, sample, ([&x, &grid], &dy), found)?;
        }
    }
    Ok(())
}

pub fn deformable_convolution<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let stream = &trial.stream.clone();
    let grouped = Conv2d {
        stride: [2, 1],
        dilation: [1, 2],
        groups: 2,
        ..Conv2d::new([2, 6, 4, 3], [2, 3, 2, 2])
    };
    let plain = Conv2d::new([1, 2, 3, 4], [3, 2, 2, 3]);
    for (conv, offset_groups, has_mask) in
        [(grouped.with_sides([[1, 0], [0, 1]]), 3usize, true), (plain, 1, false)]
    {
        let output @ [batch, filters, height, width] = conv.output_shape();
        let each_tap = |count: usize| {
            [batch, count * offset_groups * conv.weights[2] * conv.weights[3], height, width]
        };
        let [x, w] = [trial.signed::<T>(&conv.input)?, trial.signed(&conv.weights)?];
        let [bias, dy] = [trial.signed::<T>(&[filters])?, trial.signed(&output)?];
        let offsets = coordinates::<T>(&mut trial, &each_tap(2), 2)?;
        let mask = trial.between::<T>(&each_tap(1), [if has_mask { -1.0 } else { 1.0 }, 1.0])?;
        let (given, name) = (has_mask.then_some(&mask.tensor), format!("{conv:?}"));
        let operator = DeformConv2d::new().stride(conv.stride).dilation(conv.dilation);
        let operator = operator.uneven_padding(conv.sides()).groups(conv.groups);

        let y = offsets.with_gaps(stream, |offsets| {
            operator.forward(stream, &x.tensor, offsets, given, &w.tensor, Some(&bias.tensor))
        })?;
        let function = |[x, offsets, mask, w, bias]: [&[f64]; 5]| {
            let sums = deformable(&conv, [x, offsets, mask, w]).into_iter().zip(positions(output));
            Vec::from_iter(sums.map(|(sum, [_, filter, ..])| sum + bias[filter]))
        };
        let operands = [&x, &offsets, &mask, &w, &bias];
        trial.judge_scaled(&name, &y, &function(operands.map(|each| &each.values[..])))?;
        let all = dy.with_gaps(stream, |dy| {
            operator.backward(stream, &x.tensor, &offsets.tensor, given, &w.tensor, dy)
        })?;
        let found = [
            Some(&all.input),
            Some(&all.offsets),
            all.mask.as_ref(),
            Some(&all.weights),
            Some(&all.bias),
        ];
        judge_gradients(&mut trial, &name, function, (operands, &dy), found)?;
    }
    Ok(())
}
