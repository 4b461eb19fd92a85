//! The types that a tensor can hold.

use std::fmt::{Debug, Display};

use half::f16;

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

impl Element for f32 {}
impl Element for f16 {}
impl Element for u32 {}
impl Element for u8 {}
impl Float for f32 {}
impl Float for f16 {}

pub(crate) fn name<T: Element>() -> &'static str {
    <T as hip_kernels::Element>::NAME
}

mod sealed {
    use half::f16;

    pub trait Element: hip_kernels::Element + Into<f64> {
        const ONE: Self;
    }

    pub trait Float: hip_kernels::Float + miopen_rs::Element {}

    impl Element for f32 {
        const ONE: Self = 1.0;
    }

    impl Element for f16 {
        const ONE: Self = f16::ONE;
    }

    impl Element for u32 {
        const ONE: Self = 1;
    }

    impl Element for u8 {
        const ONE: Self = 1;
    }

    impl Float for f32 {}
    impl Float for f16 {}
}
