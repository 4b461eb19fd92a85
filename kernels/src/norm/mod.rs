//! Layer, RMS and group normalisation. The kernels are in `device/norm.hip`.

mod shape;

use hip_rs::{DeviceBuffer, Stream};

use self::shape::{NORM_ACCESSES, NORM_NARROW_ACCESSES};
use crate::divisor::Divisor;
use crate::launch::{check_length, element_count};
use crate::modules::NORM;
use crate::reduce::{self, Access, ReduceShape};
use crate::{Float, Layout, Result, View};

/// The room for what standardises one row.
const STANDARDISER_WORDS: usize = 4;
/// The axes along which a parameter's gradient is summed.
const ALL_BUT_CHANNELS: &[usize] = &[0, 2];

/// The normalisation of each group of channels in each sample. A layer norm has one group, and planes
/// of one element.
#[derive(Clone, Copy, Debug)]
pub struct Norm {
    /// The batch, the channels, and the elements of one channel. Parameters have one for each channel.
    pub shape: [usize; 3],
    /// The groups of channels.
    pub groups: usize,
    /// Whether the mean is subtracted, which an RMS norm does not do.
    pub is_centred: bool,
    /// What is added to the variance.
    pub epsilon: f32,
}

impl Norm {
    /// Queues the normalisation of `x`, with its weight and bias, into `y`.
    pub fn forward<T: Float>(
        self,
        stream: &Stream,
        x: View<T>,
        [weight, bias]: [Option<View<T>>; 2],
        y: &mut DeviceBuffer<T>,
    ) -> Result {
        let length = element_count(&self.shape)?;
        check_length("output", y, length)?;
        let x = x.made_dense(stream, "input", length)?;
        let weight = self.parameter(stream, "weight", weight)?;
        let bias = self.parameter(stream, "bias", bias)?;
        let operands = [Some(&x), weight.as_ref(), bias.as_ref()];
        let Some(shape) = self.rows(operands, [NORM_ACCESSES, NORM_NARROW_ACCESSES])? else {
            return Ok(());
        };
        let [x, weight, bias] = operands.map(|operand| operand.map(View::span));
        let name = match shape.is_wide {
            0 => "norm_narrow",
            _ if shape.has_long_planes::<T>() => "norm_of_planes",
            _ => "norm",
        };
        let kernel = NORM.kernel::<T>(stream, name)?;
        shape.in_passes(stream, |measured, measuring| {
            let launch = stream.launch(&kernel, shape.config()).arg(x).arg(weight).arg(bias);
            // SAFETY: all are dense, have the shape's lengths, and are aligned if it is wide.
            Ok(unsafe { launch.arg(&mut *y).arg(measured).arg(measuring).arg(shape).enqueue() }?)
        })
    }

    /// Queues the gradients of the input, the weight and the bias.
    pub fn backward<T: Float>(
        self,
        stream: &Stream,
        [x, dy]: [View<T>; 2],
        weight: Option<View<T>>,
        [dx, dweight, dbias]: [&mut DeviceBuffer<T>; 3],
    ) -> Result {
        let (length, channels) = (element_count(&self.shape)?, self.shape[1]);
        check_length("input's gradient", dx, length)?;
        check_length("weight's gradient", dweight, channels)?;
        check_length("bias's gradient", dbias, channels)?;
        let x = x.made_dense(stream, "input", length)?;
        let dy = dy.made_dense(stream, "output's gradient", length)?;
        let weight = self.parameter(stream, "weight", weight)?;
        let operands = [Some(&x), Some(&dy), weight.as_ref()];
        let Some(shape) = self.rows(operands, [NORM_ACCESSES / 2; 2])? else {
            stream.fill(T::zeroed(), dweight)?;
            return Ok(stream.fill(T::zeroed(), dbias)?);
        };
        let (x, dy, weight) = (x.span(), dy.span(), weight.as_ref().map(View::span));

        // SAFETY: the last pass writes each row's, and only the launch after it reads them.
        let mut standardisers =
            unsafe { stream.uninit::<f32>(shape.rows as usize * STANDARDISER_WORDS) }?;
        let kernel = NORM.kernel::<T>(stream, "norm_gradient")?;
        shape.in_passes(stream, |measured, measuring| {
            let launch = stream.launch(&kernel, shape.config()).arg(x).arg(dy).arg(weight);
            let launch = launch.arg(&mut *dx).arg(&mut standardisers).arg(measured).arg(measuring);
            // SAFETY: all are dense, have the shape's lengths, and are aligned if it is wide.
            Ok(unsafe { launch.arg(shape).enqueue() }?)
        })?;

        let widest = if shape.is_wide == 1 { Access::Across } else { Access::Narrow };
        let sums = ReduceShape::new(&Layout::dense(&self.shape)?, ALL_BUT_CHANNELS, widest)?;
        let sums = sums.expect("there are rows").split();
        let kernel = NORM.kernel::<T>(stream, "norm_parameter_gradients")?;
        // SAFETY: the launch writes every partial sum. Its shape is that of the dense operands, and each
        // of their rows has a standardiser.
        let partials = unsafe {
            let room = || stream.uninit::<f32>(sums.partial_results());
            let (mut of_weight, mut of_bias) = (room()?, room()?);
            let launch = stream.launch(&kernel, sums.config()).arg(x).arg(dy).arg(&standardisers);
            let launch = launch.arg(&mut of_weight).arg(&mut of_bias);
            launch.arg(Divisor::of(shape.length as usize)).arg(sums).enqueue()?;
            [of_weight, of_bias]
        };
        partials.iter().zip([dweight, dbias]).try_for_each(|(partials, gradient)| {
            let parts = View::dense(partials, &[channels, partials.len() / channels])?;
            reduce::sum(stream, parts, &[1], 1.0, gradient)
        })
    }

    fn parameter<'a, T: Float>(
        self,
        stream: &Stream,
        name: &str,
        given: Option<View<'a, T>>,
    ) -> Result<Option<View<'a, T>>> {
        given.map(|given| given.made_dense(stream, name, self.shape[1])).transpose()
    }
}
