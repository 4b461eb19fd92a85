//! The three directions of a 3-D convolution, each as 2-D ones over batches of slices.

use std::sync::OnceLock;

use hip_kernels::conv::{DepthPhase, Problem, Slicing, Volume};
use hip_rs::{Device, Stream};

use super::directions::Directions;
use super::engine::Outcome;
use super::{Fusion, Request};
use crate::{Binary, Float, Provider, Tensor};

/// The default limit on temporary memory is no less, so that a small problem takes few launches.
const LEAST_WORKSPACE: usize = 16 << 20;
/// A larger batch of slices would be no faster.
const LARGEST_BATCH: usize = 256 << 20;

pub(super) struct Volumes<T> {
    request: Request,
    volume: Volume,
    weights: [usize; 5],
    /// For the forward pass and the weights' gradient.
    whole: Batches<T>,
    /// For the input's gradient, made when it is first needed.
    phases: OnceLock<Vec<(DepthPhase, Batches<T>)>>,
}

/// A 2-D convolution that takes the images of two slicings in equal batches.
struct Batches<T> {
    /// Of its input and its output.
    slicings: [Slicing; 2],
    count: usize,
    /// The images of each batch. The last is filled up with zeros.
    length: usize,
    directions: Directions<T>,
}

impl<T: Float> Batches<T> {
    fn new(
        device: &Device,
        request: &Request,
        slicings: [Slicing; 2],
        [rows, columns]: [usize; 2],
    ) -> Outcome<Self> {
        let bytes =
            |shape: &[usize]| shape.iter().fold(size_of::<T>(), |a, &b| a.saturating_mul(b));
        let tensors: usize = slicings.iter().map(|each| bytes(&each.shape())).sum();
        let image = slicings.map(|each| bytes(&each.batch_shape(1)));
        // The slices get half of the limit, and the kernels the other half.
        let half = request.workspace_limit.unwrap_or(tensors.max(LEAST_WORKSPACE)) / 2;
        let most = (half.min(LARGEST_BATCH) / image[0].saturating_add(image[1])).max(1);
        let count = slicings[0].images().div_ceil(most).max(1);
        let length = slicings[0].images().div_ceil(count);

        let [input, [_, filters, height, width]] = slicings.map(|each| each.batch_shape(length));
        let weights = [filters, input[1] / request.settings.groups, rows, columns];
        let problem = Problem::new::<T>(input, weights, &request.settings)?;
        let problem = problem.cropped([height, width]).expect("the planes were sized for it");
        let problem = problem.with_workspace_limit(problem.workspace_limit() / 2);
        let request =
            Request { workspace_limit: request.workspace_limit.map(|_| half), ..*request };
        let directions = Directions::new(device, &request, [input, weights], Ok(problem))?;
        Ok(Self { slicings, count, length, directions })
    }

    fn firsts(&self) -> impl Iterator<Item = usize> {
        (0..self.count).map(|batch| batch * self.length)
    }

    /// Room for a batch of the input and one of the output.
    fn buffers(&self, stream: &Stream) -> Outcome<[Tensor<T>; 2]> {
        let room =
            |side: usize| Tensor::unwritten(stream, &self.slicings[side].batch_shape(self.length));
        Ok([room(0)?, room(1)?])
    }

    /// Has `convolve` make each batch of `result` from one of `source`, which is the input for a `side`
    /// of 0, and the output for 1.
    fn map(
        &self,
        stream: &Stream,
        (side, source): (usize, &Tensor<T>),
        result: &mut Tensor<T>,
        convolve: impl Fn(&Tensor<T>, &mut Tensor<T>) -> Outcome,
    ) -> Outcome {
        let source = packed(stream, source)?;
        let mut buffers = self.buffers(stream)?;
        buffers.rotate_left(side);
        let [from, to] = &mut buffers;
        for first in self.firsts() {
            self.slicings[side].gather(stream, source.borrowed(), first, from.buffer_mut())?;
            convolve(from, to)?;
            self.slicings[1 - side].scatter(stream, to.buffer_mut(), first, result.buffer_mut())?;
        }
        Ok(())
    }
}

impl<T: Float> Volumes<T> {
    pub(super) fn new(
        device: &Device,
        request: Request,
        volume: Volume,
        weights: [usize; 5],
    ) -> Outcome<Self> {
        if request.provider == Provider::Miopen {
            let why = "a convolution in three dimensions runs on our kernels, and not on MIOpen";
            return Err(miopen_rs::Error::unsupported(why).into());
        }
        let request = Request { provider: Provider::Builtin, ..request };
        let whole = Batches::new(device, &request, volume.slicings(), [weights[3], weights[4]])?;
        Ok(Self { request, volume, weights, whole, phases: OnceLock::new() })
    }

