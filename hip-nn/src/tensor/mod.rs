//! A dense array in device memory.

mod assemble;
mod constant;
mod create;
mod display;
mod patterns;
mod rearrange;
mod selection;
mod shared;
mod view;
mod view_mut;

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub use assemble::Padding;
pub use constant::Constant;
use hip_kernels::Layout;
use hip_rs::internal::forbid_replay_on_this_thread;
use hip_rs::{Device, DeviceBuffer, DeviceSlice, DeviceSliceMut, Lend, Loans, Stream};
pub use shared::SharedTensor;
pub use view::View;
pub use view_mut::ViewMut;

use crate::optimizer::SgdRounding;
use crate::{Element, Error, Result};

const MOST_AXES: usize = 32;

/// A dense array in device memory, in C order: the last dimension varies fastest. It has at most 32.
///
/// Any stream of its device can use it. Work on different streams is ordered for you.
///
/// Methods such as [`narrow`](Self::narrow) and [`transposed`](Self::transposed) give a [`View`] of its
/// elements, which copies nothing and goes wherever a `&Tensor` does.
pub struct Tensor<T: Element> {
    /// Shared only with views, which borrow this tensor, or among `SharedTensor`s.
    buffer: Arc<DeviceBuffer<T>>,
    /// All of the buffer in C order, unless this tensor is inside a view or a `SharedTensor`.
    layout: Layout,
    /// For a view with gaps: the copy that `as_slice` has made.
    dense: OnceLock<Arc<DeviceBuffer<T>>>,
    /// `Sgd` has no state of its own type, so what it remembers of rounding travels with its tensors.
    rounding: Option<Box<SgdRounding>>,
    /// For a `Constant` and its views.
    kept: Option<Arc<constant::Kept<T>>>,
}

impl<T: Element> Tensor<T> {
    fn new(buffer: DeviceBuffer<T>, layout: Layout) -> Self {
        Self {
            buffer: Arc::new(buffer),
            layout,
            dense: OnceLock::new(),
            rounding: None,
            kept: None,
        }
    }

    /// The same memory in another layout.
    fn sharing(&self, layout: Layout) -> Self {
        let (buffer, kept) = (Arc::clone(&self.buffer), self.kept.clone());
        Self { buffer, layout, dense: OnceLock::new(), rounding: None, kept }
    }

    /// Copies `data`, in C order, to a new tensor on the stream's device. Fails unless `shape` has as
    /// many elements as `data`.
    pub fn from_slice(stream: &Stream, data: &[T], shape: &[usize]) -> Result<Self> {
        let layout = layout_of_length(shape, data.len())?;
        Ok(Self::new(stream.upload(data)?, layout))
    }

    /// A tensor of zeros on the stream's device.
    pub fn zeros(stream: &Stream, shape: &[usize]) -> Result<Self> {
        let layout = layout_of(shape)?;
        Ok(Self::new(stream.zeros(layout.len())?, layout))
    }

    /// Makes a tensor of memory that is already on a device, such as your own kernel's result. Nothing
    /// is copied. Fails unless `shape` has as many elements as `buffer`.
    pub fn from_buffer(buffer: DeviceBuffer<T>, shape: &[usize]) -> Result<Self> {
        let layout = layout_of_length(shape, buffer.len())?;
        Ok(Self::new(buffer, layout))
    }

    /// Waits for the work that writes this tensor, and copies it to the host.
    pub fn to_vec(&self, stream: &Stream) -> Result<Vec<T>> {
        match self.layout.is_dense() {
            true => Ok(stream.download(self.as_slice())?),
            false => self.copy(stream)?.to_vec(stream),
        }
    }

