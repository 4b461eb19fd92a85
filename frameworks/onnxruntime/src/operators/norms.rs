//! Normalisations.

use anyhow::{Context, Result, ensure};
use hip_nn::{BatchNorm, Compare, DataType, Fusion, GroupNorm, LayerNorm, Reduce, RmsNorm, Unary};

use super::copies::{ZEROS, padded};
use super::reductions::Composite;
use super::{Claim, Operator, axes, axis, one, several};
use crate::value::{Shape, Value, on_device};

const VARIANCE: Reduce = Reduce::Variance { correction: 0 };

#[derive(Clone, Copy, PartialEq)]
pub enum Norm {
    Layer,
    RootMeanSquare,
}

impl Norm {
    /// Over the axes from `first` on. The weight and the bias may have any shape that broadcasts.
    fn apply<'a>(
        self,
        x: Value<'a>,
        first: usize,
        epsilon: f64,
        [mut late_weight, mut late_bias]: [Option<Value<'a>>; 2],
    ) -> Result<Value<'a>> {
        let suits = |given: &mut Value| {
            *given.shape() == x.shape()[first..] && given.data_type() == x.data_type()
        };
        let weight = late_weight.take_if(suits);
        let (bias, count) =
            (late_bias.take_if(|bias| suits(bias) && late_weight.is_none()), x.rank() - first);
        let mut y = on_device!(Float, |stream, x; weight, bias| match self {
            Self::Layer => LayerNorm::new().last_axes(count).epsilon(epsilon).forward(stream, x, weight, bias),
            Self::RootMeanSquare => RmsNorm::new().last_axes(count).epsilon(epsilon).forward(stream, x, weight, bias),
        })?;
        if let Some(weight) = late_weight {
            y = y.cast(weight.data_type())?.times(weight)?;
        }
        y.plus_optional(late_bias)
    }

    fn along_last<'a>(
        self,
        x: Value<'a>,
        epsilon: f64,
        affine: [Option<Value<'a>>; 2],
    ) -> Result<Value<'a>> {
        let last = axis(-1, x.rank())?;
        self.apply(x, last, epsilon, affine)
    }
}

/// Statistics are in `f32`, which is at least as exact as the other types that a model may ask for but `f64`.
fn epsilon(node: &Claim) -> Result<f64> {
    node.expect("stash_type", 1).map(|()| node.float("epsilon", 1e-5))
}

pub fn last_axes(node: &Claim, norm: Norm) -> Result<Operator> {
    let (index, epsilon) = (node.integer("axis", -1), epsilon(node)?);
    let wanted = [1, 2].map(|output| norm == Norm::Layer && node.wants(output));
    several(move |call| {
        let x = call.input(0)?;
        let first = axis(index, x.rank())?;
        let statistic =
            |how| x.clone().cast(DataType::F32)?.reduce(how, &Shape::from_iter(first..x.rank()));
        let mean = wanted[0].then(|| statistic(Reduce::Mean)).transpose()?;
        let factor = wanted[1]
            .then(|| statistic(VARIANCE)?.plus(epsilon)?.unary(Unary::Rsqrt))
            .transpose()?;
        Ok(vec![
            Some(norm.apply(x, first, epsilon, [call.optional(1), call.optional(2)])?),
            mean,
            factor,
        ])
    })
}

/// The norm of the sum of the input, a residual and an optional bias.
pub fn skip(node: &Claim, norm: Norm) -> Result<Operator> {
    let (epsilon, wants_sum) = (node.float("epsilon", 1e-12), node.wants(3));
    let added = if norm == Norm::Layer { 4 } else { 3 };
    node.has_none_from(added + 1)?;
    several(move |call| {
        let sum =
            call.input(0)?.plus(call.input(1)?)?.plus_optional(call.optional(added))?.settled()?;
        let affine = [call.optional(2), call.optional(3).filter(|_| norm == Norm::Layer)];
        let kept = wants_sum.then(|| sum.clone());
        Ok(vec![Some(norm.along_last(sum, epsilon, affine)?), None, None, kept])
    })
}

/// BERT's embeddings of words, positions and segments, and the norm of their sum.
pub fn embedding(node: &Claim) -> Result<Operator> {
    node.ignore(&["mask_index_type"]);
    node.has_none_from(9)?;
    let (epsilon, wants_lengths, wants_sum) =
        (node.float("epsilon", 1e-12), node.wants(1), node.wants(2));
    several(move |call| {
        let tokens = call.input(0)?;
        let [batch, length] = tokens.dimensions("the tokens")?;
        let places = match call.optional(8) {
            Some(positions) => call.input(3)?.take(0, positions)?,
            None => call.input(3)?.narrow(0, 0, length)?,
        };
        let segments =
            call.optional(1).map(|segments| call.input(4)?.take(0, segments)).transpose()?;
        let sum =
            call.input(2)?.take(0, tokens)?.plus(places)?.plus_optional(segments)?.settled()?;
        let lengths = wants_lengths.then(|| match call.optional(7) {
            Some(mask) => mask
                .compare(Compare::Equal, 1)?
                .cast(DataType::I32)?
                .reduce(Reduce::Sum, &[1])?
                .reshape(&[batch]),
            None => call.worker.zeros(DataType::I32, &[batch]),
        });
        let (kept, affine) = (wants_sum.then(|| sum.clone()), [call.optional(5), call.optional(6)]);
        Ok(vec![Some(Norm::Layer.along_last(sum, epsilon, affine)?), lengths.transpose()?, kept])
    })
}