    pub(super) fn device(&self) -> &Device {
        self.whole.directions.device()
    }

    pub(super) fn plan_forward(&self, stream: &Stream) -> Outcome {
        self.whole.directions.plan_forward(stream).map(drop)
    }

    pub(super) fn plan_data(&self, stream: &Stream) -> Outcome {
        self.phases()?.iter().try_for_each(|(_, each)| each.directions.plan_data(stream).map(drop))
    }

    /// From the input and the weights.
    pub(super) fn forward(
        &self,
        stream: &Stream,
        [input, weights]: [&Tensor<T>; 2],
        bias: Option<&Tensor<T>>,
        output: &mut Tensor<T>,
    ) -> Outcome {
        let (directions, fusion) = (&self.whole.directions, Fusion { bias, ..Fusion::new() });
        self.whole.map(stream, (0, input), output, |x, y| {
            directions.forward(stream, [x, weights], fusion, y.buffer_mut())
        })
    }

    /// From the output's gradient and the weights.
    pub(super) fn data(
        &self,
        stream: &Stream,
        [slopes, weights]: [&Tensor<T>; 2],
        bias: Option<&Tensor<T>>,
        result: &mut Tensor<T>,
    ) -> Outcome {
        // Planning may refuse, so it comes before the first write.
        self.plan_data(stream)?;
        let phases = self.phases()?;
        let covered: usize = phases.iter().map(|(phase, _)| phase.input.images()).sum();
        if covered < result.shape()[0] * result.shape()[2] {
            match bias {
                Some(bias) => bias.reshaped(&[bias.len(), 1, 1, 1])?.expand_into(stream, result),
                None => result.fill(stream, T::zeroed()),
            }?;
        }
        for (phase, batches) in phases {
            // Here the taps along the depth count as filters.
            let taps =
                weights.slice(2, phase.taps[0]..=phase.taps[1], phase.tap_step)?.flipped(&[2])?;
            let taps = taps.transposed(1, 2)?.copy(stream)?;
            batches.map(stream, (1, slopes), result, |dy, dx| {
                batches.directions.data(stream, [dy, &taps], bias, dx.buffer_mut())
            })?;
        }
        Ok(())
    }

    /// From the input and the output's gradient.
    pub(super) fn weights(
        &self,
        stream: &Stream,
        [input, slopes]: [&Tensor<T>; 2],
        result: &mut Tensor<T>,
    ) -> Outcome {
        let Batches { slicings, count, directions, .. } = &self.whole;
        let operands = [packed(stream, input)?, packed(stream, slopes)?];
        let mut buffers = self.whole.buffers(stream)?;
        let mut total = None;
        for first in self.whole.firsts() {
            for ((slicing, operand), buffer) in slicings.iter().zip(&operands).zip(&mut buffers) {
                slicing.gather(stream, operand.borrowed(), first, buffer.buffer_mut())?;
            }
            if *count == 1 {
                return directions.weights(stream, buffers.each_ref(), result.buffer_mut());
            }
            let mut sums = Tensor::<f32>::unwritten(stream, &self.weights)?;
            directions.weights_in_f32(stream, buffers.each_ref(), sums.buffer_mut())?;
            total = Some(match total {
                Some(earlier) => Binary::Add.forward(stream, &earlier, &sums)?,
                None => sums,
            });
        }
        Ok(total.expect("there is always a batch").cast_into(stream, result)?)
    }

    fn phases(&self) -> Outcome<&[(DepthPhase, Batches<T>)]> {
        if let Some(phases) = self.phases.get() {
            return Ok(phases);
        }
        let (device, [.., rows, columns]) = (self.device(), self.weights);
        let phases = self.volume.phases()?.into_iter().map(|phase| {
            let slicings = [phase.input, phase.output];
            Ok((phase, Batches::new(device, &self.request, slicings, [rows, columns])?))
        });
        let phases = phases.collect::<Outcome<_>>()?;
        Ok(self.phases.get_or_init(|| phases))
    }
}

/// A view with gaps is copied once, and not for each batch.
fn packed<'a, T: Float>(
    stream: &Stream,
    tensor: &'a Tensor<T>,
) -> hip_kernels::Result<hip_kernels::View<'a, T>> {
    tensor.view().packed(stream, "operand", tensor.len())
}
