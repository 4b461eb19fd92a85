//! The types that a tensor can hold.

/// A type that operators compute with: `f32` or [`half::f16`]. Our kernels sum in `f32`.
///
/// This trait is sealed.
pub trait Element: hip_rs::bytemuck::Pod + Send + Sync + sealed::Sealed {}

impl Element for f32 {}
impl Element for half::f16 {}

mod sealed {
    pub trait Sealed: hip_kernels::Element + miopen_rs::Element {}

    impl Sealed for f32 {}
    impl Sealed for half::f16 {}
}
