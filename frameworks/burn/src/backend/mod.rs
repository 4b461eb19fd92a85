//! The Burn backend itself: a translation of Burn's operations to `hip-nn`, which knows nothing of any transport.
//!
//! Burn's operations cannot return errors. So one that fails gives a tensor that holds the failure, as does every
//! operation on that, and reading such a tensor is an error. Other tensors are not touched.

mod collective;
mod compute;
mod deferred;
mod device;
mod extensions;
mod failure;
pub(crate) mod gate;
mod queue;
mod tensor;
mod traits;
mod transfer;
mod types;
pub(crate) mod waiting;

use burn_backend::{
    Backend, BackendTypes, DType, DTypeUsage, DTypeUsageSet, ExecutionError, GraphUnsupported,
};
use burn_ir::{BackendIr, TensorHandle};
pub(crate) use collective::remind_with;
pub use device::HipDevice;
pub(crate) use extensions::{INTEGER_CAST, extensions};
pub(crate) use failure::panic_message;
pub(crate) use queue::locked;
pub use tensor::HipTensor;

/// Burn's [`Backend`] for AMD GPUs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hip;

impl BackendTypes for Hip {
    type Device = HipDevice;
    type FloatTensorPrimitive = HipTensor;
    type IntTensorPrimitive = HipTensor;
    type BoolTensorPrimitive = HipTensor;
    type QuantizedTensorPrimitive = HipTensor;
    type GraphPrimitive = GraphUnsupported;
}

impl Backend for Hip {
    fn name(device: &HipDevice) -> String {
        device.gpu().map_or_else(|_| "hip".into(), |gpu| format!("hip<{}>", gpu.name()))
    }

    fn seed(device: &HipDevice, seed: u64) {
        device.queue().seed(seed);
    }

    fn sync(device: &HipDevice) -> Result<(), ExecutionError> {
        device.queue().synchronize().map_err(failure::Failure::report)
    }

    fn flush(device: &HipDevice) -> Result<(), ExecutionError> {
        device.queue().flush();
        Ok(())
    }

    fn memory_cleanup(device: &HipDevice) {
        // A device that cannot give memory back says so at its next use.
        let _ = device.queue().attempt(|stream| Ok(stream.device().trim()?));
    }

    fn dtype_usage(_: &HipDevice, dtype: DType) -> DTypeUsageSet {
        types::data_type(dtype).map_or(DTypeUsageSet::empty(), |_| DTypeUsage::general())
    }

    fn device_count(_: u16) -> usize {
        HipDevice::count()
    }
}

macro_rules! handles {
    ($($from:ident $into:ident,)+) => {$(
        fn $from(handle: TensorHandle<HipTensor>) -> HipTensor {
            handle.handle.expecting(handle.shape)
        }

        fn $into(tensor: HipTensor) -> HipTensor {
            tensor
        }
    )+};
}

impl BackendIr for Hip {
    type Handle = HipTensor;

    handles!(
        float_tensor float_tensor_handle,
        int_tensor int_tensor_handle,
        bool_tensor bool_tensor_handle,
        quantized_tensor quantized_tensor_handle,
    );
}
