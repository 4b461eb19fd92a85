//! What a training step needs besides products and convolutions.
//!
//! Throughput counts each tensor that must be read or written once.

use anyhow::Result;
use hip_nn::{
    Adam, AdamState, BatchNorm, BinaryCrossEntropy, ClipNorm, CrossEntropy, Fusion, GroupNorm,
    Labels, Sgd, Softmax, SquaredError, Statistics, Tensor, Unary,
};

use crate::bench::Bench;

pub fn run(bench: &mut Bench) -> Result<()> {
    // The first and the last layers of ResNet-18.
    let shapes: &[_] =
        if bench.is_simulated { &[[2, 4, 4, 4]] } else { &[[32, 64, 112, 112], [32, 512, 7, 7]] };
    shapes.iter().try_for_each(|shape| layers(bench, shape))?;
    losses(bench)?;
    optimizers(bench)
}

fn layers(bench: &mut Bench, shape: &[usize]) -> Result<()> {
    let (s, norm) = (&bench.stream.clone(), BatchNorm::new());
    let (x, dy, scale) =
        (&bench.random(shape)?, &bench.random(shape)?, &bench.random(&shape[1..2])?);
    let (batch, mut running) = (norm.measure(s, x, None)?, Statistics::initial(s, shape[1])?);
    let per_channel = [scale, scale, &batch.mean, &batch.variance];
    let mut group = bench.passes_over(format!("layers of {shape:?}"), x);
    group.time("batch norm's statistics", 1.0, || norm.measure(s, x, Some(&mut running)))?;
    group.time("batch norm, residual and relu", 3.0, || {
        norm.forward_fused(s, x, per_channel, Fusion::new().residual(dy).relu())
    })?;
    group
        .time("batch norm's gradients", 3.0, || norm.backward_training(s, x, scale, &batch, dy))?;
    group.time("group norm's gradients", 3.0, || {
        GroupNorm::new(4).backward(s, x, Some(scale), dy)
    })?;
    group.time("relu's gradient", 3.0, || Unary::Relu.backward(s, x, dy))
}

fn losses(bench: &mut Bench) -> Result<()> {
    let shape @ [rows, classes] = if bench.is_simulated { [2, 9] } else { [1024, 50_257] };
    let (s, x, other) = (&bench.stream.clone(), &bench.random(&shape)?, &bench.random(&shape)?);
    let labels = &Labels::from_slice(s, &Vec::from_iter(0..rows as u32), &[rows], classes)?;
    let (one, binary, squared) =
        (&Tensor::ones(s, &[])?, BinaryCrossEntropy::mean(), SquaredError::mean());
    let mut group = bench.passes_over(format!("losses of {shape:?}"), x);
    group.time("cross-entropy", 1.0, || CrossEntropy::mean().forward(s, x, labels))?;
    group.time("cross-entropy's gradient", 2.0, || {
        CrossEntropy::mean().backward(s, x, labels, one)
    })?;
    group.time("softmax's gradient", 3.0, || Softmax::new(1).backward(s, x, other))?;
    group.time("binary cross-entropy", 2.0, || binary.forward(s, x, other, None))?;
    group
        .time("binary cross-entropy's gradient", 3.0, || binary.backward(s, x, other, None, one))?;
    group.time("squared error", 2.0, || squared.forward(s, x, other))?;
    group.time("squared error's gradient", 3.0, || squared.backward(s, x, other, one))
}

fn optimizers(bench: &mut Bench) -> Result<()> {
    let (s, shape) = (&bench.stream.clone(), [if bench.is_simulated { 64 } else { 1 << 26 }]);
    let (mut values, mut gradient) = (bench.random(&shape)?, bench.random(&shape)?);
    let (mut velocity, mut state) = (Tensor::zeros(s, &shape)?, AdamState::initial(s, &shape)?);
    let mut group = bench.passes_over(format!("{} parameters", shape[0]), &values);
    group.time("SGD with momentum", 5.0, || {
        Sgd::new(1e-3).momentum(0.9).step(s, &mut values, &gradient, Some(&mut velocity))
    })?;
    group.time("Adam", 7.0, || Adam::new(1e-3).step(s, &mut values, &gradient, &mut state))?;
    group.time("clipping's norm", 1.0, || ClipNorm::norm(s, &[&gradient]))?;
    let norm = Tensor::full(s, &[], 1.0001)?;
    group.time("clipping", 2.0, || ClipNorm::new(1.0).scale(s, &norm, &mut [&mut gradient]))
}
