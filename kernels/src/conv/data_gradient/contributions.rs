//! An input's gradient as one 1x1 convolution, which makes each output's contribution to each input of its window,
//! and a launch that adds those up. Its tiles are full even if the layer has three channels, or hundreds of phases.

use std::borrow::Cow;
use std::fmt;

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, DeviceSlice, Function, Stream};

use crate::conv::choice::{Tiled, tiled};
use crate::conv::forward::Operands;
use crate::conv::geometry::ConvGeometry;
use crate::conv::problem::{Axis, Problem};
use crate::conv::tiled::{self, kernel_name};
use crate::cost::Gpu;
use crate::divisor::Divisor;
use crate::launch::{grid_for, narrow};
use crate::modules::CONV_FORWARD;
use crate::{Float, Layout, Result, View};

/// Of the ways to make the product.
const MOST_WAYS: usize = 6;
/// A thread adds up one pixel of so many planes.
const PLANES_OF_A_THREAD: usize = 4;

/// The contributions of one round's images, as the kernel takes them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Contributions {
    planes: u32,
    parts: u32,
    output_height: u32,
    channels: Divisor,
    input_plane: Divisor,
    input_width: Divisor,
    vertical_stride: Divisor,
    horizontal_stride: Divisor,
}

#[derive(Clone, Copy)]
pub(super) struct Spread {
    problem: Problem,
    /// Its batch is the images that pass through the workspace at a time.
    product: Tiled,
}

impl Spread {
    /// None unless the layer has a stride, and no dilation.
    pub(super) fn ways(problem: &Problem, gpu: Gpu) -> Vec<Self> {
        let axes = &problem.axes;
        if problem.batch == 0
            || axes.iter().all(|axis| axis.stride == 1)
            || axes.iter().any(|axis| axis.dilation > 1)
        {
            return Vec::new();
        }
        let pointwise =
            |axis: Axis| Axis { input: axis.output, filter: 1, stride: 1, padding: 0, ..axis };
        let whole = Problem {
            group_channels: problem.group_filters,
            group_filters: problem.reduction(),
            axes: axes.map(pointwise),
            ..*problem
        };
        let room =
            problem.workspace_limit.saturating_sub(problem.weight_count() * problem.element.size());
        let image_bytes = whole.output_image().saturating_mul(size_of::<f32>());
        let most_images = (room / image_bytes).min(problem.images_per_launch());
        if most_images == 0 {
            return Vec::new();
        }
        let round =
            Problem { batch: problem.batch.div_ceil(problem.batch.div_ceil(most_images)), ..whole };
        let fits = |way: &Tiled| {
            !way.variant.is_direct() && way.parts() * round.batch * image_bytes <= room
        };
        let mut ways = Vec::from_iter(
            tiled(&round, gpu).filter(fits).map(|product| Self { problem: *problem, product }),
        );
        ways.sort_by_cached_key(|way| way.cycles(gpu) as u64);
        ways.truncate(MOST_WAYS);
        ways
    }

    /// For one launch's images.
    pub(super) fn cycles(&self, gpu: Gpu) -> f64 {
        let round = &self.product.problem;
        let contributions = self.product.parts() * round.batch * round.output_image();
        let each = self.product.multiplying(gpu)
            + gpu.launching()
            + gpu.transforming(contributions + round.batch * self.problem.input_image() / 2);
        self.problem.images_per_launch().div_ceil(round.batch) as f64 * each
            + gpu.passing_on(self.problem.weight_count())
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "contributions by {}", self.product)
    }
}

pub(super) struct Launcher<T> {
    way: Spread,
    product: tiled::Launcher<T>,
    add_up: Function,
}

impl<T: Float> Launcher<T> {
    pub(super) fn new(stream: &Stream, &way: &Spread) -> Result<Self> {
        let product = tiled::Launcher::new(stream, way.product, CONV_FORWARD.of::<T>())?;
        let add_up = product.module.function(&kernel_name::<T>("add_contributions"))?;
        Ok(Self { way, product, add_up })
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.product.held_bytes()
    }

    /// Every tensor is dense and has the problem's length, and the slopes are aligned.
    pub(super) fn run(
        &self,
        stream: &Stream,
        [slopes, weights]: [DeviceSlice<T>; 2],
        bias: Option<DeviceSlice<T>>,
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        let Spread { problem, product } = &self.way;
        let by_tap = Layout::dense(&[problem.groups, problem.group_filters, problem.reduction()])?
            .transposed(1, 2)?;
        let weights = View::new(weights, Cow::Owned(by_tap))?.to_buffer(stream)?;
        for first in (0..problem.batch).step_by(product.problem.batch) {
            let images = product.problem.batch.min(problem.batch - first);
            let within = |image: usize| first * image..(first + images) * image;
            let (input, output) = (
                slopes.slice(within(problem.output_image()))?,
                gradient.slice_mut(within(problem.input_image()))?,
            );
            let mut operands = Operands {
                images,
                input,
                weights: (&weights).into(),
                bias: None,
                residual: None,
                relu: false,
                output,
            };
            // SAFETY: the product writes them all before they are added.
            let mut all = unsafe {
                stream.uninit(product.parts() * images * product.problem.output_image())
            }?;
            self.product.multiply(stream, &mut operands, Some(&mut all))?;

            let (planes, [vertical, horizontal]) = (images * problem.channels(), problem.axes);
            let layout = Contributions {
                planes: narrow(planes),
                parts: narrow(product.parts()),
                output_height: narrow(vertical.output),
                channels: Divisor::of(problem.channels()),
                input_plane: Divisor::of(problem.input_plane()),
                input_width: Divisor::of(horizontal.input),
                vertical_stride: Divisor::of(vertical.stride),
                horizontal_stride: Divisor::of(horizontal.stride),
            };
            let config = grid_for(planes.div_ceil(PLANES_OF_A_THREAD) * problem.input_plane(), 1);
            let launch =
                stream.launch(&self.add_up, config).arg(ConvGeometry::new(problem, images, [1; 2]));
            // SAFETY: the layout describes the contributions, and the gradient of these images.
            unsafe { launch.arg(layout).arg(&all).arg(bias).arg(operands.output).enqueue() }?;
        }
        Ok(())
    }
}
