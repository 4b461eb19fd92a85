//! Gathers the three arrays of the convolution from files and defaults.

use anyhow::{Result, bail, ensure};
use hip_examples::{Array, Value};

use crate::arguments::Arguments;
use crate::defaults;

/// More would make the defaults, which no file bounds, take gigabytes.
const MOST_DEFAULT_CHANNELS: usize = 4096;

pub struct Operands<T> {
    /// Always NCHW.
    pub input: Array<T>,
    /// Whether the file had a batch dimension. As in PyTorch, the result then has one too.
    pub batched: bool,
    pub weights: Array<T>,
    pub bias: Option<Array<T>>,
}

impl<T: Value> Operands<T> {
    pub fn gather(arguments: &Arguments) -> Result<Self> {
        let groups = arguments.groups;
        let weights = arguments.weights.as_deref().map(Array::<T>::read_npy).transpose()?;
        let bias = arguments.bias.as_deref().map(Array::read_npy).transpose()?;
        let wanted_channels = match weights.as_ref().map(|weights| &weights.shape[..]) {
            Some(&[_, group_channels, _, _]) => group_channels.saturating_mul(groups).max(1),
            _ => 3,
        };

        let mut input = match &arguments.input {
            Some(path) => Array::read_npy_or_picture(path, wanted_channels == 1)?,
            None => defaults::test_picture(within_default_limit(wanted_channels, "--input")?),
        };
        if let [first @ (5..), _, 1 | 3 | 4] = input.shape[..]
            && first != wanted_channels
        {
            bail!(
                "the input {:?} looks like a picture with its channels last: save \
                 array.transpose(2, 0, 1), or array[None] if it does have {first} channels",
                input.shape
            );
        }
        let batched = input.shape.len() == 4;
        input.shape = match input.shape[..] {
            [height, width] => vec![1, 1, height, width],
            [channels, height, width] => vec![1, channels, height, width],
            [_, _, _, _] => input.shape,
            _ => bail!("the input must be NCHW, CHW or HW, and its shape is {:?}", input.shape),
        };

        let weights = match weights {
            Some(weights) => weights,
            None => {
                let channels = within_default_limit(input.shape[1], "--weights")?;
                // Planning refuses a number of groups that does not fit, and says why.
                let groups = groups.clamp(1, channels.max(1));
                defaults::edge_filters(groups, channels / groups)
            }
        };
        Ok(Self { input, batched, weights, bias })
    }
}

fn within_default_limit(channels: usize, option: &str) -> Result<usize> {
    ensure!(
        channels <= MOST_DEFAULT_CHANNELS,
        "there is no default for {channels} channels, only up to {MOST_DEFAULT_CHANNELS}: \
         pass {option}"
    );
    Ok(channels)
}
