use std::convert::identity;

use burn_backend::ops::{
    AttentionModuleOptions, ConvOptions, ConvTransposeOptions, DeformConv2dBackward,
    DeformConvOptions, InterpolateOptions, MaxPool1dBackward, MaxPool1dWithIndices,
    MaxPool2dBackward, MaxPool2dWithIndices, ModuleOps, UnfoldOptions,
};
use hip_nn::{LayerNorm, Pool1d, Pool2d, Pool3d, dispatch};

use super::common::names::*;
use crate::backend::compute::convolution::Pass;

macro_rules! convolutions {
    ($($rank:literal),+) => { pastey::paste! { methods!($(
        [<conv $rank d_x_backward>](x: HipTensor, weights: HipTensor, slopes: HipTensor, options: ConvOptions<$rank>) =
            convolution::[<conv $rank d>](x, weights, options, Pass::InputGradient(slopes));
        [<conv $rank d_weight_backward>](x: HipTensor, weights: HipTensor, slopes: HipTensor, options: ConvOptions<$rank>) =
            convolution::[<conv $rank d>](x, weights, options, Pass::WeightGradient(slopes));
        [<conv $rank d_bias_backward>](_: HipTensor, _: HipTensor, slopes: HipTensor) = reduce::sum_around(slopes, 1);
        [<conv_transpose $rank d>](x: HipTensor, weights: HipTensor, bias: Option<HipTensor>, options: ConvTransposeOptions<$rank>) =
            convolution::[<transposed $rank d>](x, weights, options, Pass::Forward(bias));
        [<conv_transpose $rank d_weight_backward>](x: HipTensor, weights: HipTensor, slopes: HipTensor, options: ConvTransposeOptions<$rank>) =
            convolution::[<transposed $rank d>](x, weights, options, Pass::WeightGradient(slopes));
        [<conv_transpose $rank d_bias_backward>](_: HipTensor, _: HipTensor, slopes: HipTensor) = reduce::sum_around(slopes, 1);
    )+); }};
}

macro_rules! adaptive_pools {
    ($($rank:literal $pool:ident $lengths:ty: $per_axis:expr),+) => { pastey::paste! { methods!($(
        [<adaptive_avg_pool $rank d>](x: HipTensor, size: $lengths) =
            typed!(Float, |stream, x| $pool::adaptive_average($per_axis(size)).forward(stream, x));
        [<adaptive_avg_pool $rank d_backward>](x: HipTensor, slopes: HipTensor) = typed!(Float, |stream, x, slopes| {
            let size = *slopes.shape().last_chunk().expect("Burn checks the rank");
            $pool::adaptive_average(size).backward(stream, x, slopes)
        });
    )+); }};
}

macro_rules! pools {
    ($($rank:literal $pool:ident $lengths:ty: $per_axis:expr),+) => { pastey::paste! { methods!($(
        [<avg_pool $rank d>](x: HipTensor, window: $lengths, stride: $lengths, padding: $lengths, counts_padding: bool, ceil: bool) = {
            let pool = pools!(@ $pool::average, $per_axis, window, stride, padding, ceil).count_padding(counts_padding);
            typed!(Float, |stream, x| pool.forward(stream, x))
        };
        [<avg_pool $rank d_backward>](
            x: HipTensor, slopes: HipTensor, window: $lengths, stride: $lengths, padding: $lengths, counts_padding: bool, ceil: bool
        ) = {
            let pool = pools!(@ $pool::average, $per_axis, window, stride, padding, ceil).count_padding(counts_padding);
            typed!(Float, |stream, x, slopes| pool.backward(stream, x, slopes))
        };
        [<max_pool $rank d>](x: HipTensor, window: $lengths, stride: $lengths, padding: $lengths, gaps: $lengths, ceil: bool) = {
            let pool = pools!(@ $pool::max, $per_axis, window, stride, padding, ceil).dilation($per_axis(gaps));
            typed!(Float, |stream, x| pool.forward(stream, x))
        };
        [<max_pool $rank d_with_indices>](
            x: HipTensor, window: $lengths, stride: $lengths, padding: $lengths, gaps: $lengths, ceil: bool, to: IntDType
        ) -> [<MaxPool $rank dWithIndices>]<Self> = {
            let pool = pools!(@ $pool::max, $per_axis, window, stride, padding, ceil).dilation($per_axis(gaps));
            let [output, indices] = x.map_many(|stream, x| dispatch!(x.data_type(), T: Float => {
                let (output, found) = pool.forward_with_indices(stream, x.get::<T>()?)?;
                Ok([output.into(), elementwise::positions(stream, found, x.shape()[2..].iter().product(), to)?])
            }));
            [<MaxPool $rank dWithIndices>] { output, indices }
        };
        [<max_pool $rank d_with_indices_backward>](
            x: HipTensor, window: $lengths, stride: $lengths, padding: $lengths, gaps: $lengths, ceil: bool,
            slopes: HipTensor, indices: HipTensor
        ) -> [<MaxPool $rank dBackward>]<Self> = {
            let pool = pools!(@ $pool::max, $per_axis, window, stride, padding, ceil).dilation($per_axis(gaps));
            let x_grad = typed!(Float, |stream, slopes| {
                let indices = elementwise::cast(indices, IntDType::U32).take()?;
                pool.backward_from_maxima(stream, x.dims(), indices.get()?, slopes)
            });
            [<MaxPool $rank dBackward>] { x_grad }
        };
    )+); }};
    (@ $new:path, $per_axis:expr, $window:ident, $stride:ident, $padding:ident, $ceil:ident) => {
        $new($per_axis($window)).stride($per_axis($stride))
            // Unlike `padding`, this lets it pass half the window, as Burn does.
            .uneven_padding($per_axis($padding).map(|width| [width; 2])).ceil_mode($ceil)
    };
}

