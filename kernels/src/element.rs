//! The number types that kernels are built for.

use half::f16;

use crate::modules::{self, Shipped};

/// A type that kernels can move, convert and compare. Launchers trust its size, so it is sealed.
pub trait Element: bytemuck::Pod + Send + Sync + sealed::Element {
    /// As it appears in kernel names.
    const KERNEL_SUFFIX: &'static str;
}

/// A type that kernels compute with.
pub trait Float: Element + sealed::Float {
    /// Whether a result is rounded when it is stored, since kernels compute in `f32`.
    const KERNEL_ROUNDS: bool;

    /// The nearest value of this type.
    fn nearest_to_f32(value: f32) -> Self;
}

pub(crate) mod sealed {
    use super::Shipped;

    pub trait Element {}

    pub trait Float {
        const CONV_FORWARD: Shipped;
        const CONV_WEIGHTS: Shipped;
        const GEMM: Shipped;
    }
}

macro_rules! element {
    ($($type:ident),+) => {$(
        impl sealed::Element for $type {}

        impl Element for $type {
            const KERNEL_SUFFIX: &'static str = stringify!($type);
        }
    )+};
}

element!(f32, f16, u32, u8);

impl Float for f32 {
    const KERNEL_ROUNDS: bool = false;

    fn nearest_to_f32(value: f32) -> Self {
        value
    }
}

impl sealed::Float for f32 {
    const CONV_FORWARD: Shipped = modules::CONV_FORWARD_F32;
    const CONV_WEIGHTS: Shipped = modules::CONV_WEIGHTS_F32;
    const GEMM: Shipped = modules::GEMM_F32;
}

impl Float for f16 {
    const KERNEL_ROUNDS: bool = true;

    fn nearest_to_f32(value: f32) -> Self {
        f16::from_f32(value)
    }
}

impl sealed::Float for f16 {
    const CONV_FORWARD: Shipped = modules::CONV_FORWARD_F16;
    const CONV_WEIGHTS: Shipped = modules::CONV_WEIGHTS_F16;
    const GEMM: Shipped = modules::GEMM_F16;
}
