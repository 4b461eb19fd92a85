//! Batch normalisation.

mod state;

use hip_kernels::batch_norm as kernels;
use hip_kernels::saturating_length;
use hip_rs::Stream;
use hip_rs::internal::ensure_all_on;
pub use state::{BatchNormGradients, Statistics};

use crate::attempt::Attempt;
use crate::forms::{Destination, both_forms};
use crate::{Float, Fusion, Result, Tensor};

/// Normalises each channel of `[batch, channels, ...]`, then scales and shifts it, as PyTorch does.
///
/// The scale, the shift and the statistics are `[channels]`, and always `f32`. In training, the
/// statistics are the batch's own:
///
/// ```
/// # use hip_nn::{BatchNorm, Statistics, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::from_slice(&stream, &[1.0f32, 3.0], &[2, 1])?;
/// let (scale, shift) = (Tensor::ones(&stream, &[1])?, Tensor::zeros(&stream, &[1])?);
/// let mut running = Statistics::initial(&stream, 1)?;
///
/// let norm = BatchNorm::new();
/// let batch = norm.measure(&stream, &x, Some(&mut running))?;
/// let y = norm.forward(&stream, &x, &scale, &shift, &batch)?;
/// assert_eq!(format!("{y:.2}"), "[[-1.00],\n [ 1.00]]");
/// let gradients = norm.backward_training(&stream, &x, &scale, &batch, &y)?;
///
/// let inferred = norm.forward(&stream, &x, &scale, &shift, &running)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BatchNorm {
    epsilon: f64,
    momentum: f64,
}

const ATTEMPT: Attempt = Attempt("batch norm");

impl Default for BatchNorm {
    fn default() -> Self {
        Self::new()
    }
}

impl BatchNorm {
    /// An epsilon of 1e-5 and a momentum of 0.1.
    pub const fn new() -> Self {
        Self { epsilon: 1e-5, momentum: 0.1 }
    }

    /// What is added to the variance.
    pub const fn epsilon(self, epsilon: f64) -> Self {
        Self { epsilon, ..self }
    }

    /// The weight of a new batch in the running averages.
    pub const fn momentum(self, momentum: f64) -> Self {
        Self { momentum, ..self }
    }

