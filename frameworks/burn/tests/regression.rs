//! A line that burn-train fits, on however many devices.

use burn::data::dataloader::DataLoaderBuilder;
use burn::data::dataloader::batcher::Batcher;
use burn::data::dataset::InMemDataset;
use burn::nn::{Initializer, Linear, LinearConfig};
use burn::optim::SgdConfig;
use burn::prelude::*;
use burn::train::metric::LossMetric;
use burn::train::{
    ExecutionStrategy, InferenceStep, Learner, RegressionOutput, SupervisedTraining, TrainOutput,
    TrainStep,
};

#[derive(Module, Debug)]
pub struct Line {
    layer: Linear,
}

impl InferenceStep for Line {
    type Input = Tensor<2>;
    type Output = RegressionOutput;

    fn step(&self, x: Tensor<2>) -> RegressionOutput {
        let (found, wanted) = (self.layer.forward(x.clone()), x * 3 - 1);
        RegressionOutput::new((found.clone() - wanted.clone()).square().mean(), found, wanted)
    }
}

impl TrainStep for Line {
    type Input = Tensor<2>;
    type Output = RegressionOutput;

    fn step(&self, x: Tensor<2>) -> TrainOutput<RegressionOutput> {
        let output = InferenceStep::step(self, x);
        TrainOutput::new(self, output.loss.backward(), output)
    }
}

struct Column<F>(F);

impl<F: Fn(&Device) + Send + Sync> Batcher<f32, Tensor<2>> for Column<F> {
    fn batch(&self, points: Vec<f32>, device: &Device) -> Tensor<2> {
        self.0(device);
        Tensor::<1>::from_floats(&points[..], device).unsqueeze_dim(1)
    }
}

/// Calls `on_batch` with the device of each batch that it trains on.
pub fn train(
    first: &Device,
    strategy: ExecutionStrategy,
    on_batch: impl Fn(&Device) + Send + Sync + 'static,
) -> Result<Line, String> {
    let points = |count| InMemDataset::new([-1.5, -0.5, 0.5, 1.5].repeat(count));
    let train = DataLoaderBuilder::new(Column(on_batch)).batch_size(4).build(points(12));
    let test = DataLoaderBuilder::new(Column(|_: &Device| ())).batch_size(4).build(points(1));
    let layer = LinearConfig::new(1, 1).with_initializer(Initializer::Zeros).init(first);
    let folder = tempfile::tempdir().unwrap();
    let trained = SupervisedTraining::new(folder.path(), train, test)
        .metrics((LossMetric::new(),))
        .with_application_logger(None)
        .with_training_strategy(strategy.into())
        .num_epochs(2)
        .launch(Learner::new(Line { layer }, SgdConfig::new().init(), 0.25));
    trained.error.map_or(Ok(trained.model), |error| Err(error.to_string()))
}

pub fn assert_fitted(Line { layer }: Line) {
    let [slope, offset]: [f32; 2] =
        [layer.weight.val().into_scalar(), layer.bias.unwrap().val().into_scalar()];
    assert!((slope - 3.0).abs() < 0.01 && (offset + 1.0).abs() < 0.01, "{slope}, {offset}");
}
