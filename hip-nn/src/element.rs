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
    T::KERNEL_SUFFIX
}

/// A bound brings these traits' items into users' scope, so their names are ones that no user's trait has.
mod sealed {
    use half::f16;

    pub trait Element: hip_kernels::Element {
        const TENSOR_ONE: Self;

        fn tensor_value(self) -> f64;
    }

    pub trait Float: hip_kernels::Float + miopen_rs::Element {}

    macro_rules! element {
        ($($type:ty: $one:expr),+) => {$(
            impl Element for $type {
                const TENSOR_ONE: Self = $one;

                fn tensor_value(self) -> f64 {
                    self.into()
                }
            }
        )+};
    }

    element!(f32: 1.0, f16: f16::ONE, u32: 1, u8: 1);

    impl Float for f32 {}
    impl Float for f16 {}
}