    /// Computes the batch's mean and biased variance for each channel. `running` moves towards the
    /// mean and the unbiased variance, unless the batch is empty. Fails if a channel has one value.
    pub fn measure<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        running: Option<&mut Statistics>,
    ) -> Result<Statistics> {
        let channels = [self.check(input, &[])?.shape[1]];
        let unwritten = || Tensor::unwritten(stream, &channels);
        let mut batch = Statistics::new(unwritten()?, unwritten()?);
        self.measure_into(stream, input, running, &mut batch).map(|()| batch)
    }

    /// Does what [`measure`](Self::measure) does, but writes `batch`.
    pub fn measure_into<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        running: Option<&mut Statistics>,
        batch: &mut Statistics,
    ) -> Result<()> {
        let norm = self.check(input, &[("mean", &batch.mean), ("variance", &batch.variance)])?;
        if let Some(Statistics { mean, variance }) = running.as_deref() {
            self.check(input, &[("running mean", mean), ("running variance", variance)])?;
        }
        if let [1, _, 1] = norm.shape {
            return ATTEMPT.refuse(format_args!(
                "training needs more than one value in each channel, and the input is {:?}",
                input.shape()
            ));
        }
        let written = [&*batch].into_iter().chain(running.as_deref());
        ensure_all_on(
            stream,
            written.flat_map(|each| [each.mean.device(), each.variance.device()]),
        )?;
        let running = running.map(|running| (running.buffers_mut(), self.momentum));
        ATTEMPT.run(norm.measure(stream, input.view(), batch.buffers_mut(), running))
    }

    both_forms!(
        /// Computes `(input - mean) / sqrt(variance + epsilon) * scale + shift`. Fails unless the scale,
        /// the shift and the statistics each have one value for each channel.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            scale: &Tensor<f32>,
            shift: &Tensor<f32>,
            statistics: &Statistics,
        ) -> Result<Tensor<T>> {
            let per_channel = [scale, shift, &statistics.mean, &statistics.variance];
            self.normalise(stream, input, per_channel, Fusion::new(), output)
        }

        /// Does what [`forward`](Self::forward) does, and then the residual and the ReLU of `fusion` in the same
        /// kernel. `per_channel` holds the scale, the shift, the mean and the variance. Fails if `fusion` has a
        /// bias, whose place the shift takes.
        #[into(forward_fused_into, output)]
        pub fn forward_fused<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            per_channel: [&Tensor<f32>; 4],
            fusion: Fusion<'_, T>,
        ) -> Result<Tensor<T>> {
            self.normalise(stream, input, per_channel, fusion, output)
        }
    );

    fn normalise<T: Float, D: Destination<T>>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        [scale, shift, mean, variance]: [&Tensor<f32>; 4],
        fusion: Fusion<'_, T>,
        output: D,
    ) -> Result<D::Written> {
        let named = [("mean", mean), ("variance", variance), ("scale", scale), ("shift", shift)];
        let (norm, per_channel) = (self.check(input, &named)?, named.map(|(_, each)| each.view()));
        if fusion.bias.is_some() {
            return ATTEMPT.refuse("it takes no bias: add that to the shift");
        }
        if let Some(residual) = fusion.residual {
            ATTEMPT.expect("residual", residual, input.shape())?;
        }
        let then = (fusion.residual.map(Tensor::view), fusion.relu);
        ATTEMPT.write(stream, ("output", output), input.shape(), |y| {
            norm.apply(stream, input.view(), per_channel, then, y)
        })
    }

    /// Computes the gradients of the input, the scale and the shift, where `batch` is what
    /// [`measure`](Self::measure) made of `input`.
    pub fn backward_training<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        scale: &Tensor<f32>,
        batch: &Statistics,
        output_gradient: &Tensor<T>,
    ) -> Result<BatchNormGradients<T>> {
        produce(stream, input, scale, |all| {
            self.backward_training_into(stream, input, scale, batch, output_gradient, all)
        })
    }

    /// Does what [`backward_training`](Self::backward_training) does, but writes `gradients`.
    pub fn backward_training_into<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        scale: &Tensor<f32>,
        batch: &Statistics,
        output_gradient: &Tensor<T>,
        gradients: &mut BatchNormGradients<T>,
    ) -> Result<()> {
        self.backward(stream, [input, output_gradient], scale, batch, true, gradients)
    }

    /// Computes the gradients of the input, the scale and the shift, where the statistics are fixed, as
    /// in a frozen layer.
    pub fn backward_inference<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        scale: &Tensor<f32>,
        running: &Statistics,
        output_gradient: &Tensor<T>,
    ) -> Result<BatchNormGradients<T>> {
        produce(stream, input, scale, |all| {
            self.backward_inference_into(stream, input, scale, running, output_gradient, all)
        })
    }

    /// Does what [`backward_inference`](Self::backward_inference) does, but writes `gradients`.
    pub fn backward_inference_into<T: Float>(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        scale: &Tensor<f32>,
        running: &Statistics,
        output_gradient: &Tensor<T>,
        gradients: &mut BatchNormGradients<T>,
    ) -> Result<()> {
        self.backward(stream, [input, output_gradient], scale, running, false, gradients)
    }

    fn backward<T: Float>(
        &self,
        stream: &Stream,
        operands @ [input, output_gradient]: [&Tensor<T>; 2],
        scale: &Tensor<f32>,
        Statistics { mean, variance }: &Statistics,
        is_training: bool,
        BatchNormGradients { input: dx, scale: dscale, shift: dshift }: &mut BatchNormGradients<T>,
    ) -> Result<()> {
        let named = [("mean", mean), ("variance", variance), ("scale", scale)];
        let norm = self.check(input, &named)?;
        self.check(input, &[("scale's gradient", dscale), ("shift's gradient", dshift)])?;
        ATTEMPT.expect("output's gradient", output_gradient, input.shape())?;
        ATTEMPT.expect("input's gradient", dx, input.shape())?;
        ensure_all_on(stream, [input, output_gradient, dx].map(Tensor::device))?;
        ensure_all_on(stream, [mean, variance, scale, dscale, dshift].map(Tensor::device))?;
        let results = (dx.buffer_mut(), [dscale.buffer_mut(), dshift.buffer_mut()]);
        let (operands, per_channel) =
            (operands.map(Tensor::view), named.map(|(_, each)| each.view()));
        ATTEMPT.run(norm.gradients(stream, operands, per_channel, is_training, results))
    }

    fn check<T: Float>(
        &self,
        input: &Tensor<T>,
        per_channel: &[(&str, &Tensor<f32>)],
    ) -> Result<kernels::BatchNorm> {
        let Self { epsilon, momentum } = *self;
        ATTEMPT.ensure(epsilon >= 0.0, "epsilon", epsilon, "at least 0")?;
        ATTEMPT.ensure((0.0..=1.0).contains(&momentum), "momentum", momentum, "from 0 to 1")?;
        let shape = input.shape();
        let &[batch, channels, ref rest @ ..] = shape else {
            return ATTEMPT.refuse(format_args!("the input, {shape:?}, lacks a batch or channels"));
        };
        per_channel
            .iter()
            .try_for_each(|(name, tensor)| ATTEMPT.expect(name, tensor, &[channels]))?;
        let plane = saturating_length(rest);
        Ok(kernels::BatchNorm { shape: [batch, channels, plane], epsilon: epsilon as f32 })
    }
}

fn produce<T: Float>(
    stream: &Stream,
    input: &Tensor<T>,
    scale: &Tensor<f32>,
    write: impl FnOnce(&mut BatchNormGradients<T>) -> Result<()>,
) -> Result<BatchNormGradients<T>> {
    let per_channel = || Tensor::unwritten(stream, scale.shape());
    let mut gradients = BatchNormGradients::new(
        Tensor::unwritten(stream, input.shape())?,
        per_channel()?,
        per_channel()?,
    );
    write(&mut gradients).map(|()| gradients)
}
