//! The safe face of the convolution kernels.

use std::fmt::Display;
use std::marker::PhantomData;

use hip_rs::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Function, LaunchConfig, Module, Stream};

use super::Error;
use super::choice::{Candidate, candidates};
use super::geometry::{ConvGeometry, GemmSchedule, divisor, narrow};
use super::problem::Problem;
use super::taps::{self, Tap};
use super::variant::Method;
use crate::Element;
use crate::modules::Shipped;

pub(super) const ADD_PARTIALS: &str = "add_partials";
pub(super) const ADD_PARTIALS_THREADS: usize = 256;

pub(super) fn kernel_name<T: Element>(ending: impl Display) -> String {
    format!("conv_{}_{ending}", T::NAME)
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

/// The images of one launch.
struct Operands<'a, T> {
    images: usize,
    input: DeviceSlice<'a, T>,
    weights: &'a DeviceBuffer<T>,
    bias: Option<DeviceSlice<'a, T>>,
    output: DeviceSliceMut<'a, T>,
}

impl<T: Element> Forward<T> {
    /// Plans with the kernel that is expected to be fastest on the stream's device.
    pub fn new(stream: &Stream, problem: &Problem) -> Result<Self, Error> {
        let Some(&best) = candidates(problem, stream.device()).first() else {
            return Err(Error::TooLarge(format!(
                "{} filters need more than the 2^32 threads of one launch",
                problem.filters()
            )));
        };
        Self::with_candidate(stream, best)
    }

    /// Plans with a given kernel, for tests and tuning.
    pub fn with_candidate(stream: &Stream, candidate: Candidate) -> Result<Self, Error> {
        Self::with_code(stream, candidate, T::CONV_FORWARD)
    }

    pub(super) fn with_code(
        stream: &Stream,
        candidate: Candidate,
        code: Shipped,
    ) -> Result<Self, Error> {
        // The index range was checked in bytes.
        if candidate.problem.element_size != size_of::<T>() {
            return Err(Error::Invalid(format!("the problem was not made for {}", T::NAME)));
        }
        let module = code.load(stream.device())?;
        let kernel = module.function(&kernel_name::<T>(candidate.variant))?;
        let add_partials = (candidate.parts() > 1)
            .then(|| module.function(&kernel_name::<T>(ADD_PARTIALS)))
            .transpose()?;
        let taps = matches!(candidate.variant.method, Method::Gather | Method::Ragged)
            .then(|| stream.upload(&taps::table(&candidate.problem, candidate.padded_reduction())))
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

    /// Queues the convolution into a new buffer.
    pub fn run(
        &self,
        stream: &Stream,
        input: &DeviceBuffer<T>,
        weights: &DeviceBuffer<T>,
        bias: Option<&DeviceBuffer<T>>,
    ) -> Result<DeviceBuffer<T>, Error> {
        let problem = &self.candidate.problem;
        // SAFETY: the kernels write every element, and after an error the buffer is dropped.
        let mut output = unsafe { stream.uninit(problem.batch * problem.output_image()) }?;
        self.run_into(stream, input, weights, bias, &mut output)?;
        Ok(output)
    }

    /// Queues the convolution. Whole buffers are asked for because their starts are aligned.
    pub fn run_into(
        &self,
        stream: &Stream,
        input: &DeviceBuffer<T>,
        weights: &DeviceBuffer<T>,
        bias: Option<&DeviceBuffer<T>>,
        output: &mut DeviceBuffer<T>,
    ) -> Result<(), Error> {
        let problem = &self.candidate.problem;
        let (input_image, output_image) = (problem.input_image(), problem.output_image());
        check_length("input", input, problem.batch * input_image)?;
        check_length("weights", weights, problem.weight_count())?;
        bias.map_or(Ok(()), |bias| check_length("bias", bias, problem.filters()))?;
        check_length("output", output, problem.batch * output_image)?;

        for first in (0..problem.batch).step_by(problem.images_per_launch()) {
            let images = problem.images_per_launch().min(problem.batch - first);
            let end = first + images;
            let operands = Operands {
                images,
                input: input.slice(first * input_image..end * input_image)?,
                weights,
                bias: bias.map(DeviceSlice::from),
                output: output.slice_mut(first * output_image..end * output_image)?,
            };
            match self.candidate.variant.method {
                Method::Direct => self.launch_direct(stream, operands)?,
                _ => self.launch_gemm(stream, operands)?,
            }
        }
        Ok(())
    }

    fn config(&self, images: usize) -> LaunchConfig {
        let candidate = &self.candidate;
        let grid = [candidate.workgroups(images), candidate.parts(), 1];
        LaunchConfig::new(grid.map(narrow), [narrow(candidate.variant.threads), 1, 1])
    }

    fn launch_direct(&self, stream: &Stream, operands: Operands<'_, T>) -> hip_rs::Result<()> {
        let Operands { images, input, weights, bias, output } = operands;
        let launch = stream
            .launch(&self.kernel, self.config(images))
            .arg(input)
            .arg(weights)
            .arg(bias)
            .arg(output)
            .arg(ConvGeometry::new(&self.candidate, images));
        // SAFETY: `run_into` checked each length against the problem that the geometry describes.
        unsafe { launch.enqueue() }
    }

    fn launch_gemm(&self, stream: &Stream, operands: Operands<'_, T>) -> hip_rs::Result<()> {
        let Operands { images, input, weights, bias, mut output } = operands;
        let candidate = &self.candidate;
        // SAFETY: `add_partials` reads only the sums that the first kernel has written.
        let mut partials = unsafe { stream.uninit::<f32>(candidate.workspace_length()) }?;
        let launch = stream
            .launch(&self.kernel, self.config(images))
            .arg(input)
            .arg(weights)
            .arg(bias.filter(|_| self.add_partials.is_none()))
            .arg(self.taps.as_ref().map(DeviceSlice::from))
            .arg(output.reborrow())
            .arg(&mut partials)
            .arg(ConvGeometry::new(candidate, images))
            .arg(GemmSchedule::new(candidate, images));
        // SAFETY: as for `launch_direct`, and the taps and partials were sized from the same
        // candidate. `Variant::accepts` and `wide_stores` keep wide accesses aligned.
        unsafe { launch.enqueue() }?;

        let Some(add_partials) = &self.add_partials else { return Ok(()) };
        let length = output.len();
        let grid = [narrow(length.div_ceil(ADD_PARTIALS_THREADS)), 1, 1];
        let launch = stream
            .launch(add_partials, LaunchConfig::new(grid, [narrow(ADD_PARTIALS_THREADS), 1, 1]))
            .arg(&partials)
            .arg(bias)
            .arg(output)
            .arg(narrow(length))
            .arg(narrow(candidate.parts()))
            .arg(divisor(candidate.problem.output_plane()))
            .arg(divisor(candidate.problem.filters()));
        // SAFETY: `partials` holds `parts` copies of the output, and the bias one value per filter.
        unsafe { launch.enqueue() }
    }
}

fn check_length<T: Element>(
    name: &str,
    buffer: &DeviceBuffer<T>,
    needed: usize,
) -> Result<(), Error> {
    match buffer.len() {
        length if length == needed => Ok(()),
        length => Err(Error::Invalid(format!("the {name} has {length} elements, not {needed}"))),
    }
}
