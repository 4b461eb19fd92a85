//! Every operator that we can claim, by name.

use anyhow::Result;
use hip_nn::{Binary, Combine, Compare, Reduce, Softmax};

use super::activation::{self, Activation};
use super::attention::{grouped, microsoft, rotary, spelt_out, standard};
use super::norms::Norm;
use super::recurrent::Cell;
use super::reductions::{self, Composite};
use super::{
    Claim, Operator, convolution, copies, einsum, elementwise, indexing, losses, norms, pooling,
    products, quantization, recurrent, resizing, shapes,
};
use crate::graph::{FUSED, MICROSOFT};

type Build = Box<dyn Fn(&Claim) -> Result<Operator>>;

/// Rows of `Name => function`, or `Name => function(arguments after the claim)`.
macro_rules! table {
    ($name:expr, $($($operator:ident)|+ => $($function:ident)::+ $(($($argument:expr),+))?,)+) => {
        match $name {
            $($(stringify!($operator))|+ => {
                Some(Box::new(|node: &Claim| $($function)::+(node $($(, $argument)+)?)) as Build)
            })+
            _ => None,
        }
    };
}

pub fn find(domain: &str, name: &str) -> Option<Build> {
    match domain {
        "" | "ai.onnx" => [function, rearrangement, layer].iter().find_map(|find| find(name)),
        MICROSOFT => of_onnx_runtime(name),
        FUSED => table!(name, Attention => spelt_out::attention, MatMulAdd => products::matmul,),
        _ => None,
    }
}

fn function(name: &str) -> Option<Build> {
    use elementwise::{binary, compare};
    if let Some(activation) = Activation::named(name) {
        return Some(Box::new(move |node| activation::operator(node, activation)));
    }
    table!(name,
        Add | Sum => binary(Binary::Add),
        Sub => binary(Binary::Sub),
        Mul => binary(Binary::Mul),
        Div => binary(Binary::Div),
        Max => binary(Binary::Maximum),
        Min => binary(Binary::Minimum),
        And | BitwiseAnd => binary(Binary::And),
        Or | BitwiseOr => binary(Binary::Or),
        Xor | BitwiseXor => binary(Binary::Xor),
        Equal => compare(Compare::Equal),
        Less => compare(Compare::Less),
        LessOrEqual => compare(Compare::LessOrEqual),
        Greater => compare(Compare::Greater),
        GreaterOrEqual => compare(Compare::GreaterOrEqual),
        BitShift => elementwise::shift,
        Cast | CastLike => elementwise::cast,
        Clip => elementwise::clip,
        Gelu => activation::gelu,
        IsInf => elementwise::is_infinite,
        IsNaN => elementwise::is_nan,
        Mean => elementwise::mean,
        Mod => elementwise::remainder,
        Not | BitwiseNot => elementwise::not,
        Pow => elementwise::power,
        PRelu => elementwise::prelu,
        DequantizeLinear => quantization::dequantize,
        QuantizeLinear => quantization::quantize,
        SwiGLU => activation::swiglu,
        Where => elementwise::choose,
    )
}

fn rearrangement(name: &str) -> Option<Build> {
    table!(name,
        Dropout => shapes::dropout,
        Expand => shapes::expand,
        Flatten => shapes::flatten,
        Identity => shapes::identity,
        Reshape => shapes::reshape,
        Shape => shapes::shape,
        Size => shapes::size,
        Slice => shapes::slice,
        Split => shapes::split,
        Squeeze => shapes::squeeze,
        Transpose => shapes::transpose,
        Unsqueeze => shapes::unsqueeze,
        CenterCropPad => copies::centre,
        Concat => copies::concatenate,
        ConstantOfShape => copies::full,
        DepthToSpace => copies::depth_to_space,
        EyeLike => copies::eye,
        Pad => copies::pad,
        Range => copies::range,
        SpaceToDepth => copies::space_to_depth,
        Tile => copies::tile,
        Trilu => copies::triangle,
        Compress => indexing::compress,
        Gather => indexing::take,
        GatherElements => indexing::gather_elements,
        GatherND => indexing::gather_tuples,
        NonZero => indexing::nonzero,
        OneHot => indexing::one_hot,
        ReverseSequence => indexing::reverse_sequence,
        Scatter | ScatterElements => indexing::scatter_elements,
        ScatterND => indexing::scatter_tuples,
        TensorScatter => indexing::write_cache,
    )
}

