//! The convolutions that users name. They differ only in their rank, and in being transposed or not.

use hip_rs::Stream;

use super::layer::{Kind, Layer};
use super::options::Options;
use super::{Conv2dPlan, ConvPlan, ConvTranspose2dPlan};
use crate::margins::Margins;
use crate::{Float, Provider, Result, Same, Tuning};

macro_rules! convolutions {
    ($($(#[$doc:meta])+ $name:ident: $kind:ident, $rank:literal, $plan:ident;)+) => {$(
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[must_use]
        pub struct $name(Options<$rank>);

        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }

        impl $name {
            /// A stride and dilation of 1, no padding, and one group.
            pub const fn new() -> Self {
                Self(Options::DEFAULT)
            }

            /// The step from one window to the next. A transposed convolution's windows lie in its output.
            pub const fn stride(self, stride: [usize; $rank]) -> Self {
                Self(Options { stride, ..self.0 })
            }

            /// How many zeros surround the input on each side. A transposed convolution instead cuts so
            /// many outputs from each side.
            pub const fn padding(self, padding: [usize; $rank]) -> Self {
                Self(Options { padding: Margins::Even(padding), ..self.0 })
            }

            /// Replaces the [padding](Self::padding) with one of `[before, after]` for each axis. No padded
            /// copy is made. MIOpen cannot run it if the two differ.
            pub const fn uneven_padding(self, padding: [[usize; 2]; $rank]) -> Self {
                Self(Options { padding: Margins::Uneven(padding), ..self.0 })
            }

            /// Replaces the [padding](Self::padding) with that which keeps the size, apart from the stride.
            /// MIOpen cannot run it if that turns out [uneven](Self::uneven_padding).
            pub const fn same_padding(self, same: Same) -> Self {
                Self(Options { padding: Margins::Same(same), ..self.0 })
            }

            /// The step from one filter tap to the next.
            pub const fn dilation(self, dilation: [usize; $rank]) -> Self {
                Self(Options { dilation, ..self.0 })
            }

            /// Splits the channels and the filters into this many independent convolutions.
            pub const fn groups(self, groups: usize) -> Self {
                Self(Options { groups, ..self.0 })
            }

            /// Who carries out the forward pass and its gradients. The default is [`Provider::Auto`].
            /// Three dimensions run only on our kernels.
            pub const fn provider(self, provider: Provider) -> Self {
                Self(Options { provider, ..self.0 })
            }

            /// How each direction chooses its kernel. The default is [`Tuning::Auto`].
            ///
            /// The forward pass is tuned by [`plan`](Self::plan), and each gradient when it is first used.
            /// This has no effect with [`Provider::Miopen`], which always times MIOpen's solutions.
            pub const fn tuning(self, tuning: Tuning) -> Self {
                Self(Options { tuning, ..self.0 })
            }

            /// Rules out the kernels, ours and MIOpen's, that need more than `bytes` of temporary memory.
            ///
            /// By default a kernel may take as much as the input, weights and output together, or 256 MiB if that is
            /// more. With [`Provider::Miopen`] it may take an eighth of the device's memory. Whatever the limit, a gradient or a
            /// transposed convolution on our kernels may take a copy of the weights, and three dimensions
            /// take the slices of one window along the depth.
            pub const fn workspace_limit(self, bytes: usize) -> Self {
                Self(Options { workspace_limit: Some(bytes), ..self.0 })
            }

            convolutions!(only for $kind $rank);

            /// Checks the shapes, and chooses and loads kernels for the stream's device.
            ///
            /// By default nothing is timed. With [`Tuning::On`] or [`Provider::Miopen`], the first plan for
            /// a shape times kernels and has MIOpen compile its own. That is announced through `log`.
            ///
            #[doc = concat!("`input` has the batch, the channels and ", $rank, " more. `weights` has")]
            #[doc = convolutions!(weights of $kind)]
            /// and then the filter's size. The batch may be 0.
            ///
            /// # Errors
            /// [`InvalidShape`](crate::ErrorKind::InvalidShape) if these do not make a convolution.
            /// [`TooLarge`](crate::ErrorKind::TooLarge) if the weights, or one image of the input or
            /// output, take 2 GiB or more on our kernels, or a tensor of volumes has 2^31 elements.
            /// [`Hip`](crate::ErrorKind::Hip) if no kernel fits the device.
            /// [`Miopen`](crate::ErrorKind::Miopen) if MIOpen was asked for and cannot do it.
            /// [`WrongResult`](crate::ErrorKind::WrongResult) if tuning finds no kernel that is right.
            pub fn plan<T: Float>(
                &self,
                stream: &Stream,
                input: &[usize],
                weights: &[usize],
            ) -> Result<$plan<T>> {
                $plan::new(stream, Layer::new(stream, Kind::$kind, &self.0, input, weights)?)
            }
        }
    )+};
    (weights of Plain) => { "the filters, the channels of one group," };
    (weights of Transposed) => { "the channels, the output's channels of one group," };
    (only for Plain $rank:literal) => {};
    (only for Transposed $rank:literal) => {
        /// How many outputs are added at the end: fewer than the stride or the dilation. MIOpen needs
        /// fewer than the stride.
        pub const fn output_padding(self, output_padding: [usize; $rank]) -> Self {
            Self(Options { output_padding, ..self.0 })
        }
    };
}

