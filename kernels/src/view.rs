//! The operand of a launcher: device memory, and a layout that lies within it.

use std::borrow::Cow;

use hip_rs::{DeviceBuffer, DeviceSlice, Stream};

use crate::error::invalid;
use crate::launch::check_count;
use crate::{Element, Layout, Result, copy};

/// The bytes of the widest access that a kernel makes.
pub(crate) const WIDEST_ACCESS: usize = 16;

/// Elements in device memory, with a shape and strides. Every one of them is in bounds.
///
/// A launcher reads it in place where its kernel can, with wide loads if it is aligned for them.
/// Otherwise the launcher makes a dense copy first.
pub struct View<'a, T> {
    memory: Memory<'a, T>,
    layout: Cow<'a, Layout>,
}

enum Memory<'a, T> {
    Borrowed(DeviceSlice<'a, T>),
    Copied(DeviceBuffer<T>),
}

impl<'a, T: Element> View<'a, T> {
    /// The elements of `memory` at the places that `layout` gives.
    pub fn new(memory: impl Into<DeviceSlice<'a, T>>, layout: Cow<'a, Layout>) -> Result<Self> {
        Self { memory: Memory::Borrowed(memory.into()), layout }.checked()
    }

    /// All of `memory`, in C order.
    pub fn dense(memory: impl Into<DeviceSlice<'a, T>>, shape: &[usize]) -> Result<Self> {
        let (memory, layout) = (memory.into(), Layout::dense(shape)?);
        check_count("operand", memory.len(), layout.len())?;
        Self::new(memory, Cow::Owned(layout))
    }

    /// The same memory under the layout that `change` makes of this one.
    pub fn rearranged(self, change: impl FnOnce(&Layout) -> Result<Layout>) -> Result<Self> {
        Self { layout: Cow::Owned(change(&self.layout)?), ..self }.checked()
    }

    /// Its elements repeated to fill `shape`, by NumPy's rules.
    pub fn broadcast(self, shape: &[usize]) -> Result<Self> {
        if self.shape() == shape { Ok(self) } else { self.rearranged(|own| own.broadcast(shape)) }
    }

    fn checked(self) -> Result<Self> {
        let (span, length) = (self.layout.span(), self.memory().len());
        if span.start > span.end || span.end > length {
            return invalid(format!(
                "a view reaches the places {span:?} of only {length} elements"
            ));
        }
        Ok(self)
    }

    /// The same view for a shorter time, so that this one can be used again.
    pub fn borrowed(&self) -> View<'_, T> {
        View { memory: Memory::Borrowed(self.memory()), layout: Cow::Borrowed(&self.layout) }
    }

    /// Where its elements lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The length of each axis.
    pub fn shape(&self) -> &[usize] {
        self.layout.shape()
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.layout.len()
    }

    /// Whether it has no elements.
    pub fn is_empty(&self) -> bool {
        self.layout.is_empty()
    }

    fn memory(&self) -> DeviceSlice<'_, T> {
        match &self.memory {
            Memory::Borrowed(slice) => *slice,
            Memory::Copied(buffer) => buffer.into(),
        }
    }

    /// The memory from its lowest element to its highest, which is what a kernel is given.
    pub fn span(&self) -> DeviceSlice<'_, T> {
        self.memory().slice(self.layout.span()).expect("checked when the view was made")
    }

    /// Whether its span starts where `run` elements can be loaded at once.
    pub(crate) fn is_aligned_for(&self, run: usize) -> bool {
        self.span().alignment() >= run * size_of::<T>()
    }

    /// This view if `is_usable`, or else a dense and aligned copy, which is queued on `stream`.
    pub(crate) fn or_copy(
        self,
        stream: &Stream,
        is_usable: impl FnOnce(&Self) -> bool,
    ) -> Result<Self> {
        if is_usable(&self) { Ok(self) } else { self.copied(stream) }
    }

    /// A dense and aligned copy, which is queued on `stream`.
    pub(crate) fn copied(self, stream: &Stream) -> Result<Self> {
        let layout = Cow::Owned(Layout::dense(self.shape())?);
        Ok(Self { memory: Memory::Copied(self.to_buffer(stream)?), layout })
    }

    /// Its elements in C order, in a new buffer.
    pub(crate) fn to_buffer(&self, stream: &Stream) -> Result<DeviceBuffer<T>> {
        // SAFETY: `gather` writes every element, and after an error the buffer is dropped.
        let mut buffer = unsafe { stream.uninit(self.len()) }?;
        copy::gather(stream, self.borrowed(), &mut buffer)?;
        Ok(buffer)
    }

    /// Its elements in C order with no gaps, copied only if need be. There must be `length` of them.
    pub(crate) fn made_dense(self, stream: &Stream, name: &str, length: usize) -> Result<Self> {
        check_count(name, self.len(), length)?;
        self.or_copy(stream, |view| view.layout.is_dense())
    }

    /// The same, for a kernel that may use the widest loads without asking.
    pub fn packed(self, stream: &Stream, name: &str, length: usize) -> Result<Self> {
        check_count(name, self.len(), length)?;
        self.or_copy(stream, |view| {
            view.layout.is_dense() && view.span().alignment() >= WIDEST_ACCESS
        })
    }
}

/// A whole buffer has one axis.
impl<'a, T: Element> From<&'a DeviceBuffer<T>> for View<'a, T> {
    fn from(buffer: &'a DeviceBuffer<T>) -> Self {
        Self::dense(buffer, &[buffer.len()]).expect("a buffer holds its own elements")
    }
}