    /// Waits for the work that writes a tensor of one element, and gives that element.
    pub fn item(&self, stream: &Stream) -> Result<T> {
        if self.len() != 1 {
            let shape = self.shape();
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

    /// Gives the tensor another shape. Fails, and changes nothing, unless that has as many elements.
    pub fn set_shape(&mut self, shape: &[usize]) -> Result<()> {
        let layout = layout_of(shape)?;
        if layout.len() != self.len() {
            return Err(Error::invalid_shape(format!(
                "a tensor of {:?} cannot take the shape {shape:?}, which has another number of elements",
                self.shape()
            )));
        }
        self.layout = layout;
        Ok(())
    }

    /// The length of each dimension.
    pub fn shape(&self) -> &[usize] {
        self.layout.shape()
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.layout.len()
    }

    /// Whether a dimension is 0.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The device that holds the tensor.
    pub fn device(&self) -> &Device {
        self.buffer.device()
    }

    /// The elements in C order, to copy from with [`Stream::copy`] or to pass to your own kernel.
    ///
    /// # Panics
    /// A [`View`] whose elements do not follow one another in memory is copied by the first call, which
    /// panics if the device fails or lacks the memory. Call [`copy`](Self::copy) to get an error instead.
    pub fn as_slice(&self) -> DeviceSlice<'_, T> {
        if self.layout.is_dense() {
            return self.buffer.slice(self.layout.span()).expect("a tensor holds its elements");
        }
        forbid_replay_on_this_thread("`as_slice` copies a view only once; use `copy`");
        let copy = || self.whole_buffer(&self.device().create_stream()?);
        self.dense.get_or_init(|| copy().expect("a view could not be copied")).as_ref().into()
    }

    /// The elements in C order, to copy into with [`Stream::copy`] or for your own kernel to write.
    pub fn as_mut_slice(&mut self) -> DeviceSliceMut<'_, T> {
        self.buffer_mut().into()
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
        let layout = layout_of(shape)?;
        // SAFETY: each caller has a launcher write every element, and drops the tensor if that fails.
        let buffer = unsafe { stream.uninit(layout.len()) }?;
        Ok(Self::new(buffer, layout))
    }

    pub(crate) fn view(&self) -> hip_kernels::View<'_, T> {
        hip_kernels::View::new(&*self.buffer, Cow::Borrowed(&self.layout))
            .expect("a tensor holds its elements")
    }

    /// A buffer of just its elements in C order, for those who take no views. It is a copy if need be.
    pub(crate) fn whole_buffer(&self, stream: &Stream) -> Result<Arc<DeviceBuffer<T>>> {
        match self.is_whole() {
            true => Ok(Arc::clone(&self.buffer)),
            false => Ok(self.copy(stream)?.buffer),
        }
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn is_whole(&self) -> bool {
        self.layout.is_dense() && self.len() == self.buffer.len()
    }

    pub(crate) fn buffer_mut(&mut self) -> &mut DeviceBuffer<T> {
        unshared(&mut self.buffer)
    }

    pub(crate) fn buffer_and_rounding(&mut self) -> (&mut DeviceBuffer<T>, &mut SgdRounding) {
        (unshared(&mut self.buffer), self.rounding.get_or_insert_default())
    }
}

impl<T: Element> Lend for Tensor<T> {
    fn lend<'a>(&'a mut self, loans: &mut Loans<'a>) {
        let (buffer, rounding) = self.buffer_and_rounding();
        buffer.lend(loans);
        loans.offer(&mut rounding.remainders);
    }
}

fn unshared<T>(buffer: &mut Arc<DeviceBuffer<T>>) -> &mut DeviceBuffer<T> {
    Arc::get_mut(buffer).expect("a tensor cannot be written after a view of it has been leaked")
}

impl<T: Element> fmt::Debug for Tensor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tensor<{}>({:?} on {})", T::KERNEL_TYPE, self.shape(), self.device().name())
    }
}

fn layout_of(shape: &[usize]) -> Result<Layout> {
    if shape.len() > MOST_AXES {
        let axes = shape.len();
        return Err(Error::too_large(format!(
            "a tensor may have {MOST_AXES} axes, and not {axes}"
        )));
    }
    Layout::dense(shape).map_err(|error| Error::too_large(error.to_string()))
}

fn layout_of_length(shape: &[usize], given: usize) -> Result<Layout> {
    let layout = layout_of(shape)?;
    match layout.len() {
        needed if needed == given => Ok(layout),
        needed => Err(Error::invalid_shape(format!(
            "a tensor of {shape:?} has {needed} elements, but {given} were given"
        ))),
    }
}
