//! Moves elements between the host and GPUs.

use burn_backend::{Bytes, DType, ExecutionError, TensorData};
use hip_nn::hip_rs::Stream;
use hip_nn::{Element, SharedTensor, Tensor, dispatch};

use super::failure::{Failure, Outcome};
use super::{HipDevice, HipTensor, types};

impl HipTensor {
    /// Queues a copy of elements in C order, which need not be aligned.
    pub(crate) fn from_bytes(
        bytes: &[u8],
        shape: &[usize],
        dtype: DType,
        device: &HipDevice,
    ) -> Self {
        Self::create(device, |queue, stream| {
            dispatch!(types::data_type(dtype)?, T: Element => {
                let buffer = queue.with_staging(stream, |staging| staging.upload_bytes::<T>(stream, bytes))?;
                Ok(SharedTensor::from(Tensor::from_buffer(buffer, shape)?))
            })
        })
    }
}

pub(super) fn upload(data: TensorData, device: &HipDevice) -> HipTensor {
    HipTensor::from_bytes(data.as_bytes(), data.shape(), data.dtype(), device)
}

pub(super) fn download(
    tensor: HipTensor,
) -> impl Future<Output = Result<TensorData, ExecutionError>> + Send {
    let read = tensor.queue.clone().attempt(|stream| {
        let x = tensor.take()?;
        dispatch!(x.data_type(), T: Element => to_data(stream, x.get::<T>()?))
    });
    std::future::ready(read.map_err(Failure::report))
}

fn to_data<T: Element>(stream: &Stream, x: &Tensor<T>) -> Outcome<TensorData> {
    let dtype = types::dtype(hip_nn::DataType::of::<T>());
    Ok(TensorData::from_bytes(Bytes::from_elems(x.to_vec(stream)?), x.shape(), dtype))
}

pub(super) fn to_device(tensor: HipTensor, device: &HipDevice) -> HipTensor {
    match tensor.queue.device == *device {
        true => HipTensor::create(device, |_, _| tensor.take()),
        false => HipTensor::create(device, |_, stream| fetch(stream, Portable::of(tensor)?)),
    }
}

/// Elements in C order, which another GPU can copy.
#[derive(Clone)]
pub(super) struct Portable {
    pub tensor: SharedTensor,
    stream: Stream,
}

impl Portable {
    pub fn of(tensor: HipTensor) -> Outcome<Self> {
        tensor.queue.clone().attempt(|stream| {
            let x = tensor.take()?;
            let tensor =
                dispatch!(x.data_type(), T: Element => x.into_tensor::<T>(stream).map(Into::into))?;
            Ok(Self { tensor, stream: stream.clone() })
        })
    }
}

/// `source` on the stream's device.
pub(super) fn fetch(stream: &Stream, source: Portable) -> Outcome<SharedTensor> {
    let x = source.tensor;
    if x.device() == stream.device() {
        return Ok(x);
    }
    dispatch!(x.data_type(), T: Element => {
        let x = x.get::<T>()?;
        if !std::ptr::eq(x.device().runtime().api(), stream.device().runtime().api()) {
            return Ok(Tensor::from_slice(stream, &x.to_vec(&source.stream)?, x.shape())?.into());
        }
        let mut copy = Tensor::<T>::zeros(stream, x.shape())?;
        stream.copy_from_peer(x.as_slice(), copy.as_mut_slice())?;
        Ok(copy.into())
    })
}
