//! Trains a convolutional network on MNIST with burn-train. Only the line that gives the device is ours.

#![forbid(unsafe_code)]

mod data;
mod model;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use burn::data::dataloader::{DataLoader, DataLoaderBuilder};
use burn::optim::AdamConfig;
use burn::prelude::*;
use burn::train::metric::{AccuracyMetric, LossMetric};
use burn::train::{InferenceStep, Learner, SupervisedTraining};
use clap::Parser;
use hip_examples::mnist::{Dataset, WHERE_TO_GET};
use hip_examples::{DeviceChoice, exit_code, say, say_aside};

use crate::data::{Batch, DigitBatcher, digits};
use crate::model::Model;

const BATCH_SIZE: usize = 32;
const LEARNING_RATE: f64 = 2e-3;
const SEED: u64 = 1;

/// Trains a convolutional network on MNIST with burn-train.
#[derive(Parser)]
#[command(after_help = WHERE_TO_GET)]
struct Arguments {
    /// The folder with MNIST's four files.
    #[arg(long, value_name = "FOLDER")]
    data: PathBuf,
    /// Where the metrics, the checkpoints and the trained model go. It must be new or empty, unless you resume.
    #[arg(long, value_name = "FOLDER", default_value = "burn-mnist-run")]
    output: PathBuf,
    /// The epoch after which training ends.
    #[arg(long, default_value = "3")]
    epochs: NonZeroUsize,
    /// Go on from the checkpoint of this epoch.
    #[arg(long, value_name = "EPOCH")]
    resume: Option<NonZeroUsize>,
    /// Train on only the first so many images.
    #[arg(long, value_name = "COUNT")]
    train_images: Option<NonZeroUsize>,
    /// Test on only the first so many images.
    #[arg(long, value_name = "COUNT")]
    test_images: Option<NonZeroUsize>,
    /// auto, a GPU's number, sim:<target> or cuda.
    #[arg(long, default_value = "auto")]
    device: DeviceChoice,
}

fn main() -> ExitCode {
    exit_code(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    check_output(arguments)?;
    let train = Dataset::read(&arguments.data, "train", arguments.train_images)?;
    let test = Dataset::read(&arguments.data, "t10k", arguments.test_images)?;
    let gpu = arguments.device.open()?;
    gpu.notice.iter().for_each(say_aside);

    // With no choice to offer, this is `hip_burn::best_device()?`.
    let device = hip_burn::device(&gpu.device)?;
    device.seed(SEED);

    let batches =
        || DataLoaderBuilder::new(DigitBatcher).batch_size(BATCH_SIZE).set_device(device.clone());
    let (train, test) =
        (batches().shuffle(SEED).build(digits(&train)), batches().build(digits(&test)));
    let mut training = SupervisedTraining::new(&arguments.output, train, test.clone())
        .metrics((AccuracyMetric::new(), LossMetric::new()))
        .with_default_checkpointers()
        .num_epochs(arguments.epochs.get())
        .summary();
    if let Some(epoch) = arguments.resume {
        training = training.checkpoint(epoch.get());
    }
    let model = Model::new(&device.clone().autodiff());
    let trained = training.launch(Learner::new(model, AdamConfig::new().init(), LEARNING_RATE));
    drop(trained.renderer);
    if let Some(error) = trained.error {
        bail!("training failed: {error}");
    }

    say(format_args!("Test accuracy: {:.2}%", 100.0 * accuracy(&trained.model, &*test)?));
    let path = arguments.output.join("model.bpk");
    trained.model.save_file(&path).with_context(|| format!("cannot write {}", path.display()))
}

/// burn-train would write over an earlier run.
fn check_output(Arguments { output, resume, epochs, .. }: &Arguments) -> Result<()> {
    let folder = output.display();
    if let Some(epoch) = resume {
        ensure!(epoch < epochs, "epoch {epoch} is done: pass a later one to --epochs");
        let checkpoint = output.join(format!("checkpoint/model-{epoch}.bpk"));
        ensure!(checkpoint.is_file(), "{folder} has no checkpoint of epoch {epoch}");
        return Ok(());
    }
    let entries = std::fs::create_dir_all(output).and_then(|()| std::fs::read_dir(output));
    let is_empty =
        entries.with_context(|| format!("cannot use the folder {folder}"))?.next().is_none();
    ensure!(is_empty, "{folder} is not empty: pass --resume to go on with it, or another --output");
    Ok(())
}

fn accuracy(model: &Model, batches: &dyn DataLoader<Batch>) -> Result<f64> {
    let mut right = 0;
    for batch in batches.iter() {
        let found = InferenceStep::step(model, batch?);
        let guesses = found.output.argmax(1).flatten::<1>(0, 1);
        right += guesses.equal(found.targets).int().sum().try_into_scalar::<i64>()?;
    }
    Ok(right as f64 / batches.num_items() as f64)
}
