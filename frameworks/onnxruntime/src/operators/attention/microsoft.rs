//! The attention operators that ONNX Runtime's optimisers and model builders write.

use anyhow::{Result, bail, ensure};
use hip_nn::{Attention, Compare, DataType};

use super::rotary::Angles;
use super::{merge_heads, scaled_attention, split_heads};
use crate::operators::copies::{ZEROS, padded};
use crate::operators::{Claim, Operator, several};
use crate::value::{Shape, Value};

fn attention(node: &Claim, is_causal: bool) -> Attention {
    let attention = scaled_attention(node.optional_float("scale").filter(|&scale| scale != 0.0));
    if is_causal { attention.causal() } else { attention }
}

/// What `Attention` and `MultiHeadAttention` share.
struct Padded {
    attention: Attention,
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
        let attention = attention(node, node.flag("unidirectional", false));
        Ok(Self {
            attention,
            heads: node.count("num_heads")?,
            penalty: node.float("mask_filter_value", -10_000.0),
        })
    }

    /// A mask of one axis has where each sample's keys end, and may then have where they start.
    fn attend<'a>(
        &self,
        queries: Value<'a>,
        cache: [Value<'a>; 2],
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
        merge_heads(queries.attend(self.attention, cache, None, bias)?)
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
        let stacked = || {
            call.join(
                1,
                cache.iter().map(|part| part.clone().unsqueezed(0)).collect::<Result<_>>()?,
                0,
            )
        };
        let present = wants_cache.then(stacked).transpose()?;
        Ok(vec![Some(padded.attend(queries?, cache, call.optional(3), call.optional(5))?), present])
    })
}

/// Keys and values that come with their heads apart already have their bias.
pub fn multi_head(node: &Claim) -> Result<Operator> {
    node.has_none_from(8)?;
    ensure!(node.has_input(1) && node.has_input(2), "packed inputs are not supported");
    let (padded, wants_cache) = (Padded::of(node, 4)?, [1, 2].map(|output| node.wants(output)));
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
        let [kept_keys, kept_values] = [0, 1].map(|at| wants_cache[at].then(|| cache[at].clone()));
        Ok(vec![
            Some(padded.attend(queries?, cache, call.optional(4), call.optional(5))?),
            kept_keys,
            kept_values,
        ])
    })
}

/// A decoder's attention. Each sample's cache is filled to a length of its own, and has room beyond that.
pub fn grouped(node: &Claim) -> Result<Operator> {
    node.has_none_from(11)?;
    let defaults =
        [("causal", 1), ("local_window_size", -1), ("qk_output", 0), ("sliding_window_cache", 0)];
    defaults.iter().try_for_each(|&(name, default)| node.expect(name, default))?;
    ensure!(
        node.integer("smooth_softmax", 0) <= 0 && node.float("softcap", 0.0) == 0.0,
        "a changed softmax is not supported"
    );
    ensure!(
        !node.has_input(3) || node.input_type(3)? == node.input_type(0)?,
        "a quantised cache is not supported"
    );
    // They are for the inputs that are refused above.
    node.ignore(&[
        "k_norm_epsilon",
        "q_norm_epsilon",
        "qk_norm_epsilon",
        "k_quant_type",
        "v_quant_type",
        "kv_cache_bit_width",
    ]);
    let (heads, shared_heads) = (node.count("num_heads")?, node.count("kv_num_heads")?);
    let (rotates, is_interleaved) =
        (node.flag("do_rotary", false), node.flag("rotary_interleaved", false));
    let (attention, wants_cache) =
        (attention(node, false), [1, 2].map(|output| node.wants(output)));
    several(move |call| {
        let (worker, first) = (call.worker, call.input(0)?);
        let [batch, length, _] = first.dimensions("the queries")?;
        let mut parts = match call.optional(1) {
            Some(keys) => vec![
                split_heads(first, heads)?,
                split_heads(keys, shared_heads)?,
                split_heads(call.input(2)?, shared_heads)?,
            ],
            None => split_heads(first, heads + 2 * shared_heads)?
                .split(1, &[heads, shared_heads, shared_heads])?,
        };
        let (last_keys, total) = (call.integers(5)?, call.number(6)?.whole());
        // A first prompt may be padded at its end.
        let start = |&last: &i64| {
            if total == length as i64 {
                Some(0)
            } else {
                usize::try_from(last + 1 - length as i64).ok()
            }
        };
        let starts = last_keys
            .iter()
            .map(|last| start(last).filter(|_| (0..total).contains(last)))
            .collect::<Option<Shape>>();
        let Some(starts) = starts.filter(|starts| starts.len() == batch) else {
            bail!(
                "seqlens_k, {last_keys:?}, does not fit {batch} samples of {length} new positions and {total} in all"
            );
        };
        let own = || worker.lengths(&starts)?.unsqueezed(1)?.plus(worker.positions(length)?);
        if rotates {
            let positions = call.optional(9).map_or_else(own, Ok)?;
            let angles = Angles::new(
                [call.input(7)?, call.input(8)?],
                Some(positions),
                None,
                is_interleaved,
            )?;
            for part in &mut parts[..2] {
                *part = angles.rotate(part.clone())?;
            }
        }
        let total = total as usize;
        let [keys, values] = [1, 2].map(|at| {
            let (fresh, past) = (parts[at].clone(), call.optional(2 + at));
            let past = past.map_or_else(|| fresh.clone().narrow(2, 0, 0), Ok)?;
            let held = past.dimensions::<4>("the cache")?[2];
            if held + length == total && starts.iter().all(|&start| start == held) {
                return call.join(at, vec![past, fresh], 2);
            }
            let sample = |(sample, &start): (usize, &usize)| {
                let filled = vec![
                    past.clone().narrow(0, sample, 1)?.narrow(2, 0, start)?,
                    fresh.clone().narrow(0, sample, 1)?,
                ];
                let room = (total.max(held) - start - length) as i64;
                padded(Value::concatenate(filled, 2)?, &[[0; 2], [0; 2], [0, room], [0; 2]], ZEROS)
            };
            call.join(at, starts.iter().enumerate().map(sample).collect::<Result<_>>()?, 0)
        });
        let cache = [keys?, values?];
        let [kept_keys, kept_values] = [0, 1].map(|at| wants_cache[at].then(|| cache[at].clone()));
        let [keys, values] = cache.map(|whole| whole.narrow(2, 0, total));
        let (attention, visible) = match starts.iter().all(|&start| start + length == total) {
            true => (attention.causal(), None),
            false => (
                attention,
                Some(
                    worker
                        .positions(total)?
                        .compare(Compare::LessOrEqual, own()?.reshape(&[batch, 1, length, 1])?)?,
                ),
            ),
        };
        let bias = call.optional(10).map(|bias| bias.narrow(3, 0, total)).transpose()?;
        Ok(vec![
            Some(merge_heads(parts.swap_remove(0).attend(
                attention,
                [keys?, values?],
                visible,
                bias,
            )?)?),
            kept_keys,
            kept_values,
        ])
    })
}
