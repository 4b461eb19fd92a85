//! What the launchers share: limits, length checks and the shape of a launch over quads.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, LaunchConfig};

use crate::error::invalid;
use crate::{Error, Result};

/// The type of a constant that the kernels' sources have too, in `device/declared.h`.
pub(crate) type Declared = usize;

/// Kernels hold positions in 31 bits. Those with tiles hold byte offsets in 31 bits too.
pub(crate) const INDEX_LIMIT: usize = i32::MAX as usize;
/// The workgroup of every kernel that is bound by memory.
pub(crate) const PLAIN_THREADS: Declared = 256;

/// For counts that have already been bounded.
pub(crate) fn narrow(count: usize) -> u32 {
    u32::try_from(count).expect("checked against the index range")
}

/// How many elements `shape` has, if that is within the index range.
pub(crate) fn element_count(shape: &[usize]) -> Result<usize> {
    if shape.contains(&0) {
        return Ok(0);
    }
    let count = shape.iter().try_fold(1usize, |count, &length| count.checked_mul(length));
    count.filter(|&count| count <= INDEX_LIMIT).ok_or_else(|| {
        Error::TooLarge(format!(
            "{shape:?} is past the kernels' index range of {INDEX_LIMIT} elements; split it"
        ))
    })
}

/// For the operands of tiled kernels.
pub(crate) fn check_byte_range<T: crate::Element>(what: &str, shape: &[usize]) -> Result {
    let limit = INDEX_LIMIT / size_of::<T>();
    match element_count(shape) {
        Ok(count) if count <= limit => Ok(()),
        _ => Err(Error::TooLarge(format!(
            "{what}, {shape:?}, is past the kernels' index range of {limit} {} elements (2 GiB); \
             split it",
            T::KERNEL_TYPE
        ))),
    }
}

pub(crate) fn check_length<T: Pod>(name: &str, buffer: &DeviceBuffer<T>, needed: usize) -> Result {
    check_count(name, buffer.len(), needed)
}

pub(crate) fn check_count(name: &str, count: usize, needed: usize) -> Result {
    if count == needed {
        Ok(())
    } else {
        invalid(format!("the {name} has {count} elements, not {needed}"))
    }
}

/// Enough workgroups of [`PLAIN_THREADS`] for `length` elements, at `per_thread` each.
pub(crate) fn grid_for(length: usize, per_thread: usize) -> LaunchConfig {
    let workgroups = length.div_ceil(PLAIN_THREADS * per_thread);
    LaunchConfig::new([narrow(workgroups), 1, 1], [narrow(PLAIN_THREADS), 1, 1])
}

/// The elements of a launch in which each thread takes four, as `device/quad.h` describes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extent {
    length: u32,
    is_wide: u32,
}

impl Extent {
    /// `None` if there is nothing to launch.
    pub(crate) fn dense(length: usize) -> Result<Option<Self>> {
        let length = narrow(element_count(&[length])?);
        Ok((length > 0).then_some(Self { length, is_wide: length.is_multiple_of(4).into() }))
    }

    /// Narrow, unless every operand keeps aligned runs of four together.
    pub(crate) fn wide_only_if(self, keeps_runs: bool) -> Self {
        Self { is_wide: self.is_wide & u32::from(keeps_runs), ..self }
    }

    pub(crate) fn is_wide(self) -> bool {
        self.is_wide != 0
    }

    pub(crate) fn config(self) -> LaunchConfig {
        grid_for(self.length as usize, 4)
    }
}
