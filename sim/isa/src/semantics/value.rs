//! The types that a lane's bits are read as.

use half::f16;

/// All that an operand's type decides: its width, its constants, and how modifiers treat it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Bits16,
    Bits32,
    Bits64,
    /// As `Bits64`, but a literal is sign-extended.
    Signed64,
    F16,
    F32,
    F64,
    PackedBits16,
    PackedF16,
    PackedF32,
    /// This lane's bit of a scalar operand.
    Flag,
    /// This lane's index, which no operand holds.
    LaneIndex,
}

impl Type {
    pub const fn words(self) -> usize {
        if matches!(self, Self::Bits64 | Self::Signed64 | Self::F64 | Self::PackedF32) {
            2
        } else {
            1
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64 | Self::PackedF16 | Self::PackedF32)
    }

    pub const fn is_half(self) -> bool {
        matches!(self, Self::Bits16 | Self::F16)
    }
}

pub(super) trait Value: Copy + Send + Sync + 'static {
    const TYPE: Type;
    /// Reads the lowest bits.
    fn from_lane(bits: u64) -> Self;
    /// Gives the bits, extended with zeros.
    fn to_lane(self) -> u64;
}

macro_rules! value {
    ($($rust:ty: $kind:ident, $from:expr, $to:expr;)+) => {$(
        impl Value for $rust {
            const TYPE: Type = Type::$kind;
            #[inline(always)]
            fn from_lane(bits: u64) -> Self {
                $from(bits as _)
            }
            #[inline(always)]
            fn to_lane(self) -> u64 {
                $to(self).into()
            }
        }
    )+};
}

value! {
    u16: Bits16, std::convert::identity::<u16>, u64::from;
    u32: Bits32, std::convert::identity::<u32>, u64::from;
    u64: Bits64, std::convert::identity::<u64>, u64::from;
    i16: Bits16, u16::cast_signed, i16::cast_unsigned;
    i32: Bits32, u32::cast_signed, i32::cast_unsigned;
    i64: Signed64, u64::cast_signed, i64::cast_unsigned;
    f16: F16, f16::from_bits, f16::to_bits;
    f32: F32, f32::from_bits, f32::to_bits;
    f64: F64, f64::from_bits, f64::to_bits;
}

/// Two values in one register or a pair of them, the low one first.
impl<T: Value> Value for [T; 2] {
    const TYPE: Type = match T::TYPE {
        Type::F16 => Type::PackedF16,
        Type::F32 => Type::PackedF32,
        _ => Type::PackedBits16,
    };
    #[inline(always)]
    fn from_lane(bits: u64) -> Self {
        [T::from_lane(bits), T::from_lane(bits >> (8 * size_of::<T>()))]
    }
    #[inline(always)]
    fn to_lane(self) -> u64 {
        self[0].to_lane() | self[1].to_lane() << (8 * size_of::<T>())
    }
}

/// This lane's bit of a carry or a condition.
#[derive(Clone, Copy)]
pub(super) struct Flag(pub bool);

