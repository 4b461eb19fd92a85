//! Whole networks, on the device that `HIP_RS_BENCH_DEVICE` names. Times are the wall clock's, so they
//! include the host. `tools/cudnn-compare/pytorch_networks.py` does the same work in PyTorch.

#![expect(dead_code, reason = "the modules of other programs have more than this one needs")]

#[path = "../operators/bench.rs"]
mod bench;
mod encoder;
#[path = "../../../examples/mnist/layers.rs"]
mod layers;
#[path = "../../../examples/mnist/network.rs"]
mod network;
#[path = "../../../examples/resnet18/network.rs"]
mod resnet18;
mod resnet18_training;
#[path = "../../../examples/mnist/training.rs"]
mod training;
mod weights;

use std::iter::repeat_with;

use anyhow::Result;
use criterion::Throughput;
use hip_examples::mnist::{CLASSES, SIDE};
use hip_nn::Labels;

use crate::bench::Bench;
use crate::encoder::Encoder;
use crate::resnet18::ResNet18;
use crate::resnet18_training::ResNet18Training;
use crate::training::{Answers, Training};
use crate::weights::Weights;

fn main() -> Result<()> {
    let mut bench = Bench::new()?;
    resnet18(&mut bench)?;
    resnet18_training(&mut bench)?;
    mnist(&mut bench)?;
    encoder(&mut bench)?;
    bench.finish();
    Ok(())
}

/// From images on the device to logits on the host.
fn resnet18(bench: &mut Bench) -> Result<()> {
    let stream = &bench.stream.clone();
    let (batches, side) = if bench.is_simulated { (&[1][..], 32) } else { (&[1, 32][..], 224) };
    for &batch in batches {
        let images = bench.random(&[batch, 3, side, side])?;
        let network = ResNet18::load(stream, &Weights, images.shape())?;
        on_wall_clock(bench, "ResNet-18 inference", batch, || {
            let logits = network.forward(stream, &images)?.to_vec(stream)?;
            anyhow::ensure!(logits[0].is_finite(), "the first logit is {}", logits[0]);
            Ok(())
        })?;
    }
    Ok(())
}

/// From images and labels on the device to the loss on the host, with the update.
fn resnet18_training(bench: &mut Bench) -> Result<()> {
    let [batch, side, width, classes] =
        if bench.is_simulated { [8, 32, 4, 10] } else { [32, 224, 64, 1000] };
    let (stream, images) = (&bench.stream.clone(), bench.random(&[batch, 3, side, side])?);
    let labels = Labels::from_slice(stream, &Vec::from_iter(0..batch as u32), &[batch], classes)?;
    let mut network = ResNet18Training::new(stream, images.shape(), width, classes)?;
    let first = network.step(stream, &images, &labels)?;
    on_wall_clock(bench, "ResNet-18 training step", batch, || {
        let loss = network.step(stream, &images, &labels)?;
        anyhow::ensure!(loss < first, "the loss of one batch went from {first} to {loss}");
        Ok(())
    })
}

/// Of MiniLM's size, from embeddings on the device to each sequence's mean on the host.
fn encoder(bench: &mut Bench) -> Result<()> {
    let (batches, [layers, tokens, width]) =
        if bench.is_simulated { (&[1][..], [2, 4, 32]) } else { (&[1, 32][..], [6, 128, 384]) };
    let stream = &bench.stream.clone();
    let network = Encoder::new(stream, layers, width)?;
    for &batch in batches {
        let embeddings = bench.random(&[batch, tokens, width])?;
        on_wall_clock(bench, "encoder inference", batch, || {
            let means = network.forward(stream, &embeddings)?.to_vec(stream)?;
            anyhow::ensure!(means[0].is_finite(), "the first mean is {}", means[0]);
            Ok(())
        })?;
    }
    Ok(())
}

/// From bytes on the host to the loss and the predictions on the host, with Adam's update.
fn mnist(bench: &mut Bench) -> Result<()> {
    let (stream, batch) = (&bench.stream.clone(), if bench.is_simulated { 2 } else { 50 });
    let mut random = fastrand::Rng::with_seed(1);
    let pixels = Vec::from_iter(repeat_with(|| random.u8(..)).take(batch * SIDE * SIDE));
    let labels = Vec::from_iter(repeat_with(|| random.u32(..CLASSES as u32)).take(batch));
    let mut training = Training::new(stream, batch, 0)?;
    on_wall_clock(bench, "MNIST training step", batch, || {
        training.step(stream, (pixels.clone(), labels.clone()), &mut Answers::default()).map(drop)
    })
}

/// Criterion counts samples as elements.
fn on_wall_clock(
    bench: &mut Bench,
    group: &str,
    batch: usize,
    mut step: impl FnMut() -> Result<()>,
) -> Result<()> {
    step()?;
    bench.add(
        group,
        format_args!("batch {batch}"),
        Throughput::Elements(batch as u64),
        |bencher| {
            bencher.iter(|| step().expect("it worked before"));
        },
    );
    Ok(())
}
