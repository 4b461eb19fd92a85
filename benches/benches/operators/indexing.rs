//! Embeddings, scans and sorts, at the sizes of a small language model.

use anyhow::Result;
use criterion::Throughput;
use hip_nn::{Binary, Combine, Embedding, Scan, Sort, Tensor};

use crate::bench::Bench;

/// Throughput counts each tensor that must be read or written once, and for a sort its elements.
pub fn run(bench: &mut Bench) -> Result<()> {
    let [rows, features, count] =
        if bench.is_simulated { [100, 16, 64] } else { [50_257, 768, 8192] };
    let (s, embedding) = (&bench.stream.clone(), Embedding::new());
    let (mut table, mut vectors) =
        (bench.random(&[rows, features])?, bench.random(&[count, features])?);
    let bytes = |floats: usize| Throughput::BytesDecimal((floats * size_of::<f32>()) as u64);
    let spread =
        Binary::Mul.forward_scalar(s, &Tensor::<f32>::rand(s, &[count], 1)?, rows as f64 - 1.0)?;
    for (name, tokens) in
        [("random", spread.cast::<u32>(s)?), ("equal", Tensor::zeros(s, &[count])?)]
    {
        let group = &format!("embedding of {count} {name} tokens");
        bench.on_device(group, "forward", bytes(2 * vectors.len()), || {
            Ok(embedding.forward_into(s, &table, &tokens, &mut vectors)?)
        })?;
        bench.on_device(group, "gradient", bytes(table.len() + vectors.len()), || {
            Ok(embedding.backward_into(s, rows, &tokens, &vectors, &mut table)?)
        })?;
    }
    for shape in [[1, rows], [count, features], [1, count * features]] {
        let (x, group) = (bench.random(&shape)?, &format!("rows of {shape:?}"));
        for (name, sort) in
            [("sort", Sort::ascending(1)), ("top 10", Sort::descending(1).first(10))]
        {
            let (mut values, mut positions) = sort.forward(s, &x)?;
            bench.on_device(group, name, Throughput::Elements(x.len() as u64), || {
                Ok(sort.forward_into(s, &x, &mut values, &mut positions)?)
            })?;
        }
        let (scan, mut sums) = (Scan::new(Combine::Sum, 1), x.copy(s)?);
        bench.on_device(group, "cumsum", bytes(2 * x.len()), || {
            Ok(scan.forward_into(s, &x, &mut sums)?)
        })?;
    }
    Ok(())
}
