//! Convolutions in one to three dimensions.

use anyhow::{Result, ensure};
use hip_nn::{
    Conv1d, Conv2d, Conv3d, ConvTranspose1d, ConvTranspose2d, ConvTranspose3d, DeformConv2d,
    Fusion, Same, Unary,
};

use super::activation::Activation;
use super::copies::{ZEROS, padded};
use super::windows::{Windows, fixed, placed};
use super::{Claim, Operator, along, one, several};
use crate::program::Call;
use crate::value::{Shape, Value, on_device};

/// The input, the weights and the bias, if the first two have the windows' axes.
fn operands<'a>(
    call: &mut Call<'a, '_>,
    windows: &Windows,
) -> Result<(Value<'a>, Value<'a>, Option<Value<'a>>)> {
    let (x, weights, rank) = (call.input(0)?, call.input(1)?, windows.axes() + 2);
    let shapes = [x.shape(), weights.shape()];
    ensure!(
        shapes.map(<[usize]>::len) == [rank; 2],
        "the input and the weights must have {rank} axes, and are {shapes:?}"
    );
    Ok((x, weights, call.optional(2)))
}

fn groups(node: &Claim) -> Result<usize> {
    node.optional_integer("group").map_or(Ok(1), |_| node.count("group"))
}

/// A `FusedConv` adds its fourth input before its activation.
pub fn convolution(node: &Claim) -> Result<Operator> {
    let (windows, groups, activation) =
        (Windows::of(node, 1)?, groups(node)?, Activation::fused_into(node)?);
    one(move |call| {
        let (x, weights, bias) = operands(call, &windows)?;
        let (mut residual, mut activation) = (call.optional(3), activation);
        let y = match windows.axes() {
            3 => on_device!(Float, |stream, x, weights; bias| {
                let plan = placed!(Conv3d::new(), windows).groups(groups).plan(stream, x.shape(), weights.shape())?;
                plan.forward(stream, x, weights, bias)
            })?,
            _ => planar(
                placed!(Conv2d::new(), windows).groups(groups),
                [x, weights],
                bias,
                &mut residual,
                &mut activation,
            )?,
        };
        activation
            .into_iter()
            .try_fold(y.plus_optional(residual)?, |y, activation| activation.apply(y))
    })
}

/// A convolution in one or two dimensions. It takes the residual and the activation if its kernel can apply them.
fn planar<'a>(
    conv: Conv2d,
    operands: [Value<'a>; 2],
    bias: Option<Value<'a>>,
    residual: &mut Option<Value<'a>>,
    activation: &mut Option<Activation>,
) -> Result<Value<'a>> {
    let is_row = operands[0].rank() == 3;
    let as_image = |x: Value<'a>| if is_row { x.unsqueezed(2) } else { Ok(x) };
    let [x, weights] = operands.map(as_image);
    let (x, weights) = (x?, weights?);
    let y = on_device!(Float, |stream, x, weights; bias| {
        let plan = conv.plan(stream, x.shape(), weights.shape())?;
        let mut shape = Shape::from(plan.output_shape());
        if is_row {
            shape.remove(2);
        }
        let added = residual.take_if(|given| *given.shape() == *shape).map(|given| as_image(given)?.device());
        let (added, mut fusion) = (added.transpose()?, bias.map_or(Fusion::new(), |bias| Fusion::new().bias(bias)));
        if let Some(added) = &added {
            fusion = fusion.residual(added.get()?);
        }
        if activation.take_if(|given| *given == Activation::RELU && residual.is_none()).is_some() {
            fusion = fusion.relu();
        }
        plan.forward_fused(stream, x, weights, fusion)
    })?;
    if is_row { y.select(2, 0) } else { Ok(y) }
}

