//! Functions of the elements of several tensors, tests of elements, and casts.

use anyhow::{Context, Result, ensure};
use hip_nn::{Binary, Compare, DataType, Unary};

use super::{Claim, Operator, chained, one};
use crate::program::Call;
use crate::value::{Number, Value, on_device};

/// `Max`, `Min` and `Sum` take any number of inputs.
fn fold<'a>(call: &mut Call<'a, '_>, function: Binary) -> Result<Value<'a>> {
    let first = call.input(0)?;
    (1..)
        .map_while(|index| call.optional(index))
        .try_fold(first, |all, next| all.binary(function, next))
}

pub fn binary(_: &Claim, function: Binary) -> Result<Operator> {
    chained(move |call| fold(call, function))
}

/// It sums in `f32`, where halves do not overflow.
pub fn mean(node: &Claim) -> Result<Operator> {
    node.takes_floats()?;
    chained(|call| {
        let mut terms = call.all_inputs()?.into_iter();
        let (count, first) = (terms.len() as f64, terms.next().context("it has no inputs")?);
        first.widened(|first| {
            terms.try_fold(first, |sum, next| sum.plus(next.cast(DataType::F32)?))?.over(count)
        })
    })
}

pub fn shift(node: &Claim) -> Result<Operator> {
    let directions = [("LEFT", Binary::ShiftLeft), ("RIGHT", Binary::ShiftRight)];
    binary(node, node.choice("direction", &directions)?)
}

pub fn remainder(node: &Claim) -> Result<Operator> {
    binary(node, if node.flag("fmod", false) { Binary::Fmod } else { Binary::Remainder })
}

pub fn power(node: &Claim) -> Result<Operator> {
    let (base, exponent) = (node.input_type(0)?, node.input_type(1)?);
    ensure!(
        base.is_float() || !exponent.is_float(),
        "a float's power of an integer is not supported"
    );
    let common = match base {
        _ if base == exponent => base,
        _ if base.is_float() => DataType::F32,
        _ => DataType::I64,
    };
    chained(move |call| {
        let (x, exponent) = (call.input(0)?, call.input(1)?);
        match exponent.as_number_beside(&x).map(Number::real) {
            Some(2.0) => x.squared(),
            _ => x.cast(common)?.binary(Binary::Pow, exponent.cast(common)?)?.cast(base),
        }
    })
}

/// Before operator set 7, the slopes lay along the channels.
pub fn prelu(node: &Claim) -> Result<Operator> {
    node.takes_floats()?;
    ensure!(node.version() >= 7, "its form before operator set 7 is not supported");
    binary(node, Binary::Prelu)
}

pub fn not(node: &Claim) -> Result<Operator> {
    match node.input_type(0)? {
        DataType::U8 => one(|call| call.input(0)?.binary(Binary::Xor, i64::from(u8::MAX))),
        _ => one(|call| call.input(0)?.unary(Unary::Not)),
    }
}

/// Where the limits cross, the upper one wins.
pub fn clip(node: &Claim) -> Result<Operator> {
    let fixed = ["min", "max"].map(|name| node.optional_float(name).map(Number::Real));
    chained(move |call| {
        let mut x = call.input(0)?;
        for (side, function) in [Binary::Maximum, Binary::Minimum].into_iter().enumerate() {
            match (call.optional(side + 1), fixed[side]) {
                (Some(limit), _) => x = x.binary(function, limit.reshape(&[])?)?,
                (None, Some(limit)) => x = x.binary(function, limit)?,
                (None, None) => {}
            }
        }
        Ok(x)
    })
}

pub fn compare(_: &Claim, relation: Compare) -> Result<Operator> {
    one(move |call| call.input(0)?.compare(relation, call.input(1)?))
}

pub fn choose(node: &Claim) -> Result<Operator> {
    let data_type = node.output_type()?;
    one(move |call| call.input(0)?.choose(data_type, call.input(1)?, call.input(2)?))
}

pub fn is_nan(_: &Claim) -> Result<Operator> {
    one(|call| {
        let x = call.input(0)?;
        on_device!(Float, |stream, x| x.is_nan(stream))
    })
}

pub fn is_infinite(node: &Claim) -> Result<Operator> {
    let sides = ["detect_negative", "detect_positive"].map(|side| node.flag(side, true));
    one(move |call| {
        let x = call.input(0)?;
        match sides {
            [true, true] => on_device!(Float, |stream, x| x.is_infinite(stream)),
            [true, false] => x.compare(Compare::Equal, f64::NEG_INFINITY),
            [false, true] => x.compare(Compare::Equal, f64::INFINITY),
            [false, false] => call.worker.zeros(DataType::Bool, x.shape()),
        }
    })
}

pub fn cast(node: &Claim) -> Result<Operator> {
    // The last two are for floats of 8 bits.
    node.ignore(&["to", "saturate", "round_mode"]);
    let to = node.output_type()?;
    one(move |call| call.input(0)?.cast(to))
}
