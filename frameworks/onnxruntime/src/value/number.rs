//! Arithmetic on one element of a tensor that is on the host.

use std::cmp::Ordering;

use hip_nn::{Binary, Compare, DataType, Element, Scalar, Unary, dispatch};

/// A boolean is a whole 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i64),
    Real(f64),
}

use Number::{Real, Whole};

impl From<Number> for Scalar {
    fn from(number: Number) -> Self {
        match number {
            Whole(whole) => whole.into(),
            Real(real) => real.into(),
        }
    }
}

impl Number {
    pub fn of<T: Element>(element: T) -> Self {
        match DataType::of::<T>().is_float() {
            true => Real(element.element_to_f64()),
            false => Whole(element.element_to_i64()),
        }
    }

    pub fn element<T: Element>(self) -> T {
        match self {
            Whole(whole) => T::element_from_i64(whole),
            Real(real) => T::element_from_f64(real),
        }
    }

    pub fn real(self) -> f64 {
        match self {
            Whole(whole) => whole as f64,
            Real(real) => real,
        }
    }

    pub fn whole(self) -> i64 {
        self.element()
    }

    /// Rounds a float, and keeps an integer's low bits.
    pub fn cast(self, to: DataType) -> Self {
        match (self, to) {
            (Whole(whole), DataType::I32) => return Whole((whole as i32).into()),
            (Whole(whole), DataType::U32) => return Whole((whole as u32).into()),
            (Whole(whole), DataType::U8) => return Whole((whole as u8).into()),
            _ => {}
        }
        let cast: hip_nn::Result<_> =
            dispatch!(to, T: Element => Ok(Self::of(self.element::<T>())));
        cast.expect("every type is an element's")
    }

    /// `None` leaves the function to the GPU, as do all whose result would depend on where it is computed.
    pub fn unary(self, function: Unary, data_type: DataType) -> Option<Self> {
        let result = match (function, self) {
            (Unary::Not, Whole(x)) if data_type == DataType::Bool => Whole(1 - x),
            (Unary::Abs, Whole(x)) => Whole(x.wrapping_abs()),
            (Unary::Neg, Whole(x)) => Whole(x.wrapping_neg()),
            (Unary::Relu, Whole(x)) => Whole(x.max(0)),
            (Unary::Sign, Whole(x)) => Whole(x.signum()),
            (Unary::Abs, Real(x)) => Real(x.abs()),
            (Unary::Neg, Real(x)) => Real(-x),
            (Unary::Floor, Real(x)) => Real(x.floor()),
            (Unary::Ceil, Real(x)) => Real(x.ceil()),
            (Unary::Round, Real(x)) => Real(x.round_ties_even()),
            (Unary::Sqrt, Real(x)) => Real(x.sqrt()),
            (Unary::Reciprocal, Real(x)) => Real(x.recip()),
            _ => return None,
        };
        Some(result.cast(data_type))
    }

    /// `None` leaves the function to the GPU, which also reports a division by zero.
    pub fn binary(self, function: Binary, other: Self, data_type: DataType) -> Option<Self> {
        let result = match (self, other) {
            (Whole(a), Whole(b)) => Whole(match function {
                Binary::Add => a.wrapping_add(b),
                Binary::Sub => a.wrapping_sub(b),
                Binary::Mul => a.wrapping_mul(b),
                Binary::Div => a.checked_div(b)?,
                Binary::Fmod => a.checked_rem(b)?,
                Binary::Remainder => a.checked_rem(b)?.checked_add(b)? % b,
                Binary::Pow => a.checked_pow(b.try_into().ok()?)?,
                Binary::Maximum => a.max(b),
                Binary::Minimum => a.min(b),
                Binary::And => a & b,
                Binary::Or => a | b,
                Binary::Xor => a ^ b,
                _ => return None,
            }),
            (a, b) => Real(match (function, a.real(), b.real()) {
                (Binary::Add, a, b) => a + b,
                (Binary::Sub, a, b) => a - b,
                (Binary::Mul, a, b) => a * b,
                (Binary::Div, a, b) => a / b,
                (Binary::Fmod, a, b) => a % b,
                (Binary::Pow, a, b) => a.powf(b),
                (Binary::Maximum | Binary::Minimum, a, b) if a.is_nan() || b.is_nan() => f64::NAN,
                (Binary::Maximum, a, b) => a.max(b),
                (Binary::Minimum, a, b) => a.min(b),
                _ => return None,
            }),
        };
        Some(result.cast(data_type))
    }

    pub fn compare(self, relation: Compare, other: Self) -> Option<Self> {
        let order = match (self, other) {
            (Whole(a), Whole(b)) => Some(a.cmp(&b)),
            (a, b) => a.real().partial_cmp(&b.real()),
        };
        let holds = match relation {
            Compare::Equal => Ordering::is_eq,
            Compare::Less => Ordering::is_lt,
            Compare::LessOrEqual => Ordering::is_le,
            Compare::Greater => Ordering::is_gt,
            Compare::GreaterOrEqual => Ordering::is_ge,
            _ => return None,
        };
        Some(Whole(order.is_some_and(holds).into()))
    }
}
