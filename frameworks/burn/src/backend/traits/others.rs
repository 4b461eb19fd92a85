use burn_backend::DeviceId;
use burn_backend::distributed::{CollectiveTensor, DistributedOps, ReduceOperation};
use burn_backend::ops::{QTensorOps, TransactionOps};
use burn_backend::quantization::{QuantScheme, QuantizationParametersPrimitive};

use super::common::names::*;
use crate::backend::tensor::Value;
use crate::backend::{collective, types};

impl TransactionOps<Self> for Hip {}

impl DistributedOps<Self> for Hip {
    methods! {
        all_reduce(x: HipTensor, how: ReduceOperation, gpus: Vec<DeviceId>) -> CollectiveTensor<Self> = {
            let gpus = gpus.into_iter().map(burn_backend::Device::from_id).collect();
            CollectiveTensor::new(collective::all_reduce(x, how, gpus))
        };
    }

    /// A sum waits for its parts by itself, when it is first used.
    fn sync_collective(_: &HipDevice) {}
}

// Every quantised tensor is a failure, which each operation passes on.
impl QTensorOps<Self> for Hip {
    methods! {
        q_from_data(data: TensorData, device: &HipDevice) = transfer::upload(data, device);
        quantize(x: HipTensor, _: &QuantScheme, _: QuantizationParametersPrimitive<Self>) =
            x.then(|_, _| Err::<Value, _>(types::no_quantization()));
        dequantize(x: HipTensor, _: FloatDType) = x;
        q_to_device(x: HipTensor, device: &HipDevice) = transfer::to_device(x, device);
        q_reshape(x: HipTensor, _: Shape) = x;
        q_swap_dims(x: HipTensor, _: usize, _: usize) = x;
        q_permute(x: HipTensor, _: &[usize]) = x;
        q_flip(x: HipTensor, _: &[usize]) = x;
        q_into_data(x: HipTensor) -> impl Future<Output = Result<TensorData, ExecutionError>> + Send = transfer::download(x);
    }
}
