//! What a memory instruction moves, whichever memory it is aimed at.

use half::{bf16, f16};

use super::float::{add, max, max_number, min, min_number};
use super::value::Value;
use crate::decode::{Format, Instruction, Part};

/// Gives the new value from the old one, the data, and the value to compare with.
pub(crate) type Update = fn(u64, u64, u64) -> u64;

#[derive(Clone, Copy)]
pub(crate) enum Access {
    /// Fills `part` of a register, or as many whole ones as `bytes` takes.
    Load {
        bytes: usize,
        is_signed: bool,
        part: Part,
    },
    Store {
        bytes: usize,
        part: Part,
    },
    Atomic {
        bytes: usize,
        update: Update,
        is_compare_and_swap: bool,
    },
}

/// What an access does, as far as races go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    Read,
    Write,
    Update,
}

impl Touch {
    pub fn conflicts_with(self, other: Self) -> bool {
        self != other || self == Self::Write
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Read => "reads",
            Self::Write => "writes",
            Self::Update => "updates",
        }
    }
}

impl Access {
    pub fn of(instruction: &Instruction) -> Option<Self> {
        use Format::{Ds, Flat, Global, Mubuf, Scratch, Smem};
        if !matches!(instruction.format, Smem | Ds | Mubuf | Flat | Scratch | Global) {
            return None;
        }
        let (_memory, name) = instruction.mnemonic.split_once('_')?;
        let mut words: Vec<&str> = name.split('_').collect();
        let mut take = |mark: &str| {
            let index = words.iter().position(|&word| word == mark);
            index.map(|index| words.remove(index)).is_some()
        };
        let part = match (take("d16"), take("hi")) {
            (false, _) => Part::Whole,
            (true, is_high) => Part::Half(is_high.into()),
        };
        // These marks say how the instruction is addressed, or repeat what its operands show.
        for mark in ["2addr", "stride64", "atomic", "rtn"] {
            take(mark);
        }
        match words[..] {
            ["load" | "read" | "read2" | "read2st64", size] => {
                let is_signed = matches!(size, "i8" | "i16" | "sbyte" | "sshort");
                Some(Self::Load { bytes: bytes_in(size)?, is_signed, part })
            }
            ["load", "tr", "b128"] => Some(Self::Load { bytes: 16, is_signed: false, part }),
            ["store" | "write" | "write2" | "write2st64", size] => {
                Some(Self::Store { bytes: bytes_in(size)?, part })
            }
            _ if name.contains("2addr") => None,
            [stem] => atomic(stem, "b32"),
            [stem, "x2"] => atomic(stem, "b64"),
            [stem, kind] => atomic(stem, kind),
            [first, second, kind] => atomic(&format!("{first}_{second}"), kind),
            _ => None,
        }
    }

    /// A compare-and-swap counts as a read. Compilers make loops of it that start with a plain load.
    pub fn touch(self) -> Touch {
        match self {
            Self::Load { .. } | Self::Atomic { is_compare_and_swap: true, .. } => Touch::Read,
            Self::Store { .. } => Touch::Write,
            Self::Atomic { .. } => Touch::Update,
        }
    }

    pub fn bytes(self) -> usize {
        let (Self::Load { bytes, .. } | Self::Store { bytes, .. } | Self::Atomic { bytes, .. }) =
            self;
        bytes
    }
}

fn bytes_in(size: &str) -> Option<usize> {
    Some(match size {
        "byte" | "ubyte" | "sbyte" | "b8" | "u8" | "i8" => 1,
        "short" | "ushort" | "sshort" | "b16" | "u16" | "i16" => 2,
        // An atomic on 16-bit floats takes two at once.
        "dword" | "b32" | "u32" | "i32" | "f32" | "f16" | "bf16" => 4,
        "dwordx2" | "b64" | "u64" | "i64" | "f64" => 8,
        "dwordx3" | "b96" => 12,
        "dwordx4" | "b128" => 16,
        "dwordx8" | "b256" => 32,
        "dwordx16" | "b512" => 64,
        _ => return None,
    })
}

