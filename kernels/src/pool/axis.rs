//! The windows of a pooling along one axis.

use bytemuck::{Pod, Zeroable};

use crate::divisor::{Divisor, greatest_common_divisor};
use crate::error::invalid;
use crate::launch::{INDEX_LIMIT, narrow};
use crate::{Error, Result};

/// How one axis is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Windows {
    /// Into windows of one length.
    Regular {
        /// The taps of a window.
        taps: usize,
        /// The step between windows.
        stride: usize,
        /// The step between taps.
        dilation: usize,
        /// Before the input and after it.
        padding: [usize; 2],
        /// Whether a last window that passes the padding is kept.
        rounds_up: bool,
    },
    /// Into so many equal shares, each widened to whole inputs.
    Adaptive(usize),
}

/// Positions count from the start of the padding, and are below 2^31.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PoolAxis {
    pub input: u32,
    pub output: u32,
    window: u32,
    /// Before the input.
    pub padding: u32,
    /// The input's length with the padding at both ends.
    padded: u32,
    stride: Divisor,
    /// Above 1 only for adaptive windows.
    outputs_a_stride: Divisor,
    dilation: Divisor,
}

impl PoolAxis {
    pub(super) fn new(name: &str, input: usize, windows: Windows, is_max: bool) -> Result<Self> {
        let positive = |settings: &[(&str, usize)]| match settings.iter().find(|each| each.1 == 0) {
            Some((what, _)) => invalid(format!("the {what}'s {name} is 0, and must be at least 1")),
            None => Ok(()),
        };
        positive(&[("input", input)])?;
        let (taps, stride, dilation, padding, rounds_up) = match windows {
            Windows::Regular { taps, stride, dilation, padding, rounds_up } => {
                (taps, stride, dilation, padding, rounds_up)
            }
            Windows::Adaptive(output) => {
                positive(&[("output", output)])?;
                return Self::adaptive(name, input, output);
            }
        };
        positive(&[("window", taps), ("stride", stride), ("dilation", dilation)])?;
        if !is_max && dilation > 1 {
            return invalid("an average has no dilation");
        }
        let [input, window, stride, dilation, before, after] =
            [input, taps, stride, dilation, padding[0], padding[1]].map(|value| value as u128);
        let (padded, reach) = (before + input + after, (window - 1) * dilation + 1);
        if before.max(after) >= reach {
            return invalid(format!(
                "the padding in {name} is {padding:?}, and each side must be less than the window's {reach}"
            ));
        }
        let rounding = if rounds_up { stride - 1 } else { 0 };
        let Some(slack) = (padded + rounding).checked_sub(reach) else {
            return invalid(format!(
                "the window's {name} is {reach}, more than the padded input's {padded}"
            ));
        };
        // No window starts beyond the input.
        let output = (slack / stride + 1).min((input + before).div_ceil(stride));
        check_range(name, &[padded, reach, stride, dilation])?;
        let [input, output, window, padding, padded] =
            [input, output, window, before, padded].map(|length| length as u32);
        let [stride, outputs_a_stride, dilation] =
            [stride, 1, dilation].map(|step| Divisor::of(step as usize));
        Ok(Self { input, output, window, padding, padded, stride, outputs_a_stride, dilation })
    }

    /// Where the output's length divides the input's, the windows are regular ones of a stride each.
    fn adaptive(name: &str, input: usize, output: usize) -> Result<Self> {
        let common = greatest_common_divisor(input, output);
        let (stride, outputs) = (input / common, output / common);
        check_range(name, &[output as u128 * stride as u128])?;
        let [input, output, window] = [input, output, stride].map(narrow);
        let [stride, outputs_a_stride, dilation] = [stride, outputs, 1].map(Divisor::of);
        Ok(Self {
            input,
            output,
            window,
            padding: 0,
            padded: input,
            stride,
            outputs_a_stride,
            dilation,
        })
    }

    /// Its taps, if it has two or three with no gaps, and a stride of 2.
    pub(super) fn halving_taps(self) -> Option<u32> {
        let steps = [self.stride, self.outputs_a_stride, self.dilation].map(Divisor::value);
        (steps == [2, 1, 1] && matches!(self.window, 2 | 3)).then_some(self.window)
    }

    /// Whether its only window is all of the input.
    pub(super) fn is_one_window(self) -> bool {
        let has_gaps = self.dilation.value() > 1;
        (self.window, self.padding, self.output, has_gaps) == (self.input, 0, 1, false)
    }
}

fn check_range(name: &str, values: &[u128]) -> Result {
    match values.iter().any(|&value| value > INDEX_LIMIT as u128) {
        true => Err(Error::TooLarge(format!(
            "a setting in {name} is past the kernels' index range of {INDEX_LIMIT}"
        ))),
        false => Ok(()),
    }
}
