//! Norms, attention and resampling.

use burn_backend::ops::attention::attention_fallback;
use burn_backend::ops::ctc::ctc_loss_default;
use burn_backend::ops::{
    AttentionModuleOptions, GridSampleOptions, GridSamplePaddingMode, InterpolateMode,
    InterpolateOptions,
};
use hip_nn::{
    Attention, AttentionMask, BatchNorm, Bool, DataType, GridPadding, GridSample, Interpolation,
    Resize, SharedTensor, Unary, dispatch,
};

use super::elementwise::unary;
use super::typed;
use crate::backend::deferred::Layer;
use crate::backend::failure::{Outcome, refuse};
use crate::backend::{Hip, HipTensor};

/// It waits for a residual and a ReLU. The others are the scale, the shift, the mean and the variance.
pub fn batch_norm(x: HipTensor, per_channel: [HipTensor; 4], epsilon: f64) -> HipTensor {
    x.map(|stream, x| {
        let [scale, shift, mean, variance] =
            per_channel.map(|each| Outcome::Ok(each.take()?.cast(stream, DataType::F32)?));
        let (scale, shift, statistics) = (scale?, shift?, [mean?, variance?]);
        let (shape, norm) = (x.shape().to_vec(), BatchNorm::new().epsilon(epsilon));
        Ok(Layer::new(&shape, x.data_type(), move |stream, ending| {
            let per_channel =
                [scale.get()?, shift.get()?, statistics[0].get()?, statistics[1].get()?];
            dispatch!(x.data_type(), T: Float => {
                Ok(norm.forward_fused(stream, x.get::<T>()?, per_channel, ending.fusion()?)?.into())
            })
        }))
    })
}

pub fn attention(
    [queries, keys, values]: [HipTensor; 3],
    hidden: Option<HipTensor>,
    bias: Option<HipTensor>,
    options: AttentionModuleOptions,
) -> HipTensor {
    if options.softcap.is_some() {
        let operands = [Some(&keys), Some(&values), hidden.as_ref(), bias.as_ref()];
        let operands = Vec::from_iter(operands.into_iter().flatten().cloned());
        return by_burn(queries, operands, |queries| {
            let [keys, values] =
                [keys, values].map(|shared| for_each_head(shared, queries.dims()[1]));
            attention_fallback::<Hip>(queries, keys, values, hidden, bias, options)
        });
    }
    let layer = options.scale.map_or(Attention::new(), |scale| Attention::new().scale(scale));
    let layer = if options.is_causal { layer.causal() } else { layer };
    typed!(Float, |stream, queries, keys, values; bias| {
        let visible = hidden.map(|hidden| unary(hidden, Unary::Not).take()).transpose()?;
        let mask = match (visible.as_ref().map(SharedTensor::get::<Bool>).transpose()?, bias) {
            (Some(visible), Some(bias)) => Some(AttentionMask::visible(visible).with_bias(bias)),
            (visible, bias) => visible.map(AttentionMask::visible).or(bias.map(AttentionMask::bias)),
        };
        layer.forward(stream, queries, keys, values, mask)
    })
}

/// Repeats each of a few heads for the group of `heads` that it serves.
fn for_each_head(shared: HipTensor, heads: usize) -> HipTensor {
    shared.map(|stream, x| match *x.shape() {
        [batch, few, length, size] if few > 0 && heads.is_multiple_of(few) => {
            let groups = x.unsqueezed(2)?.broadcast(&[batch, few, heads / few, length, size])?;
            Ok(groups.reshape(stream, &[batch, heads, length, size])?)
        }
        _ => Ok(x),
    })
}

/// The others are the targets, the inputs' lengths and the targets' lengths.
pub fn ctc_loss(log_chances: HipTensor, others: [HipTensor; 3], blank: usize) -> HipTensor {
    by_burn(log_chances, others.to_vec(), |log_chances| {
        let [targets, input_lengths, target_lengths] = others;
        ctc_loss_default::<Hip>(log_chances, targets, input_lengths, target_lengths, blank)
    })
}

/// Runs one of Burn's own compositions of our operations. Those expect every tensor to have its shape, which
/// a failed one lacks, so an operand's failure comes first.
fn by_burn(
    first: HipTensor,
    others: Vec<HipTensor>,
    compose: impl FnOnce(HipTensor) -> HipTensor,
) -> HipTensor {
    first.then(|_, first| {
        for operand in others.into_iter().chain([first.clone()]) {
            operand.take()?;
        }
        compose(first).take()
    })
}

pub fn resizing(size: [usize; 2], options: InterpolateOptions) -> Resize {
    let smooth = |how| Resize::to(&size, how).align_corners(options.align_corners);
    match options.mode {
        InterpolateMode::Nearest => Resize::to(&size, Interpolation::Nearest),
        InterpolateMode::NearestExact => Resize::to(&size, Interpolation::NearestExact),
        InterpolateMode::Bilinear => smooth(Interpolation::Linear),
        InterpolateMode::Bicubic => smooth(Interpolation::Cubic),
        InterpolateMode::Lanczos3 => smooth(Interpolation::Lanczos),
    }
}

pub fn sample_grid(x: HipTensor, grid: HipTensor, options: GridSampleOptions) -> HipTensor {
    let padding = match options.padding_mode {
        GridSamplePaddingMode::Zeros => GridPadding::Zeros,
        GridSamplePaddingMode::Border => GridPadding::Border,
        GridSamplePaddingMode::Reflection => GridPadding::Reflection,
    };
    typed!(Float, |stream, x, grid| {
        let layer = match options.mode {
            InterpolateMode::Nearest | InterpolateMode::NearestExact => GridSample::nearest(),
            InterpolateMode::Bilinear => GridSample::linear(),
            InterpolateMode::Bicubic => GridSample::cubic(),
            InterpolateMode::Lanczos3 => refuse!("hip-burn cannot sample a grid with Lanczos3"),
        };
        layer.padding(padding).align_corners(options.align_corners).forward(stream, x, grid)
    })
}
