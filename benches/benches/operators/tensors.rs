//! Making, joining, masking and indexing tensors.
//!
//! Throughput counts each tensor that must be read or written once.

use anyhow::Result;
use hip_nn::half::f16;
use hip_nn::{Binary, Compare, Formula, Padding, Reduce, SharedTensor, Tensor, Unary};

use crate::bench::Bench;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (s, side) = (&bench.stream.clone(), if bench.is_simulated { 8 } else { 4096 });
    let shape = &[side; 2];
    let (x, other) = (&bench.random(shape)?, &bench.random(shape)?);
    let (mask, places) = (&Compare::Less.forward(s, x, other)?, &x.argsort(s, 1)?);
    let (rows, shared) = (&x.argmax(s, 1)?, SharedTensor::from(x.copy(s)?));
    let mut group = bench.passes_over(format!("tensors of {shape:?}"), x);

    group.time("full", 1.0, || Tensor::full(s, shape, 2f32))?;
    group.time("arange", 1.0, || Tensor::<i32>::arange(s, 0, x.len() as i64, 1))?;
    group.time("rand", 1.0, || Tensor::<f32>::rand(s, shape, 1))?;
    group.time("randn", 1.0, || Tensor::<f32>::randn(s, shape, 1))?;
    group.time("one_hot", 1.0, || rows.one_hot::<f32>(s, side))?;

    group.time("cast to f16", 1.5, || x.cast::<f16>(s))?;
    group.time("concatenate", 4.0, || Tensor::concatenate(s, &[x, other], 1))?;
    group.time("repeat", 3.0, || x.repeat(s, &[1, 2]))?;
    group.time("pad", 2.0, || x.pad(s, &[[1, 1]; 2], Padding::Reflect))?;
    group.time("tril", 1.5, || x.tril(s, 0))?;
    group.time("a formula of three functions", 2.0, || {
        let scaled = Formula::from(shared.clone()).binary_scalar(s, Binary::Mul, 2)?;
        scaled.binary_scalar(s, Binary::Add, 1)?.unary(s, Unary::Relu)?.evaluate(s)
    })?;
    for operator in [Reduce::Product, Reduce::Variance { correction: 1 }] {
        group.time(format_args!("{operator:?}"), 1.0, || operator.forward(s, x, &[1]))?;
    }

    group.time("compare", 2.25, || Compare::Less.forward(s, x, other))?;
    group.time("is_nan", 1.25, || x.is_nan(s))?;
    group.time("where_cond", 3.25, || mask.where_cond(s, x, other))?;
    group.time("masked_fill", 2.25, || x.masked_fill(s, mask, 0.0))?;
    group.time("masked_select", 1.75, || x.masked_select(s, mask))?;
    group.time("nonzero", 1.25, || mask.nonzero(s))?;
    group.time("count_nonzero", 1.0, || x.count_nonzero(s, &[1]))?;

    group.time("index_select", 2.0, || x.index_select(s, 0, rows))?;
    group.time("index_add", 3.0, || x.index_add(s, 0, rows, other))?;
    group.time("gather", 3.0, || x.gather(s, 1, places))?;
    group.time("scatter_add", 4.0, || x.scatter_add(s, 1, places, other))
}
