//! The tables of elementwise functions.
//!
//! A row has the function's variant and name, and then the classes of types that it takes. `floats` has
//! the C++ that computes it in `f32`, with the help of `device/functions.h` and `device/math`, and
//! `integers` the C++ that computes it in `i64`. `booleans` take the integers' formula, and keep its
//! lowest bit. `hip-nn`'s enums, the kernels' cases and the self-test's list follow from the rows.

/// Passes the functions of one element to the macro in brackets. Each has its value at `x`, and for floats
/// then the gradient of `x` if the value's is `dy`. Its parameters, if it has any, are `p` and `q`.
#[macro_export]
macro_rules! unary_functions {
    ([$($then:tt)+] $($arguments:tt)*) => {
        $($then)+! {
            $($arguments)*
            /// `|x|`. Its slope at 0 is 0.
            Abs "abs": floats["magnitude(x)", "dy * f32((x > 0) - (x < 0))"] integers["x < 0 ? -u64(x) : x"];
            /// `-x`.
            Neg "neg": floats["-x", "-dy"] integers["-u64(x)"];
            /// `e^x`.
            Exp "exp": floats["exponential(x)", "dy * exponential(x)"];
            /// The natural logarithm.
            Log "log": floats["logarithm(x)", "dy / x"];
            /// The square root.
            Sqrt "sqrt": floats["square_root(x)", "dy / (2 * square_root(x))"];
            /// `max(x, 0)`. Its slope at 0 is 0, so `backward` may be given the output for the input.
            Relu "relu": floats["x < 0 ? 0 : x", "x <= 0 ? 0 : dy"] integers["x < 0 ? 0 : x"];
            /// `x` times the normal distribution function at `x`: not the approximation by `tanh`.
            Gelu "gelu": floats["x * Normal(x).cumulative", "dy * (Normal(x).cumulative + x * Normal(x).density)"];
            /// `1 / (1 + e^-x)`.
            Sigmoid "sigmoid": floats["sigmoid(x)", "dy * sigmoid_slope(x)"];
            /// The hyperbolic tangent.
            Tanh "tanh": floats["hyperbolic_tangent(x)", "dy * (4 * sigmoid_slope(2 * x))"];
            /// `x * sigmoid(x)`, which is also called swish.
            Silu "silu": floats["x * sigmoid(x)", "dy * sigmoid(x) * (1 + x * sigmoid(-x))"];
            /// GELU's approximation by `tanh`, which GPT-2 uses.
            GeluTanh "gelu_tanh": floats[
                "x * sigmoid(TanhGelu(x).inner)",
                "dy * (sigmoid(TanhGelu(x).inner) + x * sigmoid_slope(TanhGelu(x).inner) * TanhGelu(x).slope)"
            ];
            /// `x` where it is positive, and this slope times `x` elsewhere. PyTorch's default is 0.01.
            LeakyRelu(p: f32) "leaky_relu": floats["x > 0 ? x : p * x", "x > 0 ? dy : p * dy"];
            /// `x` where it is positive, and this factor times `e^x - 1` elsewhere. PyTorch's default is 1.
            Elu(p: f32) "elu": floats["x > 0 ? x : p * exponential_minus_one(x)", "x > 0 ? dy : dy * p * exponential(x)"];
            /// `x / 6 + 1 / 2`, held between 0 and 1.
            HardSigmoid "hard_sigmoid": floats["clamp(x + 3, 0, 6) / 6", "magnitude(x) < 3 ? dy / 6 : 0"];
            /// `x` times [`HardSigmoid`](Self::HardSigmoid) of `x`.
            HardSwish "hard_swish": floats[
                "x * (clamp(x + 3, 0, 6) / 6)",
                "x <= -3 ? 0 : x >= 3 ? dy : dy * ((x + 1.5f) / 3)"
            ];
            /// `ln(1 + e^x)`.
            Softplus "softplus": floats["softplus(x)", "dy * sigmoid(x)"];
            /// `ln(sigmoid(x))`.
            LogSigmoid "log_sigmoid": floats["-softplus(-x)", "dy * sigmoid(-x)"];
            /// `x * tanh(softplus(x))`.
            Mish "mish": floats[
                "x * hyperbolic_tangent(softplus(x))",
                "dy * mish_slope(x)"
            ];
            /// `x`, held between a lowest and a highest value. `Clamp(0.0, 6.0)` is ReLU6. Its slope at both is 0.
            /// To clamp integers, use [`Tensor::clamp`](crate::Tensor::clamp).
            Clamp(p: f32, q: f32) "clamp": floats["p != p || q != q ? p + q : clamp(x, p, q)", "x > p && x < q ? dy : 0"];
            /// `x` to this power.
            Pow(p: f32) "pow": floats["power(x, p)", "p == 0 ? 0 : dy * (p * power(x, p - 1))"];
            /// `1 / x`.
            Reciprocal "reciprocal": floats["1 / x", "-dy * ((1 / x) * (1 / x))"];
            /// `1 / sqrt(x)`.
            Rsqrt "rsqrt": floats["1 / square_root(x)", "-0.5f * dy * (1 / square_root(x) / magnitude(x))"];
            /// `e^x - 1`, which keeps its precision near 0.
            Expm1 "expm1": floats["exponential_minus_one(x)", "dy * exponential(x)"];
            /// `ln(1 + x)`, which keeps its precision near 0.
            Log1p "log1p": floats["logarithm_of_one_plus(x)", "dy / (1 + x)"];
            /// The error function.
            Erf "erf": floats["error_function(x)", "dy * two_over_root_pi * exponential(-x * x)"];
            /// -1, 0 or 1. It is 0 for a NaN.
            Sign "sign": floats["(x > 0) - (x < 0)", "0"] integers["(x > 0) - (x < 0)"];
            /// The nearest whole number that is not above `x`.
            Floor "floor": floats["__builtin_floorf(x)", "0"] integers["x"];
            /// The nearest whole number that is not below `x`.
            Ceil "ceil": floats["__builtin_ceilf(x)", "0"] integers["x"];
            /// The nearest whole number. Halfway between two, it is the even one.
            Round "round": floats["__builtin_rintf(x)", "0"] integers["x"];
            /// The whole part of `x`.
            Trunc "trunc": floats["__builtin_truncf(x)", "0"] integers["x"];
            /// The sine, of radians.
            Sin "sin": floats["Angle(x).sine()", "dy * Angle(x).cosine()"];
            /// The cosine, of radians.
            Cos "cos": floats["Angle(x).cosine()", "-dy * Angle(x).sine()"];
            /// The tangent, of radians.
            Tan "tan": floats["Angle(x).tangent()", "dy / power(Angle(x).cosine(), 2)"];
            /// The inverse sine.
            Asin "asin": floats["angle_of(x, other_leg(x))", "dy / other_leg(x)"];
            /// The inverse cosine.
            Acos "acos": floats["angle_of(other_leg(x), x)", "-dy / other_leg(x)"];
            /// The inverse tangent.
            Atan "atan": floats["angle_of(x, 1)", "dy / (1 + x * x)"];
            /// The hyperbolic sine.
            Sinh "sinh": floats["hyperbolic_sine(x)", "dy * hyperbolic_cosine(x)"];
            /// The hyperbolic cosine.
            Cosh "cosh": floats["hyperbolic_cosine(x)", "dy * hyperbolic_sine(x)"];
            /// The inverse hyperbolic sine.
            Asinh "asinh": floats["inverse_hyperbolic_sine(x)", "dy / square_root(1 + x * x)"];
            /// The inverse hyperbolic cosine.
            Acosh "acosh": floats["inverse_hyperbolic_cosine(x)", "dy / square_root(__builtin_fmaf(x, x, -1))"];
            /// The inverse hyperbolic tangent.
            Atanh "atanh": floats["inverse_hyperbolic_tangent(x)", "dy / ((1 - x) * (1 + x))"];
            /// The opposite of a boolean, or of each bit of an integer. `u8` may be a mask or bits, so it is refused.
            Not "not": integers["~x"] booleans[];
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
            Add "add": floats["a + b"] integers["u64(a) + u64(b)"];
            /// `a - b`.
            Sub "sub": floats["a - b"] integers["u64(a) - u64(b)"];
            /// `a * b`.
            Mul "mul": floats["a * b"] integers["u64(a) * u64(b)"] booleans[];
            /// `a / b`. A quotient of integers is rounded towards 0.
            Div "div": floats["a / b"] integers["Quotient(a, b).value"];
            /// The greater, or NaN if either is.
            Maximum "maximum": floats["a > b || a != a ? a : b"] integers["greatest(a, b)"] booleans[];
            /// The lesser, or NaN if either is.
            Minimum "minimum": floats["a < b || a != a ? a : b"] integers["least(a, b)"] booleans[];
            /// `a / b`, rounded down.
            FloorDiv "floor_div": floats["Floored(a, b).quotient"] integers["Quotient(a, b).floored(b).value"];
            /// The remainder that has the sign of `b`, as Python's `%` gives.
            Remainder "remainder": floats["Floored(a, b).remainder"] integers["Quotient(a, b).floored(b).remainder"];
            /// The remainder that has the sign of `a`, as Rust's `%` gives.
            Fmod "fmod": floats["truncated_remainder(a, b)"] integers["Quotient(a, b).remainder"];
            /// `a` to the power `b`. A negative power of an integer is rounded towards 0.
            Pow "pow": floats["power(a, b)"] integers["power(a, b)"];
            /// The angle of the point whose `y` is `a` and whose `x` is `b`.
            Atan2 "atan2": floats["angle_of(a, b)"];
            /// `a` where it is positive, and `a * b` elsewhere.
            Prelu "prelu": floats["a > 0 ? a : a * b"];
            /// `silu(a) * b`, which gates the layers of Llama's family.
            SiluMul "silu_mul": floats["a * sigmoid(a) * b"];
            /// Both, of booleans or of each bit of integers.
            And "and": integers["a & b"] booleans[];
            /// Either or both, of booleans or of each bit of integers.
            Or "or": integers["a | b"] booleans[];
            /// Just one, of booleans or of each bit of integers.
            Xor "xor": integers["a ^ b"] booleans[];
            /// `a << b`. A count that is negative or too large gives 0.
            ShiftLeft "shift_left": integers["shifted_left(a, b)"];
            /// `a >> b`, which keeps the sign. A count that is negative or too large leaves only the sign.
            ShiftRight "shift_right": integers["shifted_right(a, b)"];
        }
    };
}

macro_rules! functions {
    ($type:ident $(
        $(#[$_doc:meta])+ $variant:ident $(($($_parameter:tt)+))? $name:literal:
        $($class:ident[$($formula:literal),*])+;
    )+) => {
        /// A row of its table in `elementwise/functions.rs`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

            /// The classes of types that it takes, as [`ElementType::class`](crate::ElementType::class) names them.
            pub const fn classes(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[$(stringify!($class)),+],)+
                }
            }

            /// For each function of `class`, the arguments of the kernel's macro: its code, then its formulas.
            pub(crate) fn cases(class: &str) -> Vec<String> {
                Self::cases_among(class, &[$(Self::$variant),+])
            }

            /// The same for only these functions.
            pub(crate) fn cases_among(class: &str, functions: &[Self]) -> Vec<String> {
                let all = [$($((
                    stringify!($class), Self::$variant, concat!($(", (", $formula, ")"),*)
                ),)+)+];
                let chosen = all.iter().filter(|case| case.0 == class && functions.contains(&case.1));
                chosen.map(|(_, function, formulas)| format!("{}{formulas}", *function as u32)).collect()
            }
        }
    };
}

unary_functions!([functions] Unary);
binary_functions!([functions] Binary);
