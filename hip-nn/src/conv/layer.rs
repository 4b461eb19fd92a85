//! A convolution of any rank and of fixed shapes, which every public plan holds.
//!
//! A transposed convolution is a plain one's directions, with the input and the output exchanged.

use std::fmt;

use hip_kernels::reduce::sum_channels;
use hip_kernels::{Shape, View};
use hip_rs::{DeviceBuffer, Stream};

use super::Fusion;
use super::directions::Directions;
use super::engine::{Engine, Outcome};
use super::options::Options;
use crate::attempt::Attempt;
use crate::error::Failure;
use crate::forms::Destination;
use crate::{Error, Float, Result, Tensor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Transposed,
}

impl Kind {
    fn attempt(self, rank: usize) -> Attempt {
        Attempt(match self {
            Self::Plain => ["conv1d", "conv2d", "conv3d"][rank - 1],
            Self::Transposed => {
                ["transposed conv1d", "transposed conv2d", "transposed conv3d"][rank - 1]
            }
        })
    }

    fn explain(self, input: &[usize], weights: &[usize], error: Failure) -> Error {
        let subject = match self {
            Self::Plain => "cannot convolve".into(),
            Self::Transposed => format!("{} of", self.attempt(input.len() - 2).0),
        };
        Error::of_launcher(
            format_args!("{subject} input {input:?} with weights {weights:?}"),
            error,
        )
    }
}

pub(super) struct Layer<T> {
    kind: Kind,
    input: Shape,
    weights: Shape,
    output: Shape,
    engine: Engine<T>,
}

impl<T: Float> Layer<T> {
    /// Checks the shapes, and plans the forward pass.
    pub(super) fn new<const N: usize>(
        stream: &Stream,
        kind: Kind,
        options: &Options<N>,
        input: &[usize],
        weights: &[usize],
    ) -> Result<Self> {
        let attempt = kind.attempt(N);
        let size: [usize; N] = attempt.spatial("input", "batch, channels", input)?;
        let outer = ["filters, channels", "channels, output channels"][kind as usize];
        let windows = options.windows(attempt.spatial("weights", outer, weights)?);
        let plan = || {
            let (engine, output) = if kind == Kind::Plain {
                let padding = options.padding.around(&size, windows);
                Engine::new(stream, options, padding, [input, weights], None)?
            } else {
                let (output, padding) =
                    options.transposed(input, weights).map_err(hip_kernels::Error::Invalid)?;
                let made = Engine::new(stream, options, padding, [&output, weights], Some(size))?;
                (made.0, output.into())
            };
            match (&engine, kind) {
                (Engine::Images(own), Kind::Plain) => own.plan_forward(stream).map(drop),
                (Engine::Images(own), Kind::Transposed) => own.plan_data(stream).map(drop),
                (Engine::Volumes(own), Kind::Plain) => own.plan_forward(stream),
                (Engine::Volumes(own), Kind::Transposed) => own.plan_data(stream),
            }?;
            Ok(Self { kind, input: input.into(), weights: weights.into(), output, engine })
        };
        plan().map_err(|error| kind.explain(input, weights, error))
    }

    pub(super) fn attempt(&self) -> Attempt {
        self.kind.attempt(self.input.len() - 2)
    }

    pub(super) fn output_shape(&self) -> &[usize] {
        &self.output
    }

    /// For a layer of one or two dimensions.
    pub(super) fn directions(&self) -> &Directions<T> {
        let Engine::Images(directions) = &self.engine else { unreachable!("it has volumes") };
        directions
    }

    pub(super) fn explained<R>(&self, outcome: Outcome<R>) -> Result<R> {
        outcome.map_err(|error| self.kind.explain(&self.input, &self.weights, error))
    }

    /// Only a plain convolution of images may have more than a bias in `fusion`.
    pub(super) fn forward<D: Destination<T>>(
        &self,
        stream: &Stream,
        operands @ [input, weights]: [&Tensor<T>; 2],
        fusion: Fusion<'_, T>,
        output: D,
    ) -> Result<D::Written> {
        let attempt = self.attempt();
        attempt.expect("input", input, &self.input)?;
        attempt.expect("weights", weights, &self.weights)?;
        fusion.bias.map_or(Ok(()), |bias| attempt.expect("bias", bias, &self.output[1..2]))?;
        attempt.compose(stream, ("output", output), &self.output, |y| {
            self.explained(match self.kind {
                Kind::Plain => self.engine.forward(stream, operands, fusion, y),
                Kind::Transposed => self.engine.data(stream, operands, fusion.bias, y),
            })
        })
    }

    pub(super) fn backward_data<D: Destination<T>>(
        &self,
        stream: &Stream,
        operands @ [slopes, weights]: [&Tensor<T>; 2],
        gradient: D,
    ) -> Result<D::Written> {
        self.attempt().expect("weights", weights, &self.weights)?;
        self.gradient(stream, slopes, ("input's gradient", gradient), &self.input, |dx| match self
            .kind
        {
            Kind::Plain => self.engine.data(stream, operands, None, dx),
            Kind::Transposed => self.engine.forward(stream, operands, Fusion::new(), dx),
        })
    }

    pub(super) fn backward_weights<D: Destination<T>>(
        &self,
        stream: &Stream,
        [input, slopes]: [&Tensor<T>; 2],
        gradient: D,
    ) -> Result<D::Written> {
        self.attempt().expect("input", input, &self.input)?;
        let operands = if self.kind == Kind::Plain { [input, slopes] } else { [slopes, input] };
        self.gradient(stream, slopes, ("weights' gradient", gradient), &self.weights, |dw| {
            match &self.engine {
                Engine::Images(own) => own.weights(stream, operands, dw.buffer_mut()),
                Engine::Volumes(own) => own.weights(stream, operands, dw),
            }
        })
    }

    pub(super) fn backward_bias<D: Destination<T>>(
        &self,
        stream: &Stream,
        slopes: &Tensor<T>,
        gradient: D,
    ) -> Result<D::Written> {
        self.gradient(stream, slopes, ("bias's gradient", gradient), &self.output[1..2], |db| {
            Ok(sum_each_channel(stream, slopes.view(), db.buffer_mut())?)
        })
    }

    fn gradient<D: Destination<T>>(
        &self,
        stream: &Stream,
        slopes: &Tensor<T>,
        named: (&str, D),
        shape: &[usize],
        write: impl FnOnce(&mut Tensor<T>) -> Outcome,
    ) -> Result<D::Written> {
        self.attempt().expect("output's gradient", slopes, &self.output)?;
        self.attempt().compose(stream, named, shape, |result| self.explained(write(result)))
    }

    /// The start of a plan's `Debug` form.
    pub(super) fn describe<'a, 'b>(
        &self,
        name: &str,
        f: &'a mut fmt::Formatter<'b>,
    ) -> fmt::DebugStruct<'a, 'b> {
        let mut fields = f.debug_struct(name);
        fields.field("input", &self.input).field("weights", &self.weights);
        fields.field("output", &self.output);
        fields
    }
}

fn sum_each_channel<T: Float>(
    stream: &Stream,
    x: View<T>,
    sums: &mut DeviceBuffer<T>,
) -> hip_kernels::Result {
    let (shape, length) = (x.shape(), x.len());
    if shape.len() == 4 {
        return sum_channels(stream, x, sums);
    }
    let images = [shape[0], shape[1], 1, shape[2..].iter().product()];
    let x = x.packed(stream, "output's gradient", length)?;
    sum_channels(stream, View::dense(x.span(), &images)?, sums)
}
