//! Functions of one or two elements.

use hip_nn::{Binary, Compare, Tensor, Unary};

use crate::call::{Call, Outputs};
use crate::proto::DataType;
use crate::value::{Float, Value};

pub fn unary<T: Float>(call: &Call, function: Unary) -> Outputs {
    call.output(&function.forward(call.stream, &call.tensor::<T>(0)?)?)
}

/// `Max`, `Min` and `Sum` take any number of inputs.
pub fn binary<T: Float>(call: &Call, function: Binary) -> Outputs {
    let mut result = call.tensor::<T>(0)?;
    for index in 1..call.inputs.len() {
        result = function.forward(call.stream, &result, &call.tensor(index)?)?;
    }
    call.output(&result)
}

pub fn compare(call: &Call, relation: Compare) -> Outputs {
    // ONNX tests `Equal` only on `i32`, and those are equal exactly when their bits are.
    let operand = |value: &Value| match (relation, value.data_type) {
        (Compare::Equal, DataType::I32) => {
            let bits = value.elements.iter().map(|&each| f64::from((each as i32).cast_unsigned()));
            Value { data_type: DataType::U32, shape: value.shape.clone(), elements: bits.collect() }
        }
        _ => value.clone(),
    };
    let (a, b, stream) = (operand(call.input(0)?), operand(call.input(1)?), call.stream);
    with_element!(a.data_type, T => {
        booleans(call, &relation.forward(stream, &a.upload::<T>(stream)?, &b.upload(stream)?)?)
    })
}

pub fn is_nan<T: Float>(call: &Call) -> Outputs {
    let input = call.tensor::<T>(0)?;
    booleans(call, &Compare::NotEqual.forward(call.stream, &input, &input)?)
}

/// An infinity is on a chosen side of 0, as no NaN is, and is not finite.
pub fn is_infinite<T: Float>(call: &Call) -> Outputs {
    let (stream, input, zero) = (call.stream, call.tensor::<T>(0)?, call.scalar(0.0)?);
    let chosen = match (call.flag("detect_negative", true), call.flag("detect_positive", true)) {
        (true, true) => Compare::Equal.forward(stream, &input, &input)?,
        (true, false) => Compare::Less.forward(stream, &input, &zero)?,
        (false, true) => Compare::Greater.forward(stream, &input, &zero)?,
        (false, false) => Tensor::zeros(stream, input.shape())?,
    };
    booleans(call, &Compare::Greater.forward(stream, &chosen, &input.is_finite(stream)?)?)
}

fn booleans(call: &Call, mask: &Tensor<u8>) -> Outputs {
    Ok(vec![call.download(mask)?.with_type(DataType::Bool)])
}
