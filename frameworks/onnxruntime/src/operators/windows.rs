//! Where the windows of a convolution or a pooling lie.

use std::array;

use anyhow::{Context, Result, ensure};
use hip_nn::Same;

use super::Claim;
use crate::value::Shape;

/// Settings above this are refused, so that sums and products of a few cannot overflow.
const LARGEST: usize = 1 << 20;

pub struct Windows {
    pub strides: Shape,
    pub dilations: Shape,
    pub pads: Vec<[usize; 2]>,
    pub same: Option<Same>,
}

impl Windows {
    /// `filter` is the input that has the windows' shape, if the attributes lack it.
    pub fn of(node: &Claim, filter: usize) -> Result<Self> {
        node.takes_floats()?;
        let rank = node.rank(filter).or(node.rank(0)).map(|rank| rank.saturating_sub(2));
        let axes = node.integers("kernel_shape").map(|window| window.len()).or(rank);
        let axes = axes.context("its number of axes is not known")?;
        ensure!((1..=3).contains(&axes), "windows of {axes} axes are not supported");
        let ways = [
            ("NOTSET", None),
            ("VALID", None),
            ("SAME_UPPER", Some(Same::Upper)),
            ("SAME_LOWER", Some(Same::Lower)),
        ];
        let mut pads = Self::list(node, "pads", 2 * axes, 0)?;
        if node.text("auto_pad") == Some("VALID") {
            pads.fill(0);
        }
        Ok(Self {
            strides: Self::list(node, "strides", axes, 1)?,
            dilations: Self::list(node, "dilations", axes, 1)?,
            pads: (0..axes).map(|axis| [pads[axis], pads[axes + axis]]).collect(),
            same: node.choice("auto_pad", &ways)?,
        })
    }

    /// An attribute of `count` entries that are at least `neutral`, which is also their default.
    pub fn list(node: &Claim, name: &str, count: usize, neutral: usize) -> Result<Shape> {
        let list = node.lengths(name)?.unwrap_or(Shape::from_elem(neutral, count));
        let is_valid =
            list.len() == count && list.iter().all(|each| (neutral..LARGEST).contains(each));
        ensure!(is_valid, "{name}={list:?} is not supported");
        Ok(list)
    }

    pub fn axes(&self) -> usize {
        self.strides.len()
    }
}

/// `list`, after as many neutral entries as it lacks. A window of one axis thus serves as one of two.
pub fn fixed<T: Copy, const N: usize>(list: &[T], neutral: T) -> [T; N] {
    array::from_fn(|at| (at + list.len()).checked_sub(N).map_or(neutral, |at| list[at]))
}

/// A layer of hip-nn with these windows.
macro_rules! placed {
    ($layer:expr, $windows:expr) => {{
        use $crate::operators::windows::fixed;
        let layer =
            $layer.stride(fixed(&$windows.strides, 1)).dilation(fixed(&$windows.dilations, 1));
        match $windows.same {
            Some(same) => layer.same_padding(same),
            None => layer.uneven_padding(fixed(&$windows.pads, [0; 2])),
        }
    }};
}
pub(super) use placed;