pub fn transposed(node: &Claim) -> Result<Operator> {
    let (windows, groups) = (Windows::of(node, 1)?, groups(node)?);
    let (axes, asked) = (windows.axes(), node.lengths("output_shape")?);
    let added = Windows::list(node, "output_padding", axes, 0)?;
    ensure!(
        asked.as_ref().is_none_or(|asked| asked.len() == axes),
        "its output_shape is not supported"
    );
    one(move |call| {
        let (x, weights, mut bias) = operands(call, &windows)?;
        let (mut pads, mut beyond) = (windows.pads.clone(), vec![[0; 2]; axes + 2]);
        for (axis, [before, after]) in pads.iter_mut().enumerate() {
            let [input, taps] = [&x, &weights].map(|each| each.shape()[2 + axis]);
            let (stride, mut added) = (windows.strides[axis], added[axis]);
            let wanted =
                asked.as_ref().map(|asked| asked[axis]).or(windows.same.map(|_| input * stride));
            if let Some(wanted) = wanted {
                let reach = stride * input.saturating_sub(1)
                    + windows.dilations[axis] * taps.saturating_sub(1)
                    + 1;
                let cropped = (reach + added).saturating_sub(wanted);
                *before = if windows.same == Some(Same::Upper) {
                    cropped / 2
                } else {
                    cropped.div_ceil(2)
                };
                (*after, added) = (cropped - *before, added.max(wanted.saturating_sub(reach)));
            }
            // What is added first undoes the cropping. No window reaches the rest, which holds only the bias.
            beyond[2 + axis][1] = added.saturating_sub(*after) as i64;
            *after = after.saturating_sub(added);
        }
        let late_bias = bias.take_if(|_| beyond.iter().any(|widths| widths[1] > 0));
        macro_rules! run {
            ($layer:ident) => {{
                let layer = $layer::new().stride(fixed(&windows.strides, 1)).dilation(fixed(&windows.dilations, 1));
                let layer = layer.uneven_padding(fixed(&pads, [0; 2])).groups(groups);
                on_device!(Float, |stream, x, weights; bias| {
                    layer.plan(stream, x.shape(), weights.shape())?.forward(stream, x, weights, bias)
                })
            }};
        }
        let y = match axes {
            1 => run!(ConvTranspose1d),
            2 => run!(ConvTranspose2d),
            _ => run!(ConvTranspose3d),
        };
        let late_bias = late_bias.map(|bias| along(bias, 1, axes + 2)).transpose()?;
        padded(y?, &beyond, ZEROS)?.plus_optional(late_bias)
    })
}

pub fn deformable(node: &Claim) -> Result<Operator> {
    let windows = Windows::of(node, 1)?;
    ensure!(windows.axes() == 2, "it is supported for images only");
    // The offsets' shape tells it.
    node.ignore(&["offset_group"]);
    let conv = DeformConv2d::new()
        .stride(fixed(&windows.strides, 1))
        .dilation(fixed(&windows.dilations, 1));
    let conv = conv.uneven_padding(fixed(&windows.pads, [0; 2])).groups(groups(node)?);
    one(move |call| {
        let (x, weights, offsets) = (call.input(0)?, call.input(1)?, call.input(2)?);
        let (bias, mask) = (call.optional(3), call.optional(4));
        on_device!(Float, |stream, x, weights, offsets; bias, mask| conv.forward(stream, x, offsets, mask, weights, bias))
    })
}

/// A depthwise convolution over a sequence and the end of the one before it.
pub fn causal(node: &Claim) -> Result<Operator> {
    let has_silu =
        node.choice("activation", &[("none", false), ("silu", true), ("swish", true)])?;
    let wants_state = node.wants(1);
    several(move |call| {
        let (x, weights, bias) = (call.input(0)?, call.input(1)?, call.optional(2));
        let ([batch, channels, length], [.., taps]) =
            (x.dimensions("the input")?, weights.dimensions::<3>("the weights")?);
        let history = [batch, channels, taps.saturating_sub(1)];
        let past =
            call.optional(3).map_or_else(|| call.worker.zeros(x.data_type(), &history), Ok)?;
        ensure!(
            past.shape() == history,
            "the state must be {history:?}, and is {:?}",
            past.shape()
        );
        let whole = Value::concatenate(vec![past, x.clone()], 2)?;
        let state = wants_state.then(|| whole.clone().narrow(2, length, history[2])).transpose()?;
        if x.len() == 0 {
            return Ok(vec![Some(x), state]);
        }
        let y = on_device!(Float, |stream, whole, weights; bias| {
            Conv1d::new().groups(channels).plan(stream, whole.shape(), weights.shape())?.forward(stream, whole, weights, bias)
        })?;
        Ok(vec![Some(if has_silu { y.unary(Unary::Silu)? } else { y }), state])
    })
}
