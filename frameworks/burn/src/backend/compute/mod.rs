//! Burn's operations in terms of `hip-nn`'s. Floats, integers and booleans share them.

pub mod convolution;
pub mod create;
pub mod elementwise;
pub mod fourier;
pub mod index;
pub mod layers;
pub mod layout;
pub mod order;
pub mod product;
pub mod reduce;

/// An operation whose tensors all have the first one's type `T`, within a bound. In its body they are
/// `&Tensor<T>`, or after a semicolon `Option`s of those.
macro_rules! typed {
    ($bound:ident, |$stream:ident, $first:ident $(, $other:ident)* $(; $($optional:ident),+)?| $body:expr) => {
        $first.map(|$stream, $first| {
            $(let $other = $other.take()?;)*
            $($(let $optional = $optional.map($crate::backend::HipTensor::take).transpose()?;)+)?
            hip_nn::dispatch!($first.data_type(), T: $bound => {
                let $first = $first.get::<T>()?;
                $(let $other = $other.get::<T>()?;)*
                $($(let $optional = $optional.as_ref().map(|given| given.get::<T>()).transpose()?;)+)?
                Ok(hip_nn::SharedTensor::from($body?))
            })
        })
    };
}
pub(super) use typed;

/// Evaluates `body` with `indices`, a `SharedTensor`, as a `&Tensor` of its own integer type.
macro_rules! with_indices {
    ($indices:ident => $body:expr) => {
        hip_nn::dispatch!($indices.data_type(), I: Integer => {
            let $indices = $indices.get::<I>()?;
            $body
        })
    };
}
use with_indices;
