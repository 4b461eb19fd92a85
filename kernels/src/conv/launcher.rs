//! The safe face of the convolution kernels.

use std::borrow::Cow;
use std::fmt::Display;
use std::marker::PhantomData;

use hip_rs::{
    Device, DeviceBuffer, DeviceSlice, DeviceSliceMut, Function, Launch, LaunchConfig, Module,
    Stream,
};

use super::choice::{Candidate, candidates};
use super::geometry::{ConvGeometry, plane_size};
use super::pass::Pass;
use super::problem::Problem;
use super::taps::{self, Tap};
use super::variant::Method;
use crate::divisor::Divisor;
use crate::launch::{check_length, grid_for, narrow};
use crate::modules::{CONV_FORWARD, Shipped};
use crate::schedule::{Schedule, partial_sums};
use crate::{Error, Float, Layout, View};

pub(super) const ADD_PARTIALS: &str = "add_partials";

pub(super) fn kernel_name<T: Float>(ending: impl Display) -> String {
    format!("conv_{}_{ending}", T::KERNEL_TYPE)
}

/// A forward convolution, ready to be queued on any stream of its device.
pub struct Forward<T> {
    candidate: Candidate,
    module: Module,
    kernel: Function,
    add_partials: Option<Function>,
    taps: Option<DeviceBuffer<Tap>>,
    element: PhantomData<T>,
}

/// What is done to each sum before it is stored, in this order.
pub struct Epilogue<'a, T> {
    /// Added, with one value for each filter.
    pub bias: Option<View<'a, T>>,
    /// Added, in the output's shape.
    pub residual: Option<View<'a, T>>,
    /// Whether a negative result becomes 0.
    pub relu: bool,
}

impl<'a, T> Epilogue<'a, T> {
    /// With no more than a bias.
    pub fn bias(bias: Option<View<'a, T>>) -> Self {
        Self { bias, residual: None, relu: false }
    }
}

/// The images of one launch.
struct Operands<'a, T> {
    images: usize,
    input: DeviceSlice<'a, T>,
    weights: DeviceSlice<'a, T>,
    bias: Option<DeviceSlice<'a, T>>,
    residual: Option<DeviceSlice<'a, T>>,
    relu: bool,
    output: DeviceSliceMut<'a, T>,
}

impl<T: Float> Operands<'_, T> {
    /// Adds the arguments that every kernel starts with. Only the last kernel finishes the sums.
    fn begin<'a>(
        &'a mut self,
        launch: Launch<'a>,
        finishes: bool,
        geometry: ConvGeometry,
    ) -> Launch<'a> {
        launch
            .arg(geometry)
            .arg(self.bias.filter(|_| finishes))
            .arg(self.residual.filter(|_| finishes))
            .arg(if self.relu && finishes { 0.0 } else { f32::NEG_INFINITY })
            .arg(self.output.reborrow())
    }
}

/// Its operands are the input and the weights.
impl<T: Float> Pass<T> for Forward<T> {
    type Choice = Candidate;

    fn choices(problem: &Problem, device: &Device) -> Result<Vec<Candidate>, Error> {
        Ok(candidates(problem, device))
    }

    fn with_choice(stream: &Stream, choice: &Candidate) -> Result<Self, Error> {
        Self::with_code(stream, *choice, CONV_FORWARD.of::<T>())
    }

    fn held_bytes(&self) -> usize {
        self.taps.as_ref().map_or(0, |taps| taps.len() * size_of::<Tap>())
    }

    fn apply<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        output: &mut DeviceBuffer<T>,
    ) -> Result<(), Error> {
        self.run(stream, operands, Epilogue::bias(None), output)
    }
}

impl<T: Float> Forward<T> {
    pub(super) fn with_code(
        stream: &Stream,
        candidate: Candidate,
        code: Shipped,
    ) -> Result<Self, Error> {
        candidate.problem.check_type::<T>()?;
        let module = code.load(stream.device())?;
        let kernel = module.function(&kernel_name::<T>(candidate.variant))?;
        let add_partials = (candidate.parts() > 1)
            .then(|| module.function(&kernel_name::<T>(ADD_PARTIALS)))
            .transpose()?;
        let taps = matches!(candidate.variant.method, Method::Gather | Method::Ragged)
            .then(|| stream.upload(&taps::table(&candidate.problem)))
            .transpose()?;
        Ok(Self { candidate, module, kernel, add_partials, taps, element: PhantomData })
    }

    /// The kernel's name, and how its reduction is split.
    pub fn description(&self) -> String {
        kernel_name::<T>(self.candidate)
    }

