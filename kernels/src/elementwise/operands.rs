//! The operands of an elementwise kernel, as `device/operands.h` takes them.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceSlice, LaunchConfig};

use crate::walk::{Operand, Walk};
use crate::{Element, Layout, Result, View};

/// Where a function finds one of its operands.
pub enum Input<'a, T> {
    /// In memory, in the result's shape.
    View(View<'a, T>),
    /// It is the same for every element.
    Constant(Constant),
    /// In the result's own element, which is then replaced.
    InPlace,
}

impl<'a, T> From<View<'a, T>> for Input<'a, T> {
    fn from(view: View<'a, T>) -> Self {
        Self::View(view)
    }
}

/// The bits of a value, in the form that its kernel reads.
#[derive(Clone, Copy)]
pub struct Constant(u64);

impl Constant {
    /// For a function of floats.
    pub fn float(value: f32) -> Self {
        Self(value.to_bits().into())
    }

    /// For a function of integers or booleans.
    pub fn integer(value: i64) -> Self {
        Self(value.cast_unsigned())
    }

    /// For [`choose`](super::choose), which stores it as it is.
    pub fn element<T: Element>(value: T) -> Self {
        let mut bytes = [0; 8];
        bytes[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
        Self(u64::from_le_bytes(bytes))
    }
}

/// What a launch needs to know of an [`Input`], whatever its type.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Memory(Operand<'a>),
    Constant(Constant),
    InPlace,
}

impl<T: Element> Input<'_, T> {
    pub(super) fn borrowed(&self) -> Input<'_, T> {
        match self {
            Self::View(view) => Input::View(view.borrowed()),
            Self::Constant(constant) => Input::Constant(*constant),
            Self::InPlace => Input::InPlace,
        }
    }

    pub(super) fn source(&self) -> Source<'_> {
        match self {
            Self::View(view) => Source::Memory(view.operand()),
            Self::Constant(constant) => Source::Constant(*constant),
            Self::InPlace => Source::InPlace,
        }
    }

    pub(super) fn span(&self) -> Option<DeviceSlice<'_, T>> {
        if let Self::View(view) = self { Some(view.span()) } else { None }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Operands<const OPERANDS: usize> {
    walk: Walk<OPERANDS>,
    /// An `ElementType`.
    element: u32,
    function: u32,
    parameters: [f32; 2],
    is_constant: [u32; OPERANDS],
    constants: [[u32; 2]; OPERANDS],
}

impl<const N: usize> Operands<N> {
    /// For a whole buffer of `length` elements. `None` if it is empty.
    pub(super) fn new<T: Element>(
        (function, parameters): (u32, [f32; 2]),
        sources: [Source<'_>; N],
        length: usize,
    ) -> Result<Option<Self>> {
        let in_memory =
            sources.map(|each| if let Source::Memory(at) = each { Some(at) } else { None });
        let own;
        let layout = match in_memory.iter().flatten().next() {
            Some(first) if first.layout.is_dense() => first.layout,
            first => {
                own = Layout::dense(first.map_or(&[length][..], |first| first.layout.shape()))?;
                &own
            }
        };
        // Only its shape and strides count, since a walk starts at the span's first element.
        let result = Operand { layout, is_aligned: true };
        let constants =
            sources.map(|each| if let Source::Constant(at) = each { Some(at.0) } else { None });
        Ok(Walk::new(in_memory.map(|each| each.unwrap_or(result)), length)?.map(|walk| Self {
            walk,
            element: T::KERNEL_TYPE as u32,
            function,
            parameters,
            is_constant: constants.map(|bits| bits.is_some().into()),
            constants: constants.map(|bits| bytemuck::cast(bits.unwrap_or(0))),
        }))
    }

    pub(super) fn config(self) -> LaunchConfig {
        self.walk.config()
    }
}
