//! The safe face of the forward convolutions.

use std::borrow::Cow;

use hip_rs::{Device, DeviceBuffer, DeviceSlice, DeviceSliceMut, Launch, Module, Stream};

use super::choice::{Candidate, Way, candidates};
use super::kept::{KeptWeights, get_or_make};
use super::pass::Pass;
use super::problem::Problem;
use super::{tiled, unfused};
use crate::launch::check_length;
use crate::modules::CONV_FORWARD;
use crate::{Float, Layout, Result, View};

/// A forward convolution, ready to be queued on any stream of its device.
pub struct Forward<T> {
    candidate: Candidate,
    launcher: Launcher<T>,
}

enum Launcher<T> {
    Tiled(tiled::Launcher<T>),
    Unfused(unfused::Launcher<T>),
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

/// The images of one launch. Each tensor has the length that its problem gives it.
pub(super) struct Operands<'a, T> {
    pub images: usize,
    pub input: DeviceSlice<'a, T>,
    pub weights: DeviceSlice<'a, T>,
    pub bias: Option<DeviceSlice<'a, T>>,
    pub residual: Option<DeviceSlice<'a, T>>,
    pub relu: bool,
    pub output: DeviceSliceMut<'a, T>,
}

impl<T: Float> Operands<'_, T> {
    /// Adds the arguments of an `Epilogue`, and the output. Only the last kernel `finishes` the sums.
    pub(super) fn add_epilogue<'a>(&'a mut self, launch: Launch<'a>, finishes: bool) -> Launch<'a> {
        launch
            .arg(self.bias.filter(|_| finishes))
            .arg(self.residual.filter(|_| finishes))
            .arg(if self.relu && finishes { 0.0 } else { f32::NEG_INFINITY })
            .arg(self.output.reborrow())
    }
}

/// Its operands are the input and the weights.
impl<T: Float> Pass<T> for Forward<T> {
    type Choice = Candidate;

    fn choices(problem: &Problem, device: &Device) -> Result<Vec<Candidate>> {
        Ok(candidates(problem, device))
    }

    fn with_choice(stream: &Stream, &candidate: &Candidate) -> Result<Self> {
        candidate.problem().check_type::<T>()?;
        let launcher = match candidate.0 {
            Way::Tiled(way) => {
                Launcher::Tiled(tiled::Launcher::new(stream, way, CONV_FORWARD.of::<T>())?)
            }
            Way::Unfused(way) => Launcher::Unfused(unfused::Launcher::new(stream, way)?),
        };
        Ok(Self { candidate, launcher })
    }

    fn rounds_small_fractions(choice: &Candidate) -> bool {
        matches!(choice.0, Way::Unfused(_))
    }

    fn held_bytes(&self) -> usize {
        if let Launcher::Tiled(tiled) = &self.launcher { tiled.held_bytes() } else { 0 }
    }

    fn apply<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        output: &mut DeviceBuffer<T>,
    ) -> Result {
        self.run(stream, operands, Epilogue::bias(None), output)
    }
}

impl<T: Float> Forward<T> {
    /// With other machine code for its tiled kernel.
    #[cfg(test)]
    pub(super) fn with_code(
        stream: &Stream,
        way: super::choice::Tiled,
        code: crate::modules::Shipped,
    ) -> Result<Self> {
        let launcher = Launcher::Tiled(tiled::Launcher::new(stream, way, code)?);
        Ok(Self { candidate: Candidate(Way::Tiled(way)), launcher })
    }

    /// The kernel's name, and how its reduction is split.
    pub fn description(&self) -> String {
        tiled::kernel_name::<T>(self.candidate)
    }

    /// The module that holds the kernel.
    pub fn module(&self) -> &Module {
        match &self.launcher {
            Launcher::Tiled(tiled) => &tiled.module,
            Launcher::Unfused(unfused) => &unfused.module,
        }
    }

