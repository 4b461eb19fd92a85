//! ResNet-18 as torchvision trains it: with each batch's statistics, and SGD with momentum.

use anyhow::Result;
use hip_nn::{
    BatchNorm, Binary, Conv2d, Conv2dPlan, CrossEntropy, Fusion, Gemm, Labels, Pool2d, Reduce, Sgd,
    Statistics, Unary,
};
use hip_rs::Stream;

use crate::weights::Weights;

type Tensor = hip_nn::Tensor<f32>;

const OPTIMIZER: Sgd = Sgd::new(1e-3).momentum(0.9);
const STEM_POOL: Pool2d = Pool2d::max([3, 3]).stride([2, 2]).padding([1, 1]);

struct Parameter {
    value: Tensor,
    velocity: Tensor,
}

impl Parameter {
    fn new(s: &Stream, value: Tensor) -> Result<Self> {
        Ok(Self { velocity: Tensor::zeros(s, value.shape())?, value })
    }

    fn update(&mut self, s: &Stream, gradient: &Tensor) -> Result<()> {
        Ok(OPTIMIZER.step(s, &mut self.value, gradient, Some(&mut self.velocity))?)
    }
}

/// A convolution and its batch norm.
struct Layer {
    conv: Conv2dPlan<f32>,
    weights: Parameter,
    scale: Parameter,
    shift: Parameter,
    running: Statistics,
}

/// What a layer's forward pass leaves for its backward pass.
struct Pass {
    convolved: Tensor,
    batch: Statistics,
    output: Tensor,
}

impl Layer {
    fn new(s: &Stream, input: &[usize], [filters, side, stride]: [usize; 3]) -> Result<Self> {
        let shape = [filters, input[1], side, side];
        Ok(Self {
            conv: Conv2d::new()
                .stride([stride; 2])
                .padding([side / 2; 2])
                .plan(s, input, &shape)?,
            weights: Parameter::new(s, Weights.tensor(s, "conv", &shape)?)?,
            scale: Parameter::new(s, Tensor::ones(s, &[filters])?)?,
            shift: Parameter::new(s, Tensor::zeros(s, &[filters])?)?,
            running: Statistics::initial(s, filters)?,
        })
    }

    fn forward(&mut self, s: &Stream, input: &Tensor, then: Fusion<'_, f32>) -> Result<Pass> {
        let convolved = self.conv.forward(s, input, &self.weights.value, None)?;
        let batch = BatchNorm::new().measure(s, &convolved, Some(&mut self.running))?;
        let per_channel = [&self.scale.value, &self.shift.value, &batch.mean, &batch.variance];
        let output = BatchNorm::new().forward_fused(s, &convolved, per_channel, then)?;
        Ok(Pass { convolved, batch, output })
    }

    /// Updates the norm from the gradient of its output, and gives that of the convolution's.
    fn train_norm(&mut self, s: &Stream, pass: &Pass, slopes: &Tensor) -> Result<Tensor> {
        let (input, scale) = (&pass.convolved, &self.scale.value);
        let gradients = BatchNorm::new().backward_training(s, input, scale, &pass.batch, slopes)?;
        self.scale.update(s, &gradients.scale)?;
        self.shift.update(s, &gradients.shift)?;
        Ok(gradients.input)
    }

    fn train_conv(&mut self, s: &Stream, input: &Tensor, slopes: &Tensor) -> Result<()> {
        self.weights.update(s, &self.conv.backward_weights(s, input, slopes)?)
    }

    /// Updates both, and gives the input's gradient.
    fn train(
        &mut self,
        s: &Stream,
        input: &Tensor,
        pass: &Pass,
        slopes: &Tensor,
    ) -> Result<Tensor> {
        let slopes = self.train_norm(s, pass, slopes)?;
        let gradient = self.conv.backward_data(s, &self.weights.value, &slopes)?;
        self.train_conv(s, input, &slopes).map(|()| gradient)
    }
}

/// Two layers, and a shortcut around them that may have a third. It holds those layers or their passes.
struct Block<T> {
    first: T,
    second: T,
    shortcut: Option<T>,
}

impl Block<Layer> {
    fn new(s: &Stream, input: &[usize], filters: usize) -> Result<Self> {
        let stride = filters / input[1];
        let first = Layer::new(s, input, [filters, 3, stride])?;
        let second = Layer::new(s, first.conv.output_shape(), [filters, 3, 1])?;
        let shortcut = (stride > 1).then(|| Layer::new(s, input, [filters, 1, stride]));
        Ok(Self { first, second, shortcut: shortcut.transpose()? })
    }

