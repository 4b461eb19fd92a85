//! The layers that have parameters. Each updates them as its gradient passes through.

use hip_nn::hip_rs::Stream;
use hip_nn::{Adam, AdamState, Binary, Conv2d, Conv2dPlan, GroupNorm, Result, Same, Tensor, Unary};

const NORM: GroupNorm = GroupNorm::new(2);

struct Parameter {
    values: Tensor<f32>,
    state: AdamState,
}

impl Parameter {
    fn new(stream: &Stream, values: Tensor<f32>) -> Result<Self> {
        Ok(Self { state: AdamState::initial(stream, values.shape())?, values })
    }

    fn step(&mut self, stream: &Stream, adam: Adam, gradient: &Tensor<f32>) -> Result<()> {
        adam.step(stream, &mut self.values, gradient, &mut self.state)
    }
}

/// A convolution with a bias, which keeps the size.
pub struct Convolution {
    plan: Conv2dPlan<f32>,
    weights: Parameter,
    bias: Parameter,
}

impl Convolution {
    pub fn new(
        stream: &Stream,
        input: [usize; 4],
        [filters, side]: [usize; 2],
        seed: u64,
    ) -> Result<Self> {
        let shape = [filters, input[1], side, side];
        let spread = ((input[1] * side * side) as f32).recip().sqrt();
        let mut weights = Tensor::randn(stream, &shape, seed)?;
        Binary::Mul.forward_scalar_in_place(stream, &mut weights, spread)?;
        Ok(Self {
            plan: Conv2d::new().same_padding(Same::Upper).plan(stream, &input, &shape)?,
            weights: Parameter::new(stream, weights)?,
            bias: Parameter::new(stream, Tensor::zeros(stream, &[filters])?)?,
        })
    }

    pub fn forward(&self, stream: &Stream, x: &Tensor<f32>) -> Result<Tensor<f32>> {
        self.plan.forward(stream, x, &self.weights.values, Some(&self.bias.values))
    }

    /// Gives the gradient of `x`.
    pub fn learn(
        &mut self,
        stream: &Stream,
        adam: Adam,
        x: &Tensor<f32>,
        dy: &Tensor<f32>,
    ) -> Result<Tensor<f32>> {
        let dx = self.plan.backward_data(stream, &self.weights.values, dy)?;
        self.weights.step(stream, adam, &self.plan.backward_weights(stream, x, dy)?)?;
        self.bias.step(stream, adam, &self.plan.backward_bias(stream, dy)?)?;
        Ok(dx)
    }
}

/// A 3x3 convolution, group norm and SiLU.
pub struct Block {
    convolution: Convolution,
    scale: Parameter,
    shift: Parameter,
}

/// The values of a block's forward pass, which its gradient needs.
pub struct Trace {
    input: Tensor<f32>,
    sums: Tensor<f32>,
    normalised: Tensor<f32>,
    pub output: Tensor<f32>,
}

impl Block {
    pub fn new(stream: &Stream, input: [usize; 4], filters: usize, seed: u64) -> Result<Self> {
        Ok(Self {
            convolution: Convolution::new(stream, input, [filters, 3], seed)?,
            scale: Parameter::new(stream, Tensor::ones(stream, &[filters])?)?,
            shift: Parameter::new(stream, Tensor::zeros(stream, &[filters])?)?,
        })
    }

    pub fn forward(&self, stream: &Stream, input: Tensor<f32>) -> Result<Trace> {
        let sums = self.convolution.forward(stream, &input)?;
        let normalised =
            NORM.forward(stream, &sums, Some(&self.scale.values), Some(&self.shift.values))?;
        Ok(Trace { output: Unary::Silu.forward(stream, &normalised)?, input, sums, normalised })
    }

    /// Gives the gradient of the trace's input.
    pub fn learn(
        &mut self,
        stream: &Stream,
        adam: Adam,
        trace: &Trace,
        dy: &Tensor<f32>,
    ) -> Result<Tensor<f32>> {
        let slopes = Unary::Silu.backward(stream, &trace.normalised, dy)?;
        let gradients = NORM.backward(stream, &trace.sums, Some(&self.scale.values), &slopes)?;
        self.scale.step(stream, adam, &gradients.weight)?;
        self.shift.step(stream, adam, &gradients.bias)?;
        self.convolution.learn(stream, adam, &trace.input, &gradients.input)
    }
}
