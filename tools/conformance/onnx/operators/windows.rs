//! Convolution and pooling. A case in one dimension runs as an image of height 1.

use std::array;

use anyhow::{Context, Result};
use hip_nn::{Conv2d, ConvTranspose2d, Pool2d, Provider, Tensor};

use crate::call::{Call, Outputs};
use crate::left_out::LeftOut;
use crate::value::Float;

type Pair = [usize; 2];

pub fn conv<T: Float>(call: &Call) -> Outputs {
    let (input, weights) = (image::<T>(call, 0)?, image(call, 1)?);
    let window = Window::of(call, plane(&weights))?;
    let plan = Conv2d::new()
        .provider(Provider::Builtin)
        .stride(window.stride)
        .dilation(window.dilation)
        .padding(window.padding(call, plane(&input))?)
        .groups(call.integer("group", 1).try_into()?)
        .plan(call.stream, input.shape(), weights.shape())?;
    finish(call, plan.forward(call.stream, &input, &weights, call.optional_tensor(2)?.as_ref())?)
}

pub fn conv_transpose<T: Float>(call: &Call) -> Outputs {
    let (input, weights) = (image::<T>(call, 0)?, image(call, 1)?);
    let (window, lengths) = (Window::of(call, plane(&weights))?, plane(&input));
    let mut extra = pair(call, "output_padding", 0)?.unwrap_or([0; 2]);
    let same = is_same(call).then(|| array::from_fn(|axis| lengths[axis] * window.stride[axis]));
    let padding = match pair(call, "output_shape", 1)?.or(same) {
        None => listed_padding(call)?,
        Some(wanted) => {
            let mut excess = [0; 2];
            for axis in 0..2 {
                let whole = window.reach(axis, lengths[axis]) + extra[axis];
                extra[axis] += wanted[axis].saturating_sub(whole);
                excess[axis] = whole.saturating_sub(wanted[axis]);
            }
            halve(excess)?
        }
    };
    let plan = ConvTranspose2d::new()
        .stride(window.stride)
        .dilation(window.dilation)
        .padding(padding)
        .output_padding(extra)
        .groups(call.integer("group", 1).try_into()?)
        .plan(call.stream, input.shape(), weights.shape())?;
    finish(call, plan.forward(call.stream, &input, &weights, call.optional_tensor(2)?.as_ref())?)
}

pub fn pool<T: Float>(call: &Call, with_window: fn(Pair) -> Pool2d) -> Outputs {
    LeftOut::PoolIndices.when(call.node.outputs.len() > 1)?;
    let input = image::<T>(call, 0)?;
    let window = Window::of(call, pair(call, "kernel_shape", 1)?.context("it has no window")?)?;
    let padding = window.padding(call, plane(&input))?;
    LeftOut::WidePadding.when((0..2).any(|axis| padding[axis] > window.taps[axis] / 2))?;
    let pool = with_window(window.taps)
        .stride(window.stride)
        .dilation(window.dilation)
        .padding(padding)
        .ceil_mode(call.flag("ceil_mode", false))
        .count_padding(call.flag("count_include_pad", false));
    finish(call, pool.forward(call.stream, &input)?)
}

pub fn global_pool<T: Float>(call: &Call, pool: Pool2d) -> Outputs {
    finish(call, pool.forward(call.stream, &image::<T>(call, 0)?)?)
}

struct Window {
    taps: Pair,
    stride: Pair,
    dilation: Pair,
}

impl Window {
    fn of(call: &Call, taps: Pair) -> Result<Self> {
        let stride = pair(call, "strides", 1)?.unwrap_or([1; 2]);
        Ok(Self { taps, stride, dilation: pair(call, "dilations", 1)?.unwrap_or([1; 2]) })
    }

    /// The length that `count` windows cover.
    fn reach(&self, axis: usize, count: usize) -> usize {
        (count - 1) * self.stride[axis] + (self.taps[axis] - 1) * self.dilation[axis] + 1
    }

    fn padding(&self, call: &Call, input: Pair) -> Result<Pair> {
        if !is_same(call) {
            return listed_padding(call);
        }
        halve(array::from_fn(|axis| {
            self.reach(axis, input[axis].div_ceil(self.stride[axis])).saturating_sub(input[axis])
        }))
    }
}

fn is_same(call: &Call) -> bool {
    matches!(call.text("auto_pad"), Some(b"SAME_UPPER" | b"SAME_LOWER"))
}

fn listed_padding(call: &Call) -> Result<Pair> {
    let pads = call.lengths("pads")?.unwrap_or_default();
    let (before, after) = pads.split_at(pads.len() / 2);
    LeftOut::UnevenPadding.when(before != after)?;
    Ok(height_and_width(before, 0))
}

fn halve(padding: Pair) -> Result<Pair> {
    LeftOut::UnevenPadding.when(padding.iter().any(|total| total % 2 == 1))?;
    Ok(padding.map(|total| total / 2))
}

fn pair(call: &Call, name: &str, neutral: usize) -> Result<Option<Pair>> {
    Ok(call.lengths(name)?.map(|lengths| height_and_width(&lengths, neutral)))
}

fn height_and_width(lengths: &[usize], neutral: usize) -> Pair {
    match *lengths {
        [] => [neutral; 2],
        [width] => [neutral, width],
        [.., height, width] => [height, width],
    }
}

fn image<T: Float>(call: &Call, index: usize) -> Result<Tensor<T>> {
    let (outer, spatial) = call.input(index)?.shape.split_at(2);
    LeftOut::ThreeDimensions.when(spatial.len() > 2)?;
    Ok(call.tensor(index)?.reshape(&[outer, &height_and_width(spatial, 1)].concat())?)
}

fn plane<T: Float>(image: &Tensor<T>) -> Pair {
    height_and_width(image.shape(), 1)
}

fn finish<T: Float>(call: &Call, output: Tensor<T>) -> Outputs {
    let mut shape = output.shape().to_vec();
    if call.input(0)?.shape.len() == 3 {
        shape.remove(2);
    }
    call.output(&output.reshape(&shape)?)
}
