//! The types that a tensor can hold.

use std::fmt::{self, Debug, Display};

use hip_kernels::types::*;

/// A type that a tensor can hold: a [`Number`] or a [`Bool`].
///
/// This trait is sealed.
pub trait Element:
    hip_rs::bytemuck::Pod + Debug + Display + PartialEq + Send + Sync + sealed::Element
{
}

/// A [`Float`] or an [`Integer`].
///
/// This trait is sealed.
pub trait Number: Element + sealed::Number {}

/// `f32`, [`f16`](struct@f16) or [`bf16`]. Operators work in `f32`, and round each result once.
///
/// This trait is sealed.
pub trait Float: Number + sealed::Float {}

/// `i32`, `i64`, `u32` or `u8`. Arithmetic is exact, and a result that does not fit wraps around.
///
/// This trait is sealed.
pub trait Integer: Number + sealed::Integer {}

/// A type whose tensors choose elements: [`Bool`], or `u8`, which is true unless it is 0.
///
/// This trait is sealed.
pub trait Mask: Element {}

impl Mask for Bool {}
impl Mask for u8 {}

mod sealed {
    pub trait Element: hip_kernels::Element {}
    impl<T: hip_kernels::Element> Element for T {}

    pub trait Number: hip_kernels::Number {}
    impl<T: hip_kernels::Number> Number for T {}

    pub trait Float: hip_kernels::Float + miopen_rs::Element {}
    impl<T: hip_kernels::Float + miopen_rs::Element> Float for T {}

    pub trait Integer: hip_kernels::Integer {}
    impl<T: hip_kernels::Integer> Integer for T {}
}

macro_rules! implement {
    (
        floats { $($float_name:ident $float:ident,)+ }
        integers { $($integer_name:ident $integer:ident,)+ }
        booleans { $($booleans:tt)+ }
    ) => {
        implement!(all $($float_name $float,)+ $($integer_name $integer,)+ $($booleans)+);
        $(impl Number for $float {} impl Float for $float {})+
        $(impl Number for $integer {} impl Integer for $integer {})+
    };
    (all $($name:ident $type:ident,)+) => {
        $(impl Element for $type {})+

        /// An [`Element`] type as a value. [`dispatch!`](crate::dispatch) turns it back into a type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DataType {
            $(#[doc = concat!("`", stringify!($type), "`.")] $name,)+
        }

        impl DataType {
            /// Every type.
            pub const ALL: &[Self] = &[$(Self::$name),+];

            const fn for_kernels(self) -> hip_kernels::ElementType {
                hip_kernels::ElementType::ALL[self as usize]
            }
        }
    };
}

hip_kernels::element_types!([implement]);

impl DataType {
    /// The value that stands for `T`.
    pub const fn of<T: Element>() -> Self {
        Self::ALL[T::KERNEL_TYPE as usize]
    }

    /// The bytes that one element takes.
    pub const fn size(self) -> usize {
        self.for_kernels().size()
    }

    /// Whether the type is a [`Float`].
    pub const fn is_float(self) -> bool {
        self.for_kernels().is_float()
    }
}

/// `value` as an integer or a boolean `T`, if that can hold it.
pub(crate) fn exactly<T: Element>(value: i64) -> Option<T> {
    Some(T::element_from_i64(value)).filter(|narrowed| narrowed.element_to_i64() == value)
}

/// The type's name in Rust.
impl Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.for_kernels().name())
    }
}
