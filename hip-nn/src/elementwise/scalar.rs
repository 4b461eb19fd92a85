//! A number on the host, as an operand.

use std::fmt;

use half::{bf16, f16};
use hip_kernels::elementwise::{Constant, Input};
use hip_rs::Bool;

use crate::attempt::Attempt;
use crate::element::exactly;
use crate::{Element, Error, Result};

/// An operand that is the same for every element. A float, an integer of up to 64 bits or a `bool` converts to one.
///
/// It travels with the launch, and takes no memory. Beside floats it is an `f32`, so an `f16` tensor can
/// be multiplied by `1e-9`. Beside integers it must be a whole number that their type holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scalar {
    /// A float.
    Float(f64),
    /// An integer, or 0 or 1 for a boolean.
    Integer(i64),
}

macro_rules! from {
    ($variant:ident: $($type:ty),+) => {$(
        impl From<$type> for Scalar {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

from!(Float: f64, f32, f16, bf16);
from!(Integer: i64, i32, i16, i8, u32, u16, u8, bool);

macro_rules! from_wide {
    ($($type:ty),+) => {$(
        /// One that is past `i64` becomes a float.
        impl From<$type> for Scalar {
            fn from(value: $type) -> Self {
                value.try_into().map_or(Self::Float(value as f64), Self::Integer)
            }
        }
    )+};
}

from_wide!(u64, usize, isize);

impl From<Bool> for Scalar {
    fn from(value: Bool) -> Self {
        value.get().into()
    }
}

impl Scalar {
    pub(super) fn float(self) -> f64 {
        match self {
            Self::Float(value) => value,
            Self::Integer(value) => value as f64,
        }
    }

    fn whole(self) -> Option<i64> {
        match self {
            Self::Float(value) if value.fract() == 0.0 => (value as i128).try_into().ok(),
            Self::Float(_) => None,
            Self::Integer(value) => Some(value),
        }
    }

    /// For arithmetic with elements of `T`.
    pub(super) fn operand<T: Element>(self, attempt: Attempt) -> Result<Input<'static, T>> {
        if T::KERNEL_TYPE.is_float() {
            return Ok(Input::Constant(Constant::float(self.float() as f32)));
        }
        self.integer(attempt, self.whole().filter(|&whole| exactly::<T>(whole).is_some()))
    }

    /// For a comparison. As in PyTorch it is rounded first, so that the `f16` nearest to 0.1 equals 0.1.
    pub(super) fn comparand<T: Element>(self, attempt: Attempt) -> Result<Input<'static, T>> {
        match T::KERNEL_TYPE.is_float() {
            true => {
                Self::Float(T::element_from_f64(self.float()).element_to_f64()).operand(attempt)
            }
            false => self.integer(attempt, self.whole()),
        }
    }

    fn integer<T: Element>(
        self,
        attempt: Attempt,
        whole: Option<i64>,
    ) -> Result<Input<'static, T>> {
        let refusal = || {
            let (name, element) = (attempt.0, T::KERNEL_TYPE);
            Error::invalid_type(format!(
                "{name}: the tensor holds {element}, and {self} is not one"
            ))
        };
        whole.map(|whole| Input::Constant(Constant::integer(whole))).ok_or_else(refusal)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Float(value) => fmt::Debug::fmt(value, f),
            Self::Integer(value) => value.fmt(f),
        }
    }
}
