//! The three directions of a plain convolution of any rank.

use hip_kernels::conv::{Problem, Volume};
use hip_kernels::{Shape, extended};
use hip_rs::Stream;
use hip_rs::internal::ensure_all_on;

use super::Fusion;
use super::directions::Directions;
use super::options::Options;
use super::volumes::Volumes;
use crate::error::Failure;
use crate::{Float, Tensor};

pub(super) type Outcome<T = ()> = Result<T, Failure>;

pub(super) enum Engine<T> {
    /// A sequence is an image of height 1.
    Images(Box<Directions<T>>),
    Volumes(Box<Volumes<T>>),
}

impl<T: Float> Engine<T> {
    /// Also gives the output's shape, whose spatial lengths are cut to `size` if there is one.
    pub(super) fn new<const N: usize>(
        stream: &Stream,
        options: &Options<N>,
        padding: [[usize; 2]; N],
        shapes: [&[usize]; 2],
        size: Option<[usize; N]>,
    ) -> Outcome<(Self, Shape)> {
        const FITS: &str = "the input was sized for it";
        let request = options.request(&padding);
        if N == 3 {
            let [input, weights] = shapes.map(|shape| extended(shape, 1));
            let steps = [options.stride[0], options.dilation[0]];
            let whole = Volume::new::<T>(input, weights, steps, padding[0], &request.settings)?;
            let volume = size.map_or(whole, |size| whole.cropped(extended(&size, 1)).expect(FITS));
            let volumes = Volumes::new(stream.device(), request, volume, weights)?;
            return Ok((Self::Volumes(volumes.into()), volume.slicings()[1].shape()[..].into()));
        }
        let shapes @ [input, weights] = shapes.map(|shape| {
            let [height, width] = extended(&shape[2..], 1);
            [shape[0], shape[1], height, width]
        });
        // Whoever is to run it, a mistake is reported in the same words.
        let mut problem = Problem::new::<T>(input, weights, &request.settings);
        if let Some(size) = size {
            problem = Ok(problem?.cropped(extended(&size, 1)).expect(FITS));
        }
        let directions = Directions::new(stream.device(), &request, shapes, problem)?;
        let output = directions.output_shape();
        Ok((
            Self::Images(directions.into()),
            output[..2].iter().chain(&output[4 - N..]).copied().collect(),
        ))
    }

    pub(super) fn forward(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        fusion: Fusion<'_, T>,
        output: &mut Tensor<T>,
    ) -> Outcome {
        match self {
            Self::Images(own) => own.forward(stream, operands, fusion, output.buffer_mut()),
            Self::Volumes(own) => own.forward(stream, operands, fusion.bias, output),
        }
    }

    pub(super) fn data(
        &self,
        stream: &Stream,
        operands: [&Tensor<T>; 2],
        bias: Option<&Tensor<T>>,
        result: &mut Tensor<T>,
    ) -> Outcome {
        // What no window reaches is written first, by a launch that sees little of this.
        let planned_on = match self {
            Self::Images(own) => own.device(),
            Self::Volumes(own) => own.device(),
        };
        let tensors = operands.into_iter().chain(bias).map(Tensor::device);
        ensure_all_on(stream, tensors.chain([planned_on]))?;
        match self {
            Self::Images(own) => own.data(stream, operands, bias, result.buffer_mut()),
            Self::Volumes(own) => own.data(stream, operands, bias, result),
        }
    }
}
