//! How many kernels Burn's chains of small operations take, and how long work may wait.

use burn::nn::conv::Conv2dConfig;
use burn::nn::{BatchNormConfig, LinearConfig, PaddingConfig2d};
use burn::optim::{AdamConfig, GradientsParams, SgdConfig};
use burn::prelude::*;
use burn::tensor::Distribution;
use burn::tensor::activation::relu;
use hip_burn::hip_rs;

use crate::{simulated_with, values};

struct Counter(hip_rs::Device, Device);

impl Counter {
    fn new() -> Self {
        let (gpu, device) = simulated_with(hip_sim::Options::new().reports(true));
        Self(gpu, device)
    }

    fn launched(&self) -> Vec<String> {
        self.0.synchronize().unwrap();
        let reports = hip_sim::take_reports(&self.0).unwrap();
        reports.iter().map(|report| report.kernel().into()).collect()
    }

    fn kernels<R>(&self, work: impl FnOnce() -> R) -> (Vec<String>, R) {
        self.1.sync().unwrap();
        self.launched();
        let result = work();
        self.1.sync().unwrap();
        (self.launched(), result)
    }
}

#[test]
fn a_norm_or_a_convolution_takes_its_residual_and_relu() {
    let counter = Counter::new();
    let x = Tensor::<4>::random([2, 4, 4, 4], Distribution::Default, &counter.1);
    let norm = BatchNormConfig::new(4).init(&counter.1);
    let conv =
        Conv2dConfig::new([4, 4], [1, 1]).with_padding(PaddingConfig2d::Same).init(&counter.1);
    // The first use makes the parameters.
    values(norm.forward(conv.forward(x.clone())));
    assert_eq!(counter.kernels(|| relu(norm.forward(x.clone()) + x.clone())).0.len(), 1);
    assert_eq!(counter.kernels(|| relu(x.clone() + conv.forward(x.clone()))).0.len(), 1);
}

#[test]
fn a_batch_norm_in_training_copies_nothing() {
    let counter = Counter::new();
    let device = counter.1.clone().autodiff();
    let x = Tensor::<4>::random([2, 4, 4, 4], Distribution::Default, &device).require_grad();
    let norm = BatchNormConfig::new(4).init(&device);
    values(norm.forward(x.clone()));
    let (forward, y) = counter.kernels(|| norm.forward(x.clone()));
    let (backward, _) = counter.kernels(|| y.backward());
    let all = [&forward[..], &backward].concat();
    assert!(
        all.iter().all(|name| ["chain", "binary", "sum", "batch_norm"]
            .iter()
            .any(|own| name.starts_with(own))),
        "{all:?}"
    );
    assert_eq!((forward.len(), backward.len()), (8, 9), "{all:?}");
}

#[test]
fn an_optimisers_step_takes_one_kernel_for_each_tensor_that_it_changes() {
    let counter = Counter::new();
    let device = counter.1.clone().autodiff();
    for (mut optimizer, expected) in [(SgdConfig::new().init(), 1), (AdamConfig::new().init(), 3)] {
        let mut model = LinearConfig::new(4, 4).with_bias(false).init(&device);
        for _ in 0..2 {
            let gradients = model.forward(Tensor::<2>::ones([2, 4], &device)).sum().backward();
            let gradients = GradientsParams::from_grads(gradients, &model);
            let (kernels, stepped) = counter.kernels(|| optimizer.step(0.1, model, gradients));
            assert_eq!(kernels.len(), expected, "{kernels:?}");
            model = stepped;
        }
    }
}

#[test]
fn a_result_that_is_used_twice_is_computed_once() {
    let counter = Counter::new();
    let x = Tensor::<1>::from_floats([1.0, 4.0], &counter.1);
    let (kernels, (a, b)) = counter.kernels(|| {
        let root = x.clone().sqrt();
        (root.clone() + 1, root * 3)
    });
    assert_eq!((kernels.len(), values(a), values(b)), (3, vec![2.0, 3.0], vec![3.0, 6.0]));
    assert_eq!(values(x), [1.0, 4.0]);
}

#[test]
fn results_that_nobody_asks_for_do_not_keep_their_inputs() {
    const BYTES: usize = 4 << 10;
    let Counter(gpu, device) = Counter::new();
    let fresh = || Tensor::<1>::ones([BYTES / 4], &device);
    let results = Vec::from_iter((0..100).map(|_| fresh() + fresh() + fresh()));
    // A read shows that the server has caught up, and unlike a sync leaves the waiting work alone.
    values(fresh());
    let held = gpu.memory_statistics().in_use / BYTES;
    assert!((results.len()..results.len() + 20).contains(&held), "{held}");
}
