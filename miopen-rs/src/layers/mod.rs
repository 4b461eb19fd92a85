//! The layers that need no plan. MIOpen compiles each one's kernels at its first use with a shape.

mod activation;
mod batch_norm;
mod bias;
mod channel_sums;
mod pooling;
mod softmax;

pub use activation::Activation;
pub use batch_norm::{BatchNorm, BatchNormGradients, BatchStatistics};
pub(crate) use channel_sums::SumPlans;
pub use pooling::{Pooled, Pooling};
pub use softmax::Softmax;

use miopen_sys::miopenDataType_t;

use crate::handle::Call;
use crate::{Element, Error, Handle, Result};

/// The release on which these layers' limits have been checked. Earlier ones are given less.
const CHECKED_VERSION: [usize; 3] = [3, 5, 0];

impl Handle {
    fn is_older_than_checked(&self) -> bool {
        self.library().version() < CHECKED_VERSION
    }

    fn submit_layer<'a, T: Element>(
        &'a mut self,
        queue: impl FnOnce(&mut Call<'_, 'a>) -> Result<()>,
    ) -> Result<()> {
        // Some of them take bf16 for f32, and run past the buffers.
        if T::MIOPEN_TYPE == miopenDataType_t::miopenBFloat16 && self.is_older_than_checked() {
            return Err(Error::unsupported("before MIOpen 3.5, only convolution takes bf16"));
        }
        self.submit(0, queue)
    }
}
