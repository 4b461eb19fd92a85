//! Convolutions and their gradients.

use burn_backend::ops::{
    ConvOptions, ConvTransposeOptions, DeformConv2dBackward, DeformConvOptions, UnfoldOptions,
};
use hip_nn::{
    Conv1d, Conv2d, Conv3d, ConvTranspose1d, ConvTranspose2d, ConvTranspose3d, DeformConv2d,
    Padding, SharedTensor, dispatch,
};

use super::typed;
use crate::backend::deferred::Layer;
use crate::backend::{Hip, HipTensor};

/// What is asked of a convolution of an input by some weights.
pub enum Pass {
    /// With this bias.
    Forward(Option<HipTensor>),
    /// From this gradient of the output.
    InputGradient(HipTensor),
    /// Likewise.
    WeightGradient(HipTensor),
}

/// The six kinds have the same methods, and no trait in common.
macro_rules! run {
    ($layer:expr, $x:ident, $weights:ident, $pass:ident) => {{
        let (layer, shapes) = ($layer, [$x.dims().to_vec(), $weights.dims().to_vec()]);
        let [input, filters] = &shapes;
        match $pass {
            Pass::Forward(bias) => typed!(Float, |stream, $x, $weights; bias| {
                layer.plan(stream, input, filters)?.forward(stream, $x, $weights, bias)
            }),
            Pass::InputGradient(slopes) => typed!(Float, |stream, slopes, $weights| {
                layer.plan(stream, input, filters)?.backward_data(stream, $weights, slopes)
            }),
            Pass::WeightGradient(slopes) => typed!(Float, |stream, slopes, $x| {
                layer.plan(stream, input, filters)?.backward_weights(stream, $x, slopes)
            }),
        }
    }};
}

macro_rules! layer {
    ($kind:ident, $options:ident) => {
        $kind::new().stride($options.stride).dilation($options.dilation).groups($options.groups)
    };
}

macro_rules! ranks {
    ($($rank:literal: $plain:ident $plain_kind:ident, $transposed:ident $transposed_kind:ident;)+) => {$(
        pub fn $plain(x: HipTensor, weights: HipTensor, options: ConvOptions<$rank>, pass: Pass) -> HipTensor {
            run!(layer!($plain_kind, options).uneven_padding(options.padding.map(Into::into)), x, weights, pass)
        }

        pub fn $transposed(x: HipTensor, weights: HipTensor, options: ConvTransposeOptions<$rank>, pass: Pass) -> HipTensor {
            let layer = layer!($transposed_kind, options).padding(options.padding);
            run!(layer.output_padding(options.padding_out), x, weights, pass)
        }
    )+};
}

ranks!(
    1: conv1d Conv1d, transposed1d ConvTranspose1d;
    2: conv2d Conv2d, transposed2d ConvTranspose2d;
    3: conv3d Conv3d, transposed3d ConvTranspose3d;
);

/// A forward pass that waits for a residual and a ReLU.
pub fn fusable_conv2d(
    x: HipTensor,
    weights: HipTensor,
    bias: Option<HipTensor>,
    options: ConvOptions<2>,
) -> HipTensor {
    let layer = layer!(Conv2d, options).uneven_padding(options.padding.map(Into::into));
    x.map(|stream, x| {
        let (weights, bias) = (weights.take()?, bias.map(HipTensor::take).transpose()?);
        dispatch!(x.data_type(), T: Float => {
            let plan = layer.plan::<T>(stream, x.shape(), weights.shape())?;
            let shape = plan.output_shape().to_vec();
            Ok(Layer::new(&shape, x.data_type(), move |stream, ending| {
                let fusion = match &bias {
                    Some(bias) => ending.fusion()?.bias(bias.get()?),
                    None => ending.fusion()?,
                };
                Ok(plan.forward_fused(stream, x.get()?, weights.get()?, fusion)?.into())
            }))
        })
    })
}

/// The input, the offsets and the weights of a deformable convolution, and then its mask and its bias.
pub type Deformed = ([HipTensor; 3], [Option<HipTensor>; 2]);

pub fn deformable(operands: Deformed, options: DeformConvOptions<2>) -> HipTensor {
    let ([x, offsets, weights], [mask, bias]) = operands;
    typed!(Float, |stream, x, offsets, weights; mask, bias| {
        deformable_layer(&options).forward(stream, x, offsets, mask, weights, bias)
    })
}

pub fn deformable_gradients(
    ([x, offsets, weights], [mask, bias]): Deformed,
    slopes: HipTensor,
    options: DeformConvOptions<2>,
) -> DeformConv2dBackward<Hip> {
    let has_mask = mask.is_some();
    let [x_grad, offset_grad, weight_grad, mask_grad, bias_grad] = x.map_many(|stream, x| {
        let (offsets, weights, slopes) = (offsets.take()?, weights.take()?, slopes.take()?);
        let mask = mask.map(HipTensor::take).transpose()?;
        dispatch!(x.data_type(), T: Float => {
            let mask = mask.as_ref().map(SharedTensor::get::<T>).transpose()?;
            let found = deformable_layer(&options)
                .backward(stream, x.get()?, offsets.get()?, mask, weights.get()?, slopes.get()?)?;
            let bias = SharedTensor::from(found.bias);
            // With no mask, its place is filled and then dropped.
            let mask = found.mask.map_or_else(|| bias.clone(), Into::into);
            Ok([found.input.into(), found.offsets.into(), found.weights.into(), mask, bias])
        })
    });
    let (mask_grad, bias_grad) = (has_mask.then_some(mask_grad), bias.and(Some(bias_grad)));
    DeformConv2dBackward { x_grad, offset_grad, weight_grad, mask_grad, bias_grad }
}

fn deformable_layer(options: &DeformConvOptions<2>) -> DeformConv2d {
    let layer = DeformConv2d::new().stride(options.stride).dilation(options.dilation);
    layer.padding(options.padding).groups(options.weight_groups)
}

/// Each window of an image as a column.
pub fn columns(x: HipTensor, window: [usize; 2], options: UnfoldOptions) -> HipTensor {
    let widths = [0, 0, options.padding[0], options.padding[1]].map(|width| [width; 2]);
    let padded = typed!(Float, |stream, x| x.pad(stream, &widths, Padding::Constant(T::default())));
    padded.map(|stream, mut x| {
        for (axis, taps) in window.into_iter().enumerate() {
            let (gap, stride) = (options.dilation[axis], options.stride[axis]);
            let reach = taps.saturating_sub(1) * gap + 1;
            x = x.unfolded(2 + axis, reach, stride)?.slice(4 + axis, .., gap)?;
        }
        let x = x.permuted(&[0, 1, 4, 5, 2, 3])?;
        let joined = [0..1, 1..4, 4..6].map(|axes| x.shape()[axes].iter().product());
        Ok(x.reshape(stream, &joined)?)
    })
}
