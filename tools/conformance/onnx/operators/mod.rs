//! ONNX's operators in terms of hip-nn's.

mod copies;
mod elementwise;
mod indexing;
mod layers;
mod optimizers;
mod reductions;
mod sampling;
mod shapes;
mod transformers;
mod windows;

use hip_nn::{
    Binary, Combine, Compare, DataType, Gather, Reduce, Scatter, Softmax, Unary, dispatch,
};

use self::elementwise::{binary, unary};
use crate::call::{Call, Outputs, output};
use crate::left_out::LeftOut;

type Operator = fn(&Call) -> Outputs;

/// The operator that calls a generic function with the type of its first input.
macro_rules! on {
    ($bound:ident, $($function:ident)::+ $(, $argument:expr)*) => {
        |call| {
            let given = call.input(0)?.data_type;
            LeftOut::IntegerLayer.when(stringify!($bound) == "Float" && !given.is_float())?;
            dispatch!(given, T: $bound => $($function)::+::<T>(call $(, $argument)*))
        }
    };
}

pub fn named(name: &str) -> Option<Operator> {
    [layer, function_of_one, function_of_two, rearrangement].iter().find_map(|find| find(name))
}

fn layer(name: &str) -> Option<Operator> {
    Some(match name {
        "Conv" => on!(Float, windows::conv),
        "ConvTranspose" => on!(Float, windows::conv_transpose),
        "MaxPool" => on!(Float, windows::pool, true),
        "AveragePool" => on!(Float, windows::pool, false),
        "GlobalMaxPool" => on!(Float, windows::global_pool, true),
        "GlobalAveragePool" => on!(Float, windows::global_pool, false),
        "DeformConv" => on!(Float, windows::deformable_conv),
        "Resize" => on!(Float, sampling::resize),
        "GridSample" => on!(Float, sampling::grid_sample),
        "Dropout" => on!(Float, sampling::dropout),
        "Gemm" | "MatMul" => on!(Float, layers::gemm),
        "BatchNormalization" => on!(Float, layers::batch_norm),
        "GroupNormalization" | "InstanceNormalization" => on!(Float, layers::group_norm),
        "Softmax" => on!(Float, layers::softmax, Softmax::new),
        "LogSoftmax" => on!(Float, layers::softmax, Softmax::log),
        "SoftmaxCrossEntropyLoss" => on!(Float, layers::cross_entropy),
        "LayerNormalization" => on!(Float, transformers::layer_norm),
        "RMSNormalization" => on!(Float, transformers::rms_norm),
        "RotaryEmbedding" => on!(Float, transformers::rotary),
        "Attention" => on!(Float, transformers::attention),
        "ReduceSum" => on!(Element, reductions::reduce, Reduce::Sum),
        "ReduceMean" => on!(Element, reductions::reduce, Reduce::Mean),
        "ReduceMax" => on!(Element, reductions::reduce, Reduce::Max),
        "ReduceMin" => on!(Element, reductions::reduce, Reduce::Min),
        "ReduceProd" => on!(Element, reductions::reduce, Reduce::Product),
        "ArgMax" => on!(Element, reductions::position, hip_nn::Tensor::argmax),
        "ArgMin" => on!(Element, reductions::position, hip_nn::Tensor::argmin),
        "CumSum" => on!(Number, reductions::scan, Combine::Sum),
        "CumProd" => on!(Number, reductions::scan, Combine::Product),
        "TopK" => on!(Number, reductions::top_k),
        "Adam" => optimizers::adam,
        "Momentum" => optimizers::momentum,
        _ => return None,
    })
}

/// The operator for a name that is a variant's, or else the last argument.
macro_rules! namesakes {
    ($name:expr, $apply:ident $type:ident [$($variant:ident)+], $others:expr) => {
        match $name {
            $(stringify!($variant) => |call| $apply(call, $type::$variant),)+
            _ => $others,
        }
    };
}

