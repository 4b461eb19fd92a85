//! Softmax and cross-entropy along one axis. The kernels are in `device/softmax.hip`.

use hip_rs::{DeviceBuffer, Stream};

use crate::error::invalid;
use crate::launch::{check_length, element_count};
use crate::modules::SOFTMAX;
use crate::reduce::{Access, ReduceShape, reduced_shape};
use crate::{Float, Result, View};

/// Which softmax.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Softmax {
    /// The axis along which the results sum to 1.
    pub axis: usize,
    /// Whether it gives their logarithms.
    pub is_log: bool,
}

/// The rows of dense `operands` along `axis`, and how many there are. The first gives the shape.
fn rows<T: Float>(operands: &[&View<T>], axis: usize) -> Result<(Option<ReduceShape>, usize)> {
    let count = element_count(&reduced_shape(operands[0].shape(), &[axis])?)?;
    let is_aligned = operands.iter().all(|operand| operand.is_aligned_for(4));
    let widest = if is_aligned { Access::Along } else { Access::Narrow };
    Ok((ReduceShape::new(operands[0].layout(), &[axis], widest)?, count))
}

impl Softmax {
    /// Queues the softmax of `x` into `y`.
    pub fn forward<T: Float>(self, stream: &Stream, x: View<T>, y: &mut DeviceBuffer<T>) -> Result {
        let x = x.made_dense(stream, "input", y.len())?;
        let (Some(shape), _) = rows(&[&x], self.axis)? else { return Ok(()) };
        let kernel = SOFTMAX.kernel::<T>(stream, "softmax")?;
        let launch = stream.launch(&kernel, shape.config()).arg(x.span()).arg(y);
        // SAFETY: both are dense, and have the shape's elements.
        Ok(unsafe { launch.arg(u32::from(self.is_log)).arg(shape).enqueue() }?)
    }

    /// Queues the input's gradient into `dx`, from the output `y` and its gradient `dy`.
    pub fn backward<T: Float>(
        self,
        stream: &Stream,
        [y, dy]: [View<T>; 2],
        dx: &mut DeviceBuffer<T>,
    ) -> Result {
        let y = y.made_dense(stream, "output", dx.len())?;
        let dy = dy.made_dense(stream, "output's gradient", dx.len())?;
        let (Some(shape), _) = rows(&[&y, &dy], self.axis)? else { return Ok(()) };
        let kernel = SOFTMAX.kernel::<T>(stream, "softmax_gradient")?;
        let launch = stream.launch(&kernel, shape.config()).arg(y.span()).arg(dy.span()).arg(dx);
        // SAFETY: all three are dense, and have the shape's elements.
        Ok(unsafe { launch.arg(u32::from(self.is_log)).arg(shape).enqueue() }?)
    }
}

/// Dense logits, and a label for each of their rows along axis 1.
struct Labelled<'a, T> {
    logits: View<'a, T>,
    labels: View<'a, u32>,
    /// `None` if there are no rows.
    shape: Option<ReduceShape>,
}

impl<'a, T: Float> Labelled<'a, T> {
    fn new(stream: &Stream, logits: View<'a, T>, labels: View<'a, u32>) -> Result<Self> {
        let length = logits.len();
        let logits = logits.made_dense(stream, "logits", length)?;
        let (shape, count) = rows(&[&logits], 1)?;
        if shape.is_none() && count > 0 {
            return invalid("there are no classes");
        }
        Ok(Self { logits, labels: labels.made_dense(stream, "labels", count)?, shape })
    }
}

/// Queues the loss of each row along axis 1. A label that is out of range gives NaN.
pub fn cross_entropy<T: Float>(
    stream: &Stream,
    logits: View<T>,
    labels: View<u32>,
    losses: &mut DeviceBuffer<f32>,
) -> Result {
    check_length("losses", losses, labels.len())?;
    let Labelled { logits, labels, shape: Some(shape) } = Labelled::new(stream, logits, labels)?
    else {
        return Ok(());
    };
    let kernel = SOFTMAX.kernel::<T>(stream, "cross_entropy")?;
    let launch = stream.launch(&kernel, shape.config()).arg(logits.span()).arg(labels.span());
    // SAFETY: there is a label and a loss for each row, and the kernel bounds each label.
    Ok(unsafe { launch.arg(losses).arg(shape).enqueue() }?)
}

/// Queues the logits' gradient, if each loss's is its slope over `divisor`. One slope may stand for all.
pub fn cross_entropy_gradient<T: Float>(
    stream: &Stream,
    logits: View<T>,
    labels: View<u32>,
    (slopes, divisor): (View<f32>, f32),
    dx: &mut DeviceBuffer<T>,
) -> Result {
    let is_shared = slopes.len() == 1;
    let slopes =
        slopes.made_dense(stream, "loss's gradient", if is_shared { 1 } else { labels.len() })?;
    check_length("logits' gradient", dx, logits.len())?;
    let Labelled { logits, labels, shape: Some(shape) } = Labelled::new(stream, logits, labels)?
    else {
        return Ok(());
    };
    let kernel = SOFTMAX.kernel::<T>(stream, "cross_entropy_gradient")?;
    let launch = stream.launch(&kernel, shape.config()).arg(logits.span()).arg(labels.span());
    let launch = launch.arg(slopes.span()).arg(dx).arg(u32::from(!is_shared));
    // SAFETY: as above, and the stride keeps a shared slope in bounds.
    Ok(unsafe { launch.arg(divisor).arg(shape).enqueue() }?)
}