    fn forward(&mut self, s: &Stream, input: &Tensor) -> Result<Block<Pass>> {
        let first = self.first.forward(s, input, Fusion::new().relu())?;
        let shortcut = self.shortcut.as_mut().map(|layer| layer.forward(s, input, Fusion::new()));
        let shortcut = shortcut.transpose()?;
        let residual = shortcut.as_ref().map_or(input, |pass| &pass.output);
        let second =
            self.second.forward(s, &first.output, Fusion::new().residual(residual).relu())?;
        Ok(Block { first, second, shortcut })
    }

    fn train(
        &mut self,
        s: &Stream,
        input: &Tensor,
        Block { first, second, shortcut }: Block<Pass>,
        slopes: &Tensor,
    ) -> Result<Tensor> {
        let mut around = Unary::Relu.backward(s, &second.output, slopes)?;
        let hidden = self.second.train(s, &first.output, &second, &around)?;
        let hidden = Unary::Relu.backward(s, &first.output, &hidden)?;
        let mut gradient = self.first.train(s, input, &first, &hidden)?;
        if let Some((layer, pass)) = self.shortcut.as_mut().zip(shortcut) {
            around = layer.train(s, input, &pass, &around)?;
        }
        Binary::Add.forward_in_place(s, &mut gradient, &around)?;
        Ok(gradient)
    }
}

pub struct ResNet18Training {
    stem: Layer,
    blocks: Vec<Block<Layer>>,
    weights: Parameter,
    bias: Parameter,
}

impl ResNet18Training {
    /// The real network's first layer has a `width` of 64.
    pub fn new(s: &Stream, images: &[usize], width: usize, classes: usize) -> Result<Self> {
        let stem = Layer::new(s, images, [width, 7, 2])?;
        let mut shape = STEM_POOL.output_shape(stem.conv.output_shape())?.to_vec();
        let mut blocks = Vec::new();
        for factor in [1, 1, 2, 2, 4, 4, 8, 8] {
            let block = Block::new(s, &shape, factor * width)?;
            shape = block.second.conv.output_shape().to_vec();
            blocks.push(block);
        }
        let weights = Parameter::new(s, Weights.tensor(s, "fc", &[classes, shape[1]])?)?;
        Ok(Self { stem, blocks, weights, bias: Parameter::new(s, Tensor::zeros(s, &[classes])?)? })
    }

    /// Updates every parameter, and gives the loss that they had.
    pub fn step(&mut self, s: &Stream, images: &Tensor, labels: &Labels) -> Result<f32> {
        let stem = self.stem.forward(s, images, Fusion::new().relu())?;
        let (pooled, maxima) = STEM_POOL.forward_with_indices(s, &stem.output)?;
        let mut passes = Vec::new();
        for block in &mut self.blocks {
            passes.push(block.forward(s, latest(&passes, &pooled))?);
        }
        let (loss, mut slopes) = self.train_classifier(s, latest(&passes, &pooled), labels)?;
        for block in self.blocks.iter_mut().rev() {
            let pass = passes.pop().expect("each block made one");
            slopes = block.train(s, latest(&passes, &pooled), pass, &slopes)?;
        }
        let slopes = STEM_POOL.backward_from_maxima(s, stem.output.shape(), &maxima, &slopes)?;
        let slopes = Unary::Relu.backward(s, &stem.output, &slopes)?;
        let slopes = self.stem.train_norm(s, &stem, &slopes)?;
        self.stem.train_conv(s, images, &slopes)?;
        Ok(loss.item(s)?)
    }

    /// Gives the loss, and the gradient of `maps`.
    fn train_classifier(
        &mut self,
        s: &Stream,
        maps: &Tensor,
        labels: &Labels,
    ) -> Result<(Tensor, Tensor)> {
        let (pool, criterion) = (Pool2d::global_average(), CrossEntropy::mean());
        let features = pool.forward(s, maps)?.reshape(&maps.shape()[..2])?;
        let (weights, bias) = (&self.weights.value, &self.bias.value);
        let logits = Gemm::new().transpose_b().forward(s, &features, weights, Some(bias))?;
        let slopes = criterion.backward(s, &logits, labels, &Tensor::ones(s, &[])?)?;
        let gradient = Gemm::new().forward(s, &slopes, weights, None)?;
        let gradient = gradient.reshape(&pool.output_shape(maps.shape())?)?;
        self.weights.update(s, &Gemm::new().transpose_a().forward(s, &slopes, &features, None)?)?;
        self.bias.update(s, &Reduce::Sum.forward(s, &slopes, &[0])?)?;
        Ok((criterion.forward(s, &logits, labels)?, pool.backward(s, maps, &gradient)?))
    }
}

/// The output of the last of `passes`, or the input of the first block.
fn latest<'a>(passes: &'a [Block<Pass>], pooled: &'a Tensor) -> &'a Tensor {
    passes.last().map_or(pooled, |pass| &pass.second.output)
}
