//! Layer, RMS and group normalisation. The kernels are in `device/norm.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{Declared, PLAIN_THREADS, check_length, element_count, narrow};
use crate::modules::NORM;
use crate::reduce::{self, Access, ReduceShape};
use crate::{Float, Layout, Result, View};

/// The accesses that a thread holds in registers. For a gradient, half are the input's.
const NORM_ACCESSES: Declared = 8;
/// The accesses whose weights and biases it loads together.
const NORM_PARAMETERS: Declared = 2;
/// The size of a wide access.
const NORM_ACCESS_BYTES: Declared = 16;
/// The room for the moments of one part of a row.
const NORM_MOMENT_WORDS: Declared = 8;
/// The room for what standardises one row.
const STANDARDISER_WORDS: usize = 4;
/// Enough to fill any card. It is not the card's own figure, so that every card sums in one order.
const WORKGROUPS_WANTED: usize = 2048;
/// Splitting a shorter row would not repay the second launch.
const LONGEST_WHOLE_ROW: usize = 16_384;
/// So many rows keep a card busy as they are.
const ENOUGH_ROWS: usize = 256;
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

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct NormShape {
    rows: u32,
    length: u32,
    part_length: u32,
    parts: u32,
    team_bits: u32,
    groups: Divisor,
    group_channels: u32,
    plane: Divisor,
    epsilon: f32,
    is_centred: u32,
    is_wide: u32,
}

impl NormShape {
    fn config(self) -> LaunchConfig {
        let workgroup = narrow(PLAIN_THREADS);
        let workgroups = self.rows.div_ceil(workgroup >> self.team_bits);
        LaunchConfig::new([workgroups, self.parts, 1], [workgroup, 1, 1])
    }

    /// Calls `launch(measured, measuring)` once, or twice for rows of several parts.
    fn in_passes(
        self,
        stream: &Stream,
        mut launch: impl FnMut(Option<&DeviceBuffer<f32>>, Option<&mut DeviceBuffer<f32>>) -> Result,
    ) -> Result {
        if self.parts == 1 {
            return launch(None, None);
        }
        let words = (self.rows * self.parts) as usize * NORM_MOMENT_WORDS;
        // SAFETY: the first launch writes the moments of each part, and the second reads only those.
        let mut moments = unsafe { stream.uninit(words) }?;
        launch(None, Some(&mut moments))?;
        launch(Some(&moments), None)
    }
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
        let Some(shape) = self.rows(operands, NORM_ACCESSES)? else { return Ok(()) };
        let [x, weight, bias] = operands.map(|operand| operand.map(View::span));
        let kernel = NORM.kernel::<T>(stream, "norm")?;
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
        let x = x.made_dense(stream, "input", length)?;
        let dy = dy.made_dense(stream, "output's gradient", length)?;
        let weight = self.parameter(stream, "weight", weight)?;
        let operands = [Some(&x), Some(&dy), weight.as_ref()];
        let Some(shape) = self.rows(operands, NORM_ACCESSES / 2)? else {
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
        let kernel = NORM.kernel::<T>(stream, "norm_weight_gradient")?;
        // SAFETY: the launch writes every partial sum. Its shape is that of the dense operands, and each
        // of their rows has a standardiser.
        let partials = unsafe {
            let mut partials = stream.uninit::<f32>(sums.partial_results())?;
            let launch = stream.launch(&kernel, sums.config()).arg(x).arg(dy).arg(&standardisers);
            launch
                .arg(&mut partials)
                .arg(Divisor::of(shape.length as usize))
                .arg(sums)
                .enqueue()?;
            partials
        };
        let parts = View::dense(&partials, &[channels, partials.len() / channels])?;
        reduce::sum(stream, parts, &[1], 1.0, dweight)?;
        reduce::sum(stream, View::dense(dy, &self.shape)?, ALL_BUT_CHANNELS, 1.0, dbias)
    }

    fn parameter<'a, T: Float>(
        self,
        stream: &Stream,
        name: &str,
        given: Option<View<'a, T>>,
    ) -> Result<Option<View<'a, T>>> {
        given.map(|given| given.made_dense(stream, name, self.shape[1])).transpose()
    }

    /// For a shape that is within the index range. `None` if it has no elements.
    fn rows<T: Float>(
        self,
        operands: [Option<&View<T>>; 3],
        accesses: usize,
    ) -> Result<Option<NormShape>> {
        let (Self { groups, .. }, [batch, channels, plane]) = (self, self.shape);
        if groups == 0 || !channels.is_multiple_of(groups) {
            return invalid(format!("{channels} channels do not make {groups} equal groups"));
        }
        if self.shape.contains(&0) {
            return Ok(None);
        }
        let (rows, length) = (batch * groups, channels / groups * plane);
        let widest = NORM_ACCESS_BYTES / size_of::<T>();
        let is_wide = if plane == 1 { length } else { plane }.is_multiple_of(widest)
            && operands.iter().flatten().all(|operand| operand.is_aligned_for(widest));
        let width = if is_wide { widest } else { 1 };
        let members_for = |share: usize| length.div_ceil(share).next_power_of_two();
        // With few rows, the time is that of one thread's waits for its parameters.
        let share = if rows < ENOUGH_ROWS { NORM_PARAMETERS } else { accesses };
        // Where a row is so long, a team's access covers at least 32 neighbouring elements.
        let team = members_for(share * width).max(members_for(width).min(32 / width));
        let team = team.min(PLAIN_THREADS);
        // In the second launch, each member of a team reads the moments of one part.
        let is_split = length > LONGEST_WHOLE_ROW && rows < ENOUGH_ROWS;
        let wanted = if is_split { WORKGROUPS_WANTED / rows } else { 1 };
        let held = team * accesses * width;
        let part_length = length.div_ceil(wanted.clamp(1, team)).next_multiple_of(held).min(length);
        Ok(Some(NormShape {
            rows: narrow(rows),
            length: narrow(length),
            part_length: narrow(part_length),
            parts: narrow(length.div_ceil(part_length)),
            team_bits: team.ilog2(),
            groups: Divisor::of(groups),
            group_channels: narrow(channels / groups),
            plane: Divisor::of(plane),
            epsilon: self.epsilon,
            is_centred: self.is_centred.into(),
            is_wide: is_wide.into(),
        }))
    }
}
