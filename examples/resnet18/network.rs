//! ResNet-18 for inference. Each convolution, with its batch norm, shortcut and ReLU, is one call.

use anyhow::{Result, bail};
use hip_nn::{Binary, Constant, Conv2d, Conv2dPlan, Fusion, Gemm, Pool2d, Tensor, Unary};
use hip_rs::Stream;

use crate::weights::Weights;

/// The filters and the first stride of `layer1` to `layer4`.
const STAGES: [(usize, usize); 4] = [(64, 1), (128, 2), (256, 2), (512, 2)];
const FEATURES: usize = 512;
const BATCH_NORM_EPSILON: f32 = 1e-5;
const STEM_POOL: Pool2d = Pool2d::max([3, 3]).stride([2, 2]).padding([1, 1]);

/// A network that was fine-tuned may have any number.
pub fn count_classes(weights: &Weights) -> Result<usize> {
    match weights.shape("fc.weight")? {
        &[classes, FEATURES] if classes > 0 => Ok(classes),
        shape => bail!(
            "fc.weight in {} is {shape:?}, and a ResNet-18's is [classes, {FEATURES}]",
            weights.path().display()
        ),
    }
}

pub struct ResNet18 {
    stem: FoldedConv,
    blocks: Vec<Block>,
    classifier_weights: Tensor<f32>,
    classifier_bias: Tensor<f32>,
}

impl ResNet18 {
    /// Uploads the weights, and plans for images of the shape `input`.
    pub fn load(stream: &Stream, weights: &Weights, input: &[usize]) -> Result<Self> {
        let loader = Loader { stream, weights };
        let stem =
            loader.conv(["conv1", "bn1"], input, Filters { count: 64, side: 7, stride: 2 })?;
        let mut shape = STEM_POOL.output_shape(stem.plan.output_shape())?.to_vec();
        let mut blocks = Vec::new();
        for (stage, (filters, first_stride)) in (1..).zip(STAGES) {
            for (index, stride) in [first_stride, 1].into_iter().enumerate() {
                let block =
                    loader.block(&format!("layer{stage}.{index}"), &shape, filters, stride)?;
                shape = block.second.plan.output_shape().to_vec();
                blocks.push(block);
            }
        }
        let classes = count_classes(weights)?;
        let classifier_weights = weights.tensor(stream, "fc.weight", &[classes, FEATURES])?;
        let classifier_bias = weights.tensor(stream, "fc.bias", &[classes])?;
        Ok(Self { stem, blocks, classifier_weights, classifier_bias })
    }

    /// The logits, as `[batch, classes]`.
    pub fn forward(&self, stream: &Stream, images: &Tensor<f32>) -> Result<Tensor<f32>> {
        let edges = self.stem.forward(stream, images, Fusion::new().relu())?;
        let mut maps = STEM_POOL.forward(stream, &edges)?;
        for block in &self.blocks {
            maps = block.forward(stream, &maps)?;
        }
        let features = Pool2d::global_average().forward(stream, &maps)?;
        let features = features.reshape(&[images.shape()[0], FEATURES])?;
        let (weights, bias) = (&self.classifier_weights, &self.classifier_bias);
        Ok(Gemm::new().transpose_b().forward(stream, &features, weights, Some(bias))?)
    }
}

/// Two convolutions, and a shortcut around them.
struct Block {
    first: FoldedConv,
    second: FoldedConv,
    /// Brings the shortcut to the output's shape, where the input has another.
    downsample: Option<FoldedConv>,
}

impl Block {
    fn forward(&self, stream: &Stream, input: &Tensor<f32>) -> Result<Tensor<f32>> {
        let hidden = self.first.forward(stream, input, Fusion::new().relu())?;
        let downsample = |conv: &FoldedConv| conv.forward(stream, input, Fusion::new());
        let downsampled = self.downsample.as_ref().map(downsample).transpose()?;
        let shortcut = downsampled.as_ref().unwrap_or(input);
        self.second.forward(stream, &hidden, Fusion::new().residual(shortcut).relu())
    }
}

/// A convolution whose weights and bias include the batch norm that follows it.
struct FoldedConv {
    plan: Conv2dPlan<f32>,
    weights: Constant<f32>,
    bias: Tensor<f32>,
}

impl FoldedConv {
    fn forward(
        &self,
        stream: &Stream,
        input: &Tensor<f32>,
        then: Fusion<'_, f32>,
    ) -> Result<Tensor<f32>> {
        Ok(self.plan.forward_fused(stream, input, &self.weights, then.bias(&self.bias))?)
    }
}

struct Filters {
    count: usize,
    side: usize,
    stride: usize,
}

struct Loader<'a> {
    stream: &'a Stream,
    weights: &'a Weights,
}

impl Loader<'_> {
    fn block(&self, block: &str, input: &[usize], count: usize, stride: usize) -> Result<Block> {
        let conv = |names: [&str; 2], input: &[usize], side, stride| {
            let [conv, norm] = names.map(|name| format!("{block}.{name}"));
            self.conv([&conv, &norm], input, Filters { count, side, stride })
        };
        let first = conv(["conv1", "bn1"], input, 3, stride)?;
        let second = conv(["conv2", "bn2"], first.plan.output_shape(), 3, 1)?;
        let downsample = (second.plan.output_shape() != input)
            .then(|| conv(["downsample.0", "downsample.1"], input, 1, stride))
            .transpose()?;
        Ok(Block { first, second, downsample })
    }

    fn conv(
        &self,
        [conv, norm]: [&str; 2],
        input: &[usize],
        Filters { count, side, stride }: Filters,
    ) -> Result<FoldedConv> {
        let (stream, shape) = (self.stream, [count, input[1], side, side]);
        let mut weights = self.weights.tensor(stream, &format!("{conv}.weight"), &shape)?;
        let (scale, bias) = self.batch_norm(norm, count)?;
        Binary::Mul.forward_in_place(stream, &mut weights, &scale.reshape(&[count, 1, 1, 1])?)?;
        let settings = Conv2d::new().stride([stride; 2]).padding([side / 2; 2]);
        Ok(FoldedConv {
            plan: settings.plan(stream, input, &shape)?,
            weights: weights.into_constant(),
            bias,
        })
    }

    /// With its statistics fixed, a batch norm is `x * scale + shift`. This gives the two.
    fn batch_norm(&self, norm: &str, channels: usize) -> Result<(Tensor<f32>, Tensor<f32>)> {
        let stream = self.stream;
        let load = |part| self.weights.tensor(stream, &format!("{norm}.{part}"), &[channels]);
        let epsilon = Tensor::full(stream, &[], BATCH_NORM_EPSILON)?;
        let variance = Binary::Add.forward(stream, &load("running_var")?, &epsilon)?;
        let deviation = Unary::Sqrt.forward(stream, &variance)?;
        let scale = Binary::Div.forward(stream, &load("weight")?, &deviation)?;
        let scaled_mean = Binary::Mul.forward(stream, &load("running_mean")?, &scale)?;
        Ok((scale, Binary::Sub.forward(stream, &load("bias")?, &scaled_mean)?))
    }
}
