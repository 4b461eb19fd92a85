//! The gradient of a convolution's weights. The kernels are in `device/conv/weight_gradient.h`.

use std::fmt;
use std::marker::PhantomData;

use hip_rs::{Device, DeviceBuffer, DeviceSliceMut, Function, Stream};

use super::geometry::ConvGeometry;
use super::pass::Pass;
use super::problem::Problem;
use crate::cost::Gpu;
use crate::divisor::Divisor;
use crate::launch::{check_byte_range, check_length, element_count};
use crate::reduce::{self, Term};
use crate::schedule::{Products, Tile};
use crate::{Element, Float, Result, Way};

static TILES: [Tile; 3] = [
    Tile { name: "gemm_64x64", rows: 64, columns: 64, threads: 128, efficiency: 0.41 },
    Tile { name: "gemm_32x32", rows: 32, columns: 32, threads: 64, efficiency: 0.34 },
    Tile { name: "direct_1x9", rows: 1, columns: 9, threads: 64, efficiency: 0.04 },
];

/// A kernel, and how its reduction is split.
#[derive(Clone, Copy, Debug)]
pub struct WeightChoice {
    problem: Problem,
    way: Way,
}

impl WeightChoice {
    /// Into how many parts the reduction is split.
    pub fn parts(&self) -> usize {
        self.way.parts()
    }
}

impl fmt::Display for WeightChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.way.fmt(f)
    }
}

/// The gradient of one convolution's weights.
pub struct WeightGradient<T> {
    problem: Problem,
    way: Way,
    kernel: Function,
    element: PhantomData<T>,
}

/// Its operands are the input and the output's gradient.
impl<T: Float> Pass<T> for WeightGradient<T> {
    type Choice = WeightChoice;

    fn choices(problem: &Problem, device: &Device) -> Result<Vec<WeightChoice>> {
        check_byte_range::<f32>("the weights' gradient", &[problem.weight_count()])?;
        let products = Products {
            count: problem.groups,
            rows: problem.group_filters,
            columns: problem.reduction(),
            reduction: problem.images_per_launch() * problem.output_plane(),
        };
        let is_near = problem.axes.iter().all(|axis| axis.reach() <= 1 << 16);
        let tiles = TILES.iter().filter(|tile| is_near || tile.rows == 1);
        let ways = products.ways(tiles, Gpu::of(device), problem.workspace_limit);
        Ok(ways.into_iter().map(|way| WeightChoice { problem: *problem, way }).collect())
    }

    fn with_choice(stream: &Stream, &WeightChoice { problem, way }: &WeightChoice) -> Result<Self> {
        problem.check_type::<T>()?;
        let name = format!("conv_weights_{}_{}", T::NAME, way.tile.name);
        let kernel = T::CONV_WEIGHTS.named(stream, &name)?;
        Ok(Self { problem, way, kernel, element: PhantomData })
    }

    fn apply(
        &self,
        stream: &Stream,
        [input, slopes]: [&DeviceBuffer<T>; 2],
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        let problem = &self.problem;
        check_length("input", input, problem.batch * problem.input_image())?;
        check_length("output's gradient", slopes, problem.batch * problem.output_image())?;
        check_length("weights' gradient", gradient, problem.weight_count())?;
        let parts = problem.launches().map(|images| self.way_for(images.len()).parts()).sum();
        // SAFETY: there is room for every part, in f32, and the kernels write all of each.
        unsafe {
            if parts == 1 && T::NAME == f32::NAME {
                return self.launch_all(stream, [input, slopes], gradient.into());
            }
            let copies = [parts, gradient.len()];
            let mut partials = stream.uninit::<f32>(element_count(&copies)?)?;
            self.launch_all(stream, [input, slopes], (&mut partials).into())?;
            reduce::sum(stream, (&partials, &copies), &[0], Term::Value, 1.0, gradient)
        }
    }
}

impl<T: Float> WeightGradient<T> {
    fn way_for(&self, images: usize) -> Way {
        self.way.with_reduction(images * self.problem.output_plane())
    }

    /// # Safety
    /// `Part` is `f32`, and the operands have the problem's lengths.
    unsafe fn launch_all<Part: Element>(
        &self,
        stream: &Stream,
        [input, slopes]: [&DeviceBuffer<T>; 2],
        mut parts: DeviceSliceMut<'_, Part>,
    ) -> Result {
        let problem = &self.problem;
        let [vertical, horizontal] = problem.axes.map(|axis| axis.filter);
        let mut start = 0;
        for images in problem.launches() {
            let way = self.way_for(images.len());
            let within = |image: usize| images.start * image..images.end * image;
            let end = start + way.parts() * problem.weight_count();
            let launch = stream
                .launch(&self.kernel, way.config())
                .arg(input.slice(within(problem.input_image()))?)
                .arg(slopes.slice(within(problem.output_image()))?)
                .arg(parts.slice_mut(start..end)?)
                .arg(ConvGeometry::new(problem, images.len(), way.tiles()))
                .arg([vertical * horizontal, horizontal].map(Divisor::of))
                .arg(way.schedule());
            // SAFETY: each slice has the length that the geometry and the schedule describe.
            unsafe { launch.enqueue() }?;
            start = end;
        }
        Ok(())
    }
}
