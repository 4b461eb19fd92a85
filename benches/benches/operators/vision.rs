//! Resizing, pooling, dropout, and convolution in three dimensions.

use anyhow::Result;
use criterion::Throughput;
use hip_nn::{Conv3d, Dropout, Interpolation, Pool2d, Resize, Same};

use crate::bench::{Bench, operations};

/// Throughput counts each tensor that must be read or written once.
pub fn images(bench: &mut Bench) -> Result<()> {
    let [planes, side] = if bench.is_simulated { [4, 8] } else { [64, 64] };
    let shapes = [1, 2].map(|factor| [planes, planes, factor * side, factor * side]);
    let (mut small, mut large) = (bench.random(&shapes[0])?, bench.random(&shapes[1])?);
    let (s, group) = (&bench.stream.clone(), &format!("images of {:?}", shapes[1]));
    let bytes = |count: usize| Throughput::BytesDecimal((count * size_of::<f32>()) as u64);
    let both = small.len() + large.len();
    for mode in [Interpolation::Nearest, Interpolation::Linear, Interpolation::Cubic] {
        let double = Resize::by(&[2.0; 2], mode);
        let queue = || Ok(double.forward_into(s, &small, &mut large)?);
        bench.on_device(group, format_args!("resize {mode:?}"), bytes(both), queue)?;
        let slopes = bench.random(&shapes[1])?;
        let queue = || Ok(double.backward_into(s, &shapes[0], &slopes, &mut small)?);
        bench.on_device(group, format_args!("resize {mode:?}, gradient"), bytes(both), queue)?;
    }
    let queue = || Ok(Pool2d::max([2, 2]).forward_into(s, &large, &mut small)?);
    bench.on_device(group, "max pooling", bytes(both), queue)?;
    let mut dropped = bench.random(&shapes[1])?;
    let queue = || Ok(Dropout::new(0.1).forward_into(s, &large, 0, &mut dropped)?);
    bench.on_device(group, "dropout", bytes(2 * large.len()), queue)
}

pub fn volumes(bench: &mut Bench) -> Result<()> {
    let [channels, side] = if bench.is_simulated { [4, 4] } else { [64, 48] };
    let (shape, filter) = ([2, channels, side, side, side], [channels, channels, 3, 3, 3]);
    let (x, w, s) = (bench.random(&shape)?, bench.random(&filter)?, &bench.stream.clone());
    let (mut y, mut dw) = (bench.random(&shape)?, bench.random(&filter)?);
    let plan = Conv3d::new().same_padding(Same::Upper).plan(s, &shape, &filter)?;
    let (name, work) =
        (format!("conv3d 3x3x3 of {shape:?}"), || operations(x.len() * channels * 27));
    bench.on_device(
        "forward",
        &name,
        work(),
        || Ok(plan.forward_into(s, &x, &w, None, &mut y)?),
    )?;
    bench.on_device("backward data", &name, work(), || {
        Ok(plan.backward_data_into(s, &w, &x, &mut y)?)
    })?;
    bench.on_device("backward weights", &name, work(), || {
        Ok(plan.backward_weights_into(s, &x, &y, &mut dw)?)
    })
}
