//! Resizing, pooling, dropout, sampling, and the convolutions other than the plain one of images.

use anyhow::Result;
use criterion::Throughput;
use hip_nn::{
    Conv1d, Conv3d, ConvTranspose2d, DeformConv2d, Dropout, GridSample, Interpolation, Pool2d,
    Resize, Same, Unary,
};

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
    let mut dropped = bench.random(&shapes[1])?;
    let queue = || Ok(Dropout::new(0.1).forward_into(s, &large, 0, &mut dropped)?);
    bench.on_device(group, "dropout", bytes(2 * large.len()), queue)
}

/// Each output is a quarter of the input, and so are the maxima's indices.
pub fn pooling(bench: &mut Bench) -> Result<()> {
    let shape = &if bench.is_simulated { [1, 2, 8, 8] } else { [64, 64, 128, 128] };
    let (s, x) = (&bench.stream.clone(), &bench.random(shape)?);
    let mut group = bench.passes_over(format!("pooling of {shape:?}"), x);
    let overlapping = Pool2d::max([3, 3]).stride([2, 2]).padding([1, 1]);
    for (name, pool) in [("2x2 maxima", Pool2d::max([2, 2])), ("3x3 maxima", overlapping)] {
        let (y, indices) = pool.forward_with_indices(s, x)?;
        group.time(name, 1.25, || pool.forward(s, x))?;
        group.time(format_args!("{name}, gradient"), 1.5, || {
            pool.backward_from_maxima(s, shape, &indices, &y)
        })?;
    }
    let average = Pool2d::average([2, 2]);
    let y = average.forward(s, x)?;
    group.time("2x2 averages", 1.25, || average.forward(s, x))?;
    group.time("2x2 averages, gradient", 1.25, || average.backward(s, x, &y))
}

/// Throughput counts the images and their gradients, and not the points.
pub fn sampling(bench: &mut Bench) -> Result<()> {
    let [batch, channels, side] = if bench.is_simulated { [1, 2, 4] } else { [8, 64, 64] };
    let (s, x) = (&bench.stream.clone(), &bench.random(&[batch, channels, side, side])?);
    let grid = &Unary::Tanh.forward(s, &bench.random(&[batch, side, side, 2])?)?;
    let offsets = &bench.random(&[batch, 18, side, side])?;
    let (w, deformable) =
        (&bench.random(&[channels, channels, 3, 3])?, DeformConv2d::new().padding([1, 1]));
    let mut group = bench.passes_over(format!("sampling of {:?}", x.shape()), x);
    group.time("a grid", 2.0, || GridSample::linear().forward(s, x, grid))?;
    group.time("a grid, gradients", 3.0, || GridSample::linear().backward(s, x, grid, x))?;
    group.time("deformable 3x3", 2.0, || deformable.forward(s, x, offsets, None, w, None))?;
    group.time("deformable 3x3, gradients", 3.0, || deformable.backward(s, x, offsets, None, w, x))
}

/// A decoder's doubling of an image, and a layer over sound.
pub fn other_convolutions(bench: &mut Bench) -> Result<()> {
    let [batch, channels, side] = if bench.is_simulated { [1, 4, 4] } else { [8, 256, 64] };
    let (s, x) = (&bench.stream.clone(), bench.random(&[batch, channels, side, side])?);
    let w = bench.random(&[channels, channels, 4, 4])?;
    let plan =
        ConvTranspose2d::new().stride([2, 2]).padding([1, 1]).plan(s, x.shape(), w.shape())?;
    let (name, work) =
        (format!("transposed 4x4 of {:?}", x.shape()), operations(x.len() * channels * 16));
    bench.on_device("forward", name, work, || Ok(plan.forward(s, &x, &w, None).map(drop)?))?;

    let (x, w) =
        (x.reshape(&[batch, channels, side * side])?, bench.random(&[channels, channels, 3])?);
    let plan = Conv1d::new().same_padding(Same::Upper).plan(s, x.shape(), w.shape())?;
    let (name, work) = (format!("conv1d 3 of {:?}", x.shape()), operations(x.len() * channels * 3));
    bench.on_device("forward", name, work, || Ok(plan.forward(s, &x, &w, None).map(drop)?))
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
