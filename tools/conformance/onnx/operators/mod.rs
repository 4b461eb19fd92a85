//! ONNX's operators in terms of hip-nn's.

/// Evaluates `$body` with `$T` as the element type that holds `$data_type`.
macro_rules! with_element {
    ($data_type:expr, $T:ident => $body:expr) => {
        with_element!($data_type, $T, $body, F32: f32, F16: half::f16, U32: u32, U8: u8, Bool: u8)
    };
    ($data_type:expr, $T:ident, $body:expr, $($name:ident: $type:ty),*) => {
        match $data_type {
            $($crate::proto::DataType::$name => {
                type $T = $type;
                $body
            })*
            _ => Err($crate::left_out::LeftOut::Type.into()),
        }
    };
}

mod copies;
mod elementwise;
mod layers;
mod optimizers;
mod reductions;
mod shapes;
mod windows;

use anyhow::Context;
use half::f16;
use hip_nn::{Binary, Compare, Pool2d, Reduce, Softmax, Unary};

use self::elementwise::{binary, compare, unary};
use crate::call::{Call, Outputs};
use crate::proto::DataType;
use crate::value::Float;

type Operator = fn(&Call) -> Outputs;

pub fn is_known(name: &str) -> bool {
    runs_on_device(name) || on_host(name).is_some()
}

pub fn runs_on_device(name: &str) -> bool {
    on_device::<f32>(name).is_some()
}

pub fn run(call: &Call) -> Outputs {
    let name = &call.node.operator;
    let is_half = call.inputs.first().is_some_and(|input| input.data_type == DataType::F16);
    let operator = if is_half { on_device::<f16>(name) } else { on_device::<f32>(name) };
    operator.or_else(|| on_host(name)).context("hip-nn has no such operator")?(call)
}

fn on_device<T: Float>(name: &str) -> Option<Operator> {
    Some(match name {
        "Conv" => windows::conv::<T>,
        "ConvTranspose" => windows::conv_transpose::<T>,
        "MaxPool" => |call| windows::pool::<T>(call, Pool2d::max),
        "AveragePool" => |call| windows::pool::<T>(call, Pool2d::average),
        "GlobalMaxPool" => |call| windows::global_pool::<T>(call, Pool2d::global_max()),
        "GlobalAveragePool" => |call| windows::global_pool::<T>(call, Pool2d::global_average()),
        "Gemm" | "MatMul" => layers::gemm::<T>,
        "BatchNormalization" => layers::batch_norm::<T>,
        "Softmax" => |call| layers::softmax::<T>(call, Softmax::new),
        "LogSoftmax" => |call| layers::softmax::<T>(call, Softmax::log),
        "SoftmaxCrossEntropyLoss" => layers::cross_entropy::<T>,
        "Abs" => |call| unary::<T>(call, Unary::Abs),
        "Neg" => |call| unary::<T>(call, Unary::Neg),
        "Exp" => |call| unary::<T>(call, Unary::Exp),
        "Log" => |call| unary::<T>(call, Unary::Log),
        "Sqrt" => |call| unary::<T>(call, Unary::Sqrt),
        "Relu" => |call| unary::<T>(call, Unary::Relu),
        "Sigmoid" => |call| unary::<T>(call, Unary::Sigmoid),
        "Tanh" => |call| unary::<T>(call, Unary::Tanh),
        "Add" | "Sum" => |call| binary::<T>(call, Binary::Add),
        "Sub" => |call| binary::<T>(call, Binary::Sub),
        "Mul" => |call| binary::<T>(call, Binary::Mul),
        "Div" => |call| binary::<T>(call, Binary::Div),
        "Max" => |call| binary::<T>(call, Binary::Maximum),
        "Min" => |call| binary::<T>(call, Binary::Minimum),
        "Equal" => |call| compare(call, Compare::Equal),
        "Less" => |call| compare(call, Compare::Less),
        "LessOrEqual" => |call| compare(call, Compare::LessOrEqual),
        "Greater" => |call| compare(call, Compare::Greater),
        "GreaterOrEqual" => |call| compare(call, Compare::GreaterOrEqual),
        "IsNaN" => elementwise::is_nan::<T>,
        "IsInf" => elementwise::is_infinite::<T>,
        "Cast" | "CastLike" => copies::cast,
        "Transpose" => copies::transpose,
        "Expand" => copies::expand,
        "Compress" => copies::compress,
        "ConstantOfShape" => copies::full,
        "ReduceSum" => |call| reductions::reduce::<T>(call, Reduce::Sum),
        "ReduceMean" => |call| reductions::reduce::<T>(call, Reduce::Mean),
        "ReduceMax" => |call| reductions::reduce::<T>(call, Reduce::Max),
        "ArgMax" => reductions::argmax::<T>,
        "Adam" => optimizers::adam,
        "Momentum" => optimizers::momentum,
        _ => return None,
    })
}

/// These compute nothing. They only join the others in a model of several nodes.
fn on_host(name: &str) -> Option<Operator> {
    Some(match name {
        "Constant" => shapes::constant,
        "Reshape" => shapes::reshape,
        "Squeeze" => shapes::squeeze,
        "Unsqueeze" => shapes::unsqueeze,
        _ => return None,
    })
}
