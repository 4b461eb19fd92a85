//! Softmax and cross-entropy along one axis. The kernels are in `device/softmax.hip`.

use hip_rs::{DeviceBuffer, Stream};

use crate::elementwise::Shaped;
use crate::error::invalid;
use crate::launch::{check_length, element_count};
use crate::modules::SOFTMAX;
use crate::reduce::{Access, ReduceShape, reduced_shape};
use crate::{Float, Result};

/// Which softmax.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Softmax {
    /// The axis along which the results sum to 1.
    pub axis: usize,
    /// Whether it gives their logarithms.
    pub is_log: bool,
}

/// The rows of `x` along `axis`, and how many there are.
fn rows<T: Float>((x, shape): Shaped<'_, T>, axis: usize) -> Result<(Option<ReduceShape>, usize)> {
    check_length("input", x, element_count(shape)?)?;
    let count = element_count(&reduced_shape(shape, &[axis])?)?;
    Ok((ReduceShape::new(shape, &[axis], Access::Along)?, count))
}

impl Softmax {
    /// Queues it.
    pub fn forward<T: Float>(
        self,
        stream: &Stream,
        x: Shaped<'_, T>,
        y: &mut DeviceBuffer<T>,
    ) -> Result {
        check_length("output", y, x.0.len())?;
        let (Some(shape), _) = rows(x, self.axis)? else { return Ok(()) };
        let kernel = SOFTMAX.kernel::<T>(stream, "softmax")?;
        let launch = stream.launch(&kernel, shape.config()).arg(x.0).arg(y);
        // SAFETY: both buffers have the shape's elements.
        Ok(unsafe { launch.arg(u32::from(self.is_log)).arg(shape).enqueue() }?)
    }

    /// The input's gradient, from the output and its gradient.
    pub fn backward<T: Float>(
        self,
        stream: &Stream,
        y: Shaped<'_, T>,
        dy: &DeviceBuffer<T>,
        dx: &mut DeviceBuffer<T>,
    ) -> Result {
        check_length("output's gradient", dy, y.0.len())?;
        check_length("input's gradient", dx, y.0.len())?;
        let (Some(shape), _) = rows(y, self.axis)? else { return Ok(()) };
        let kernel = SOFTMAX.kernel::<T>(stream, "softmax_gradient")?;
        let launch = stream.launch(&kernel, shape.config()).arg(y.0).arg(dy).arg(dx);
        // SAFETY: the three buffers have the shape's elements.
        Ok(unsafe { launch.arg(u32::from(self.is_log)).arg(shape).enqueue() }?)
    }
}

/// The rows along axis 1, with a label for each.
fn labelled_rows<T: Float>(
    logits: Shaped<'_, T>,
    labels: &DeviceBuffer<u32>,
) -> Result<Option<ReduceShape>> {
    let (shape, count) = rows(logits, 1)?;
    check_length("labels", labels, count)?;
    if shape.is_none() && count > 0 {
        return invalid("there are no classes");
    }
    Ok(shape)
}

/// The loss of each row along axis 1. A label that is out of range gives NaN.
pub fn cross_entropy<T: Float>(
    stream: &Stream,
    logits: Shaped<'_, T>,
    labels: &DeviceBuffer<u32>,
    losses: &mut DeviceBuffer<f32>,
) -> Result {
    check_length("losses", losses, labels.len())?;
    let Some(shape) = labelled_rows(logits, labels)? else { return Ok(()) };
    let kernel = SOFTMAX.kernel::<T>(stream, "cross_entropy")?;
    let launch = stream.launch(&kernel, shape.config()).arg(logits.0).arg(labels).arg(losses);
    // SAFETY: there is a label and a loss for each row, and the kernel bounds each label.
    Ok(unsafe { launch.arg(shape).enqueue() }?)
}

/// The logits' gradient, if each loss's is its slope over `divisor`. One slope may stand for all.
pub fn cross_entropy_gradient<T: Float>(
    stream: &Stream,
    logits: Shaped<'_, T>,
    labels: &DeviceBuffer<u32>,
    (slopes, divisor): (&DeviceBuffer<f32>, f32),
    dx: &mut DeviceBuffer<T>,
) -> Result {
    let is_shared = slopes.len() == 1;
    check_length("loss's gradient", slopes, if is_shared { 1 } else { labels.len() })?;
    check_length("logits' gradient", dx, logits.0.len())?;
    let Some(shape) = labelled_rows(logits, labels)? else { return Ok(()) };
    let kernel = SOFTMAX.kernel::<T>(stream, "cross_entropy_gradient")?;
    let launch =
        stream.launch(&kernel, shape.config()).arg(logits.0).arg(labels).arg(slopes).arg(dx);
    // SAFETY: as above, and the stride keeps a shared slope in bounds.
    Ok(unsafe { launch.arg(u32::from(!is_shared)).arg(divisor).arg(shape).enqueue() }?)
}