impl Value for Flag {
    const TYPE: Type = Type::Flag;
    fn from_lane(bits: u64) -> Self {
        Self(bits as u32 != 0)
    }
    fn to_lane(self) -> u64 {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct LaneIndex(pub u32);

impl Value for LaneIndex {
    const TYPE: Type = Type::LaneIndex;
    fn from_lane(bits: u64) -> Self {
        Self(bits as u32)
    }
    fn to_lane(self) -> u64 {
        self.0.into()
    }
}

/// What one lane produces: a value, a flag, or both.
pub(super) trait Outcome {
    const RESULT: Option<Type>;
    const SETS_FLAG: bool;
    fn split(self) -> (u64, bool);
}

impl<T: Value> Outcome for T {
    const RESULT: Option<Type> = Some(T::TYPE);
    const SETS_FLAG: bool = false;
    #[inline(always)]
    fn split(self) -> (u64, bool) {
        (self.to_lane(), false)
    }
}

impl Outcome for bool {
    const RESULT: Option<Type> = None;
    const SETS_FLAG: bool = true;
    #[inline(always)]
    fn split(self) -> (u64, bool) {
        (0, self)
    }
}

impl<T: Value> Outcome for (T, bool) {
    const RESULT: Option<Type> = Some(T::TYPE);
    const SETS_FLAG: bool = true;
    #[inline(always)]
    fn split(self) -> (u64, bool) {
        (self.0.to_lane(), self.1)
    }
}

/// A float of any width.
///
/// Most operations are written once, in `f64`. It has more than twice the digits of the narrower
/// types, so a sum, product, quotient or root that is rounded twice is still rounded correctly.
pub(super) trait Float: Value + PartialOrd {
    const MANTISSA_BITS: i32;
    const MAX_EXPONENT: i32;
    fn widen(self) -> f64;
    fn narrow(value: f64) -> Self;
    fn fused(a: Self, b: Self, c: Self) -> Self;

    fn is_denormal(self) -> bool {
        let magnitude = self.widen().abs();
        magnitude != 0.0 && magnitude < libm::scalbn(1.0, 1 - Self::MAX_EXPONENT)
    }

    /// The exponent field as it is stored.
    fn biased_exponent(self) -> i32 {
        (self.to_lane() >> Self::MANTISSA_BITS) as i32 & (2 * Self::MAX_EXPONENT + 1)
    }

    fn is_signalling(self) -> bool {
        self.widen().is_nan() && self.to_lane() >> (Self::MANTISSA_BITS - 1) & 1 == 0
    }

    /// Multiplies by 2 to the power of `exponent`.
    fn scaled(self, exponent: i32) -> Self {
        Self::narrow(libm::scalbn(self.widen(), exponent))
    }
}

impl Float for f16 {
    const MANTISSA_BITS: i32 = 10;
    const MAX_EXPONENT: i32 = 15;
    fn widen(self) -> f64 {
        self.to_f32().into()
    }
    /// `f16::from_f64` rounds twice. Rounding to odd first makes the second rounding the only one.
    fn narrow(value: f64) -> Self {
        let nearest = value as f32;
        let error = value - f64::from(nearest);
        let is_even = nearest.to_bits().is_multiple_of(2) && nearest.is_finite();
        Self::from_f32(match is_even {
            true if error > 0.0 => nearest.next_up(),
            true if error < 0.0 => nearest.next_down(),
            _ => nearest,
        })
    }
    fn fused(a: Self, b: Self, c: Self) -> Self {
        Self::narrow(a.widen() * b.widen() + c.widen())
    }
}

impl Float for f32 {
    const MANTISSA_BITS: i32 = 23;
    const MAX_EXPONENT: i32 = 127;
    fn widen(self) -> f64 {
        self.into()
    }
    fn narrow(value: f64) -> Self {
        value as f32
    }
    #[inline(always)]
    fn fused(a: Self, b: Self, c: Self) -> Self {
        a.mul_add(b, c)
    }
}

impl Float for f64 {
    const MANTISSA_BITS: i32 = 52;
    const MAX_EXPONENT: i32 = 1023;
    fn widen(self) -> f64 {
        self
    }
    fn narrow(value: f64) -> Self {
        value
    }
    #[inline(always)]
    fn fused(a: Self, b: Self, c: Self) -> Self {
        a.mul_add(b, c)
    }
}

/// Replaces a denormal `f16` with the zero of its sign.
#[inline(always)]
pub(crate) fn flush_half(bits: u16) -> u16 {
    if bits & 0x7c00 == 0 { bits & 0x8000 } else { bits }
}

/// Replaces a denormal with the zero of its sign.
#[inline(always)]
pub(crate) fn flush(value: f32) -> f32 {
    let bits = value.to_bits();
    f32::from_bits(if bits & 0x7f80_0000 == 0 { bits & 0x8000_0000 } else { bits })
}
