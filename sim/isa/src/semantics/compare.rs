//! Comparisons, shared by the vector and the scalar unit.

use std::cmp::Ordering;

use half::f16;

use super::lanes::{Operation, each};
use super::mnemonic::split_type;
use super::value::{Float, Value};

/// The orderings in which a comparison holds.
#[derive(Clone, Copy)]
pub(super) struct Relation {
    less: bool,
    equal: bool,
    greater: bool,
    unordered: bool,
}

impl Relation {
    pub fn named(name: &str) -> Option<Self> {
        let (less, equal, greater, unordered) = match name {
            "f" => (false, false, false, false),
            "lt" => (true, false, false, false),
            "eq" => (false, true, false, false),
            "le" => (true, true, false, false),
            "gt" => (false, false, true, false),
            "lg" | "ne" => (true, false, true, false),
            "ge" => (false, true, true, false),
            "o" => (true, true, true, false),
            "u" => (false, false, false, true),
            "t" | "tru" => (true, true, true, true),
            _ => {
                let opposite = Self::named(name.strip_prefix('n')?)?;
                (!opposite.less, !opposite.equal, !opposite.greater, true)
            }
        };
        Some(Self { less, equal, greater, unordered })
    }

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        match a.partial_cmp(&b) {
            Some(Ordering::Less) => self.less,
            Some(Ordering::Equal) => self.equal,
            Some(Ordering::Greater) => self.greater,
            None => self.unordered,
        }
    }
}

pub(super) fn operation(name: &str) -> Option<Operation> {
    let name = name.strip_prefix("cmp_").or(name.strip_prefix("cmpx_"))?;
    Some(match split_type(name)? {
        ("class", "f16") => each(|a: f16, classes: u16| is_in_class(a, classes.into())),
        ("class", "f32") => each(is_in_class::<f32>).ignoring_denormal_mode(),
        ("class", "f64") => each(is_in_class::<f64>),
        (relation, "f16") => comparison::<f16>(relation)?,
        (relation, "f32") => comparison::<f32>(relation)?,
        (relation, "f64") => comparison::<f64>(relation)?,
        (relation, "i16") => comparison::<i16>(relation)?,
        (relation, "i32") => comparison::<i32>(relation)?,
        (relation, "i64") => comparison::<i64>(relation)?,
        (relation, "u16") => comparison::<u16>(relation)?,
        (relation, "u32") => comparison::<u32>(relation)?,
        (relation, "u64") => comparison::<u64>(relation)?,
        _ => return None,
    })
}

fn comparison<T: Value + PartialOrd>(relation: &str) -> Option<Operation> {
    let relation = Relation::named(relation)?;
    Some(each(move |a: T, b: T| relation.holds(a, b)))
}

/// `classes` has a bit for each kind of NaN, then one for each class from -∞ to +∞.
fn is_in_class<T: Float>(value: T, classes: u32) -> bool {
    let wide = value.widen();
    let steps_from_zero = match () {
        () if wide.is_infinite() => 3,
        () if wide == 0.0 => 0,
        () if value.is_denormal() => 1,
        () => 2,
    };
    let class = match () {
        () if wide.is_nan() => u32::from(!value.is_signalling()),
        () if wide.is_sign_negative() => 5 - steps_from_zero,
        () => 6 + steps_from_zero,
    };
    classes >> class & 1 != 0
}