fn layer(name: &str) -> Option<Build> {
    use reductions::{composite, reduce};
    table!(name,
        CausalConvWithState => convolution::causal,
        Conv => convolution::convolution,
        ConvTranspose => convolution::transposed,
        DeformConv => convolution::deformable,
        AveragePool => pooling::average,
        GlobalAveragePool => pooling::global(Reduce::Mean),
        GlobalLpPool => pooling::global_power,
        GlobalMaxPool => pooling::global(Reduce::Max),
        LpPool => pooling::power,
        MaxPool => pooling::maximum,
        MaxUnpool => pooling::unpool,
        AffineGrid => resizing::affine_grid,
        GridSample => resizing::grid_sample,
        Resize => resizing::resize,
        Einsum => einsum::einsum,
        Gemm => products::gemm,
        MatMul => products::matmul,
        GRU => recurrent::layer(Cell::Gated),
        LSTM => recurrent::layer(Cell::LongShortTerm),
        RNN => recurrent::layer(Cell::Plain),
        Attention => standard::attention,
        RotaryEmbedding => rotary::standard,
        BatchNormalization => norms::batch,
        GroupNormalization => norms::group,
        InstanceNormalization => norms::instance,
        LayerNormalization => norms::last_axes(Norm::Layer),
        RMSNormalization | SimplifiedLayerNormalization => norms::last_axes(Norm::RootMeanSquare),
        LpNormalization => norms::unit_length,
        LRN => norms::local_response,
        MeanVarianceNormalization => norms::mean_and_variance,
        ArgMax => reductions::position(Reduce::Max),
        ArgMin => reductions::position(Reduce::Min),
        CumProd => reductions::scan(Combine::Product),
        CumSum => reductions::scan(Combine::Sum),
        Hardmax => reductions::hardmax,
        LogSoftmax => reductions::softmax(Softmax::log),
        Softmax => reductions::softmax(Softmax::new),
        ReduceL1 => composite(Composite::Magnitudes),
        ReduceL2 => composite(Composite::Length),
        ReduceLogSum => composite(Composite::LogSum),
        ReduceLogSumExp => composite(Composite::LogSumExp),
        ReduceSumSquare => composite(Composite::Squares),
        ReduceMax => reduce(Reduce::Max),
        ReduceMean => reduce(Reduce::Mean),
        ReduceMin => reduce(Reduce::Min),
        ReduceProd => reduce(Reduce::Product),
        ReduceSum => reduce(Reduce::Sum),
        TopK => reductions::top_k,
        NegativeLogLikelihoodLoss => losses::likelihood,
        SoftmaxCrossEntropyLoss => losses::cross_entropy,
    )
}

/// What ONNX Runtime's optimisers write into the models that they save.
fn of_onnx_runtime(name: &str) -> Option<Build> {
    use hip_nn::Unary::{Gelu, GeluTanh};
    table!(name,
        Gelu | BiasGelu => activation::biased(Gelu),
        FastGelu => activation::biased(GeluTanh),
        QuickGelu => activation::quick_gelu,
        FusedConv => convolution::convolution,
        FusedGemm => products::gemm,
        FusedMatMul | TransposeMatMul => products::transposed_matmul,
        EmbedLayerNormalization => norms::embedding,
        SkipLayerNormalization => norms::skip(Norm::Layer),
        SkipSimplifiedLayerNormalization => norms::skip(Norm::RootMeanSquare),
        Attention => microsoft::projected,
        GroupQueryAttention => grouped::attention,
        MultiHeadAttention => microsoft::multi_head,
        RotaryEmbedding => rotary::microsoft,
    )
}
