//! The gradient of a convolution's weights. The kernels are in `device/each_float/conv_weights.hip`.

use std::fmt;
use std::marker::PhantomData;

use hip_rs::{Device, DeviceBuffer, Function, Stream};

use super::geometry::{Columns, ConvGeometry, plane_size};
use super::pass::Pass;
use super::problem::Problem;
use super::weight_variant::{VARIANTS, Variant};
use crate::cost::Gpu;
use crate::divisor::Divisor;
use crate::launch::{check_byte_range, check_length, element_count};
use crate::modules::CONV_WEIGHTS;
use crate::schedule::Way;
use crate::{Float, Result, View, reduce};

/// A kernel, and how its reduction is split.
#[derive(Clone, Copy, Debug)]
pub struct WeightChoice {
    problem: Problem,
    variant: &'static Variant,
    way: Way,
}

impl WeightChoice {
    /// Into how many parts the reduction is split, over all launches.
    pub fn parts(&self) -> usize {
        self.problem.launches().map(|images| self.way_for(images.len()).parts()).sum()
    }

    fn way_for(&self, images: usize) -> Way {
        self.way.with_reduction(self.variant.products(&self.problem, images).reduction)
    }
}

impl fmt::Display for WeightChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.way.fmt(f)
    }
}

pub(super) fn ranked(problem: &Problem, gpu: Gpu) -> Vec<WeightChoice> {
    let workspace_bytes = problem.workspace_limit / problem.launches().len().max(1);
    let accepted = VARIANTS.iter().filter(|variant| variant.accepts(problem));
    let mut choices = Vec::from_iter(accepted.flat_map(|variant| {
        let products = variant.products(problem, problem.images_per_launch());
        let ways = products.ways([&variant.tile], gpu, workspace_bytes);
        ways.into_iter().map(move |way| WeightChoice { problem: *problem, variant, way })
    }));
    choices.sort_by_cached_key(|choice| choice.way.cycles(gpu) as u64);
    choices
}

/// The gradient of one convolution's weights.
pub struct WeightGradient<T> {
    choice: WeightChoice,
    kernel: Function,
    element: PhantomData<T>,
}

/// Its operands are the input and the output's gradient.
impl<T: Float> Pass<T> for WeightGradient<T> {
    type Choice = WeightChoice;

    fn choices(problem: &Problem, device: &Device) -> Result<Vec<WeightChoice>> {
        check_byte_range::<f32>("the weights' gradient", &[problem.weight_count()])?;
        Ok(ranked(problem, Gpu::for_elements(device, problem.element)))
    }

    fn with_choice(stream: &Stream, &choice: &WeightChoice) -> Result<Self> {
        choice.problem.check_type::<T>()?;
        let name = format!("conv_weights_{}_{}", T::KERNEL_TYPE, choice.variant.tile.name);
        Ok(Self {
            choice,
            kernel: CONV_WEIGHTS.of::<T>().named(stream, &name)?,
            element: PhantomData,
        })
    }

    fn held_bytes(&self) -> usize {
        0
    }

    fn apply<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        self.run(stream, operands, gradient)
    }
}

impl<T: Float> WeightGradient<T> {
    /// Queues the weights' gradient, from the input and the output's gradient. Its sums are rounded
    /// only to `Y`, so that in f32 they can be added to those of other batches.
    pub fn run<'a, Y: Float>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        gradient: &mut DeviceBuffer<Y>,
    ) -> Result {
        let WeightChoice { problem, variant, .. } = &self.choice;
        let [input, slopes] = operands.map(Into::into);
        let input = input.packed(stream, "input", problem.batch * problem.input_image())?;
        let slopes =
            slopes.packed(stream, "output's gradient", problem.batch * problem.output_image())?;
        let (input, slopes) = (input.span(), slopes.span());
        check_length("weights' gradient", gradient, problem.weight_count())?;
        let copies = [self.choice.parts(), gradient.len()];
        let is_direct = copies[0] == 1 && Y::KERNEL_TYPE == T::KERNEL_TYPE;
        let mut partials = match is_direct {
            true => None,
            // SAFETY: the launches below write all of each part before the parts are added.
            false => Some(unsafe { stream.uninit::<f32>(element_count(&copies)?) }?),
        };

        let [rows, columns] = problem.axes.map(|axis| axis.filter);
        let mut start = 0;
        for images in problem.launches() {
            let way = self.choice.way_for(images.len());
            let within = |image: usize| images.start * image..images.end * image;
            let end = start + way.parts() * problem.weight_count();
            let launch = stream
                .launch(&self.kernel, way.config())
                .arg(input.slice(within(problem.input_image()))?)
                .arg(slopes.slice(within(problem.output_image()))?)
                .arg(&mut *gradient)
                .arg(partials.as_mut().map(|all| all.slice_mut(start..end)).transpose()?)
                .arg(ConvGeometry::new(&variant.view(problem), images.len(), way.tiles()))
                .arg(way.schedule())
                .arg(Columns {
                    filter_plane: Divisor::of(rows * columns),
                    filter_width: Divisor::of(columns),
                })
                .arg(plane_size(problem));
            // SAFETY: each slice has the length that the geometry and the schedule describe. Where
            // `Variant::accepts` allows wide loads, each image starts at a multiple of four. Given
            // partial sums, the kernel leaves `gradient` alone, whatever its type.
            unsafe { launch.enqueue() }?;
            start = end;
        }
        let Some(partials) = &partials else { return Ok(()) };
        reduce::sum(stream, View::dense(partials, &copies)?, &[0], 1.0, gradient)
    }
}
