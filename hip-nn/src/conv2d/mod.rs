//! Two-dimensional convolution.

mod directions;
mod fusion;
mod method;
mod miopen;
mod plan;
mod sums;
mod transposed;

pub use fusion::Fusion;
use hip_kernels::conv::Settings;
use hip_rs::Stream;
use plan::ATTEMPT;
pub use plan::Conv2dPlan;
pub(crate) use sums::ConvSums;
pub use transposed::{ConvTranspose2d, ConvTranspose2dPlan};

use crate::attempt::NCHW;
use crate::{Float, Provider, Result, Tuning};

/// The settings of a convolution, with the meaning and defaults of `torch.nn.functional.conv2d`.
///
/// Pairs are height, then width. They are checked by [`plan`](Self::plan).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Conv2d {
    settings: Settings,
    provider: Provider,
    tuning: Tuning,
    workspace_limit: Option<usize>,
}

impl Default for Conv2d {
    fn default() -> Self {
        Self::new()
    }
}

impl Conv2d {
    /// A stride and dilation of 1, no padding, and one group.
    pub const fn new() -> Self {
        let settings = Settings { stride: [1, 1], padding: [0, 0], dilation: [1, 1], groups: 1 };
        Self { settings, provider: Provider::Auto, tuning: Tuning::Auto, workspace_limit: None }
    }

    /// The step from one window to the next.
    pub const fn stride(self, stride: [usize; 2]) -> Self {
        Self { settings: Settings { stride, ..self.settings }, ..self }
    }

    /// How many zeros surround the input on each side.
    pub const fn padding(self, padding: [usize; 2]) -> Self {
        Self { settings: Settings { padding, ..self.settings }, ..self }
    }

    /// The step from one filter tap to the next.
    pub const fn dilation(self, dilation: [usize; 2]) -> Self {
        Self { settings: Settings { dilation, ..self.settings }, ..self }
    }

    /// Splits the channels and the filters into this many independent convolutions.
    pub const fn groups(self, groups: usize) -> Self {
        Self { settings: Settings { groups, ..self.settings }, ..self }
    }

    /// Who carries out the forward pass and its gradients. The default is [`Provider::Auto`].
    pub const fn provider(self, provider: Provider) -> Self {
        Self { provider, ..self }
    }

    /// How each direction chooses its kernel. The default is [`Tuning::Auto`].
    ///
    /// The forward pass is tuned by [`plan`](Self::plan), and each gradient when it is first used.
    /// This has no effect with [`Provider::Miopen`], which always times MIOpen's solutions.
    pub const fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Rules out the kernels, ours and MIOpen's, that need more than `bytes` of temporary memory.
    ///
    /// By default a kernel may take as much as the input, weights and output together, or with
    /// [`Provider::Miopen`] an eighth of the device's memory. Whatever the limit, a gradient on our
    /// kernels may take a copy of the weights.
    pub const fn workspace_limit(self, bytes: usize) -> Self {
        Self { workspace_limit: Some(bytes), ..self }
    }

    /// Checks the shapes, and chooses and loads a kernel for the stream's device.
    ///
    /// By default nothing is timed. With [`Tuning::On`] or [`Provider::Miopen`], the first plan for
    /// a shape times kernels and has MIOpen compile its own. That is announced through `log`.
    ///
    /// `input` is `[batch, channels, height, width]`, and `weights` is
    /// `[filters, channels / groups, height, width]`. The batch may be 0, or of any size.
    ///
    /// # Errors
    /// [`InvalidShape`](crate::ErrorKind::InvalidShape) if these do not make a convolution.
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the weights, or one image of the input or
    /// output, take 2 GiB or more on our kernels.
    /// [`Hip`](crate::ErrorKind::Hip) if no kernel fits the device.
    /// [`Miopen`](crate::ErrorKind::Miopen) if MIOpen was asked for and cannot do it.
    /// [`WrongResult`](crate::ErrorKind::WrongResult) if tuning finds no kernel that is right.
    pub fn plan<T: Float>(
        &self,
        stream: &Stream,
        input: &[usize],
        weights: &[usize],
    ) -> Result<Conv2dPlan<T>> {
        let input = ATTEMPT.four_dimensions("input", NCHW, input)?;
        let weights =
            ATTEMPT.four_dimensions("weights", "filters, channels, height, width", weights)?;
        Conv2dPlan::new(stream, [input, weights], self)
    }
}
