use half::{bf16, f16};
use miopen_sys::miopenDataType_t;

/// A type that MIOpen computes with: `f32`, [`f16`](struct@f16) or [`bf16`]. This trait is sealed.
pub trait Element: hip_rs::bytemuck::Pod + Send + Sync + sealed::Sealed {}

pub(crate) mod sealed {
    pub trait Sealed {
        const MIOPEN_TYPE: miopen_sys::miopenDataType_t;
        const MIOPEN_NAME: &str;
        const MIOPEN_ONE: Self;
    }
}

macro_rules! element {
    ($($type:ident: $data_type:ident, $one:expr);+) => {$(
        impl Element for $type {}

        impl sealed::Sealed for $type {
            const MIOPEN_TYPE: miopenDataType_t = miopenDataType_t::$data_type;
            const MIOPEN_NAME: &str = stringify!($type);
            const MIOPEN_ONE: Self = $one;
        }
    )+};
}
element!(f32: miopenFloat, 1.0; f16: miopenHalf, f16::ONE; bf16: miopenBFloat16, bf16::ONE);
