//! Norms, rotary embeddings and attention, in each float type.

use std::any::type_name;

use anyhow::Result;
use criterion::Throughput;
use hip_nn::half::{bf16, f16};
use hip_nn::{Attention, Float, GroupNorm, LayerNorm, RmsNorm, Rotary, Tensor};

use crate::bench::{Bench, operations};

pub fn run(bench: &mut Bench) -> Result<()> {
    of_type::<f32>(bench)?;
    of_type::<f16>(bench)?;
    of_type::<bf16>(bench)
}

fn of_type<T: Float>(bench: &mut Bench) -> Result<()> {
    let name = type_name::<T>().rsplit("::").next().unwrap_or_default();
    norms::<T>(bench, &format!("norms in {name}"))?;
    attention::<T>(bench, &format!("attention in {name}"))?;
    decoding::<T>(bench, &format!("decoding in {name}"))
}

fn bytes<T>(elements: usize) -> Throughput {
    Throughput::BytesDecimal((elements * size_of::<T>()) as u64)
}

/// Throughput counts each tensor that must be read or written once.
fn norms<T: Float>(bench: &mut Bench, group: &str) -> Result<()> {
    let s = &bench.stream.clone();
    let total = if bench.is_simulated { 1 << 12 } else { (256 << 20) / size_of::<T>() };
    let random = |shape: &[usize]| Tensor::<T>::randn(s, shape, 0);
    let batch_of = |sample: &[usize]| {
        let shape = [&[total / sample.iter().product::<usize>()], sample].concat();
        // A sample that is too large for the simulator is left out.
        (shape[0] > 0)
            .then(|| Ok::<_, hip_nn::Error>((random(&shape)?, random(&shape)?)))
            .transpose()
    };
    let (x, mut y) = (random(&[total])?, random(&[total])?);
    bench.on_device(group, "copy", bytes::<T>(2 * total), || {
        Ok(s.copy(x.as_slice(), y.as_mut_slice())?)
    })?;

    for length in [128, 576, 768, 1001, 4096, 5120] {
        let Some((x, mut y)) = batch_of(&[length])? else { continue };
        let (weight, passes) = (Some(&random(&[length])?), |count| bytes::<T>(count * x.len()));
        let queue = || Ok(LayerNorm::new().forward_into(s, &x, weight, weight, &mut y)?);
        bench.on_device(group, format_args!("layer norm of {length}"), passes(2), queue)?;
        let queue = || Ok(RmsNorm::new().forward_into(s, &x, weight, None, &mut y)?);
        bench.on_device(group, format_args!("RMS norm of {length}"), passes(2), queue)?;
        if length == 768 {
            let queue = || Ok(LayerNorm::new().backward(s, &x, weight, &y).map(drop)?);
            bench.on_device(group, "layer norm's gradients", passes(3), queue)?;
        }
    }
    for sample in
        [[64, 8, 8], [512, 7, 7], [256, 32, 32], [1280, 16, 16], [640, 32, 32], [320, 64, 64]]
    {
        let Some((x, mut y)) = batch_of(&sample)? else { continue };
        let weight = Some(&random(&sample[..1])?);
        let queue = || Ok(GroupNorm::new(32).forward_into(s, &x, weight, weight, &mut y)?);
        bench.on_device(
            group,
            format_args!("32 groups of {sample:?}"),
            bytes::<T>(2 * x.len()),
            queue,
        )?;
    }
    if let Some((x, mut y)) = batch_of(&[32, 1024, 128])? {
        let rotary = Rotary::new(s, 128, 10_000.0)?;
        let queue = || Ok(rotary.forward_into(s, &x, 0, &mut y)?);
        bench.on_device(group, "rotary embedding", bytes::<T>(2 * x.len()), queue)?;
    }
    Ok(())
}

/// Operations count two products for the output and five for its gradients, and only the visible scores.
fn attention<T: Float>(bench: &mut Bench, group: &str) -> Result<()> {
    let s = &bench.stream.clone();
    let (batch, heads, lengths) =
        if bench.is_simulated { (1, 1, &[32][..]) } else { (4, 16, &[2048, 4096][..]) };
    for (length, size) in lengths.iter().flat_map(|&length| [(length, 64), (length, 128)]) {
        let [q, k, v, y] =
            [0, 1, 2, 3].map(|seed| Tensor::<T>::randn(s, &[batch, heads, length, size], seed));
        let (q, k, v, mut y) = (q?, k?, v?, y?);
        let all = q.len() * length;
        for (name, attention, seen) in
            [("full", Attention::new(), all), ("causal", Attention::new().causal(), all / 2)]
        {
            let queue = || Ok(attention.forward_into(s, &q, &k, &v, None, &mut y)?);
            bench.on_device(
                group,
                format_args!("{name}, heads of {length}x{size}"),
                operations(2 * seen),
                queue,
            )?;
            let queue = || Ok(attention.backward(s, [&q, &k, &v], None, &y).map(drop)?);
            bench.on_device(
                group,
                format_args!("{name} gradients, heads of {length}x{size}"),
                operations(5 * seen),
                queue,
            )?;
        }
    }
    Ok(())
}

/// One query for each head. Throughput counts the keys and the values.
fn decoding<T: Float>(bench: &mut Bench, group: &str) -> Result<()> {
    let s = &bench.stream.clone();
    let shapes: &[_] = match bench.is_simulated {
        true => &[(4, [1, 1, 300, 16])],
        false => &[
            (9, [1, 3, 200, 64]),
            (32, [1, 8, 4096, 128]),
            (32, [1, 32, 16_384, 128]),
            (32, [16, 8, 4096, 128]),
        ],
    };
    for &(heads, cache @ [batch, _, _, size]) in shapes {
        let [k, v] = [0, 1].map(|seed| Tensor::<T>::randn(s, &cache, seed));
        let (q, k, v) = (Tensor::randn(s, &[batch, heads, 1, size], 2)?, k?, v?);
        let queue = || Ok(Attention::new().causal().forward(s, &q, &k, &v, None).map(drop)?);
        bench.on_device(
            group,
            format_args!("{heads} heads on {cache:?}"),
            bytes::<T>(2 * k.len()),
            queue,
        )?;
    }
    Ok(())
}