    /// The module that holds the kernel.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// Queues the convolution of the operands, which are the input and the weights, into `output`.
    pub fn run<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        epilogue: Epilogue<'_, T>,
        output: &mut DeviceBuffer<T>,
    ) -> Result<(), Error> {
        let (problem, [input, weights]) = (&self.candidate.problem, operands.map(Into::into));
        let weights = weights.made_dense(stream, "weights", problem.weight_count())?;
        let weights = View::new(weights.span(), Cow::Owned(problem.weight_layout()?))?;
        self.run_with_layout(stream, input, weights, epilogue, output)
    }

    /// The axes of `weights` are groups, filters, channels, rows and columns, with any strides.
    pub(super) fn run_with_layout(
        &self,
        stream: &Stream,
        input: View<T>,
        weights: View<T>,
        Epilogue { bias, residual, relu }: Epilogue<'_, T>,
        output: &mut DeviceBuffer<T>,
    ) -> Result<(), Error> {
        let problem = &self.candidate.problem;
        let (input_image, output_image) = (problem.input_image(), problem.placement().image);
        check_length("output", output, problem.batch * output_image)?;
        let with_filters_fastest = |layout: &Layout| layout.permuted(&[0, 2, 3, 4, 1]);
        let weights = match self.candidate.variant.copies_weights() {
            true => weights.rearranged(with_filters_fastest)?,
            false => weights,
        };
        let weights = weights.packed(stream, "weights", problem.weight_count())?;
        let input = input.packed(stream, "input", problem.batch * input_image)?;
        let bias = bias.map(|bias| bias.packed(stream, "bias", problem.filters())).transpose()?;
        let residual =
            residual.map(|all| all.packed(stream, "residual", output.len())).transpose()?;
        let (input, weights) = (input.span(), weights.span());
        let (bias, residual) = (bias.as_ref().map(View::span), residual.as_ref().map(View::span));

        for images in problem.launches() {
            let within = |image: usize| images.start * image..images.end * image;
            let operands = Operands {
                images: images.len(),
                input: input.slice(within(input_image))?,
                weights,
                bias,
                residual: residual.map(|all| all.slice(within(output_image))).transpose()?,
                relu,
                output: output.slice_mut(within(output_image))?,
            };
            self.launch(stream, operands)?;
        }
        Ok(())
    }

    fn launch(&self, stream: &Stream, mut operands: Operands<'_, T>) -> Result<(), Error> {
        let (candidate, images) = (&self.candidate, operands.images);
        let (input, weights) = (operands.input, operands.weights);
        let (stored, length) =
            (candidate.stored_problem(), images * candidate.problem.output_image());
        let geometry = |problem| ConvGeometry::new(problem, images, candidate.tiles(images));
        let grid = [candidate.workgroups(images), candidate.parts(), 1];
        let config = LaunchConfig::new(grid.map(narrow), [narrow(candidate.variant.threads), 1, 1]);
        // SAFETY: `add_partials` reads only the sums that the first kernel has written.
        let mut partials = unsafe { partial_sums(stream, [candidate.parts(), length]) }?;

        let launch = stream.launch(&self.kernel, config);
        let finishes = self.add_partials.is_none();
        let view = candidate.variant.view(&stored);
        let launch = operands.begin(launch, finishes, geometry(&view)).arg(input).arg(weights);
        let schedule = Schedule {
            padded_reduction: narrow(candidate.padded_reduction()),
            part_length: narrow(candidate.part_length),
            result_length: narrow(length),
        };
        let launch = match candidate.variant.method {
            Method::Direct => launch,
            Method::Strips { .. } => launch.arg(plane_size(&stored)),
            Method::Winograd { .. } => {
                launch.arg(partials.as_mut()).arg(schedule).arg(plane_size(&stored))
            }
            Method::Pointwise | Method::Gather | Method::Ragged => {
                let launch = launch.arg(self.taps.as_ref()).arg(partials.as_mut()).arg(schedule);
                launch.arg(u32::from(stored.allows_wide_stores()))
            }
        };
        // SAFETY: `run_with_layout` checked each length against the problem that the geometry describes, and
        // the taps and partials were sized from the same candidate. `Variant::accepts` and
        // `allows_wide_stores` keep wide accesses aligned.
        unsafe { launch.enqueue() }?;

        let Some(add_partials) = &self.add_partials else { return Ok(()) };
        let launch = stream.launch(add_partials, grid_for(length, 1));
        let launch =
            operands.begin(launch, true, geometry(&candidate.problem)).arg(partials.as_ref());
        let launch = launch.arg(narrow(length)).arg(narrow(candidate.parts()));
        // SAFETY: `partials` holds `parts` dense copies of the outputs.
        Ok(unsafe { launch.arg(Divisor::of(candidate.problem.filters())).enqueue() }?)
    }
}
