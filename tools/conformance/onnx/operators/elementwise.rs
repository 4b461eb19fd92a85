//! Functions of one or two elements.

use anyhow::Result;
use hip_nn::{Binary, Bool, Compare, DataType, Float, Number, Unary, dispatch};

use crate::call::{Call, Outputs, output};
use crate::left_out::LeftOut;

pub fn unary(call: &Call, function: Unary) -> Outputs {
    output(call.shared(0)?.unary(call.stream, function)?)
}

pub fn bitwise_not(call: &Call) -> Outputs {
    match call.input(0)?.data_type {
        DataType::U8 => output(call.shared(0)?.binary_scalar(call.stream, Binary::Xor, u8::MAX)?),
        _ => unary(call, Unary::Not),
    }
}

/// `Max`, `Min` and `Sum` take any number of inputs, and `Pow` takes an exponent of any type.
pub fn binary(call: &Call, function: Binary) -> Outputs {
    let mut result = call.shared(0)?;
    for index in 1..call.inputs.len() {
        let other = call.shared(index)?.cast(call.stream, result.data_type())?;
        result = result.binary(call.stream, function, &other)?;
    }
    output(result)
}

/// Before operator set 7, a list of slopes lies along the channels.
pub fn prelu(call: &Call) -> Outputs {
    let (input, mut slopes) = (call.shared(0)?, call.shared(1)?);
    while call.version < 7 && slopes.shape().len() + 1 < input.shape().len() {
        slopes = slopes.unsqueezed(1)?;
    }
    output(input.binary(call.stream, Binary::Prelu, &slopes)?)
}

pub fn has_no_factor(call: &Call) -> Result<()> {
    LeftOut::OtherMeaning.when(call.float("alpha", 1.0) != 1.0)
}

/// ONNX's line is `alpha * x + beta`, and PyTorch's `x / 6 + 1 / 2`.
pub fn hard_sigmoid(call: &Call) -> Outputs {
    let scaled =
        call.shared(0)?.binary_scalar(call.stream, Binary::Mul, 6.0 * call.float("alpha", 0.2))?;
    let moved =
        scaled.binary_scalar(call.stream, Binary::Add, 6.0 * call.float("beta", 0.5) - 3.0)?;
    output(moved.unary(call.stream, Unary::HardSigmoid)?)
}

pub fn clip<T: Number>(call: &Call) -> Outputs {
    let end = |index, absent| {
        call.optional(index).map_or(T::element_from_f64(absent), |end| end.elements()[0])
    };
    output(call.tensor::<T>(0)?.clamp(
        call.stream,
        end(1, f64::NEG_INFINITY),
        end(2, f64::INFINITY),
    )?)
}

pub fn compare(call: &Call, relation: Compare) -> Outputs {
    dispatch!(call.input(0)?.data_type, T: Element => {
        output(relation.holds(call.stream, &call.tensor::<T>(0)?, &call.tensor(1)?)?)
    })
}

pub fn choose(call: &Call) -> Outputs {
    let mask = call.tensor::<Bool>(0)?;
    dispatch!(call.input(1)?.data_type, T: Element => {
        output(mask.where_cond(call.stream, &call.tensor::<T>(1)?, &call.tensor(2)?)?)
    })
}

pub fn is_nan<T: Float>(call: &Call) -> Outputs {
    output(call.tensor::<T>(0)?.is_nan(call.stream)?)
}

pub fn is_infinite<T: Float>(call: &Call) -> Outputs {
    let (stream, input) = (call.stream, call.tensor::<T>(0)?);
    let mut found = input.is_infinite(stream)?;
    for (side, sign) in [("detect_negative", Compare::Less), ("detect_positive", Compare::Greater)]
    {
        if !call.flag(side, true) {
            found.masked_fill_in_place(
                stream,
                &sign.holds_scalar(stream, &input, 0)?,
                Bool::FALSE,
            )?;
        }
    }
    output(found)
}