/// Burn gives the lengths of one axis as a number, and those of several as an array.
fn one(length: usize) -> [usize; 1] {
    [length]
}

impl ModuleOps<Self> for Hip {
    convolutions!(1, 2, 3);
    pools!(1 Pool1d usize: one, 2 Pool2d [usize; 2]: identity);
    adaptive_pools!(1 Pool1d usize: one, 2 Pool2d [usize; 2]: identity, 3 Pool3d [usize; 3]: identity);
    methods! {
        conv1d(x: HipTensor, weights: HipTensor, bias: Option<HipTensor>, options: ConvOptions<1>) =
            convolution::conv1d(x, weights, options, Pass::Forward(bias));
        conv2d(x: HipTensor, weights: HipTensor, bias: Option<HipTensor>, options: ConvOptions<2>) =
            convolution::fusable_conv2d(x, weights, bias, options);
        conv3d(x: HipTensor, weights: HipTensor, bias: Option<HipTensor>, options: ConvOptions<3>) =
            convolution::conv3d(x, weights, options, Pass::Forward(bias));
        deform_conv2d(
            x: HipTensor, offsets: HipTensor, weights: HipTensor, mask: Option<HipTensor>, bias: Option<HipTensor>,
            options: DeformConvOptions<2>
        ) = convolution::deformable(([x, offsets, weights], [mask, bias]), options);
        deform_conv2d_backward(
            x: HipTensor, offsets: HipTensor, weights: HipTensor, mask: Option<HipTensor>, bias: Option<HipTensor>,
            slopes: HipTensor, options: DeformConvOptions<2>
        ) -> DeformConv2dBackward<Self> =
            convolution::deformable_gradients(([x, offsets, weights], [mask, bias]), slopes, options);
        unfold4d(x: HipTensor, window: [usize; 2], options: UnfoldOptions) = convolution::columns(x, window, options);

        linear(x: HipTensor, weights: HipTensor, bias: Option<HipTensor>) = product::linear(x, weights, bias);
        linear_x_backward(weights: HipTensor, slopes: HipTensor) =
            product::linear(slopes, layout::view(weights, |weights| weights.transposed(0, 1)), None);
        linear_weight_backward(x: HipTensor, slopes: HipTensor) = product::linear_weight_gradient(x, slopes);
        linear_bias_backward(slopes: HipTensor) = {
            let last = slopes.dims().len().saturating_sub(1);
            reduce::sum_around(slopes, last)
        };
        embedding(table: HipTensor, tokens: HipTensor) = index::embed(table, tokens);
        embedding_backward(table: HipTensor, slopes: HipTensor, tokens: HipTensor) = index::embedding_gradient(&table, tokens, slopes);

        batch_norm(x: HipTensor, scale: HipTensor, shift: HipTensor, mean: HipTensor, variance: HipTensor, epsilon: f64) =
            layers::batch_norm(x, [scale, shift, mean, variance], epsilon);
        layer_norm(x: HipTensor, scale: HipTensor, shift: Option<HipTensor>, epsilon: f64) =
            typed!(Float, |stream, x, scale; shift| LayerNorm::new().epsilon(epsilon).forward(stream, x, Some(scale), shift));
        attention(
            queries: HipTensor, keys: HipTensor, values: HipTensor, hidden: Option<HipTensor>, bias: Option<HipTensor>,
            options: AttentionModuleOptions
        ) = layers::attention([queries, keys, values], hidden, bias, options);
        ctc_loss(log_chances: HipTensor, targets: HipTensor, input_lengths: HipTensor, target_lengths: HipTensor, blank: usize) =
            layers::ctc_loss(log_chances, [targets, input_lengths, target_lengths], blank);
        interpolate(x: HipTensor, size: [usize; 2], options: InterpolateOptions) =
            typed!(Float, |stream, x| layers::resizing(size, options).forward(stream, x));
        interpolate_backward(x: HipTensor, slopes: HipTensor, size: [usize; 2], options: InterpolateOptions) =
            typed!(Float, |stream, slopes| layers::resizing(size, options).backward(stream, x.dims(), slopes));
    }
}
