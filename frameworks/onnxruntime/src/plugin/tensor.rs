//! ONNX Runtime's tensors, and its types.

use std::cell::Cell;
use std::ffi::c_void;

use anyhow::{Result, anyhow};
use hip_nn::hip_rs::{Device, DeviceBuffer};
use hip_nn::{DataType, SharedTensor, Tensor, dispatch};

use super::api::{check, get, ort, slice};
use super::generated::*;
use crate::value::{Host, SMALL, Shape};

thread_local! {
    /// An allocator can only answer with null. The tensor's next user, on the same thread, reports why.
    pub static ALLOCATION_FAILURE: Cell<Option<anyhow::Error>> = const { Cell::new(None) };
}

/// Ours, or else the name that ONNX has for it.
pub fn data_type(code: ONNXTensorElementDataType) -> Result<DataType, String> {
    let lacking = match code.0 {
        1 => return Ok(DataType::F32),
        2 => return Ok(DataType::U8),
        6 => return Ok(DataType::I32),
        7 => return Ok(DataType::I64),
        9 => return Ok(DataType::Bool),
        10 => return Ok(DataType::F16),
        12 => return Ok(DataType::U32),
        16 => return Ok(DataType::Bf16),
        3 => "int8",
        4 => "uint16",
        5 => "int16",
        8 => "string",
        11 => "double",
        13 => "uint64",
        14 | 15 => "complex",
        17..=20 => "float8",
        21 | 22 => "int4",
        other => return Err(format!("number {other}")),
    };
    Err(lacking.into())
}

/// The lengths of a tensor or of a declared one, where an unknown one is negative.
///
/// # Safety
/// `info` must be valid.
pub unsafe fn dimensions(info: *const OrtTensorTypeAndShapeInfo) -> Result<Vec<i64>> {
    // SAFETY: the list has room for them all.
    unsafe {
        let mut lengths = vec![0; get!(GetDimensionsCount(info))?];
        check(ort!(GetDimensions(info, lengths.as_mut_ptr(), lengths.len()))).map(|()| lengths)
    }
}

/// Where a tensor's bytes are, whatever its type.
pub struct Bytes {
    pub address: *mut c_void,
    pub count: usize,
}

impl Bytes {
    /// # Safety
    /// `value` must be valid.
    pub unsafe fn of(value: *const OrtValue) -> Result<Self> {
        // SAFETY: as the caller promises.
        let (address, count) =
            unsafe { (get!(GetTensorData(value))?.cast_mut(), get!(GetTensorSizeInBytes(value))?) };
        if address.is_null() && count > 0 {
            return Err(ALLOCATION_FAILURE.take().unwrap_or(anyhow!("a tensor has no memory")));
        }
        Ok(Self { address, count })
    }
}

/// A tensor of one of our types.
pub struct Foreign {
    pub data_type: DataType,
    pub shape: Shape,
    pub bytes: Bytes,
}

impl Foreign {
    /// # Safety
    /// `value` must be valid.
    pub unsafe fn of(value: *const OrtValue) -> Result<Self> {
        // SAFETY: the description is ours to release, once it has been read.
        unsafe {
            let info = get!(GetTensorTypeAndShape(value))?;
            let (code, lengths) = (get!(GetTensorElementType(info)), dimensions(info));
            ort!(ReleaseTensorTypeAndShapeInfo(info));
            let data_type =
                data_type(code?).map_err(|name| anyhow!("the type {name} is not supported"))?;
            Ok(Self {
                data_type,
                shape: crate::operators::lengths(&lengths?)?,
                bytes: Bytes::of(value)?,
            })
        }
    }

    /// # Safety
    /// The tensor must be in the host's memory, and outlive the result.
    pub unsafe fn host_bytes(&self) -> &[u8] {
        // SAFETY: as the caller promises.
        unsafe { slice(self.bytes.address.cast(), self.bytes.count) }
    }

    /// A copy, unless it is large.
    ///
    /// # Safety
    /// The tensor must be in the host's memory.
    pub unsafe fn small(&self) -> Result<Option<Host>> {
        let is_small = self.bytes.count / self.data_type.size() <= SMALL;
        // SAFETY: as the caller promises.
        is_small
            .then(|| Host::from_bytes(self.data_type, &self.shape, unsafe { self.host_bytes() }))
            .transpose()
    }

    /// # Safety
    /// As for [`DeviceBuffer::from_raw`].
    pub unsafe fn on(&self, device: &Device) -> Result<SharedTensor> {
        let Bytes { address, count } = self.bytes;
        dispatch!(self.data_type, T: Element => {
            // SAFETY: as the caller promises.
            let buffer = unsafe { DeviceBuffer::from_raw(device, address.cast::<T>(), count / size_of::<T>()) }?;
            Ok(Tensor::from_buffer(buffer, &self.shape)?.into())
        })
    }
}
