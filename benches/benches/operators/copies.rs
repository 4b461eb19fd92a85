//! Copies of views, and elementwise functions of narrow and wide types, beside a plain copy.

use anyhow::Result;
use criterion::Throughput;
use hip_nn::half::f16;
use hip_nn::{Binary, Element, Tensor};

use crate::bench::Bench;

pub fn run(bench: &mut Bench) -> Result<()> {
    of_type::<f32>(bench)?;
    of_type::<f16>(bench)?;
    of_type::<i64>(bench)
}

/// Throughput counts each element that is read or written.
fn of_type<T: Element>(bench: &mut Bench) -> Result<()> {
    let side = if bench.is_simulated { 8 } else { 128 };
    let (s, batch) = (&bench.stream.clone(), 2 * side / size_of::<T>());
    let x = bench.random(&[batch, side / 2, side, side])?.cast::<T>(s)?;
    let group = &format!("views of {}", hip_nn::DataType::of::<T>());
    let passes = |count: usize, tensor: &Tensor<T>| {
        Throughput::BytesDecimal((count * tensor.len() * size_of::<T>()) as u64)
    };

    let mut y = x.copy(s)?;
    bench.on_device(group, "plain copy", passes(2, &x), || {
        Ok(s.copy(x.as_slice(), y.as_mut_slice())?)
    })?;
    let views = [
        ("half the channels", x.narrow(1, 0, side / 4)?),
        ("half of each row", x.narrow(3, side / 2, side / 2)?),
        ("every other row", x.slice(2, .., 2)?),
        ("heads and tokens exchanged", x.transposed(1, 2)?),
        ("matrices transposed", x.transposed(2, 3)?),
        ("channels last", x.permuted(&[0, 2, 3, 1])?),
        ("rows flipped", x.flipped(&[3])?),
        ("a crop at an odd place", x.narrow(2, 1, side - 3)?.narrow(3, 1, side - 3)?),
    ];
    for (name, view) in views {
        let mut copy = view.copy(s)?;
        bench.on_device(group, name, passes(2, &view), || Ok(view.copy_into(s, &mut copy)?))?;
    }
    bench.on_device(group, "adding a scalar", passes(2, &x), || {
        Ok(Binary::Add.forward_scalar_into(s, &x, 1, &mut y)?)
    })?;
    bench.on_device(group, "adding in place", passes(3, &x), || {
        Ok(Binary::Add.forward_in_place(s, &mut y, &x)?)
    })
}
