//! The modifiers, as changes made to a row on its way into or out of an operation.

use half::f16;

use super::registers::is_mixed;
use crate::decode::{Argument, Format, Instruction, Part};
use crate::descriptor::FloatMode;
use crate::semantics::{Operation, Type, flush, flush_half};

#[derive(Clone, Copy)]
pub(super) enum Transform {
    /// Moves a part to the lowest bits.
    Extract {
        part: Part,
        sign_extend: bool,
    },
    /// Says for each half of the result whether it comes from the high half.
    Shuffle([bool; 2]),
    /// The same for the two words of a pair of registers, each of which may also change its sign.
    ShuffleWords {
        from_high: [bool; 2],
        negated: [bool; 2],
    },
    WidenHalf,
    /// Clears bits of the top word, then flips some.
    Signs {
        clear: u32,
        flip: u32,
    },
    Flush(Type),
    /// To the range 0 to 1, in which a NaN becomes 0.
    Clamp(Type),
}

impl Transform {
    /// `high` is used only by 64-bit types.
    pub fn apply(self, low: &mut [u32], high: &mut [u32], is_wide: bool) {
        match self {
            Self::Extract { part, sign_extend } => {
                let (shift, width) = part.shift_and_width();
                let (up, down) = (32 - shift - width, 32 - width);
                match sign_extend {
                    true => map(low, |bits| ((bits << up).cast_signed() >> down).cast_unsigned()),
                    false => map(low, |bits| bits << up >> down),
                }
            }
            Self::Shuffle(from_high) => {
                let [first, second] = from_high.map(|is_high| 16 * u32::from(is_high));
                map(low, |bits| bits >> first & 0xffff | bits >> second << 16);
            }
            Self::ShuffleWords { from_high, negated } => {
                for (low, high) in low.iter_mut().zip(high) {
                    let pair = [*low, *high];
                    [*low, *high] = [0, 1].map(|word| {
                        pair[usize::from(from_high[word])] ^ u32::from(negated[word]) << 31
                    });
                }
            }
            Self::Flush(Type::PackedF32) => Self::Flush(Type::F32).apply_to_both(low, high),
            Self::Clamp(Type::PackedF32) => Self::Clamp(Type::F32).apply_to_both(low, high),
            Self::WidenHalf => map(low, |bits| f16::from_bits(bits as u16).to_f32().to_bits()),
            Self::Signs { clear, flip } => {
                map(if is_wide { high } else { low }, |bits| bits & !clear ^ flip);
            }
            Self::Flush(Type::F32) => map(low, |bits| flush(f32::from_bits(bits)).to_bits()),
            Self::Flush(Type::F64) => map_wide(low, high, |value| {
                if value.is_subnormal() { 0.0_f64.copysign(value) } else { value }
            }),
            Self::Flush(_) => map_halves(low, flush_half),
            Self::Clamp(Type::F32) => {
                map(low, |bits| (clamp(f32::from_bits(bits).into()) as f32).to_bits());
            }
            Self::Clamp(Type::F64) => map_wide(low, high, clamp),
            Self::Clamp(_) => {
                map_halves(low, |bits| f16::from_f64(clamp(f16::from_bits(bits).into())).to_bits());
            }
        }
    }

    fn apply_to_both(self, low: &mut [u32], high: &mut [u32]) {
        self.apply(low, &mut [], false);
        self.apply(high, &mut [], false);
    }
}

fn clamp(value: f64) -> f64 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

fn map(row: &mut [u32], function: impl Fn(u32) -> u32) {
    row.iter_mut().for_each(|bits| *bits = function(*bits));
}

fn map_halves(row: &mut [u32], function: impl Fn(u16) -> u16) {
    map(row, |bits| {
        u32::from(function(bits as u16)) | u32::from(function((bits >> 16) as u16)) << 16
    });
}

fn map_wide(low: &mut [u32], high: &mut [u32], function: impl Fn(f64) -> f64) {
    for (low, high) in low.iter_mut().zip(high) {
        let bits = function(f64::from_bits(u64::from(*high) << 32 | u64::from(*low))).to_bits();
        (*low, *high) = (bits as u32, (bits >> 32) as u32);
    }
}

/// The bits of a denormal mode that let denormals into an operation, and out of it.
const KEEP_INPUTS: u8 = 1;
const KEEP_OUTPUTS: u8 = 2;

pub(super) fn flushes_f32_inputs(mode: FloatMode) -> bool {
    mode.0 >> 4 & KEEP_INPUTS == 0
}

fn flush_unless(keep: u8, kind: Type, operation: &Operation, mode: FloatMode) -> Option<Transform> {
    let kept = match kind {
        Type::F32 | Type::PackedF32 => mode.0 >> 4,
        Type::F16 | Type::PackedF16 | Type::F64 => mode.0 >> 6,
        _ => return None,
    };
    (operation.obeys_denormal_mode && kept & keep == 0).then_some(Transform::Flush(kind))
}

pub(super) fn for_source(
    instruction: &Instruction,
    argument: &Argument,
    kind: Type,
    operation: &Operation,
    mode: FloatMode,
) -> Vec<Transform> {
    let Argument { part, sign_extend, abs, neg, op_sel_hi, .. } = *argument;
    let mut transforms = Vec::new();
    let (clear, flip);
    let is_pair = matches!(kind, Type::PackedF16 | Type::PackedBits16);
    let from_high = [part == Part::Half(1), op_sel_hi];
    if kind == Type::PackedF32 {
        let is_plain = from_high == [false, true] && !neg && !abs;
        let shuffle = Transform::ShuffleWords { from_high, negated: [neg, abs] };
        transforms.extend((!is_plain).then_some(shuffle));
        (clear, flip) = (0, 0);
    } else if instruction.format == Format::Vop3p && is_pair {
        transforms.extend((from_high != [false, true]).then_some(Transform::Shuffle(from_high)));
        (clear, flip) = (0, u32::from(neg) << 15 | u32::from(abs) << 31);
    } else if instruction.mnemonic.contains("_iu") {
        // Its `neg` bits say which factors are signed.
        (clear, flip) = (0, 0);
    } else {
        let is_whole_float = is_mixed(instruction) && !op_sel_hi;
        if part != Part::Whole && !is_whole_float {
            transforms.push(Transform::Extract { part, sign_extend });
        }
        transforms.extend((is_mixed(instruction) && op_sel_hi).then_some(Transform::WidenHalf));
        let sign = if kind.is_half() { 15 } else { 31 };
        (clear, flip) = (u32::from(abs) << sign, u32::from(neg) << sign);
    }
    transforms.extend((clear | flip != 0).then_some(Transform::Signs { clear, flip }));
    transforms.extend(flush_unless(KEEP_INPUTS, kind, operation, mode));
    transforms
}

pub(super) fn for_result(
    instruction: &Instruction,
    kind: Type,
    operation: &Operation,
    mode: FloatMode,
) -> Vec<Transform> {
    let clamp = (instruction.clamp && kind.is_float()).then_some(Transform::Clamp(kind));
    flush_unless(KEEP_OUTPUTS, kind, operation, mode).into_iter().chain(clamp).collect()
}
