//! Queues the launches of an unfused Winograd convolution.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Function, Launch, Module, Stream};

use super::cut::{Cut, Form};
use super::matrices::{Lines, Matrices};
use super::{Making, Sizes, Unfused};
use crate::conv::forward::Operands;
use crate::conv::geometry::Placement;
use crate::gemm::Gemm;
use crate::launch::narrow;
use crate::modules::CONV_UNFUSED;
use crate::{Float, Layout, Result, View};

/// The offset of the first weight, and the distances between weights, all modulo 2^32.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct WeightSteps {
    origin: u32,
    group: u32,
    filter: u32,
    channel: u32,
    row: u32,
    column: u32,
}

/// One round of a convolution, as the kernels take it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct UnfusedShape {
    vertical: Cut,
    horizontal: Cut,
    output: Placement,
    weights: WeightSteps,
    channels: u32,
    group_channels: u32,
    group_filters: u32,
    strands: u32,
    first_block: u32,
    blocks: u32,
    skips_padding: u32,
}

/// An operand as matrices, with the peaks of its lines.
pub(in crate::conv) struct Transformed {
    matrices: Matrices,
    lines: Lines,
    forms: [Form; 2],
    values: DeviceBuffer<f32>,
    peaks: DeviceBuffer<f32>,
}

/// The kernels of one way to run a problem.
pub(in crate::conv) struct Launcher<T> {
    choice: Unfused,
    pub module: Module,
    /// They transform the weights or the slopes, the input, and the sums.
    kernels: [Function; 3],
    element: PhantomData<T>,
}

impl<T: Float> Launcher<T> {
    pub(in crate::conv) fn new(stream: &Stream, choice: Unfused) -> Result<Self> {
        let module = CONV_UNFUSED.of::<T>().load(stream.device())?;
        let [down, across] = choice.sizes.forms.map(Form::points);
        let stages = match choice.sizes.making {
            Making::Output => ["weights", "input", "output"],
            Making::WeightGradient => ["slopes", "input", "gradient"],
        };
        let [left, input, sums] = stages.map(|stage| {
            module.function(&format!("conv_unfused_{}_{stage}_{down}x{across}", T::KERNEL_TYPE))
        });
        Ok(Self { choice, kernels: [left?, input?, sums?], module, element: PhantomData })
    }

    /// Queues the weights' transform. Their axes are groups, filters, channels, rows and columns.
    pub(in crate::conv) fn transform_weights(
        &self,
        stream: &Stream,
        weights: &View<T>,
    ) -> Result<Transformed> {
        self.transform(stream, 0, weights.span(), self.shape(weights.layout(), 0..0))
    }

    /// Whether `weights` has the form that [`transform_weights`](Self::transform_weights) gives.
    pub(in crate::conv) fn can_use(&self, weights: &Transformed) -> bool {
        let Sizes { forms, .. } = self.choice.sizes;
        weights.forms == forms && weights.matrices == self.choice.sizes.matrices()[0]
    }

    /// Queues the outputs of one launch's images. `layout` is that of the operands' weights.
    pub(in crate::conv) fn make_outputs(
        &self,
        stream: &Stream,
        mut operands: Operands<'_, T>,
        (layout, transformed): (&Layout, &Transformed),
    ) -> Result {
        let Sizes { problem, forms, .. } = self.choice.sizes;
        let across = &problem.axes[1];
        let has_whole_runs =
            forms[1].outputs == 4 && across.dilation == 1 && across.output.is_multiple_of(4);
        let wide_stores = u32::from(has_whole_runs && problem.allows_wide_stores());
        for blocks in self.choice.sizes.rounds_of(operands.images) {
            let shape = self.shape(layout, blocks);
            let tensors = [operands.input, operands.weights];
            let sums = self.multiply(stream, shape, transformed, operands.input)?;
            let launch = self.begin_finishing(stream, shape, tensors, transformed, &sums);
            let launch = operands.add_epilogue(launch, true).arg(wide_stores);
            // SAFETY: the caller has checked the tensors' lengths against the problem, which the shape describes,
            // and that they are aligned. So are the runs of four, if they are whole.
            unsafe { launch.enqueue() }?;
        }
        Ok(())
    }

