//! The number types that kernels are built for.

mod table;

use std::fmt;

use num_traits::AsPrimitive;

use self::types::*;

/// The Rust types that the table's rows name.
pub mod types {
    pub use core::primitive::{f32, i32, i64, u8, u32};

    pub use half::{bf16, f16};
    pub use hip_rs::Bool;
}

/// A type that kernels can move, convert and compare. Launchers trust its size, so it is sealed.
///
/// A bound brings these items into users' scope, so their names are ones that no user's trait has.
pub trait Element: bytemuck::Pod + Send + Sync + Sealed {
    /// Which type this is.
    const KERNEL_TYPE: ElementType;

    /// The nearest value of this type. An integer is rounded towards 0, and saturates.
    fn element_from_f64(value: f64) -> Self;

    /// The nearest `f64`.
    fn element_to_f64(self) -> f64;

    /// The nearest value of this type. An integer saturates.
    fn element_from_i64(value: i64) -> Self;

    /// An integer's or a boolean's exact value. A float is rounded towards 0, and saturates.
    fn element_to_i64(self) -> i64;
}

/// A float or an integer.
pub trait Number: Element {}

/// An integer. Kernels work in `i64`, and wrap a result around when they store it.
pub trait Integer: Number {}

/// A float. Kernels work in `f32`, and round a result when they store it.
pub trait Float: Number {
    /// The bits of precision, counting the leading one.
    const KERNEL_DIGITS: u32;
    /// Whether a result is rounded when it is stored.
    const KERNEL_ROUNDS: bool = Self::KERNEL_DIGITS < f32::MANTISSA_DIGITS;
}

mod sealed {
    pub trait Sealed {}
}
use sealed::Sealed;

macro_rules! declare {
    (
        floats { $($float_name:ident $float:ident,)+ }
        integers { $($integer_name:ident $integer:ident,)+ }
        booleans { $($booleans:tt)+ }
    ) => {
        declare!(all $($float_name $float,)+ $($integer_name $integer,)+ $($booleans)+);
        $(declare!(number $float_name $float, |value: i64| (value as f64).as_());)+
        $(declare!(number $integer_name $integer,
            |value: i64| value.clamp($integer::MIN.into(), $integer::MAX.into()).as_());)+

        impl ElementType {
            /// The types that are [`Float`]s, which come first among all.
            pub const FLOATS: &[Self] = &[$(Self::$float_name),+];
            /// The types that are [`Integer`]s.
            pub const INTEGERS: &[Self] = &[$(Self::$integer_name),+];

            /// Whether it is one of the floats.
            pub const fn is_float(self) -> bool {
                matches!(self, $(Self::$float_name)|+)
            }

            /// The name of its class in the table.
            pub const fn class(self) -> &'static str {
                match self {
                    $(Self::$float_name)|+ => "floats",
                    $(Self::$integer_name)|+ => "integers",
                    Self::Bool => "booleans",
                }
            }
        }

        $(impl Float for $float {
            const KERNEL_DIGITS: u32 = $float::MANTISSA_DIGITS;
        })+
        $(impl Integer for $integer {})+
    };
    (number $name:ident $type:ident, $from_i64:expr) => {
        impl Number for $type {}

        impl Element for $type {
            const KERNEL_TYPE: ElementType = ElementType::$name;

            fn element_from_f64(value: f64) -> Self {
                value.as_()
            }

            fn element_to_f64(self) -> f64 {
                self.as_()
            }

            fn element_from_i64(value: i64) -> Self {
                $from_i64(value)
            }

            fn element_to_i64(self) -> i64 {
                self.as_()
            }
        }
    };
    (all $($name:ident $type:ident,)+) => {
        /// An element type as a value. Types are told apart by this, and never by their sizes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ElementType {
            $(#[doc = concat!("`", stringify!($type), "`.")] $name,)+
        }

        impl ElementType {
            /// Every type.
            pub const ALL: &[Self] = &[$(Self::$name),+];

            /// The type's name in Rust, in the kernels' sources and in the kernels' names.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($type),)+
                }
            }

            /// The bytes that one element takes.
            pub const fn size(self) -> usize {
                match self {
                    $(Self::$name => size_of::<$type>(),)+
                }
            }
        }

        $(impl Sealed for $type {})+
    };
}

crate::element_types!([declare]);

impl Element for Bool {
    const KERNEL_TYPE: ElementType = ElementType::Bool;

    fn element_from_f64(value: f64) -> Self {
        (value != 0.0).into()
    }

    fn element_to_f64(self) -> f64 {
        self.get().into()
    }

    fn element_from_i64(value: i64) -> Self {
        (value != 0).into()
    }

    fn element_to_i64(self) -> i64 {
        self.get().into()
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An array of `$value` for each [`Float`], in which `$type` stands for that type.
#[macro_export]
macro_rules! for_each_float {
    (|$type:ident| $value:expr) => { $crate::element_types!([$crate::for_each_float] $type $value) };
    ($type:ident $value:tt floats { $($_name:ident $float:ident,)+ } $($_others:tt)*) => {
        [$({
            type $type = $crate::types::$float;
            $value
        }),+]
    };
}

/// An array of `$value` for each [`Element`], in which `$type` stands for that type.
#[macro_export]
macro_rules! for_each_element {
    (|$type:ident| $value:expr) => { $crate::element_types!([$crate::for_each_element] $type $value) };
    ($type:ident $value:tt $($_class:ident { $($rows:tt)+ })+) => {
        $crate::for_each_float!($type $value floats { $($($rows)+)+ })
    };
}