fn atomic(stem: &str, kind: &str) -> Option<Access> {
    let update: Update = match (stem, kind) {
        ("add", "f32") => |old, data, _| {
            (f32::from_bits(old as u32) + f32::from_bits(data as u32)).to_bits().into()
        },
        ("min", "f32") | ("fmin", "b32") => |old, data, _| on_floats::<f32>(min, old, data),
        ("max", "f32") | ("fmax", "b32") => |old, data, _| on_floats::<f32>(max, old, data),
        ("min", "f64") | ("fmin", "b64") => |old, data, _| on_floats::<f64>(min, old, data),
        ("max", "f64") | ("fmax", "b64") => |old, data, _| on_floats::<f64>(max, old, data),
        ("add", "f64") => |old, data, _| on_floats::<f64>(add, old, data),
        ("min_num", "f32") => |old, data, _| on_floats::<f32>(min_number, old, data),
        ("max_num", "f32") => |old, data, _| on_floats::<f32>(max_number, old, data),
        ("min_num", "f64") => |old, data, _| on_floats::<f64>(min_number, old, data),
        ("max_num", "f64") => |old, data, _| on_floats::<f64>(max_number, old, data),
        ("pk_add", "f16") => |old, data, _| {
            on_floats::<[f16; 2]>(|a, b| [add(a[0], b[0]), add(a[1], b[1])], old, data)
        },
        ("pk_add", "bf16") => |old, data, _| {
            let add = |a: u16, b: u16| (bf16::from_bits(a) + bf16::from_bits(b)).to_bits();
            let [old, data] = [old, data].map(<[u16; 2]>::from_lane);
            [add(old[0], data[0]), add(old[1], data[1])].to_lane()
        },
        (_, "f32" | "f64") => return None,
        ("cond_sub", _) => |old, data, _| old.checked_sub(data).unwrap_or(old),
        ("csub" | "sub_clamp", _) => |old, data, _| old.saturating_sub(data),
        ("mskor", _) => |old, mask, bits| old & !mask | bits,
        ("swap" | "wrxchg" | "storexchg", _) => |_, data, _| data,
        ("cmpswap" | "cmpst" | "cmpstore", _) => {
            |old, data, expected| if old == expected { data } else { old }
        }
        ("add", _) => |old, data, _| old.wrapping_add(data),
        ("sub", _) => |old, data, _| old.wrapping_sub(data),
        ("rsub", _) => |old, data, _| data.wrapping_sub(old),
        ("and", _) => |old, data, _| old & data,
        ("or", _) => |old, data, _| old | data,
        ("xor", _) => |old, data, _| old ^ data,
        ("inc", _) => |old, limit, _| if old >= limit { 0 } else { old + 1 },
        ("dec", _) => |old, limit, _| if old == 0 || old > limit { limit } else { old - 1 },
        ("smin", "b32") | ("min", "i32") => |old, data, _| (old as i32).min(data as i32) as u64,
        ("smax", "b32") | ("max", "i32") => |old, data, _| (old as i32).max(data as i32) as u64,
        ("smin", _) | ("min", "i64") => |old, data, _| (old as i64).min(data as i64) as u64,
        ("smax", _) | ("max", "i64") => |old, data, _| (old as i64).max(data as i64) as u64,
        ("umin" | "min", _) => |old, data, _| old.min(data),
        ("umax" | "max", _) => |old, data, _| old.max(data),
        _ => return None,
    };
    Some(Access::Atomic {
        bytes: bytes_in(kind)?,
        update,
        is_compare_and_swap: stem.starts_with("cmp"),
    })
}

fn on_floats<T: Value>(function: fn(T, T) -> T, old: u64, data: u64) -> u64 {
    function(T::from_lane(old), T::from_lane(data)).to_lane()
}
