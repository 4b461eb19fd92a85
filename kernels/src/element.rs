//! The number types that kernels are built for.

use crate::modules::{self, Shipped};

/// A type for which every kernel is shipped. Launchers trust its size, so it is sealed.
pub trait Element: bytemuck::Pod + Send + Sync + sealed::Sealed {
    /// As it appears in kernel names.
    const NAME: &'static str;
}

pub(crate) mod sealed {
    pub trait Sealed {
        const CONV_FORWARD: super::Shipped;
    }
}

impl Element for f32 {
    const NAME: &'static str = "f32";
}

impl sealed::Sealed for f32 {
    const CONV_FORWARD: Shipped = modules::CONV_FORWARD_F32;
}

impl Element for half::f16 {
    const NAME: &'static str = "f16";
}

impl sealed::Sealed for half::f16 {
    const CONV_FORWARD: Shipped = modules::CONV_FORWARD_F16;
}
