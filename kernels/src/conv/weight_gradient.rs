//! The gradient of a convolution's weights. The tiled kernels are in `device/each_float/conv_weights.hip`.

use std::fmt;

use hip_rs::{Device, DeviceBuffer, DeviceSlice, DeviceSliceMut, Function, Stream};

use super::geometry::{Columns, ConvGeometry, plane_size};
use super::pass::Pass;
use super::problem::Problem;
use super::unfused::{self, Making, Unfused};
use super::weight_variant::{VARIANTS, Variant};
use crate::cost::Gpu;
use crate::divisor::Divisor;
use crate::launch::{check_byte_range, check_length, element_count};
use crate::modules::CONV_WEIGHTS;
use crate::{Float, Result, View, reduce, schedule};

/// A kernel, and how its reduction is split.
#[derive(Clone, Copy, Debug)]
pub struct WeightChoice {
    problem: Problem,
    way: Way,
}

#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would keep a choice from being copied")]
enum Way {
    Tiled(&'static Variant, schedule::Way),
    Unfused(Unfused),
}

impl WeightChoice {
    /// Into how many parts the reduction is split, over all launches.
    pub fn parts(&self) -> usize {
        self.copies() * if let Way::Unfused(way) = &self.way { way.parts() } else { 1 }
    }

    /// How many copies of the gradient the launches make.
    fn copies(&self) -> usize {
        self.problem.launches().map(|images| self.copies_of(images.len())).sum()
    }

    fn copies_of(&self, images: usize) -> usize {
        match &self.way {
            Way::Tiled(variant, way) => self.resized(variant, way, images).parts(),
            Way::Unfused(way) => way.rounds_of(images),
        }
    }

    fn resized(&self, variant: &Variant, way: &schedule::Way, images: usize) -> schedule::Way {
        way.with_reduction(variant.products(&self.problem, images).reduction)
    }

    pub(super) fn cycles(&self, gpu: Gpu) -> f64 {
        match &self.way {
            Way::Tiled(_, way) => way.cycles(gpu),
            Way::Unfused(way) => way.cycles(gpu),
        }
    }
}

impl fmt::Display for WeightChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.way {
            Way::Tiled(_, way) => way.fmt(f),
            Way::Unfused(way) => way.fmt(f),
        }
    }
}

pub(super) fn ranked(problem: &Problem, gpu: Gpu) -> Vec<WeightChoice> {
    let workspace_bytes = problem.workspace_limit / problem.launches().len().max(1);
    let tiled = VARIANTS.iter().filter(|variant| variant.accepts(problem)).flat_map(|variant| {
        let products = variant.products(problem, problem.images_per_launch());
        let ways = products.ways([&variant.tile], gpu, workspace_bytes);
        ways.into_iter().map(move |way| Way::Tiled(variant, way))
    });
    let unfused = unfused::ways(problem, Making::WeightGradient, gpu).into_iter().map(Way::Unfused);
    let mut choices =
        Vec::from_iter(tiled.chain(unfused).map(|way| WeightChoice { problem: *problem, way }));
    choices.sort_by_cached_key(|choice| choice.cycles(gpu) as u64);
    choices
}

/// The gradient of one convolution's weights.
pub struct WeightGradient<T> {
    choice: WeightChoice,
    launcher: Launcher<T>,
}

enum Launcher<T> {
    Tiled(&'static Variant, schedule::Way, Function),
    Unfused(Box<unfused::Launcher<T>>),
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
        let launcher = match choice.way {
            Way::Tiled(variant, way) => {
                let name = format!("conv_weights_{}_{}", T::KERNEL_TYPE, variant.tile.name);
                Launcher::Tiled(variant, way, CONV_WEIGHTS.of::<T>().named(stream, &name)?)
            }
            Way::Unfused(way) => Launcher::Unfused(unfused::Launcher::new(stream, way)?.into()),
        };
        Ok(Self { choice, launcher })
    }

    fn rounds_small_fractions(choice: &WeightChoice) -> bool {
        matches!(choice.way, Way::Unfused(_))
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
        let problem = &self.choice.problem;
        let [input, slopes] = operands.map(Into::into);
        let input = input.packed(stream, "input", problem.batch * problem.input_image())?;
        let slopes =
            slopes.packed(stream, "output's gradient", problem.batch * problem.output_image())?;
        let (input, slopes) = (input.span(), slopes.span());
        check_length("weights' gradient", gradient, problem.weight_count())?;
        let copies = [self.choice.copies(), gradient.len()];
        let is_direct = copies[0] == 1 && Y::KERNEL_TYPE == T::KERNEL_TYPE;
        let mut partials = match is_direct {
            true => None,
            // SAFETY: the launches below write all of each part before the parts are added.
            false => Some(unsafe { stream.uninit::<f32>(element_count(&copies)?) }?),
        };

        let mut start = 0;
        for images in problem.launches() {
            let within = |image: usize| images.start * image..images.end * image;
            let end = start + self.choice.copies_of(images.len()) * problem.weight_count();
            let tensors = [
                input.slice(within(problem.input_image()))?,
                slopes.slice(within(problem.output_image()))?,
            ];
            let own = partials.as_mut().map(|all| all.slice_mut(start..end)).transpose()?;
            self.launch(stream, (images.len(), tensors), gradient, own)?;
            start = end;
        }
        let Some(partials) = &partials else { return Ok(()) };
        reduce::sum(stream, View::dense(partials, &copies)?, &[0], 1.0, gradient)
    }

    /// For the input and the slopes of one launch's images, and room for as many copies as those make.
    fn launch<Y: Float>(
        &self,
        stream: &Stream,
        operands @ (images, [input, slopes]): (usize, [DeviceSlice<T>; 2]),
        gradient: &mut DeviceBuffer<Y>,
        partials: Option<DeviceSliceMut<f32>>,
    ) -> Result {
        let (variant, way, kernel) = match &self.launcher {
            Launcher::Tiled(variant, way, kernel) => {
                (variant, self.choice.resized(variant, way, images), kernel)
            }
            Launcher::Unfused(own) => {
                return own.make_gradient(stream, operands, gradient, partials);
            }
        };
        let problem = &self.choice.problem;
        let [rows, columns] = problem.axes.map(|axis| axis.filter);
        let launch = stream
            .launch(kernel, way.config())
            .arg(input)
            .arg(slopes)
            .arg(gradient)
            .arg(partials)
            .arg(ConvGeometry::new(&variant.view(problem), images, way.tiles()))
            .arg(way.schedule())
            .arg(Columns {
                filter_plane: Divisor::of(rows * columns),
                filter_width: Divisor::of(columns),
            })
            .arg(plane_size(problem));
        // SAFETY: each slice has the length that the geometry and the schedule describe. Where
        // `Variant::accepts` allows wide loads, each image starts at a multiple of four. Given
        // partial sums, the kernel leaves `gradient` alone, whatever its type.
        Ok(unsafe { launch.enqueue() }?)
    }
}