    /// Queues the convolution of the operands, which are the input and the weights, into `output`.
    pub fn run<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        epilogue: Epilogue<'_, T>,
        output: &mut DeviceBuffer<T>,
    ) -> Result {
        self.run_keeping(stream, operands, None, epilogue, output)
    }

    /// The same. What it makes of the weights is left in `kept`, or taken from there.
    pub fn run_keeping<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        kept: Option<&KeptWeights<T>>,
        epilogue: Epilogue<'_, T>,
        output: &mut DeviceBuffer<T>,
    ) -> Result {
        let (problem, [input, weights]) = (self.candidate.problem(), operands.map(Into::into));
        let weights = weights.made_dense(stream, "weights", problem.weight_count())?;
        let weights = View::new(weights.span(), Cow::Owned(problem.weight_layout()?))?;
        self.run_with_layout(stream, input, (weights, kept), epilogue, output)
    }

    /// The axes of `weights` are groups, filters, channels, rows and columns, with any strides.
    pub(super) fn run_with_layout(
        &self,
        stream: &Stream,
        input: View<T>,
        (weights, kept): (View<T>, Option<&KeptWeights<T>>),
        epilogue: Epilogue<'_, T>,
        output: &mut DeviceBuffer<T>,
    ) -> Result {
        let problem = self.candidate.problem();
        check_length("output", output, problem.batch * problem.placement().image)?;
        let input = input.packed(stream, "input", problem.batch * problem.input_image())?;
        match &self.launcher {
            Launcher::Tiled(tiled) if tiled.copies_weights() => {
                let with_filters_fastest = |layout: &Layout| layout.permuted(&[0, 2, 3, 4, 1]);
                let copy =
                    || weights.borrowed().rearranged(with_filters_fastest)?.to_buffer(stream);
                let kept = kept.map(|kept| &kept.copied);
                let copy = get_or_make(stream, kept, (weights.shape(), |_: &_| true), copy)?;
                let tensors = [input.span(), copy.as_ref().into()];
                self.each_launch(stream, tensors, epilogue, output, |each| {
                    tiled.launch(stream, each)
                })
            }
            Launcher::Tiled(tiled) => {
                let weights = weights.packed(stream, "weights", problem.weight_count())?;
                let tensors = [input.span(), weights.span()];
                self.each_launch(stream, tensors, epilogue, output, |each| {
                    tiled.launch(stream, each)
                })
            }
            Launcher::Unfused(unfused) => {
                let transform = || unfused.transform_weights(stream, &weights);
                let (kept, fits) =
                    (kept.map(|kept| &kept.transformed), |it: &_| unfused.can_use(it));
                let transformed = get_or_make(stream, kept, (weights.shape(), fits), transform)?;
                self.each_launch(stream, [input.span(), weights.span()], epilogue, output, |each| {
                    unfused.make_outputs(stream, each, (weights.layout(), &transformed))
                })
            }
        }
    }

    /// Checks the epilogue's tensors, and gives `launch` the operands of each launch.
    fn each_launch(
        &self,
        stream: &Stream,
        [input, weights]: [DeviceSlice<T>; 2],
        Epilogue { bias, residual, relu }: Epilogue<'_, T>,
        output: &mut DeviceBuffer<T>,
        launch: impl Fn(Operands<'_, T>) -> Result,
    ) -> Result {
        let problem = self.candidate.problem();
        let (input_image, output_image) = (problem.input_image(), problem.placement().image);
        let bias = bias.map(|bias| bias.packed(stream, "bias", problem.filters())).transpose()?;
        let residual =
            residual.map(|all| all.packed(stream, "residual", output.len())).transpose()?;
        let (bias, residual) = (bias.as_ref().map(View::span), residual.as_ref().map(View::span));
        problem.launches().try_for_each(|images| {
            let within = |image: usize| images.start * image..images.end * image;
            launch(Operands {
                images: images.len(),
                input: input.slice(within(input_image))?,
                weights,
                bias,
                residual: residual.map(|all| all.slice(within(output_image))).transpose()?,
                relu,
                output: output.slice_mut(within(output_image))?,
            })
        })
    }
}
