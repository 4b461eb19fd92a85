//! Brings weights into the order in which a forward kernel reads them.

use hip_rs::{DeviceBuffer, Stream};

use crate::{Float, Result, copy};

/// Where a forward convolution's weights lie in a buffer that may hold them in another order.
#[derive(Clone, Copy)]
pub(super) struct WeightView {
    pub origin: usize,
    /// The length and stride of the groups, and of each one's filters, channels, rows and columns.
    pub axes: [(usize, isize); 5],
}

impl WeightView {
    pub(super) fn dense(lengths: [usize; 5]) -> Self {
        let stride = |axis: usize| lengths[axis + 1..].iter().product::<usize>().cast_signed();
        Self { origin: 0, axes: std::array::from_fn(|axis| (lengths[axis], stride(axis))) }
    }

    pub(super) fn with_filters_fastest(mut self) -> Self {
        self.axes[1..].rotate_left(1);
        self
    }

    pub(super) fn copy<T: Float>(
        &self,
        stream: &Stream,
        weights: &DeviceBuffer<T>,
    ) -> Result<DeviceBuffer<T>> {
        let length = self.axes.iter().map(|axis| axis.0).product();
        // SAFETY: `gather` writes every element, and after an error the buffer is dropped.
        let mut copied = unsafe { stream.uninit::<T>(length) }?;
        copy::gather(stream, weights, self.origin, &self.axes, (&mut copied).into())?;
        Ok(copied)
    }
}
