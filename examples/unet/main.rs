//! Trains a small U-Net to find the discs in pictures of discs and squares, and saves its answers.

#![forbid(unsafe_code)]

mod layers;
mod network;
mod shapes;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, value_parser};
use fastrand::Rng;
use hip_examples::{Array, ChosenDevice, DeviceChoice, Output, exit_code, say};
use hip_nn::hip_rs::Stream;
use hip_nn::{Adam, BinaryCrossEntropy, Interpolation, Resize, Tensor, Unary};

use crate::layers::Convolution;
use crate::network::Level;

/// The channels of each level.
const WIDTHS: [usize; 3] = [8, 16, 16];
const BATCH: usize = 8;
const LEARNING_RATE: f64 = 0.01;

/// Trains a small U-Net to find the discs in pictures of discs and squares
#[derive(Parser)]
struct Arguments {
    /// auto, a GPU's number, sim:<target> or cuda
    #[arg(long, default_value = "auto")]
    device: DeviceChoice,
    /// How many batches of new pictures to train on
    #[arg(long, default_value_t = 300)]
    steps: u64,
    /// The height and width of a picture
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u16).range(16..=256))]
    size: u16,
    /// Where to save unseen pictures, their discs, and the network's answers
    #[arg(long, value_name = "FILE", default_value = "unet.png")]
    output: PathBuf,
}

fn main() -> ExitCode {
    exit_code(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    let output = Output::new(&arguments.output)?;
    let ChosenDevice { device, notice } = arguments.device.open()?;
    say(notice.as_deref().unwrap_or(device.name()));
    let (stream, side) = (&device.create_stream()?, arguments.size.into());
    let mut network = Level::new(stream, [BATCH, 1, side, side], &WIDTHS)?;
    let mut head = Convolution::new(stream, [BATCH, WIDTHS[0], side, side], [1, 1], 0)?;
    let (loss, one) = (BinaryCrossEntropy::mean(), Tensor::ones(stream, &[])?);

    let mut random = Rng::with_seed(0);
    let [unseen, unseen_discs] = batch(stream, &mut random, side)?;
    for step in 1..=arguments.steps {
        let ([pictures, discs], seed) = (batch(stream, &mut random, side)?, random.u64(..));
        let traces = network.forward(stream, pictures, Some(seed))?;
        let logits = head.forward(stream, &traces.decoder.output)?;
        if step == 1 || step == arguments.steps || step % 25 == 0 {
            let loss = loss.forward(stream, &logits, &discs, None)?.item(stream)?;
            say(format_args!("step {step:4}: loss {loss:.4}"));
        }
        // The rate falls to 0 over the second half.
        let left = (arguments.steps - step + 1) as f64 / arguments.steps as f64;
        let adam = Adam::new(LEARNING_RATE * (2.0 * left).min(1.0));
        let gradient = loss.backward(stream, &logits, &discs, None, &one)?;
        let gradient = head.learn(stream, adam, &traces.decoder.output, &gradient)?;
        network.learn(stream, adam, &traces, seed, &gradient)?;
    }

    let features = network.forward(stream, unseen.copy(stream)?, None)?.decoder.output;
    let answers = Unary::Sigmoid.forward(stream, &head.forward(stream, &features)?)?;
    let overlap = overlap(&answers.to_vec(stream)?, &unseen_discs.to_vec(stream)?);
    say(format_args!("intersection over union on {BATCH} unseen pictures: {overlap:.3}"));
    output.write(&sheet(stream, [&unseen, &unseen_discs, &answers])?)?;
    say(format_args!("saved {}", arguments.output.display()));
    Ok(())
}

/// New pictures, and their discs.
fn batch(stream: &Stream, random: &mut Rng, side: usize) -> Result<[Tensor<f32>; 2]> {
    let (mut pixels, mut discs, shape) = (Vec::new(), Vec::new(), [BATCH, 1, side, side]);
    (0..BATCH).for_each(|_| shapes::draw(random, side, &mut pixels, &mut discs));
    Ok([Tensor::from_slice(stream, &pixels, &shape)?, Tensor::from_slice(stream, &discs, &shape)?])
}

/// Of the pixels that either calls a disc, the share that both do.
fn overlap(answers: &[f32], discs: &[f32]) -> f64 {
    let votes = || answers.iter().zip(discs).map(|(&answer, &disc)| [answer > 0.5, disc > 0.5]);
    let both = votes().filter(|&[answer, disc]| answer && disc).count();
    both as f64 / votes().filter(|&[answer, disc]| answer || disc).count() as f64
}

/// One enlarged picture, with a row for each batch.
fn sheet(stream: &Stream, rows: [&Tensor<f32>; 3]) -> Result<Array<f32>> {
    let columns = Tensor::concatenate(stream, &rows, 2)?;
    let shape = [1, columns.shape()[2], BATCH * columns.shape()[3]];
    let sheet = columns.permute(stream, &[1, 2, 0, 3])?.reshape(&shape)?;
    let enlarged = Resize::by(&[4.0, 4.0], Interpolation::Nearest).forward(stream, &sheet)?;
    Ok(Array { shape: enlarged.shape().to_vec(), data: enlarged.to_vec(stream)? })
}
