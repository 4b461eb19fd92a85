//! Queues the kernels of `device/each_float/conv_forward.hip` that make a forward convolution.

use std::fmt::Display;
use std::marker::PhantomData;

use hip_rs::{DeviceBuffer, Function, LaunchConfig, Module, Stream};

use super::choice::Tiled;
use super::forward::Operands;
use super::geometry::{ConvGeometry, plane_size};
use super::problem::Problem;
use super::taps::{self, Tap};
use super::variant::Method;
use crate::divisor::Divisor;
use crate::launch::{grid_for, narrow};
use crate::modules::Shipped;
use crate::schedule::{Schedule, partial_sums};
use crate::{Float, Result};

pub(super) fn kernel_name<T: Float>(ending: impl Display) -> String {
    format!("conv_{}_{ending}", T::KERNEL_TYPE)
}

pub(super) struct Launcher<T> {
    way: Tiled,
    pub module: Module,
    kernel: Function,
    add_partials: Option<Function>,
    taps: Option<DeviceBuffer<Tap>>,
    element: PhantomData<T>,
}

impl<T: Float> Launcher<T> {
    pub(super) fn new(stream: &Stream, way: Tiled, code: Shipped) -> Result<Self> {
        let module = code.load(stream.device())?;
        let kernel = module.function(&kernel_name::<T>(way.variant))?;
        let add_partials = (way.parts() > 1)
            .then(|| module.function(&kernel_name::<T>("add_partials")))
            .transpose()?;
        let taps =
            way.variant.gathers().then(|| stream.upload(&taps::table(&way.problem))).transpose()?;
        Ok(Self { way, module, kernel, add_partials, taps, element: PhantomData })
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.taps.as_ref().map_or(0, |taps| taps.len() * size_of::<Tap>())
    }

    /// Whether its weights must have filters varying fastest.
    pub(super) fn copies_weights(&self) -> bool {
        self.way.variant.copies_weights()
    }

    /// The operands are dense and aligned.
    pub(super) fn launch(&self, stream: &Stream, mut operands: Operands<'_, T>) -> Result {
        let (way, images) = (&self.way, operands.images);
        let length = images * way.problem.output_image();
        // SAFETY: `add_partials` reads only the sums that the first kernel has written.
        let mut partials = unsafe { partial_sums(stream, [way.parts(), length]) }?;
        self.multiply(stream, &mut operands, partials.as_mut())?;

        let Some(add_partials) = &self.add_partials else { return Ok(()) };
        let launch = stream
            .launch(add_partials, grid_for(length, 1))
            .arg(self.geometry(&way.problem, images));
        let launch = operands.add_epilogue(launch, true).arg(partials.as_ref());
        let launch = launch.arg(narrow(length)).arg(narrow(way.parts()));
        // SAFETY: `partials` holds `parts` dense copies of the outputs.
        Ok(unsafe { launch.arg(Divisor::of(way.problem.filters())).enqueue() }?)
    }

    /// Queues the first kernel. Given `partials`, which a direct kernel must not be, it leaves the output alone and
    /// writes a dense copy of it there for each part. Without them there must be only one part.
    pub(super) fn multiply(
        &self,
        stream: &Stream,
        operands: &mut Operands<'_, T>,
        partials: Option<&mut DeviceBuffer<f32>>,
    ) -> Result {
        let (way, images) = (&self.way, operands.images);
        let (input, weights, stored) = (operands.input, operands.weights, way.stored_problem());
        let grid = [way.workgroups(images), way.parts(), 1];
        let config = LaunchConfig::new(grid.map(narrow), [narrow(way.variant.threads), 1, 1]);
        let launch = stream
            .launch(&self.kernel, config)
            .arg(self.geometry(&way.variant.view(&stored), images));
        let launch = operands.add_epilogue(launch, partials.is_none()).arg(input).arg(weights);
        let schedule = Schedule {
            padded_reduction: narrow(way.padded_reduction()),
            part_length: narrow(way.part_length),
            result_length: narrow(images * way.problem.output_image()),
        };
        let launch = match way.variant.method {
            Method::Direct => launch,
            Method::Strips { .. } => launch.arg(plane_size(&stored)),
            Method::Winograd { .. } => launch.arg(partials).arg(schedule).arg(plane_size(&stored)),
            Method::Pointwise | Method::Gather | Method::Ragged => {
                let launch = launch.arg(self.taps.as_ref()).arg(partials).arg(schedule);
                launch.arg(u32::from(stored.allows_wide_stores()))
            }
        };
        // SAFETY: each operand has the length of the problem that the geometry describes, and the taps and partials
        // were sized from the same way. `Variant::accepts` and `allows_wide_stores` keep wide accesses aligned.
        Ok(unsafe { launch.enqueue() }?)
    }

    fn geometry(&self, problem: &Problem, images: usize) -> ConvGeometry {
        ConvGeometry::new(problem, images, self.way.tiles(images))
    }
}
