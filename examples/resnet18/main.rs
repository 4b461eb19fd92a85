//! Classifies a photo with a trained ResNet-18. Run it with `--help` for the options.

#![forbid(unsafe_code)]

mod input;
mod labels;
mod network;
mod scale;
mod weights;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use hip_examples::{
    Array, ChosenDevice, DeviceChoice, Output, ensure_separate, exit_code, say, with_progress,
};
use hip_nn::Softmax;

use crate::input::Input;
use crate::network::ResNet18;
use crate::scale::Scale;
use crate::weights::Weights;

const CLASSES_SHOWN: usize = 5;

/// Classifies a photo on a GPU with ResNet-18, and prints the five likeliest classes.
#[derive(Parser)]
#[command(name = "resnet18")]
struct Arguments {
    /// auto, a GPU's number, sim:<target> (such as sim:gfx803 or sim:gfx1031) or cuda
    #[arg(long, default_value = "auto")]
    device: DeviceChoice,
    /// A safetensors file with timm's or torchvision's names, such as the model.safetensors of
    /// timm/resnet18.a1_in1k on Hugging Face
    #[arg(long, value_name = "FILE")]
    weights: PathBuf,
    /// A PNG or JPEG, or a .npy array of 1x3x224x224: normalised, or RGB pixels from 0 to 255
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// What an array's numbers are [default: told from their type and range]
    #[arg(long, value_enum)]
    scale: Option<Scale>,
    /// Where the logits go, as a .npy array
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The classes' names, one a line, or timm's imagenet_synsets.txt
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl Arguments {
    /// Refuses an output that would replace an input.
    fn check_paths(&self) -> Result<()> {
        let labels = self.labels.as_deref().map(labels::files).unwrap_or_default();
        let mut inputs = vec![("--input", Some(&*self.input)), ("--weights", Some(&self.weights))];
        inputs.extend(labels.iter().map(|path| ("--labels", Some(&**path))));
        ensure_separate(&[("--output", self.output.as_deref())], &inputs)
    }
}

fn main() -> ExitCode {
    exit_code(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    arguments.check_paths()?;
    let destination = arguments.output.as_deref().map(Output::npy).transpose()?;
    let input = Input::read(&arguments.input, arguments.scale)?;
    let weights = Weights::open(&arguments.weights)?;
    let classes = network::count_classes(&weights)?;
    let names = arguments.labels.as_deref().map(|path| labels::read(path, classes)).transpose()?;

    let ChosenDevice { device, notice } = arguments.device.open()?;
    notice.iter().for_each(say);
    say(format_args!("device  {}", device.name()));
    let stream = device.create_stream()?;
    let image = input.upload(&stream)?;
    let network = with_progress(|| ResNet18::load(&stream, &weights, image.shape()))?;
    // A ResNet-34 or an SE-ResNet has every tensor of a ResNet-18, and would give nonsense.
    weights.ensure_all_used()?;
    let logits = network.forward(&stream, &image)?;

    let probabilities = Softmax::new(1).forward(&stream, &logits)?.to_vec(&stream)?;
    let logits = Array { shape: logits.shape().to_vec(), data: logits.to_vec(&stream)? };
    ensure!(
        logits.data.iter().all(|logit| logit.is_finite()),
        "the logits are infinite or NaN: look for such values in {} and {}",
        arguments.input.display(),
        arguments.weights.display()
    );
    show_likeliest(&probabilities, names.as_deref());

    if let (Some(destination), Some(path)) = (destination, &arguments.output) {
        destination.write(&logits)?;
        say(format_args!("wrote   {}", path.display()));
    }
    notice.iter().for_each(say);
    Ok(())
}

fn show_likeliest(probabilities: &[f32], names: Option<&[String]>) {
    let mut ranking: Vec<_> = probabilities.iter().enumerate().collect();
    ranking.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    for (class, probability) in ranking.into_iter().take(CLASSES_SHOWN) {
        let name = names.map(|names| format!("  {}", names[class])).unwrap_or_default();
        say(format_args!("{:5.1}%  class {class:3}{name}", probability * 100.0));
    }
}
