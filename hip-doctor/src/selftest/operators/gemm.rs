//! Matrix products: every kernel that accepts each of a few shapes, whole and split.

use anyhow::Result;
use hip_kernels::gemm::{Gemm, Way};
use hip_nn_reference::{Comparison, axes};

use super::trial::{Operand, Trial, Value};
use super::ways::whole_and_one_split;
use crate::selftest::session::Session;

pub fn products<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for is_transposed in [[false, false], [false, true], [true, false], [true, true]] {
        let [rows, columns, terms] = [70, 70, 30].map(|most| trial.random.usize(1..=most));
        let mut cases = [
            ([&[][..], &[]], [132, 12, 16], Some(vec![12])),
            ([&[], &[2]], [8, 136, 24], Some(vec![8, 1])),
            // Several steps of the deepest tile, and part of one.
            ([&[], &[]], [20, 12, 104], None),
            ([&[2, 1], &[3]], [4, 8, 8], Some(vec![4, 8])),
            ([&[], &[]], [rows, columns, terms], None),
            ([&[2], &[2]], [columns.min(9), terms, rows], Some(vec![terms])),
            ([&[], &[]], [3, 4, 0], Some(vec![])),
        ];
        for (batches, sizes, bias) in &mut cases {
            run::<T>(&mut trial, *batches, *sizes, is_transposed, bias.as_deref(), |_| true)?;
        }
    }
    if let Some(side) = trial.session.size_to_time(2048, 16) {
        time::<T>(&mut trial, side)?;
    }
    Ok(())
}

/// Few rows or few columns, which teams multiply.
pub fn with_vectors<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for is_transposed in [[false, false], [false, true], [true, false], [true, true]] {
        let [lines, terms] = [9..40, 32..150].map(|range| trial.random.usize(range) | 1);
        let cases = [
            ([&[][..], &[]], [1, 24, 296], Some(vec![24])),
            ([&[2], &[]], [5, 16, 40], Some(vec![5, 16])),
            ([&[2], &[2]], [8, 1, 35], Some(vec![8, 1])),
            ([&[], &[]], [16, 3, 72], None),
            ([&[], &[]], [1, lines, terms], None),
            ([&[], &[]], [lines, 2, terms], Some(vec![2])),
        ];
        for (batches, sizes, bias) in cases {
            let is_team = |way: &Way| way.to_string().contains("teams");
            run::<T>(&mut trial, batches, sizes, is_transposed, bias.as_deref(), is_team)?;
        }
    }
    Ok(())
}

fn run<T: Value>(
    trial: &mut Trial,
    batches: [&[usize]; 2],
    [rows, columns, terms]: [usize; 3],
    is_transposed: [bool; 2],
    bias_shape: Option<&[usize]>,
    is_wanted: fn(&Way) -> bool,
) -> Result<()> {
    let stored =
        |operand: usize, [y, x]: [usize; 2]| if is_transposed[operand] { [x, y] } else { [y, x] };
    let matrices = [stored(0, [rows, terms]), stored(1, [terms, columns])];
    let [a_shape, b_shape] = [0, 1].map(|operand| [batches[operand], &matrices[operand]].concat());
    let (a, b) = (trial.signed::<T>(&a_shape)?, trial.signed::<T>(&b_shape)?);
    let bias = bias_shape.map(|shape| trial.signed::<T>(shape)).transpose()?;
    let stream = &trial.stream;
    let gemm = Gemm::new(
        stream,
        [a.view()?, b.view()?],
        is_transposed,
        bias.as_ref().map(Operand::view).transpose()?,
    )?;
    let output = gemm.output_shape();

    let sources = batches.map(|batch| axes::broadcast(batch, &output[..output.len() - 2]));
    let element = |operand: usize, product: usize, position| {
        let ([y, x], [height, width]) = (stored(operand, position), matrices[operand]);
        (sources[operand][product] * height + y) * width + x
    };
    let mut products = Vec::new();
    for at in 0..output.iter().product() {
        let (product, row, column) = (at / columns / rows, at / columns % rows, at % columns);
        let factors = |k| {
            (
                at,
                a.values[element(0, product, [row, k])],
                b.values[element(1, product, [k, column])],
            )
        };
        products.extend((0..terms).map(factors));
    }
    if let Some(bias) = &bias {
        let sources = axes::broadcast(bias.tensor.shape(), output).into_iter().enumerate();
        products.extend(sources.map(|(at, source)| (at, bias.values[source], 1.0)));
    }

    let ways = gemm.problem().ways(stream.device())?.into_iter().filter(is_wanted);
    for way in whole_and_one_split(ways, Way::parts) {
        let mut c = trial.poisoned_buffer(output.iter().product())?;
        gemm.run(stream, way, &mut c)?;
        let comparison = Comparison::of_sums(&stream.download(&c)?, products.iter().copied());
        trial.session.judge(format_args!("{way} on {a_shape:?} * {b_shape:?}"), comparison);
    }
    Ok(())
}

fn time<T: Value>(trial: &mut Trial, side: usize) -> Result<()> {
    let (stream, shape) = (trial.stream.clone(), [side, side]);
    let (a, mut c) = (hip_nn::Tensor::<T>::rand(&stream, &shape, 1)?, trial.poisoned(&shape)?);
    let queue = || Ok(hip_nn::Gemm::new().forward_into(&stream, &a, &a, None, &mut c)?);
    trial.session.time(
        format_args!("gemm_{}", T::KERNEL_TYPE),
        format_args!("{side} cubed"),
        2 * side.pow(3),
        queue,
        |model| {
            let a = hip_nn::Tensor::<T>::zeros(model, &shape)?;
            Ok(hip_nn::Gemm::new().forward(model, &a, &a, None).map(drop)?)
        },
    )
}