fn function_of_one(name: &str) -> Option<Operator> {
    Some(namesakes!(name, unary Unary [
        Abs Neg Exp Expm1 Log Log1p Sqrt Reciprocal Erf Sign Floor Ceil Round Not Relu Sigmoid Tanh Mish Softplus
        HardSwish Sin Cos Tan Asin Acos Atan Sinh Cosh Asinh Acosh Atanh
    ], match name {
        "BitwiseNot" => elementwise::bitwise_not,
        "Elu" => |call| unary(call, Unary::Elu(call.float("alpha", 1.0) as f32)),
        "LeakyRelu" => |call| unary(call, Unary::LeakyRelu(call.float("alpha", 0.01) as f32)),
        "Gelu" => |call| {
            unary(call, if call.text("approximate") == Some(b"tanh") { Unary::GeluTanh } else { Unary::Gelu })
        },
        "Swish" => |call| elementwise::has_no_factor(call).and_then(|()| unary(call, Unary::Silu)),
        "HardSigmoid" => elementwise::hard_sigmoid,
        "Clip" => on!(Number, elementwise::clip),
        "IsNaN" => on!(Float, elementwise::is_nan),
        "IsInf" => on!(Float, elementwise::is_infinite),
        _ => return None,
    }))
}

fn function_of_two(name: &str) -> Option<Operator> {
    use elementwise::compare;
    Some(namesakes!(name, binary Binary [Add Sub Mul Div Pow And Or Xor],
        namesakes!(name, compare Compare [Equal Less LessOrEqual Greater GreaterOrEqual], match name {
            "Sum" => |call| binary(call, Binary::Add),
            "Max" => |call| binary(call, Binary::Maximum),
            "Min" => |call| binary(call, Binary::Minimum),
            "BitwiseAnd" => |call| binary(call, Binary::And),
            "BitwiseOr" => |call| binary(call, Binary::Or),
            "BitwiseXor" => |call| binary(call, Binary::Xor),
            "BitShift" => |call| {
                let is_left = call.text("direction") == Some(b"LEFT");
                binary(call, if is_left { Binary::ShiftLeft } else { Binary::ShiftRight })
            },
            "Mod" => |call| binary(call, if call.flag("fmod", false) { Binary::Fmod } else { Binary::Remainder }),
            "PRelu" => elementwise::prelu,
            "SwiGLU" => |call| elementwise::has_no_factor(call).and_then(|()| binary(call, Binary::SiluMul)),
            "Where" => elementwise::choose,
            _ => return None,
        })
    ))
}

fn rearrangement(name: &str) -> Option<Operator> {
    Some(match name {
        "Constant" => shapes::constant,
        "Reshape" => shapes::reshape,
        "Squeeze" => shapes::squeeze,
        "Unsqueeze" => shapes::unsqueeze,
        "Transpose" => shapes::transpose,
        "Expand" => shapes::expand,
        "Slice" => shapes::slice,
        "Split" => shapes::split,
        "Cast" | "CastLike" => copies::cast,
        "ConstantOfShape" => copies::full,
        "Concat" => on!(Element, copies::concatenate),
        "Tile" => on!(Element, copies::tile),
        "Pad" => on!(Element, copies::pad),
        "Trilu" => on!(Element, copies::triangle),
        "Range" => copies::range,
        "Compress" => on!(Element, indexing::compress),
        "NonZero" => on!(Element, indexing::nonzero),
        "OneHot" => indexing::one_hot,
        "Gather" => |call| indexing::gather(call, Gather::slices(call.axis(0)?)),
        "GatherElements" => |call| indexing::gather(call, Gather::elements(call.axis(0)?)),
        "GatherND" => {
            |call| indexing::gather(call, Gather::tuples(call.integer("batch_dims", 0).try_into()?))
        }
        "Scatter" | "ScatterElements" => {
            |call| indexing::scatter(call, Scatter::elements(call.axis(0)?))
        }
        "ScatterND" => |call| indexing::scatter(call, Scatter::tuples(0)),
        _ => return None,
    })
}

/// ONNX gives positions as `i64`.
fn positions(call: &Call, found: hip_nn::Tensor<u32>) -> Outputs {
    output(hip_nn::SharedTensor::from(found).cast(call.stream, DataType::I64)?)
}