    /// Queues the weights' gradient of one launch's images, from their input and slopes. With `partials`, each round
    /// writes its own dense copy there, and otherwise there must be only one.
    pub(in crate::conv) fn make_gradient<Y: Float>(
        &self,
        stream: &Stream,
        (images, tensors @ [input, slopes]): (usize, [DeviceSlice<T>; 2]),
        gradient: &mut DeviceBuffer<Y>,
        mut partials: Option<DeviceSliceMut<f32>>,
    ) -> Result {
        let (layout, length) = (self.choice.problem().weight_layout()?, gradient.len());
        for (round, blocks) in self.choice.sizes.rounds_of(images).enumerate() {
            let shape = self.shape(&layout, blocks);
            let transformed = self.transform(stream, 0, slopes, shape)?;
            let sums = self.multiply(stream, shape, &transformed, input)?;
            let copy =
                partials.as_mut().map(|all| all.slice_mut(round * length..(round + 1) * length));
            let launch = self.begin_finishing(stream, shape, tensors, &transformed, &sums);
            // SAFETY: the caller has checked the tensors' lengths against the problem, which the shape describes.
            // Given partial sums, the kernel leaves `gradient` alone, whatever its type.
            unsafe { launch.arg(&mut *gradient).arg(copy.transpose()?).enqueue() }?;
        }
        Ok(())
    }

    fn shape(&self, weights: &Layout, blocks: Range<usize>) -> UnfusedShape {
        let sizes @ Sizes { problem, forms, .. } = &self.choice.sizes;
        let [vertical, horizontal] = [0, 1].map(|axis| Cut::new(&problem.axes[axis], forms[axis]));
        let [group, filter, channel, row, column] =
            std::array::from_fn(|axis| weights.strides()[axis] as u32);
        let origin = narrow(weights.origin() - weights.span().start);
        UnfusedShape {
            vertical,
            horizontal,
            output: problem.placement().into(),
            weights: WeightSteps { origin, group, filter, channel, row, column },
            channels: narrow(problem.channels()),
            group_channels: narrow(problem.group_channels),
            group_filters: narrow(problem.group_filters),
            strands: narrow(sizes.strands()),
            first_block: narrow(blocks.start),
            blocks: narrow(blocks.len()),
            skips_padding: problem.skips_padding().into(),
        }
    }

    /// Queues the transform of the left operand, 0, or of the input, 1.
    fn transform(
        &self,
        stream: &Stream,
        which: usize,
        tensor: DeviceSlice<T>,
        shape: UnfusedShape,
    ) -> Result<Transformed> {
        let sizes = &self.choice.sizes;
        let (matrices, lines) =
            (sizes.matrices()[which], [Lines::Rows, sizes.input_lines()][which]);
        // SAFETY: the launch writes all of both, and after an error they are dropped.
        let (mut values, mut peaks) =
            unsafe { (stream.uninit(matrices.len())?, stream.uninit(matrices.peak_count(lines))?) };
        let launch = stream
            .launch(&self.kernels[which], matrices.config())
            .arg(shape)
            .arg(matrices.layout());
        let launch =
            launch.arg(tensor).arg(&mut values).arg(&mut peaks).arg(matrices.peak_runs(lines));
        let launch =
            if which == 1 { launch.arg(u32::from(sizes.making == Making::Output)) } else { launch };
        // SAFETY: the shape describes the tensor, and the buffers were sized from the same matrices.
        unsafe { launch.enqueue() }?;
        Ok(Transformed { matrices, lines, forms: sizes.forms, values, peaks })
    }

    /// Queues the input's transform and the products.
    fn multiply(
        &self,
        stream: &Stream,
        shape: UnfusedShape,
        left: &Transformed,
        input: DeviceSlice<T>,
    ) -> Result<Sums> {
        let input = self.transform(stream, 1, input, shape)?;
        let [a, b] = [left, &input].map(|each| View::dense(&each.values, &each.matrices.shape()));
        let is_transposed = [false, self.choice.sizes.making == Making::WeightGradient];
        let products = Gemm::new(stream, [a?, b?], is_transposed, None)?;
        // SAFETY: the products write every sum, and after an error the buffer is dropped.
        let mut values = unsafe { stream.uninit(self.choice.sizes.matrices()[2].len()) }?;
        products.run(stream, self.choice.way.into(), &mut values)?;
        Ok(Sums { values, input })
    }

    /// Adds the arguments that both of the last kernels start with. The guard may read the `tensors`.
    fn begin_finishing<'a>(
        &'a self,
        stream: &'a Stream,
        shape: UnfusedShape,
        tensors: [DeviceSlice<'a, T>; 2],
        left: &'a Transformed,
        sums: &'a Sums,
    ) -> Launch<'a> {
        let matrices = self.choice.sizes.matrices()[2];
        let launch =
            stream.launch(&self.kernels[2], matrices.config()).arg(shape).arg(matrices.layout());
        let launch = launch.arg(tensors[0]).arg(tensors[1]).arg(&sums.values);
        [left, &sums.input].into_iter().fold(launch, |launch, operand| {
            launch.arg(&operand.peaks).arg(operand.matrices.peak_runs(operand.lines))
        })
    }
}

/// The products of one round, and the input that they were made of.
struct Sums {
    values: DeviceBuffer<f32>,
    input: Transformed,
}
