//! The tables of elementwise functions.
//!
//! A row has the function's variant, its name, and the C++ that computes it in `f32` with the help of
//! `device/functions.h`. `hip-nn`'s enums, the kernels' cases and the self-test's list follow from it.

/// Passes the functions of one element to the macro in brackets. Each has its value at `x`, and then the gradient
/// of `x` if the value's is `dy`.
#[macro_export]
macro_rules! unary_functions {
    ([$($then:tt)+] $($arguments:tt)*) => {
        $($then)+! {
            $($arguments)*
            /// `|x|`. Its slope at 0 is 0.
            Abs "abs": "magnitude(x)", "dy * f32((x > 0) - (x < 0))";
            /// `-x`.
            Neg "neg": "-x", "-dy";
            /// `e^x`.
            Exp "exp": "exponential(x)", "dy * exponential(x)";
            /// The natural logarithm.
            Log "log": "logarithm(x)", "dy / x";
            /// The square root.
            Sqrt "sqrt": "square_root(x)", "dy / (2 * square_root(x))";
            /// `max(x, 0)`. Its slope at 0 is 0, so `backward` may be given the output for the input.
            Relu "relu": "x < 0 ? 0 : x", "x <= 0 ? 0 : dy";
            /// `x` times the normal distribution function at `x`: not the approximation by `tanh`.
            Gelu "gelu": "x * Normal(x).cumulative", "dy * (Normal(x).cumulative + x * Normal(x).density)";
            /// `1 / (1 + e^-x)`.
            Sigmoid "sigmoid": "sigmoid(x)", "dy * sigmoid_slope(x)";
            /// The hyperbolic tangent.
            Tanh "tanh": "hyperbolic_tangent(x)", "dy * (4 * sigmoid_slope(2 * x))";
            /// `x * sigmoid(x)`, which is also called swish.
            Silu "silu": "x * sigmoid(x)", "dy * sigmoid(x) * (1 + x * sigmoid(-x))";
        }
    };
}

/// Passes the functions of two elements to the macro in brackets. Each has its value at `a` and `b`.
#[macro_export]
macro_rules! binary_functions {
    ([$($then:tt)+] $($arguments:tt)*) => {
        $($then)+! {
            $($arguments)*
            /// `a + b`.
            Add "add": "a + b";
            /// `a - b`.
            Sub "sub": "a - b";
            /// `a * b`.
            Mul "mul": "a * b";
            /// `a / b`.
            Div "div": "a / b";
            /// The greater, or NaN if either is.
            Maximum "maximum": "a > b || a != a ? a : b";
            /// The lesser, or NaN if either is.
            Minimum "minimum": "a < b || a != a ? a : b";
        }
    };
}

macro_rules! functions {
    ($type:ident $($(#[$_doc:meta])+ $variant:ident $name:literal: $($formula:literal),+;)+) => {
        /// A row of its table in `elementwise/functions.rs`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $(#[doc = $name] $variant,)+
        }

        impl $type {
            /// The function's name, for messages.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// For each function, the arguments of the kernel's macro: its code, then its formulas.
            pub(crate) fn cases() -> Vec<String> {
                vec![$([&(Self::$variant as u32).to_string()[..] $(, concat!("(", $formula, ")"))+].join(", ")),+]
            }
        }
    };
}

unary_functions!([functions] Unary);
binary_functions!([functions] Binary);
