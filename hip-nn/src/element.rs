//! The types that a tensor can hold.

use std::fmt::{Debug, Display};

use hip_kernels::types::*;

/// A type that a tensor can hold: a [`Float`], `u32` for labels and positions, or `u8` for masks and
/// pixels.
///
/// This trait is sealed.
pub trait Element:
    hip_rs::bytemuck::Pod + Debug + Display + PartialEq + Send + Sync + sealed::Element
{
}

/// A type that operators compute with: `f32` or [`f16`](struct@f16). They work in `f32`, and round
/// each result once.
///
/// This trait is sealed.
pub trait Float: Element + sealed::Float {}

mod sealed {
    pub trait Element: hip_kernels::Element {}
    impl<T: hip_kernels::Element> Element for T {}

    pub trait Float: hip_kernels::Float + miopen_rs::Element {}
    impl<T: hip_kernels::Float + miopen_rs::Element> Float for T {}
}

macro_rules! implement {
    (floats { $($_float:ident $float:ident,)+ } integers { $($_integer:ident $integer:ident,)+ }) => {
        $(impl Element for $float {} impl Float for $float {})+
        $(impl Element for $integer {})+
    };
}

hip_kernels::element_types!([implement]);
