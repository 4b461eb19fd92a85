//! A dense array in device memory.

mod create;
mod display;
mod rearrange;

use std::fmt;

use hip_rs::{Device, DeviceBuffer, DeviceSlice, DeviceSliceMut, Stream};

use crate::optimizer::SgdRounding;
use crate::{Element, Error, Result};

const MOST_AXES: usize = 32;

/// A dense array in device memory, in C order: the last dimension varies fastest. It has at most 32.
///
/// Any stream of its device can use it. Work on different streams is ordered for you.
pub struct Tensor<T: Element> {
    buffer: DeviceBuffer<T>,
    shape: Box<[usize]>,
    /// `Sgd` has no state of its own type, so what it remembers of rounding travels with its tensors.
    rounding: Option<Box<SgdRounding>>,
}

impl<T: Element> Tensor<T> {
    fn new(buffer: DeviceBuffer<T>, shape: &[usize]) -> Self {
        Self { buffer, shape: shape.into(), rounding: None }
    }

    /// Copies `data` to the stream's device.
    pub fn from_slice(stream: &Stream, data: &[T], shape: &[usize]) -> Result<Self> {
        check_length(shape, data.len())?;
        Ok(Self::new(stream.upload(data)?, shape))
    }

    /// A tensor of zeros on the stream's device.
    pub fn zeros(stream: &Stream, shape: &[usize]) -> Result<Self> {
        Ok(Self::new(stream.zeros(element_count(shape)?)?, shape))
    }

    /// Gives a shape to memory that is already on a device.
    pub fn from_buffer(buffer: DeviceBuffer<T>, shape: &[usize]) -> Result<Self> {
        check_length(shape, buffer.len())?;
        Ok(Self::new(buffer, shape))
    }

    /// Waits for the work that writes this tensor, and copies it to the host.
    pub fn to_vec(&self, stream: &Stream) -> Result<Vec<T>> {
        Ok(stream.download(&self.buffer)?)
    }

    /// Waits for the work that writes a tensor of one element, and gives that element.
    pub fn item(&self, stream: &Stream) -> Result<T> {
        if self.len() != 1 {
            let shape = &self.shape;
            return Err(Error::invalid_shape(format!("a tensor of {shape:?} is not one item")));
        }
        Ok(self.to_vec(stream)?[0])
    }

    /// The same memory in another shape of as many elements. Nothing is copied.
    ///
    /// [`set_shape`](Self::set_shape) does this in place, and keeps the tensor if it fails.
    pub fn reshape(mut self, shape: &[usize]) -> Result<Self> {
        self.set_shape(shape).map(|()| self)
    }

    /// Gives it another shape of as many elements.
    pub fn set_shape(&mut self, shape: &[usize]) -> Result<()> {
        if element_count(shape)? != self.len() {
            return Err(Error::invalid_shape(format!(
                "a tensor of {:?} cannot take the shape {shape:?}, which has another number of elements",
                self.shape
            )));
        }
        self.shape = shape.into();
        Ok(())
    }

    /// The length of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.buffer.len()
    }

    /// Whether a dimension is 0.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The device that holds it.
    pub fn device(&self) -> &Device {
        self.buffer.device()
    }

    /// The elements, to copy from or to pass to your own kernel.
    pub fn as_slice(&self) -> DeviceSlice<'_, T> {
        (&self.buffer).into()
    }

    /// The elements, to copy into or for your own kernel to write.
    pub fn as_mut_slice(&mut self) -> DeviceSliceMut<'_, T> {
        (&mut self.buffer).into()
    }

    /// A new tensor, all of which `write` writes.
    pub(crate) fn produce(
        stream: &Stream,
        shape: &[usize],
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Self> {
        let mut tensor = Self::unwritten(stream, shape)?;
        write(&mut tensor).map(|()| tensor)
    }

    /// It must be written whole before it leaves this crate.
    #[expect(unsafe_code, reason = "zeroing each result first would double its memory traffic")]
    pub(crate) fn unwritten(stream: &Stream, shape: &[usize]) -> Result<Self> {
        // SAFETY: each caller has a launcher write every element, and drops the tensor if that fails.
        let buffer = unsafe { stream.uninit(element_count(shape)?) }?;
        Ok(Self::new(buffer, shape))
    }

    pub(crate) fn shaped(&self) -> (&DeviceBuffer<T>, &[usize]) {
        (&self.buffer, &self.shape)
    }

    pub(crate) fn buffer(&self) -> &DeviceBuffer<T> {
        &self.buffer
    }

    pub(crate) fn buffer_mut(&mut self) -> &mut DeviceBuffer<T> {
        &mut self.buffer
    }

    pub(crate) fn buffer_and_rounding(&mut self) -> (&mut DeviceBuffer<T>, &mut SgdRounding) {
        (&mut self.buffer, self.rounding.get_or_insert_default())
    }
}

impl<T: Element> fmt::Debug for Tensor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Tensor<{}>({:?} on {})",
            crate::element::name::<T>(),
            self.shape,
            self.device().name()
        )
    }
}

fn element_count(shape: &[usize]) -> Result<usize> {
    if shape.len() > MOST_AXES {
        let axes = shape.len();
        return Err(Error::too_large(format!(
            "a tensor may have {MOST_AXES} axes, and not {axes}"
        )));
    }
    if shape.contains(&0) {
        return Ok(0);
    }
    shape
        .iter()
        .try_fold(1usize, |count, &length| count.checked_mul(length))
        .ok_or_else(|| Error::too_large(format!("a tensor of {shape:?} is past the address space")))
}

fn check_length(shape: &[usize], given: usize) -> Result<()> {
    match element_count(shape)? {
        needed if needed == given => Ok(()),
        needed => Err(Error::invalid_shape(format!(
            "a tensor of {shape:?} has {needed} elements, but {given} were given"
        ))),
    }
}
