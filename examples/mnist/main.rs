//! Trains a small convolutional network on MNIST. Run it with `--help` for the options.
//!
//! To learn hip-nn from it, read `layers.rs`, `network.rs` and `training.rs`, in that order.

#![forbid(unsafe_code)]

mod arguments;
mod checkpoint;
mod layers;
mod network;
mod plot;
mod training;

use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;
use hip_examples::mnist::{Dataset, WHERE_TO_GET};
use hip_examples::{ChosenDevice, Output, exit_code, say, say_aside};
use hip_rs::{Device, Stream};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::arguments::Arguments;
use crate::checkpoint::Checkpoint;
use crate::training::{Answers, Training};

fn main() -> ExitCode {
    exit_code(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    let folder = arguments.data.as_deref();
    let folder =
        folder.with_context(|| format!("there is no data to train on.\n{WHERE_TO_GET}"))?;
    arguments.check_paths(folder)?;
    let picture = arguments.plot.as_deref().map(Output::new).transpose()?;
    let train = Dataset::read(folder, "train", arguments.train_images)?;
    let test = Dataset::read(folder, "t10k", arguments.test_images)?;

    let ChosenDevice { device, notice } = arguments.device.open()?;
    notice.iter().for_each(say);
    say(format_args!("device         {}", device.name()));
    say(format_args!("images         {} to train on, {} to test on", train.len(), test.len()));
    let stream = device.create_stream()?;
    let batch_size = arguments.batch_size.get().min(train.len());
    let (mut training, mut checkpoint) = start(&stream, arguments, batch_size)?;

    let (mut first_memory, mut last_save) = (None, Ok(()));
    while training.epochs < arguments.epochs {
        train_epoch(&stream, &mut training, &train, arguments.epochs, &mut first_memory)?;
        if let Some(checkpoint) = &mut checkpoint {
            // A disk that is full now may have room after the next epoch.
            last_save = checkpoint.save(&stream, &mut training);
            if let Err(error) = &last_save {
                say_aside(format_args!(
                    "warning: epoch {} is not saved: {error:#}",
                    training.epochs
                ));
            }
        }
    }
    let bar = progress_bar("testing".into(), test.len());
    let answers = training.test(&stream, &test, |images| bar.inc(images))?;
    drop(bar);

    if let Some(first) = first_memory {
        let last = memory_held(&device);
        say(format_args!("device memory  {first} bytes after the first step, {last} at the end"));
    }
    say(format_args!("test accuracy {:.1}%", answers.percent_right()));
    if let (Some(picture), Some(path)) = (picture, &arguments.plot) {
        picture.write(&plot::draw(&training.losses, &test, &answers))?;
        say(format_args!("wrote          {}", path.display()));
    }
    notice.iter().for_each(say);
    last_save.context("the checkpoint lacks the last epoch")
}

/// Resumes the checkpoint if there is one, and otherwise starts afresh. The checkpoint is claimed
/// only if there is training to do, so that one can be tested while another run trains it.
fn start(
    stream: &Stream,
    arguments: &Arguments,
    batch_size: usize,
) -> Result<(Training, Option<Checkpoint>)> {
    let path = arguments.checkpoint.as_deref();
    let resumed = path.filter(|path| path.exists());
    let mut training = match resumed {
        Some(path) => {
            let training = checkpoint::load(stream, path, batch_size, arguments.seed)?;
            say(format_args!("resumed        {} after epoch {}", path.display(), training.epochs));
            training
        }
        None => Training::new(stream, batch_size, arguments.seed.unwrap_or(0))?,
    };
    if training.epochs < arguments.epochs {
        let begin = |path| Checkpoint::begin(stream, &mut training, path, resumed.is_some());
        let checkpoint = path.map(begin).transpose()?;
        return Ok((training, checkpoint));
    }
    if training.losses.is_empty() {
        let cause = match (path, resumed) {
            (None, _) => "there is no --checkpoint".into(),
            (Some(path), None) => format!("there is no checkpoint {}", path.display()),
            (Some(path), Some(_)) => format!("{} was saved before any training", path.display()),
        };
        bail!("{cause}, so --epochs {} would test untrained weights", arguments.epochs);
    }
    Ok((training, None))
}

fn train_epoch(
    stream: &Stream,
    training: &mut Training,
    data: &Dataset,
    epochs: u32,
    first_memory: &mut Option<usize>,
) -> Result<()> {
    let title = format!("epoch {}/{epochs}", training.epochs + 1);
    let (order, size) = (training.shuffle(data.len()), training.network.batch_size);
    // The few images that do not fill a batch are others in each epoch.
    let batches = order.chunks_exact(size);
    let steps = batches.len();
    let bar = progress_bar(title.clone(), steps * size);

    let (mut answers, mut total_loss) = (Answers::default(), 0.0);
    for batch in batches {
        let loss = training.step(stream, data.gather(batch), &mut answers)?;
        total_loss += f64::from(loss);
        first_memory.get_or_insert_with(|| memory_held(stream.device()));
        bar.set_message(format!("loss {loss:.3}"));
        bar.inc(size as u64);
    }
    training.epochs += 1;

    drop(bar);
    let (loss, percent) = (total_loss / steps as f64, answers.percent_right());
    say(format_args!("{title:14} mean loss {loss:.4}, {percent:.1}% right in training"));
    Ok(())
}

/// In live tensors, and kept for reuse.
fn memory_held(device: &Device) -> usize {
    let statistics = device.memory_statistics();
    statistics.in_use + statistics.cached
}

/// It is drawn only on a terminal, and is cleared when it is dropped.
fn progress_bar(title: String, images: usize) -> ProgressBar {
    let template = "{prefix:14} {wide_bar} {pos}/{len} images, {eta} left  {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(images as u64).with_style(style).with_prefix(title);
    bar.with_finish(ProgressFinish::AndClear)
}
