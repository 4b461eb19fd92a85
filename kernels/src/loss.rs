//! Losses that compare each element with its target. The kernels are in `device/loss.hip`.

use hip_rs::{DeviceBuffer, DeviceSlice, Stream};

use crate::modules::LOSS;
use crate::walk::Walk;
use crate::{Float, Result, View};

/// Which loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum PairLoss {
    /// The square of the difference.
    SquaredError,
    /// The binary cross-entropy of the input's sigmoid.
    Logistic,
}

/// The operands of a loss, which have one shape.
pub struct Pairs<'a, T> {
    /// The predictions.
    pub input: View<'a, T>,
    /// What they should be.
    pub targets: View<'a, T>,
    /// For the logistic loss, the weight of each positive target, if it is not 1.
    pub weights: Option<View<'a, T>>,
}

impl<T: Float> Pairs<'_, T> {
    fn walk(&self, length: usize) -> Result<Option<Walk<3>>> {
        let weights = self.weights.as_ref().unwrap_or(&self.targets);
        Walk::new([self.input.operand(), self.targets.operand(), weights.operand()], length)
    }

    fn weights(&self) -> Option<DeviceSlice<'_, T>> {
        self.weights.as_ref().map(View::span)
    }
}

impl PairLoss {
    /// Queues the loss of each pair.
    pub fn forward<T: Float>(
        self,
        stream: &Stream,
        pairs: &Pairs<T>,
        losses: &mut DeviceBuffer<f32>,
    ) -> Result {
        let Some(walk) = pairs.walk(losses.len())? else { return Ok(()) };
        let kernel = LOSS.kernel::<T>(stream, "pair_loss")?;
        let launch = stream.launch(&kernel, walk.config()).arg(pairs.input.span());
        let launch = launch.arg(pairs.targets.span()).arg(pairs.weights()).arg(losses);
        // SAFETY: the walk stays within the operands' spans, and has the length of `losses`.
        Ok(unsafe { launch.arg(self as u32).arg(walk).enqueue() }?)
    }

    /// Queues the input's gradient, if each loss's is its slope times `scale`. One slope may stand for all.
    pub fn backward<T: Float>(
        self,
        stream: &Stream,
        pairs: &Pairs<T>,
        (slopes, scale): (View<f32>, f32),
        dx: &mut DeviceBuffer<T>,
    ) -> Result {
        let is_shared = slopes.len() == 1;
        let Some(walk) = pairs.walk(dx.len())? else { return Ok(()) };
        let slopes =
            slopes.made_dense(stream, "loss's gradient", if is_shared { 1 } else { dx.len() })?;
        let walk = walk.wide_only_if(is_shared || slopes.is_aligned_for(4));
        let kernel = LOSS.kernel::<T>(stream, "pair_loss_gradient")?;
        let launch = stream.launch(&kernel, walk.config()).arg(pairs.input.span());
        let launch = launch.arg(pairs.targets.span()).arg(pairs.weights()).arg(slopes.span());
        let launch = launch.arg(dx).arg(u32::from(!is_shared)).arg(scale);
        // SAFETY: as above, and the stride keeps a shared slope in bounds.
        Ok(unsafe { launch.arg(self as u32).arg(walk).enqueue() }?)
    }
}
