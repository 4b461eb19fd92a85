//! From a type that is known at run time to generic code.

use crate::{DataType, Error};

/// What the macro's expansion names.
#[doc(hidden)]
pub mod support {
    pub use core::primitive::{f32, i32, i64, u8, u32};

    pub use half::{bf16, f16};
    pub use hip_rs::Bool;

    use super::*;

    pub fn refusal(needed: &str, given: DataType) -> Error {
        Error::invalid_type(format!("this needs {needed}, and was given {given}"))
    }
}

macro_rules! declare {
    ($d:tt floats { $($floats:tt)+ } integers { $($integers:tt)+ } booleans { $($booleans:tt)+ }) => {
        /// Evaluates an expression with a name for the type that a [`DataType`] stands for.
        ///
        /// The bound after the name is [`Element`](crate::Element), [`Number`](crate::Number),
        /// [`Float`](crate::Float) or [`Integer`](crate::Integer). The expression gives a `Result`, and a type
        /// outside the bound gives an error that names both.
        ///
        /// ```
        /// # use hip_nn::{Result, SharedTensor, Softmax, Tensor, dispatch, hip_rs::Stream};
        /// fn softmax(stream: &Stream, x: &SharedTensor) -> Result<SharedTensor> {
        ///     dispatch!(x.data_type(), T: Float => Ok(Softmax::new(0).forward(stream, x.get::<T>()?)?.into()))
        /// }
        ///
        /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
        /// let y = softmax(&stream, &Tensor::<f32>::ones(&stream, &[2])?.into())?;
        /// assert_eq!(y.get::<f32>()?.to_vec(&stream)?, [0.5, 0.5]);
        /// let refused = softmax(&stream, &Tensor::<i64>::ones(&stream, &[2])?.into()).unwrap_err();
        /// assert_eq!(refused.to_string(), "this needs floats, and was given i64");
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[macro_export]
        macro_rules! dispatch {
            ($d given:expr, $d name:ident: Element => $d body:expr) => {
                $crate::dispatch!(@ $d given, $d name, $d body, "elements", $($floats)+ $($integers)+ $($booleans)+)
            };
            ($d given:expr, $d name:ident: Number => $d body:expr) => {
                $crate::dispatch!(@ $d given, $d name, $d body, "numbers", $($floats)+ $($integers)+)
            };
            ($d given:expr, $d name:ident: Float => $d body:expr) => {
                $crate::dispatch!(@ $d given, $d name, $d body, "floats", $($floats)+)
            };
            ($d given:expr, $d name:ident: Integer => $d body:expr) => {
                $crate::dispatch!(@ $d given, $d name, $d body, "integers", $($integers)+)
            };
            (@ $d given:expr, $d name:ident, $d body:expr, $d needed:literal, $d($d variant:ident $d type:ident,)+) => {
                match $d given {
                    $d($crate::DataType::$d variant => {
                        type $d name = $crate::dispatch_support::$d type;
                        $d body
                    })+
                    other => Err($crate::dispatch_support::refusal($d needed, other).into()),
                }
            };
        }
    };
}

hip_kernels::element_types!([declare] $);