convolutions! {
    /// The settings of a convolution of sequences, with the meaning and defaults of
    /// `torch.nn.functional.conv1d`. It runs as a [`Conv2d`] of height 1.
    ///
    /// ```
    /// # use hip_nn::{Conv1d, Tensor};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let x = Tensor::from_slice(&stream, &[1.0f32, 2.0, 4.0], &[1, 1, 3])?;
    /// let filter = Tensor::from_slice(&stream, &[-1.0, 1.0], &[1, 1, 2])?;
    /// let causal = Conv1d::new().uneven_padding([[1, 0]]).plan(&stream, x.shape(), filter.shape())?;
    /// assert_eq!(causal.forward(&stream, &x, &filter, None)?.to_vec(&stream)?, [1.0, 1.0, 2.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Conv1d: Plain, 1, ConvPlan;

    /// The settings of a convolution, with the meaning and defaults of `torch.nn.functional.conv2d`.
    ///
    /// Pairs are height, then width. They are checked by [`plan`](Self::plan).
    Conv2d: Plain, 2, Conv2dPlan;

    /// The settings of a convolution of volumes, with the meaning and defaults of
    /// `torch.nn.functional.conv3d`. Triples are depth, height, then width.
    ///
    /// It runs as a [`Conv2d`] on copies of a few slices at a time, and rounds each result once.
    ///
    /// ```
    /// # use hip_nn::{Conv3d, Same, Tensor};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let cube = Tensor::<f32>::ones(&stream, &[1, 1, 2, 2, 2])?;
    /// let conv = Conv3d::new().same_padding(Same::Upper).plan(&stream, cube.shape(), cube.shape())?;
    /// let overlaps = conv.forward(&stream, &cube, &cube, None)?;
    /// assert_eq!(overlaps.to_vec(&stream)?, [8.0, 4.0, 4.0, 2.0, 4.0, 2.0, 2.0, 1.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Conv3d: Plain, 3, ConvPlan;

    /// The settings of a transposed convolution of sequences, with the meaning and defaults of
    /// `torch.nn.functional.conv_transpose1d`.
    ///
    /// ```
    /// # use hip_nn::{ConvTranspose1d, Tensor};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let x = Tensor::from_slice(&stream, &[1.0f32, 2.0], &[1, 1, 2])?;
    /// let square = ConvTranspose1d::new().plan(&stream, x.shape(), x.shape())?;
    /// assert_eq!(square.forward(&stream, &x, &x, None)?.to_vec(&stream)?, [1.0, 4.0, 4.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ConvTranspose1d: Transposed, 1, ConvPlan;

    /// The settings of a transposed convolution, with the meaning and defaults of
    /// `torch.nn.functional.conv_transpose2d`.
    ///
    /// ```
    /// # use hip_nn::{ConvTranspose2d, Tensor};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let x = Tensor::from_slice(&stream, &[1.0f32, 2.0], &[1, 1, 1, 2])?;
    /// let filter = Tensor::from_slice(&stream, &[1.0, 10.0], &[1, 1, 1, 2])?;
    /// let widen = ConvTranspose2d::new().stride([1, 2]).plan(&stream, x.shape(), filter.shape())?;
    /// assert_eq!(widen.forward(&stream, &x, &filter, None)?.to_vec(&stream)?, [1.0, 10.0, 2.0, 20.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ConvTranspose2d: Transposed, 2, ConvTranspose2dPlan;

    /// The settings of a transposed convolution of volumes, with the meaning and defaults of
    /// `torch.nn.functional.conv_transpose3d`.
    ///
    /// ```
    /// # use hip_nn::ConvTranspose3d;
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let double = ConvTranspose3d::new().stride([2; 3]);
    /// let plan = double.plan::<f32>(&stream, &[1, 8, 3, 4, 5], &[8, 4, 2, 2, 2])?;
    /// assert_eq!(plan.output_shape(), [1, 4, 6, 8, 10]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ConvTranspose3d: Transposed, 3, ConvPlan;
}
