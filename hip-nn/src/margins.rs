//! What convolution and pooling share: the padding round an input, and the names of its axes.

use crate::attempt::Attempt;
use crate::{Error, Result};

/// Padding that makes the output as long as the input divided by the stride, rounded up. For a
/// transposed convolution, it is as long as the input times the stride.
///
/// The two differ where an axis needs an odd amount in all.
///
/// ```
/// # use hip_nn::{Pool1d, Same, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1.0f32, 3.0, 2.0], &[1, 1, 3])?;
/// let pool = |same| Pool1d::max([2]).stride([1]).same_padding(same).forward(&stream, &x);
/// assert_eq!(pool(Same::Upper)?.to_vec(&stream)?, [3.0, 3.0, 2.0]);
/// assert_eq!(pool(Same::Lower)?.to_vec(&stream)?, [1.0, 3.0, 3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Same {
    /// The odd one goes at the end, as in PyTorch's `padding="same"` and ONNX's `SAME_UPPER`.
    #[default]
    Upper,
    /// The odd one goes at the start, as in ONNX's `SAME_LOWER`.
    Lower,
}

/// The padding of `N` axes, as it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Margins<const N: usize> {
    Even([usize; N]),
    Uneven([[usize; 2]; N]),
    Same(Same),
}

impl<const N: usize> Margins<N> {
    /// Before and after `axis`, where [`Same`] would need `total` in all.
    pub(crate) fn along(&self, axis: usize, total: usize) -> [usize; 2] {
        match self {
            Self::Even(each) => [each[axis]; 2],
            Self::Uneven(sides) => sides[axis],
            Self::Same(Same::Upper) => [total / 2, total.div_ceil(2)],
            Self::Same(Same::Lower) => [total.div_ceil(2), total / 2],
        }
    }

    /// Before and after each axis of `input`. A setting of 0 is left for the caller to refuse.
    pub(crate) fn around(&self, input: &[usize], windows: Windows<N>) -> [[usize; 2]; N] {
        std::array::from_fn(|axis| {
            let count = input[axis].div_ceil(windows.stride[axis].max(1));
            self.along(axis, windows.cover(axis, count).saturating_sub(input[axis]))
        })
    }
}

/// The windows of a convolution or a pooling.
#[derive(Clone, Copy)]
pub(crate) struct Windows<const N: usize> {
    pub taps: [usize; N],
    pub stride: [usize; N],
    pub dilation: [usize; N],
}

impl<const N: usize> Windows<N> {
    /// The length that `count` windows cover along `axis`. It saturates.
    pub(crate) fn cover(&self, axis: usize, count: usize) -> usize {
        let spans = [(count, self.stride[axis]), (self.taps[axis], self.dilation[axis])];
        let spans = spans.map(|(count, step)| count.saturating_sub(1).saturating_mul(step));
        spans.into_iter().fold(1, usize::saturating_add)
    }
}

/// The names of `rank` spatial axes.
pub(crate) fn axis_names(rank: usize) -> &'static [&'static str] {
    &["depth", "height", "width"][3 - rank..]
}

impl Attempt {
    /// The `N` spatial lengths of a `shape` whose first two axes `outer` names.
    pub(crate) fn spatial<const N: usize>(
        self,
        name: &str,
        outer: &str,
        shape: &[usize],
    ) -> Result<[usize; N]> {
        shape.get(2..).and_then(|lengths| lengths.try_into().ok()).ok_or_else(|| {
            Error::invalid_shape(format!(
                "{} needs the {name} in {} dimensions ({outer}, {}), and was given {shape:?}",
                self.0,
                N + 2,
                axis_names(N).join(", ")
            ))
        })
    }
}
