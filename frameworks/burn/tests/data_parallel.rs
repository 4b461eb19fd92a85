//! Burn's data-parallel training. It takes over every backward pass of its process, so it has one to itself.

mod regression;

use burn::tensor::distributed::{DistributedConfig, ReduceOperation};
use burn::train::ExecutionStrategy;

#[test]
fn burn_train_sums_the_gradients_of_two_gpus() {
    let open = |target| hip_burn::device(&hip_sim::device(target).unwrap()).unwrap().autodiff();
    let devices = ["gfx803", "gfx1100"].map(open).to_vec();
    let settings = DistributedConfig { all_reduce_op: ReduceOperation::Mean };
    let strategy = ExecutionStrategy::ddp(devices.clone(), settings);
    // Burn 0.22.1 hangs if one worker reaches its next backward pass before the other has left this one, as it can
    // with so small a model.
    let in_step = std::sync::Barrier::new(devices.len());
    let line = regression::train(&devices[0], strategy, move |_| _ = in_step.wait());
    regression::assert_fitted(line.unwrap());
}