fn over_groups(norm: GroupNorm) -> Result<Operator> {
    one(move |call| {
        let (x, weight, bias) = (call.input(0)?, call.optional(1), call.optional(2));
        on_device!(Float, |stream, x; weight, bias| norm.forward(stream, x, weight, bias))
    })
}

pub fn instance(node: &Claim) -> Result<Operator> {
    over_groups(GroupNorm::instance().epsilon(epsilon(node)?))
}

pub fn group(node: &Claim) -> Result<Operator> {
    ensure!(node.version() >= 21, "its form before operator set 21 is not supported");
    over_groups(GroupNorm::new(node.count("num_groups")?).epsilon(epsilon(node)?))
}

pub fn batch(node: &Claim) -> Result<Operator> {
    node.expect("spatial", 1)?;
    let (norm, kept) = (BatchNorm::new().epsilon(epsilon(node)?), node.float("momentum", 0.9));
    let is_training = node.flag("training_mode", false);
    let wanted = [1, 2].map(|output| is_training && node.wants(output));
    several(move |call| {
        let (x, mut per_channel, mut tracked) = (call.input(0)?, Vec::new(), Vec::new());
        for input in 1..5 {
            let given = call.input(input)?;
            let (data_type, mut used) = (given.data_type(), given.cast(DataType::F32)?);
            if is_training && input >= 3 {
                let others = Shape::from_iter((0..x.rank()).filter(|&axis| axis != 1));
                let how = if input == 3 { Reduce::Mean } else { VARIANCE };
                let measured =
                    x.clone().cast(DataType::F32)?.reduce(how, &others)?.reshape(used.shape())?;
                let running =
                    || used.times(kept)?.plus(measured.clone().times(1.0 - kept)?)?.cast(data_type);
                tracked.push(wanted[input - 3].then(running).transpose()?);
                used = measured;
            }
            per_channel.push(used.device()?);
        }
        let [scale, shift, mean, variance] = [0, 1, 2, 3].map(|at| per_channel[at].get::<f32>());
        let (per_channel, shape) = ([scale?, shift?, mean?, variance?], Shape::from(x.shape()));
        let x = if x.rank() == 1 { x.unsqueezed(1)? } else { x };
        let y = on_device!(Float, |stream, x| norm.forward_fused(
            stream,
            x,
            per_channel,
            Fusion::new()
        ))?;
        Ok([Some(y.reshape(&shape)?)].into_iter().chain(tracked).collect())
    })
}

/// A vector of zeros stays as it is.
pub fn unit_length(node: &Claim) -> Result<Operator> {
    let (index, p) = (node.integer("axis", -1), node.integer("p", 2));
    let lengths = [(1, Composite::Magnitudes), (2, Composite::Length)];
    let how = lengths
        .into_iter()
        .find(|&(own, _)| own == p)
        .with_context(|| format!("p={p} is not supported"))?
        .1;
    one(move |call| {
        call.input(0)?.widened(|x| {
            let length = how.apply(x.clone(), &[axis(index, x.rank())?])?.settled()?;
            x.over(length.clone().compare(Compare::Equal, 0.0)?.choose(
                DataType::F32,
                1.0,
                length,
            )?)
        })
    })
}

pub fn mean_and_variance(node: &Claim) -> Result<Operator> {
    let listed = node.integers("axes").unwrap_or(vec![0, 2, 3]);
    one(move |call| {
        call.input(0)?.widened(|x| {
            let axes = axes(&listed, x.rank())?;
            let deviation = x.clone().reduce(VARIANCE, &axes)?.unary(Unary::Sqrt)?.plus(1e-9)?;
            x.clone().minus(x.reduce(Reduce::Mean, &axes)?)?.over(deviation)
        })
    })
}

pub fn local_response(node: &Claim) -> Result<Operator> {
    let (size, bias) = (node.count("size")?, node.float("bias", 1.0));
    let (alpha, beta) = (node.float("alpha", 1e-4), node.float("beta", 0.75));
    one(move |call| {
        call.input(0)?.widened(|x| {
            let mut widths = vec![[0; 2]; x.rank()];
            widths[axis(1, x.rank())?] = [(size as i64 - 1) / 2, size as i64 / 2];
            let neighbours = padded(x.clone().squared()?, &widths, ZEROS)?.unfolded(1, size)?;
            let energy = neighbours.reduce(Reduce::Mean, &[x.rank()])?.reshape(x.shape())?;
            energy.times(alpha)?.plus(bias)?.unary(Unary::Pow(-beta as f32))?.times(x)
        })
    })
}
