//! Burn's traits of operations, as tables that point into `compute`.
//!
//! They override nearly all of Burn's defaults: those take more kernels, and panic on a tensor that has failed.

mod activations;
mod booleans;
mod common;
mod floats;
mod integers;
mod modules;
mod others;

/// Methods of one expression. One that names no result gives a tensor.
macro_rules! methods {
    (@result) => { $crate::backend::HipTensor };
    (@result $result:ty) => { $result };
    ($($name:ident($($argument:tt: $type:ty),*) $(-> $result:ty)? = $body:expr;)+) => {$(
        fn $name($($argument: $type),*) -> methods!(@result $($result)?) {
            $body
        }
    )+};
}
use methods;

/// Methods that apply a `Unary` to one tensor.
macro_rules! functions {
    ($($name:ident $function:ident),+ $(,)?) => {
        methods!($($name(x: HipTensor) = elementwise::unary(x, Unary::$function);)+);
    };
}
use functions;

/// Pairs of methods that apply a `Binary` to two tensors, and to a tensor and a number.
macro_rules! arithmetic {
    ($($name:ident $function:ident),+ $(,)?) => { pastey::paste! {
        methods!($(
            $name(a: HipTensor, b: HipTensor) = elementwise::binary(a, Binary::$function, b);
            [<$name _scalar>](a: HipTensor, b: Scalar) = elementwise::scalar(a, Binary::$function, b);
        )+);
    }};
}
use arithmetic;
