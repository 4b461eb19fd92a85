//! The attention operators that ONNX Runtime's optimisers write.

use anyhow::{Result, bail, ensure};
use hip_nn::{Attention, Compare, DataType};

use super::{WantedCache, merge_heads, scaled_attention, split_heads};
use crate::operators::{Claim, Operator, several};
use crate::value::{Shape, Value};

/// A scale of 0 is the default one.
pub fn attention(node: &Claim) -> Attention {
    scaled_attention(node.optional_float("scale").filter(|&scale| scale != 0.0))
}

/// What `Attention` and `MultiHeadAttention` share.
struct Padded {
    attention: Attention,
    is_causal: bool,
    heads: usize,
    /// What is added to a hidden key's score.
    penalty: f64,
}

impl Padded {
    fn of(node: &Claim, mask: usize) -> Result<Self> {
        ensure!(
            !node.has_input(mask) || node.rank(mask).is_none_or(|rank| rank <= 3),
            "a mask of 4 axes is not supported"
        );
        Ok(Self {
            attention: attention(node),
            is_causal: node.flag("unidirectional", false),
            heads: node.count("num_heads")?,
            penalty: node.float("mask_filter_value", -10_000.0),
        })
    }

    /// A mask of one axis has where each sample's keys end, and may then have where they start.
    fn attend<'a>(
        &self,
        queries: Value<'a>,
        cache: [Value<'a>; 2],
        has_past: bool,
        mask: Option<Value<'a>>,
        bias: Option<Value<'a>>,
    ) -> Result<Value<'a>> {
        let ([batch, _, total, _], data_type) =
            (cache[0].dimensions("the keys")?, queries.data_type());
        let penalties = mask.map(|mask| {
            let places = || mask.worker.positions(total);
            let bounds = |at: usize| {
                mask.clone()
                    .narrow(0, at * batch, batch)?
                    .cast(DataType::I64)?
                    .reshape(&[batch, 1, 1, 1])
            };
            let is_early = || places()?.compare(Compare::Less, bounds(0)?);
            let visible = match *mask.shape() {
                [count] if count == batch => is_early()?,
                [count] if count == 2 * batch => {
                    is_early()?.and(places()?.compare(Compare::GreaterOrEqual, bounds(1)?)?)?
                }
                [_, _] => mask.compare(Compare::Greater, 0)?.unsqueezed(1)?.unsqueezed(1)?,
                [_, _, _] => mask.compare(Compare::Greater, 0)?.unsqueezed(1)?,
                ref shape => bail!("a mask of {shape:?} does not fit a batch of {batch}"),
            };
            visible.choose(data_type, 0.0, self.penalty)
        });
        let bias = match penalties.transpose()? {
            Some(penalties) => Some(penalties.plus_optional(bias)?),
            None => bias,
        };
        let length = queries.shape()[2];
        if !self.is_causal || has_past || length == total {
            let attention = if self.is_causal { self.attention.causal() } else { self.attention };
            return merge_heads(queries.attend(attention, cache, None, bias)?);
        }
        // For another sequence's keys the CPU provider is the only definition, and its last query sees them all.
        let rows = queries.worker.positions(length)?.unsqueezed(1)?;
        let reach = rows.clone().compare(Compare::Less, length as i64 - 1)?.choose(
            DataType::I64,
            rows,
            i64::MAX,
        )?;
        let visible = queries.worker.positions(total)?.compare(Compare::LessOrEqual, reach)?;
        merge_heads(queries.attend(self.attention, cache, Some(visible), bias)?)
    }
}

/// With the projections of its queries, keys and values. Its cache is one tensor of keys and values.
pub fn projected(node: &Claim) -> Result<Operator> {
    ["do_rotary", "past_present_share_buffer"].iter().try_for_each(|name| node.expect(name, 0))?;
    node.has_none_from(6)?;
    let (padded, widths, wants_cache) =
        (Padded::of(node, 3)?, node.lengths("qkv_hidden_sizes")?, node.wants(1));
    ensure!(
        widths.as_ref().is_none_or(|widths| widths.len() == 3),
        "its qkv_hidden_sizes are not three"
    );
    several(move |call| {
        let all = call.input(0)?.product(call.input(1)?, call.optional(2))?;
        let even = Shape::from_elem(all.dimensions::<3>("the input")?[2] / 3, 3);
        let parts = all.split(2, widths.as_ref().unwrap_or(&even))?;
        let past = call.optional(4);
        let [queries, keys, values] =
            [0, 1, 2].map(|at| match (split_heads(parts[at].clone(), padded.heads)?, &past) {
                (fresh, Some(past)) if at > 0 => {
                    Value::concatenate(vec![past.clone().select(0, at - 1)?, fresh], 2)
                }
                (fresh, _) => Ok(fresh),
            });
        let cache = [keys?, values?];
        let stacked = cache.iter().map(|part| part.clone().unsqueezed(0)).collect::<Result<_>>()?;
        let present = wants_cache.then(|| call.join(1, stacked, 0)).transpose()?;
        let (mask, bias) = (call.optional(3), call.optional(5));
        Ok(vec![Some(padded.attend(queries?, cache, past.is_some(), mask, bias)?), present])
    })
}

/// Keys and values that come with their heads apart already have their bias.
pub fn multi_head(node: &Claim) -> Result<Operator> {
    node.has_none_from(8)?;
    ensure!(node.has_input(1) && node.has_input(2), "packed inputs are not supported");
    let (padded, wanted, has_past) =
        (Padded::of(node, 4)?, WantedCache::of(node), node.has_input(6));
    several(move |call| {
        let (inputs, bias) = ([call.input(0)?, call.input(1)?, call.input(2)?], call.optional(3));
        let width = inputs[0].dimensions::<3>("the queries")?[2];
        let [queries, keys, values] = [0, 1, 2].map(|at| {
            let x = inputs[at].clone();
            let own = bias
                .clone()
                .filter(|_| x.rank() == 3)
                .map(|all| all.narrow(0, at * width, x.shape()[2]));
            let fresh = split_heads(x.plus_optional(own.transpose()?)?, padded.heads)?;
            match (at > 0).then(|| call.optional(5 + at)).flatten() {
                Some(past) => call.join(at, vec![past, fresh], 2),
                None => Ok(fresh),
            }
        });
        let cache = [keys?, values?];
        let (mask, bias) = (call.optional(4), call.optional(5));
        Ok(wanted.outputs(padded.attend(queries?, cache.clone(), has_past, mask, bias)?, cache))
    })
}
