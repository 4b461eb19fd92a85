//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use hip_examples::{DeviceChoice, ensure_separate};
use hip_nn::Provider;

/// Convolves an array or a picture on a GPU, as torch.nn.functional.conv2d does, and checks the
/// result on the CPU.
#[derive(Parser)]
#[command(name = "conv2d", allow_negative_numbers = true)]
pub struct Arguments {
    /// auto, a GPU's number, sim:<target> (such as sim:gfx803 or sim:gfx1031) or cuda
    #[arg(long, default_value = "auto")]
    pub device: DeviceChoice,
    /// Who convolves: auto takes the built-in kernels, unless tuning has found MIOpen faster
    #[arg(long, value_name = "auto|builtin|miopen", default_value = "auto", value_parser = provider)]
    pub provider: Provider,
    /// Check and time the kernels on this device, with auto MIOpen's too, and keep the winner
    #[arg(long)]
    pub tune: bool,
    /// A .npy array (NCHW), or a PNG or JPEG, read as RGB from 0 to 1 [default: a test picture]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// A .npy array: filters, channels / groups, height, width [default: edge filters]
    #[arg(long, visible_alias = "weight", value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// A .npy array with one value per filter
    #[arg(long, value_name = "FILE")]
    pub bias: Option<PathBuf>,
    /// The step from one window to the next
    #[arg(long, value_name = "H[,W]", default_value = "1", value_parser = pair)]
    pub stride: [usize; 2],
    /// Zeros on each side of the input: H[,W], or TOP,BOTTOM,LEFT,RIGHT, or same, which keeps the size
    #[arg(long, value_name = "H[,W]|T,B,L,R|same", default_value = "0", value_parser = padding)]
    pub padding: Padding,
    /// The step from one filter tap to the next
    #[arg(long, value_name = "H[,W]", default_value = "1", value_parser = pair)]
    pub dilation: [usize; 2],
    /// Independent slices of the channels and filters
    #[arg(long, value_name = "G", default_value = "1", value_parser = count)]
    pub groups: usize,
    /// The type that the inputs are converted to, and that the result has
    #[arg(long, value_enum, default_value = "f32")]
    pub dtype: Dtype,
    /// Where the result goes: a .npy array, or a .png picture with a tile per channel
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Arguments {
    /// Refuses an output that would replace an input.
    pub fn check_paths(&self) -> anyhow::Result<()> {
        let inputs =
            [("--input", &self.input), ("--weights", &self.weights), ("--bias", &self.bias)];
        let inputs = inputs.map(|(option, path)| (option, path.as_deref()));
        ensure_separate(&[("--output", self.output.as_deref())], &inputs)
    }
}

#[derive(Clone, Copy)]
pub enum Padding {
    /// Before and after the height, and then the width.
    Sides([[usize; 2]; 2]),
    Same,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Dtype {
    F32,
    F16,
}

fn provider(text: &str) -> Result<Provider, &'static str> {
    let mut all = [Provider::Auto, Provider::Builtin, Provider::Miopen].into_iter();
    all.find(|provider| provider.to_string() == text).ok_or("choose auto, builtin or miopen")
}

fn count(text: &str) -> Result<usize, String> {
    let whole_number = |error| format!("'{text}' is not a whole number from 0 up ({error})");
    text.trim().parse().map_err(whole_number)
}

fn padding(text: &str) -> Result<Padding, String> {
    Ok(match text.split(',').collect::<Vec<_>>()[..] {
        ["same"] => Padding::Same,
        ["valid"] => Padding::Sides([[0; 2]; 2]),
        [_] | [_, _] => Padding::Sides(pair(text)?.map(|each| [each; 2])),
        [top, bottom, left, right] => {
            Padding::Sides([[count(top)?, count(bottom)?], [count(left)?, count(right)?]])
        }
        _ => return Err("give one number, a height and a width, four sides, or same".into()),
    })
}

fn pair(text: &str) -> Result<[usize; 2], String> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [both] => Ok([count(both)?; 2]),
        [height, width] => Ok([count(height)?, count(width)?]),
        _ => Err("give one number, or a height and a width such as 2,1".into()),
    }
}
