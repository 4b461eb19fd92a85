//! Products of one row or a few with a matrix of weights, plain and quantised, beside a copy.
//!
//! Throughput counts the bytes of the weights, and for the copy those read and written.

use anyhow::Result;
use criterion::Throughput;
use hip_nn::half::{bf16, f16};
use hip_nn::{Float, Gemm, Quantization, QuantizedMatrix, Tensor};

use crate::bench::{Bench, operations};

pub fn run(bench: &mut Bench) -> Result<()> {
    // All but the first are larger than any cache, and the last has no aligned rows.
    let shapes: &[_] = match bench.is_simulated {
        true => &[[96, 64]],
        false => &[[1536, 576], [28_672, 4096], [8192, 28_672], [28_671, 4095]],
    };
    for &shape in shapes {
        products::<f32>(bench, "f32", shape)?;
        products::<f16>(bench, "f16", shape)?;
        products::<bf16>(bench, "bf16", shape)?;
    }
    prompt(bench)
}

fn products<T: Float>(bench: &mut Bench, element: &str, shape: [usize; 2]) -> Result<()> {
    let (s, [outputs, inputs]) = (&bench.stream.clone(), shape);
    let group = &format!("{outputs}x{inputs} {element} weights");
    let bytes = |count: usize| Throughput::BytesDecimal(count as u64);
    let (weights, mut copy) = (Tensor::<T>::randn(s, &shape, 1)?, Tensor::zeros(s, &shape)?);
    let size = weights.len() * size_of::<T>();
    let queue = || Ok(s.copy(weights.as_slice(), copy.as_mut_slice())?);
    bench.on_device(group, "copy", bytes(2 * size), queue)?;

    for rows in [1, 4] {
        let (x, mut y) =
            (Tensor::randn(s, &[rows, inputs], 2)?, Tensor::zeros(s, &[rows, outputs])?);
        let turned = weights.reshaped(&[inputs, outputs])?;
        for (form, gemm, weights) in
            [("nt", Gemm::new().transpose_b(), &weights), ("nn", Gemm::new(), &turned)]
        {
            let queue = || Ok(gemm.forward_into(s, &x, weights, None, &mut y)?);
            bench.on_device(group, format_args!("{rows} by {form}"), bytes(size), queue)?;
        }
        for how in [Quantization::Bits8, Quantization::Bits4] {
            let weights = QuantizedMatrix::new(s, &weights, how)?;
            let queue = || Ok(weights.linear_into(s, &x, None, &mut y)?);
            bench.on_device(
                group,
                format_args!("{rows} by {how:?}"),
                bytes(weights.bytes()),
                queue,
            )?;
        }
    }
    Ok(())
}

/// Many rows, for which arithmetic is the bound.
fn prompt(bench: &mut Bench) -> Result<()> {
    let (s, [rows, side]) =
        (&bench.stream.clone(), if bench.is_simulated { [32, 64] } else { [512, 4096] });
    let (weights, x) = (bench.random(&[side; 2])?, bench.random(&[rows, side])?);
    let (group, mut y) = (&format!("{rows} rows by {side}x{side} f32 weights"), x.copy(s)?);
    let queue = || Ok(Gemm::new().transpose_b().forward_into(s, &x, &weights, None, &mut y)?);
    bench.on_device(group, "plain", operations(rows * side * side), queue)?;
    for how in [Quantization::Bits8, Quantization::Bits4] {
        let weights = QuantizedMatrix::new(s, &weights, how)?;
        let queue = || Ok(weights.linear_into(s, &x, None, &mut y)?);
        bench.on_device(group, format_args!("{how:?}"), operations(rows * side * side), queue)?;
    }
    Ok(())
}
