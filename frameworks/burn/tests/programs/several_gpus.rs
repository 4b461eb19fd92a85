//! Several GPUs in one program.

#[path = "../regression.rs"]
mod regression;

use burn::prelude::*;
use burn::tensor::distributed::{ReduceOperation, all_reduce};
use burn::train::{ExecutionStrategy, MultiDeviceOptim};

use crate::{assert_holds, error_of, simulated, values};

fn two() -> [Device; 2] {
    [simulated().1, hip_burn::device(&hip_sim::device("gfx1100").unwrap()).unwrap()]
}

#[test]
fn a_gpu_always_gives_the_same_device() {
    let (gpu, device) = simulated();
    assert_eq!(hip_burn::device(&gpu).unwrap(), device);
    assert_ne!(simulated().1, device);
}

#[test]
fn tensors_and_their_failures_move() {
    let [here, there] = two();
    let x = Tensor::<2>::from_floats([[1.0, 2.0], [3.0, 4.0]], &here);
    assert_eq!(values((x.clone() * 2).transpose().to_device(&there) + 1), [3.0, 7.0, 5.0, 9.0]);
    let truths = x.clone().int().to_device(&there).greater_elem(2).to_device(&here);
    assert_eq!(values(truths.float()), [0.0, 0.0, 1.0, 1.0]);
    assert_holds(
        &error_of(x.cast(burn::tensor::DType::F64).to_device(&there)),
        "no tensors of f64",
    );
}

#[test]
fn each_gpu_gets_the_sum_or_the_failure_of_any() {
    let devices = two();
    let reduce = |parts: [Tensor<1>; 2], how| {
        parts.map(|part| all_reduce(part, how, devices.to_vec()).resolve())
    };
    let parts =
        || [0, 1].map(|at| Tensor::<1>::from_floats([1.0, 10.0], &devices[at]) * (at as f32 + 1.0));
    let (sums, means) =
        (reduce(parts(), ReduceOperation::Sum), reduce(parts(), ReduceOperation::Mean));
    assert_eq!(
        (means.map(values), sums.map(values)),
        ([(); 2].map(|()| vec![1.5, 15.0]), [(); 2].map(|()| vec![3.0, 30.0]))
    );

    let [a, b] = parts();
    let failed = b.cast(burn::tensor::DType::F64).cast(burn::tensor::DType::F32);
    for sum in reduce([a, failed], ReduceOperation::Sum) {
        assert_holds(&error_of(sum), "no tensors of f64");
    }
    let [a, b] = parts();
    for sum in reduce([a, b.sum()], ReduceOperation::Sum) {
        assert_holds(&error_of(sum), "on one GPU, and");
    }
}

#[test]
fn burn_train_shares_the_batches_among_them() {
    let devices = two().map(Device::autodiff).to_vec();
    for optimizer in [MultiDeviceOptim::OptimMainDevice, MultiDeviceOptim::OptimSharded] {
        let strategy = ExecutionStrategy::multi(devices.clone(), optimizer);
        regression::assert_fitted(regression::train(&devices[0], strategy, |_| ()).unwrap());
    }
}
