//! Gradient clipping.

use hip_kernels::clip;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Float, Result, Tensor};

/// Scales gradients down so that their Euclidean norm, all together, is at most a limit, as
/// `torch.nn.utils.clip_grad_norm_` does. The host never waits: the norm stays on the device.
///
/// ```
/// # use hip_nn::{ClipNorm, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let mut weights = Tensor::from_slice(&stream, &[0.0f32, 300.0], &[2])?;
/// let mut bias = Tensor::from_slice(&stream, &[400.0], &[1])?;
/// let norm = ClipNorm::new(5.0).apply(&stream, &mut [&mut weights, &mut bias])?;
/// assert_eq!(format!("{norm:.1} {weights:.1} {bias:.1}"), "500.0 [0.0, 3.0] [4.0]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// For gradients of several types, take the [`norm`](Self::norm) of each type's, then the norm of those
/// norms, and [`scale`](Self::scale) each type's by that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "clip_grad_norm")]
#[must_use]
pub struct ClipNorm {
    limit: f32,
}

const ATTEMPT: Attempt = Attempt("gradient clipping");

impl ClipNorm {
    /// Clipping to a norm of `limit`, which must not be negative.
    pub const fn new(limit: f32) -> Self {
        Self { limit }
    }

    /// Clips `gradients` in place, and gives the norm that they had as a scalar. If that is not finite,
    /// they are left with NaN among them.
    pub fn apply<T: Float>(
        &self,
        stream: &Stream,
        gradients: &mut [&mut Tensor<T>],
    ) -> Result<Tensor<f32>> {
        self.check_limit()?;
        let norm = Self::norm(stream, &Vec::from_iter(gradients.iter().map(|each| &**each)))?;
        self.scale(stream, &norm, gradients).map(|()| norm)
    }

    /// Computes the norm of all the elements of `tensors`, in `f32`, as a scalar. It is 0 if there are none.
    #[doc(alias = "get_total_norm")]
    pub fn norm<T: Float>(stream: &Stream, tensors: &[&Tensor<T>]) -> Result<Tensor<f32>> {
        let views = Vec::from_iter(tensors.iter().map(|tensor| tensor.view()));
        Tensor::produce(stream, &[], |norm| {
            ATTEMPT.run(clip::norm(stream, views, norm.buffer_mut()))
        })
    }

    /// Multiplies `gradients` by `limit / (norm + 1e-6)`, if that is below 1. Fails unless `norm` is a scalar.
    pub fn scale<T: Float>(
        &self,
        stream: &Stream,
        norm: &Tensor<f32>,
        gradients: &mut [&mut Tensor<T>],
    ) -> Result<()> {
        self.check_limit()?;
        ATTEMPT.expect("norm", norm, &[])?;
        let buffers = Vec::from_iter(gradients.iter_mut().map(|each| each.buffer_mut()));
        ATTEMPT.run(clip::scale_down(stream, norm.view(), self.limit, buffers))
    }

    fn check_limit(&self) -> Result<()> {
        ATTEMPT.ensure(self.limit >= 0.0, "limit", self.limit.into(), "at least 0")
    }
}
