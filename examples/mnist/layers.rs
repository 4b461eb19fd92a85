//! Layers, made of hip-nn's operators.
//!
//! There is no autograd: `forward` gives what `backward` will need, and `backward` takes the output's
//! gradient, leaves each parameter's gradient beside it, and passes the input's on.

use hip_nn::{
    Adam, AdamState, BatchNorm, Binary, Conv2d, Conv2dPlan, Gemm, Pool2d, Provider, Reduce, Result,
    Statistics, Tensor, Unary,
};
use hip_rs::Stream;

const WINDOW: usize = 5;
const POOL: Pool2d = Pool2d::max([2, 2]);

/// A tensor that is learnt.
pub struct Parameter {
    pub value: Tensor<f32>,
    pub adam: AdamState,
    gradient: Tensor<f32>,
}

impl Parameter {
    fn new(stream: &Stream, value: Tensor<f32>) -> Result<Self> {
        let adam = AdamState::initial(stream, value.shape())?;
        Ok(Self { gradient: Tensor::zeros(stream, value.shape())?, adam, value })
    }

    /// Uniform within 1 / sqrt(inputs to each output), as in PyTorch.
    fn random(stream: &Stream, shape: &[usize], seed: u64) -> Result<Self> {
        let bound = (shape[1..].iter().product::<usize>() as f32).sqrt().recip();
        let scalar = |value| Tensor::full(stream, &[], value);
        let unit = Tensor::rand(stream, shape, seed)?;
        let stretched = Binary::Mul.forward(stream, &unit, &scalar(2.0 * bound)?)?;
        Self::new(stream, Binary::Sub.forward(stream, &stretched, &scalar(bound)?)?)
    }

    pub fn update(&mut self, stream: &Stream, optimizer: Adam) -> Result<()> {
        optimizer.step(stream, &mut self.value, &self.gradient, &mut self.adam)
    }
}

/// Which statistics batch norm uses.
#[derive(Clone, Copy)]
pub enum Mode {
    /// The batch's own, which join the running ones with this weight.
    Training { momentum: f64 },
    /// The running ones, so that an image's result does not depend on its batch.
    Testing,
}

/// Convolution, batch norm, ReLU and max pooling. The norm's shift does the work of a bias.
pub struct Block {
    conv: Conv2dPlan<f32>,
    pub weights: Parameter,
    pub scale: Parameter,
    pub shift: Parameter,
    pub running: Statistics,
}

/// What a block's backward pass needs of its forward pass.
pub struct Saved {
    input: Tensor<f32>,
    convolved: Tensor<f32>,
    batch: Option<Statistics>,
    activated: Tensor<f32>,
}

impl Block {
    pub fn new(stream: &Stream, input: &[usize], filters: usize, seed: u64) -> Result<Self> {
        let shape = [filters, input[1], WINDOW, WINDOW];
        Ok(Self {
            // MIOpen may choose another algorithm in another run, and a resumed run must not differ.
            conv: Conv2d::new().provider(Provider::Builtin).plan(stream, input, &shape)?,
            weights: Parameter::random(stream, &shape, seed)?,
            scale: Parameter::new(stream, Tensor::ones(stream, &[filters])?)?,
            shift: Parameter::new(stream, Tensor::zeros(stream, &[filters])?)?,
            running: Statistics::initial(stream, filters)?,
        })
    }

    pub fn output_shape(&self) -> Result<[usize; 4]> {
        POOL.output_shape(self.conv.output_shape())
    }

    pub fn forward(
        &mut self,
        stream: &Stream,
        input: Tensor<f32>,
        mode: Mode,
    ) -> Result<(Tensor<f32>, Saved)> {
        let norm = BatchNorm::new();
        let convolved = self.conv.forward(stream, &input, &self.weights.value, None)?;
        let batch = match mode {
            Mode::Training { momentum } => Some(norm.momentum(momentum).measure(
                stream,
                &convolved,
                Some(&mut self.running),
            )?),
            Mode::Testing => None,
        };
        let (scale, shift) = (&self.scale.value, &self.shift.value);
        let statistics = batch.as_ref().unwrap_or(&self.running);
        let normalised = norm.forward(stream, &convolved, scale, shift, statistics)?;
        let activated = Unary::Relu.forward(stream, &normalised)?;
        let pooled = POOL.forward(stream, &activated)?;
        Ok((pooled, Saved { input, convolved, batch, activated }))
    }

    /// Stops at the convolution's output, since nobody needs the gradient of the first input.
    /// [`input_gradient`](Self::input_gradient) goes on from there.
    pub fn backward(
        &mut self,
        stream: &Stream,
        Saved { input, convolved, batch, activated }: Saved,
        gradient: &Tensor<f32>,
    ) -> Result<Tensor<f32>> {
        let gradient = POOL.backward(stream, &activated, gradient)?;
        let gradient = Unary::Relu.backward(stream, &activated, &gradient)?;
        let (norm, scale) = (BatchNorm::new(), &self.scale.value);
        let gradients = match &batch {
            Some(batch) => norm.backward_training(stream, &convolved, scale, batch, &gradient)?,
            None => norm.backward_inference(stream, &convolved, scale, &self.running, &gradient)?,
        };
        (self.scale.gradient, self.shift.gradient) = (gradients.scale, gradients.shift);
        self.conv.backward_weights_into(
            stream,
            &input,
            &gradients.input,
            &mut self.weights.gradient,
        )?;
        Ok(gradients.input)
    }

    pub fn input_gradient(&self, stream: &Stream, gradient: &Tensor<f32>) -> Result<Tensor<f32>> {
        self.conv.backward_data(stream, &self.weights.value, gradient)
    }
}

/// `input * transpose(weights) + bias`.
pub struct Linear {
    pub weights: Parameter,
    pub bias: Parameter,
}

impl Linear {
    pub fn new(stream: &Stream, inputs: usize, outputs: usize, seed: u64) -> Result<Self> {
        Ok(Self {
            weights: Parameter::random(stream, &[outputs, inputs], seed)?,
            bias: Parameter::new(stream, Tensor::zeros(stream, &[outputs])?)?,
        })
    }

    pub fn forward(&self, stream: &Stream, input: &Tensor<f32>) -> Result<Tensor<f32>> {
        Gemm::new().transpose_b().forward(
            stream,
            input,
            &self.weights.value,
            Some(&self.bias.value),
        )
    }

    pub fn backward(
        &mut self,
        stream: &Stream,
        input: &Tensor<f32>,
        gradient: &Tensor<f32>,
    ) -> Result<Tensor<f32>> {
        let Self { weights, bias } = self;
        Reduce::Sum.forward_into(stream, gradient, &[0], &mut bias.gradient)?;
        Gemm::new().transpose_a().forward_into(
            stream,
            gradient,
            input,
            None,
            &mut weights.gradient,
        )?;
        Gemm::new().forward(stream, gradient, &weights.value, None)
    }
}
