//! GEMM, and the operators that are bound by memory.

use anyhow::Result;
use criterion::Throughput;
use hip_nn::{Binary, Gemm, Reduce, Softmax, Unary};

use crate::bench::{Bench, operations};

const REDUCED_AXES: [&[usize]; 6] = [&[0, 1, 2, 3], &[0, 2, 3], &[0], &[0, 1, 2], &[2, 3], &[3]];

pub fn gemm(bench: &mut Bench) -> Result<()> {
    let stream = bench.stream.clone();
    for side in if bench.is_simulated { [32, 64] } else { [1024, 4096] } {
        let (a, mut c) = (bench.random(&[side; 2])?, bench.random(&[side; 2])?);
        for (name, gemm) in [("nn", Gemm::new()), ("nt", Gemm::new().transpose_b())] {
            let queue = || Ok(gemm.forward_into(&stream, &a, &a, None, &mut c)?);
            bench.on_device(
                "gemm",
                format_args!("{side} cubed, {name}"),
                operations(side.pow(3)),
                queue,
            )?;
        }
    }
    Ok(())
}

/// Throughput counts each tensor that must be read or written once.
pub fn memory_bound(bench: &mut Bench) -> Result<()> {
    let shape = if bench.is_simulated { [4, 4, 16, 16] } else { [64, 64, 128, 128] };
    let (s, bias) = (&bench.stream.clone(), bench.random(&[shape[1], 1, 1])?);
    let (x, other, mut y) = (bench.random(&shape)?, bench.random(&shape)?, bench.random(&shape)?);
    let bytes = x.len() * size_of::<f32>();
    let passes = |count: usize| Throughput::BytesDecimal((count * bytes) as u64);
    let group = &format!("{} KiB", bytes >> 10);

    bench.on_device(group, "copy", passes(2), || Ok(s.copy(x.as_slice(), y.as_mut_slice())?))?;
    for (name, function) in [("relu", Unary::Relu), ("gelu", Unary::Gelu)] {
        bench.on_device(group, name, passes(2), || Ok(function.forward_into(s, &x, &mut y)?))?;
    }
    for (name, operand, count) in [("add", &other, 3), ("add a bias", &bias, 2)] {
        bench.on_device(group, name, passes(count), || {
            Ok(Binary::Add.forward_into(s, &x, operand, &mut y)?)
        })?;
    }
    for axis in [3, 1] {
        let queue = || Ok(Softmax::new(axis).forward_into(s, &x, &mut y)?);
        bench.on_device(group, format_args!("softmax along [{axis}]"), passes(2), queue)?;
    }
    for (name, operator) in [("sum", Reduce::Sum), ("max", Reduce::Max)] {
        for axes in REDUCED_AXES {
            let mut results = operator.forward(s, &x, axes)?;
            let queue = || Ok(operator.forward_into(s, &x, axes, &mut results)?);
            bench.on_device(group, format_args!("{name} along {axes:?}"), passes(1), queue)?;
        }
    }
    for axis in [0, 3] {
        let mut positions = x.argmax(s, axis)?;
        let queue = || Ok(x.argmax_into(s, axis, &mut positions)?);
        bench.on_device(group, format_args!("argmax along [{axis}]"), passes(1), queue)?;
    }

    let mut pinned = s.device().pinned::<f32>(x.len())?;
    bench.on_device(group, "to the host", passes(1), || {
        Ok(s.read_pinned(x.as_slice(), &mut pinned)?)
    })?;
    bench.on_device(group, "from the host", passes(1), || {
        Ok(s.write_pinned(&pinned, y.as_mut_slice())?)
    })
}

/// Lengths that rule out wide loads.
pub fn odd_sizes(bench: &mut Bench) -> Result<()> {
    let shape = if bench.is_simulated { [3, 5, 7, 9] } else { [63, 65, 127, 129] };
    let (s, x) = (&bench.stream.clone(), &bench.random(&shape)?);
    let mut group = bench.passes_over(format!("odd sizes, {shape:?}"), x);
    for axes in REDUCED_AXES {
        group.time(format_args!("sum along {axes:?}"), 1.0, || Reduce::Sum.forward(s, x, axes))?;
    }
    [3, 1].into_iter().try_for_each(|axis| {
        group.time(format_args!("softmax along [{axis}]"), 2.0, || Softmax::new(axis).forward(s, x))
    })
}
