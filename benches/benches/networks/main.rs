//! The examples' networks, whole, on the device that `HIP_RS_BENCH_DEVICE` names. Times are the
//! wall clock's, so they include the host. `tools/cudnn-compare/pytorch_networks.py` does the same
//! work in PyTorch.

#![expect(dead_code, reason = "the modules of other programs have more than this one needs")]

#[path = "../operators/bench.rs"]
mod bench;
#[path = "../../../examples/mnist/layers.rs"]
mod layers;
#[path = "../../../examples/mnist/network.rs"]
mod network;
#[path = "../../../examples/resnet18/network.rs"]
mod resnet18;
#[path = "../../../examples/mnist/training.rs"]
mod training;
mod weights;

use std::iter::repeat_with;

use anyhow::Result;
use criterion::Throughput;
use hip_examples::mnist::{CLASSES, SIDE};

use crate::bench::Bench;
use crate::resnet18::ResNet18;
use crate::training::{Answers, Training};
use crate::weights::Weights;

fn main() -> Result<()> {
    let mut bench = Bench::new()?;
    resnet18(&mut bench)?;
    mnist(&mut bench)?;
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

/// Criterion counts images as elements.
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
