//! Launchers that are given views: offset, spread out, transposed, reversed or broadcast.
//!
//! Each must give what it gives for a dense copy of the view, which the other checks judge.

use std::borrow::Cow;

use anyhow::Result;
use hip_kernels::combine::Combine;
use hip_kernels::elementwise::{self, Binary, Unary};
use hip_kernels::gemm::Gemm;
use hip_kernels::softmax::Softmax;
use hip_kernels::{Layout, View, copy, reduce};
use hip_nn::Tensor;
use hip_rs::{DeviceBuffer, Stream};

use super::trial::{Trial, Value};
use crate::selftest::session::Session;

const SIDE: usize = 8;

type Launch<T> = fn(&Stream, View<T>, &mut DeviceBuffer<T>) -> hip_kernels::Result;

/// Square views of a matrix that is three times as wide and high.
fn layouts() -> Result<Vec<Layout>> {
    let whole = Layout::dense(&[3 * SIDE, 3 * SIDE])?;
    let part = |first, step| whole.sliced(0, 1, SIDE, 2)?.sliced(1, first, SIDE, step);
    let run = |first| Layout::dense(&[whole.len()])?.sliced(0, first, SIDE * SIDE, 1);
    let mut layouts = vec![part(SIDE, 1)?, part(4, 1)?, part(1, 1)?, part(0, 2)?, part(11, -1)?];
    layouts.extend(run(1)?.reshaped(&[SIDE, SIDE])?);
    layouts.push(part(0, 1)?.sliced(0, 3, 1, 1)?.broadcast(&[SIDE, SIDE])?);
    let transposed: Result<Vec<_>, _> = layouts.iter().map(|each| each.transposed(0, 1)).collect();
    Ok([layouts, transposed?].concat())
}

pub fn all<T: Value>(session: &mut Session) -> Result<()> {
    let launches: [(&str, usize, Launch<T>); 8] = [
        ("copy", SIDE * SIDE, |stream, x, y| copy::gather(stream, x, y)),
        ("unary", SIDE * SIDE, |stream, x, y| {
            elementwise::unary(stream, (Unary::Neg, [0.0; 2]), x.into(), y)
        }),
        ("binary", SIDE * SIDE, |stream, x, y| {
            elementwise::binary(stream, Binary::Mul, [x.borrowed().into(), x.borrowed().into()], y)
        }),
        ("sum", SIDE, |stream, x, y| reduce::sum(stream, x, &[0], 1.0, y)),
        ("max", SIDE, |stream, x, y| reduce::max(stream, x, &[1], Some(y), None)),
        ("product", SIDE, |stream, x, y| reduce::fold(stream, Combine::Product, x, &[1], y)),
        ("softmax", SIDE * SIDE, |stream, x, y| {
            Softmax { axis: 1, is_log: false }.forward(stream, x, y)
        }),
        ("gemm", SIDE * SIDE, |stream, x, y| {
            let product = Gemm::new(stream, [x.borrowed(), x.borrowed()], [false; 2], None)?;
            // The widest kernel that is offered, since that is the one that alignment can break.
            let ways = product.problem().ways(stream.device())?;
            let wide = ways.iter().find(|way| !way.to_string().starts_with("strided"));
            product.run(stream, *wide.unwrap_or(&ways[0]), y)
        }),
    ];
    let mut trial = Trial::new(session);
    let (stream, whole) = (trial.stream.clone(), trial.signed::<T>(&[3 * SIDE, 3 * SIDE])?);
    for layout in layouts()? {
        let dense =
            trial.operand::<T>(layout.shape(), layout.places().map(|at| whole.values[at]))?;
        let view = View::new(whole.tensor.as_slice(), Cow::Borrowed(&layout))?;
        for (name, length, launch) in launches {
            let (mut found, mut expected) =
                (trial.poisoned_buffer(length)?, trial.poisoned_buffer(length)?);
            launch(&stream, view.borrowed(), &mut found)?;
            launch(&stream, dense.view()?, &mut expected)?;
            let expected = Vec::from_iter(stream.download(&expected)?.into_iter().map(Into::into));
            // The two may add in other orders, and so round to neighbouring values.
            let slack =
                |exact: f64| 2.0 * T::ROUNDING * exact.abs() + super::trial::roundings(32.0);
            trial.judge(
                format_args!("{name} of {layout:?}"),
                &Tensor::from_buffer(found, &[length])?,
                &expected,
                slack,
            )?;
        }
    }
    Ok(())
}
