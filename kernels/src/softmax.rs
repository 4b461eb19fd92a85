//! Softmax and cross-entropy along one axis. The kernels are in `device/softmax.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Function, Stream};

use crate::error::invalid;
use crate::index::{IndexRules, Indices};
use crate::launch::{check_length, element_count};
use crate::modules::SOFTMAX;
use crate::reduce::{Access, ReduceShape, reduced_shape};
use crate::{Float, Integer, Result, View};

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
    let shape = ReduceShape::new(operands[0].layout(), &[axis], Access::along_all(operands))?;
    Ok((shape.map(ReduceShape::for_passes), count))
}

/// The form of a kernel that suits the rows' length.
fn kernel<T: Float>(stream: &Stream, stem: &str, shape: ReduceShape) -> Result<Function> {
    let form = if shape.is_one_batch() { "_held" } else { "" };
    Ok(SOFTMAX.kernel::<T>(stream, format_args!("{stem}{form}"))?)
}

impl Softmax {
    /// Queues the softmax of `x` into `y`.
    pub fn forward<T: Float>(self, stream: &Stream, x: View<T>, y: &mut DeviceBuffer<T>) -> Result {
        let x = x.made_dense(stream, "input", y.len())?;
        let (Some(shape), _) = rows(&[&x], self.axis)? else { return Ok(()) };
        let kernel = kernel::<T>(stream, "softmax", shape)?;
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
        let kernel = kernel::<T>(stream, "softmax_gradient", shape)?;
        let launch = stream.launch(&kernel, shape.config()).arg(y.span()).arg(dy.span()).arg(dx);
        // SAFETY: all three are dense, and have the shape's elements.
        Ok(unsafe { launch.arg(u32::from(self.is_log)).arg(shape).enqueue() }?)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Targets {
    rules: IndexRules,
    smoothing: f32,
    /// Each class's part of the smoothing.
    share: f32,
}

/// Logits, and a label for each of their rows along axis 1. A label that is out of range gives NaN,
/// and one that is ignored gives 0.
pub struct Labelled<'a, T, I> {
    /// The scores of the classes.
    pub logits: View<'a, T>,
    /// The right classes.
    pub labels: Indices<'a, I>,
    /// The part of each label's weight that is spread over all the classes.
    pub smoothing: f32,
}

impl<T: Float, I: Integer> Labelled<'_, T, I> {
    /// Makes both operands dense. `None` if there are no rows.
    fn prepared(self, stream: &Stream) -> Result<Option<(Self, Targets, ReduceShape)>> {
        let (length, smoothing) = (self.logits.len(), self.smoothing);
        let logits = self.logits.made_dense(stream, "logits", length)?;
        let (shape, count) = rows(&[&logits], 1)?;
        let labels = self.labels.made_dense(stream, count)?;
        let Some(shape) = shape else {
            return if count > 0 { invalid("there are no classes") } else { Ok(None) };
        };
        let share = smoothing / logits.shape()[1] as f32;
        let targets = Targets { rules: labels.rules(stream)?, smoothing, share };
        Ok(Some((Self { logits, labels, smoothing }, targets, shape)))
    }

    /// Queues the cross-entropy of each row.
    pub fn losses(self, stream: &Stream, losses: &mut DeviceBuffer<f32>) -> Result {
        check_length("losses", losses, self.labels.view.len())?;
        let Some((dense, targets, shape)) = self.prepared(stream)? else { return Ok(()) };
        let kernel = kernel::<T>(stream, "cross_entropy", shape)?;
        let launch = stream.launch(&kernel, shape.config()).arg(dense.logits.span());
        let launch = launch.arg(dense.labels.view.span()).arg(losses);
        // SAFETY: there is a label and a loss for each row, and the kernel bounds each label.
        Ok(unsafe { launch.arg(targets).arg(shape).enqueue() }?)
    }

    /// Queues the logits' gradient, if each loss's is its slope over `divisor`. One slope may stand for all.
    pub fn gradient(
        self,
        stream: &Stream,
        (slopes, divisor): (View<f32>, f32),
        dx: &mut DeviceBuffer<T>,
    ) -> Result {
        let is_shared = slopes.len() == 1;
        let count = if is_shared { 1 } else { self.labels.view.len() };
        let slopes = slopes.made_dense(stream, "loss's gradient", count)?;
        check_length("logits' gradient", dx, self.logits.len())?;
        let Some((dense, targets, shape)) = self.prepared(stream)? else { return Ok(()) };
        let kernel = kernel::<T>(stream, "cross_entropy_gradient", shape)?;
        let launch = stream.launch(&kernel, shape.config()).arg(dense.logits.span());
        let launch = launch.arg(dense.labels.view.span()).arg(slopes.span()).arg(dx);
        let launch = launch.arg(u32::from(!is_shared)).arg(divisor);
        // SAFETY: as above, and the stride keeps a shared slope in bounds.
        Ok(unsafe { launch.arg(targets).arg(shape).enqueue() }?)
    }
}
