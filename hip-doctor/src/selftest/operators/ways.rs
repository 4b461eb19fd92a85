//! Reaches each tiled kernel, and not only the one that a plan would choose.

use anyhow::Result;
use hip_kernels::Float;
use hip_kernels::conv::{Problem, Settings};
use hip_nn_reference::Conv2d;

pub fn problem<T: Float>(conv: &Conv2d) -> Result<Problem> {
    let Conv2d { stride, padding, dilation, groups, .. } = *conv;
    Ok(Problem::new::<T>(
        conv.input,
        conv.weights,
        &Settings { stride, padding, dilation, groups },
    )?)
}

/// Of ranked ways: each kernel with its reduction whole, and the most promising way to split it.
pub fn whole_and_one_split<W>(
    ways: impl IntoIterator<Item = W>,
    parts: impl Fn(&W) -> usize,
) -> Vec<W> {
    let (mut whole, split): (Vec<_>, Vec<_>) = ways.into_iter().partition(|way| parts(way) == 1);
    whole.extend(split.into_iter().next());
    whole
}
