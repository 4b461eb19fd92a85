//! Reaches each tiled kernel, and not only the one that a plan would choose.

use anyhow::Result;
use hip_kernels::Float;
use hip_kernels::conv::{Problem, Settings};
use hip_nn_reference::Conv2d;

/// With room for every kernel, however small the tensors.
pub fn problem<T: Float>(conv: &Conv2d) -> Result<Problem> {
    let Conv2d { input, weights, stride, dilation, groups, .. } = *conv;
    let padding = conv.sides();
    let problem =
        Problem::new::<T>(input, weights, &Settings { stride, padding, dilation, groups })?;
    Ok(problem.with_workspace_limit(usize::MAX))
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
