//! What goes wrong reaches the program with its cause, and takes no other tensor with it.

use burn::prelude::*;
use burn::tensor::module::conv2d;
use burn::tensor::ops::ConvOptions;
use burn::tensor::quantization::QuantScheme;
use burn::tensor::{BoolStore, DType};

use crate::{assert_holds, error_of, simulated, simulated_with, values};

#[test]
fn running_out_of_memory_loses_no_other_tensor() {
    let (_, device) = simulated_with(hip_sim::Options::new().memory(64 << 20));
    let weights = Tensor::<1>::from_floats([1.0, 2.0], &device);
    let huge = weights.clone().expand([1 << 24, 2]).exp();
    let error = error_of((huge * weights.clone().unsqueeze()).sum());
    assert_holds(&error, "cannot allocate 33554432 elements of f32");
    assert_holds(&error, "hipErrorOutOfMemory");
    assert_eq!(values(weights * 2), [2.0, 4.0]);
    device.sync().unwrap();
}

#[test]
fn a_bad_shape_that_burn_lets_through_is_named() {
    let (_, device) = simulated();
    let image = Tensor::<4>::ones([1, 2, 3, 3], &device);
    let options = ConvOptions::new([1, 1], [0, 0], [1, 1], 1);
    let filters = Tensor::ones([4, 2, 1, 1], &device);
    let error = error_of(conv2d(image.clone(), filters, Some(Tensor::ones([3], &device)), options));
    assert_holds(&error, "the bias in the shape [4], and was given [3]");
    assert_eq!(values(image.sum()), [18.0]);
}

#[test]
fn an_index_out_of_range_fails_the_next_read_only() {
    let (_, device) = simulated();
    let row = Tensor::<1>::from_floats([1.0, 2.0], &device);
    let error = error_of(row.clone().select(0, Tensor::from_ints([5], &device)));
    assert_holds(&error, "the index 5 is out of range");
    assert_eq!(values(row), [1.0, 2.0]);
}

#[test]
fn a_failure_that_is_never_read_fails_one_sync() {
    let (_, device) = simulated();
    drop(Tensor::<1>::zeros([2], (&device, DType::F64)));
    assert_holds(&device.sync().unwrap_err().to_string(), "hip-burn has no tensors of f64");
    device.sync().unwrap();
}

#[test]
fn the_device_declares_just_the_types_that_it_has() {
    let (_, device) = simulated();
    let own = [DType::F32, DType::F16, DType::BF16, DType::I32, DType::I64, DType::U32, DType::U8];
    assert!(
        own.into_iter()
            .chain([DType::Bool(BoolStore::Native)])
            .all(|dtype| device.supports_dtype(dtype))
    );
    let lacking = [DType::F64, DType::Flex32, DType::I16, DType::I8, DType::U64, DType::U16];
    let quantised = DType::QFloat(QuantScheme::default());
    assert!(!lacking.into_iter().chain([quantised]).any(|dtype| device.supports_dtype(dtype)));
}

#[test]
fn a_quantised_tensor_is_an_error_that_says_so() {
    use burn_backend::ops::{FloatTensorOps, QTensorOps};
    use hip_burn::backend::{Hip, HipDevice};

    let device = HipDevice::new(&simulated().0).unwrap();
    let x = Hip::float_from_data([1.0f32, 2.0].into(), &device);
    let quantised = Hip::quantize_dynamic(x, &QuantScheme::default());
    let error = burn_backend::read_sync(Hip::q_into_data(quantised)).unwrap_err();
    assert_holds(&error.to_string(), "hip-burn has no quantised tensors");
}

#[test]
fn positions_that_a_byte_cannot_hold_are_refused() {
    let (_, device) = simulated();
    let last = |count| {
        Tensor::<1, Int>::zeros([count], (&device, DType::U8))
            .slice_fill(count - 1, 1)
            .argmax(0)
            .float()
    };
    assert_eq!(values(last(256)), [255.0]);
    assert_holds(&error_of(last(257)), "cast to i32 first");
}

#[test]
fn a_transform_past_the_limit_is_refused() {
    let (_, device) = simulated();
    let (real, _) = burn::signal::rfft(Tensor::<1>::ones([4], &device), 0, Some(1 << 14));
    assert_holds(&error_of(real), "1 to 8192 points, and not of 16384");
}

#[test]
fn an_unknown_extension_fails_only_its_result() {
    use burn_ir::{CustomOpIr, TensorIr};

    let (_, device) = simulated();
    let kept = Tensor::<1>::from_floats([1.0], &device);
    let burn::backend::DispatchDevice::Remote(remote) = device.as_dispatch() else { panic!() };
    let client = burn::remote::CustomOpClient::new(remote);
    let result = TensorIr::uninit(client.create_empty_handle(), [1].into(), DType::F32);
    drop(client.register(CustomOpIr::new("somebody::else", &[], &[result])));
    assert_holds(&device.sync().unwrap_err().to_string(), "somebody::else");
    assert_eq!(values(kept), [1.0]);
}

#[test]
fn a_read_that_is_too_long_for_burn_is_refused() {
    let (_, device) = simulated();
    let one = Tensor::<1>::ones([1], &device);
    assert_holds(&error_of(one.clone().expand([1 << 28])), "take it in slices");
    assert_eq!(values(one), [1.0]);
}

#[test]
fn with_no_gpu_the_error_is_the_runtimes() {
    let Err(cause) = hip_burn::hip_rs::Runtime::system().and_then(|all| all.best_device()) else {
        return hip_burn::best_device().unwrap().sync().unwrap();
    };
    let error = hip_burn::best_device().unwrap_err();
    assert_eq!((error.kind(), error.to_string()), (hip_burn::ErrorKind::Hip, cause.to_string()));
    assert!(hip_burn::devices().is_err());
}
