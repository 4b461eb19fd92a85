//! The settings of a convolution of any rank, and the geometry that follows from them.

use hip_kernels::conv::Settings;
use hip_kernels::extended;

use super::Request;
use crate::margins::{Margins, Windows, axis_names};
use crate::{Provider, Tuning};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Options<const N: usize> {
    pub stride: [usize; N],
    pub padding: Margins<N>,
    pub dilation: [usize; N],
    pub groups: usize,
    /// Of a transposed convolution.
    pub output_padding: [usize; N],
    pub provider: Provider,
    pub tuning: Tuning,
    pub workspace_limit: Option<usize>,
}

impl<const N: usize> Options<N> {
    pub(super) const DEFAULT: Self = Self {
        stride: [1; N],
        padding: Margins::Even([0; N]),
        dilation: [1; N],
        groups: 1,
        output_padding: [0; N],
        provider: Provider::Auto,
        tuning: Tuning::Auto,
        workspace_limit: None,
    };

    pub(super) fn windows(&self, taps: [usize; N]) -> Windows<N> {
        Windows { taps, stride: self.stride, dilation: self.dilation }
    }

    /// For the height and the width. One dimension is an image of height 1.
    pub(super) fn request(&self, padding: &[[usize; 2]; N]) -> Request {
        let Self { groups, provider, tuning, workspace_limit, .. } = *self;
        let (stride, dilation) = (extended(&self.stride, 1), extended(&self.dilation, 1));
        let settings = Settings { stride, padding: extended(padding, [0; 2]), dilation, groups };
        Request { settings, provider, tuning, workspace_limit }
    }

    /// The output's shape and the padding of a transposed convolution, whose shapes have the right rank.
    pub(super) fn transposed(
        &self,
        input: &[usize],
        weights: &[usize],
    ) -> Result<(Vec<usize>, [[usize; 2]; N]), String> {
        let lengths = [&input[1..], weights, &self.stride, &self.dilation, &[self.groups]];
        if lengths.iter().any(|each| each.contains(&0)) {
            return Err(
                "a dimension or a setting is 0, and only the batch and the padding may be".into()
            );
        }
        if input[1] != weights[0] {
            return Err(format!(
                "the input has {} channels, and the weights are for {}",
                input[1], weights[0]
            ));
        }
        let windows = self.windows(extended(weights, 1));
        let mut output = vec![input[0], weights[1].saturating_mul(self.groups)];
        let mut padding = [[0; 2]; N];
        for (axis, name) in axis_names(N).iter().enumerate() {
            let (count, extra) = (input[2 + axis], self.output_padding[axis]);
            if extra >= self.stride[axis].max(self.dilation[axis]) {
                return Err(format!(
                    "the output padding in {name} must be less than the stride or the dilation"
                ));
            }
            let whole = windows.cover(axis, count).saturating_add(extra);
            let same = count.saturating_mul(self.stride[axis]);
            padding[axis] = self.padding.along(axis, whole.saturating_sub(same));
            let left = padding[axis].into_iter().fold(whole, usize::saturating_sub);
            output.push(match self.padding {
                // This is more than is left where the filter is shorter than the stride.
                Margins::Same(_) => same,
                _ if left > 0 => left,
                _ => return Err(format!("the padding cuts away all {whole} outputs in {name}")),
            });
        }
        Ok((output, padding))
    }
}
