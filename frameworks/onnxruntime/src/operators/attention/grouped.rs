//! `GroupQueryAttention`, which ONNX Runtime's builders of language models write.

use anyhow::{Context, Result, ensure};
use hip_nn::{Attention, Compare};

use super::rotary::Angles;
use super::{WantedCache, merge_heads, microsoft, split_heads};
use crate::gpu::Worker;
use crate::operators::copies::{ZEROS, padded};
use crate::operators::{Claim, Operator, several};
use crate::program::Call;
use crate::value::{Shape, Value};

const PAST: [usize; 2] = [3, 4];
const LAST_KEYS: usize = 5;
const TOTAL: usize = 6;
const TABLES: [usize; 2] = [7, 8];
const POSITIONS: usize = 9;
const BIAS: usize = 10;

pub fn attention(node: &Claim) -> Result<Operator> {
    refuse_variants(node)?;
    let (heads, shared) = (node.count("num_heads")?, node.count("kv_num_heads")?);
    let rotates = node.flag("do_rotary", false);
    let is_interleaved = node.flag("rotary_interleaved", false);
    let (attention, wanted) = (microsoft::attention(node), WantedCache::of(node));
    several(move |call| {
        let [mut queries, mut keys, values] = operands(call, [heads, shared, shared])?;
        let filling = Filling::read(call, &queries)?;
        if rotates {
            let positions =
                call.optional(POSITIONS).map_or_else(|| filling.positions(call.worker), Ok)?;
            let tables = [call.input(TABLES[0])?, call.input(TABLES[1])?];
            let angles = Angles::new(tables, Some(positions), None, is_interleaved)?;
            (queries, keys) = (angles.rotate(queries)?, angles.rotate(keys)?);
        }
        let cache = [filling.append(call, 0, keys)?, filling.append(call, 1, values)?];
        let mixed = filling.attend(attention, queries, cache.clone(), call.optional(BIAS))?;
        Ok(wanted.outputs(merge_heads(mixed)?, cache))
    })
}

fn refuse_variants(node: &Claim) -> Result<()> {
    node.has_none_from(BIAS + 1)?;
    // They are for those later inputs.
    node.ignore(&["k_norm_epsilon", "q_norm_epsilon", "qk_norm_epsilon"]);
    node.ignore(&["k_quant_type", "v_quant_type", "kv_cache_bit_width"]);
    let defaults =
        [("causal", 1), ("local_window_size", -1), ("qk_output", 0), ("sliding_window_cache", 0)];
    defaults.iter().try_for_each(|&(name, default)| node.expect(name, default))?;
    let is_plain = node.integer("smooth_softmax", 0) <= 0 && node.float("softcap", 0.0) == 0.0;
    ensure!(is_plain, "a changed softmax is not supported");
    let is_one_type =
        !node.has_input(PAST[0]) || node.input_type(PAST[0])? == node.input_type(0)?;
    ensure!(is_one_type, "a quantised cache is not supported");
    Ok(())
}

/// The queries, keys and values, which may come as one tensor, with so many heads each.
fn operands<'a>(call: &mut Call<'a, '_>, heads: [usize; 3]) -> Result<[Value<'a>; 3]> {
    let first = call.input(0)?;
    let parts = match call.optional(1) {
        Some(keys) => {
            let apart = [first, keys, call.input(2)?].into_iter().zip(heads);
            apart.map(|(part, heads)| split_heads(part, heads)).collect::<Result<_>>()?
        }
        None => split_heads(first, heads.iter().sum())?.split(1, &heads)?,
    };
    parts.try_into().ok().context("it lacks an operand")
}

/// Each sample's cache is filled to a length of its own, and may have room beyond that.
struct Filling {
    /// Where each sample's new positions go.
    starts: Shape,
    /// How many are new.
    length: usize,
    /// The most positions that any sample then has.
    total: usize,
}

impl Filling {
    fn read(call: &mut Call, queries: &Value) -> Result<Self> {
        let [batch, _, length, _] = queries.dimensions("the queries")?;
        let (last_keys, total) = (call.integers(LAST_KEYS)?, call.number(TOTAL)?.whole());
        let start = |&last: &i64| match last {
            _ if !(0..total).contains(&last) => None,
            // A first prompt may be padded at its end.
            _ if total == length as i64 => Some(0),
            _ => (last as usize + 1).checked_sub(length),
        };
        let starts = last_keys.iter().map(start).collect::<Option<Shape>>();
        let starts = starts.filter(|starts| starts.len() == batch).with_context(|| {
            format!("seqlens_k={last_keys:?} does not fit {batch} samples of {length} new keys in {total}")
        })?;
        Ok(Self { starts, length, total: total as usize })
    }

    /// Those of the new keys, as `[batch, length]`.
    fn positions<'a>(&self, worker: &'a Worker) -> Result<Value<'a>> {
        worker.lengths(&self.starts)?.unsqueezed(1)?.plus(worker.positions(self.length)?)
    }

    /// The present keys for `part` 0, and the present values for 1.
    fn append<'a>(
        &self,
        call: &mut Call<'a, '_>,
        part: usize,
        fresh: Value<'a>,
    ) -> Result<Value<'a>> {
        let past = call.optional(PAST[part]).map_or_else(|| fresh.clone().narrow(2, 0, 0), Ok)?;
        let held = past.dimensions::<4>("the cache")?[2];
        if held + self.length == self.total && self.starts.iter().all(|&start| start == held) {
            return call.join(1 + part, vec![past, fresh], 2);
        }
        let sample = |(sample, &start): (usize, &usize)| {
            let earlier = past.clone().narrow(0, sample, 1)?.narrow(2, 0, start)?;
            let filled = Value::concatenate(vec![earlier, fresh.clone().narrow(0, sample, 1)?], 2)?;
            let room = (self.total.max(held) - start - self.length) as i64;
            padded(filled, &[[0; 2], [0; 2], [0, room], [0; 2]], ZEROS)
        };
        call.join(1 + part, self.starts.iter().enumerate().map(sample).collect::<Result<_>>()?, 0)
    }

    fn attend<'a>(
        &self,
        attention: Attention,
        queries: Value<'a>,
        cache: [Value<'a>; 2],
        bias: Option<Value<'a>>,
    ) -> Result<Value<'a>> {
        let [keys, values] = cache.map(|whole| whole.narrow(2, 0, self.total));
        let filled = [keys?, values?];
        let bias = bias.map(|bias| bias.narrow(3, 0, self.total)).transpose()?;
        if self.starts.iter().all(|&start| start + self.length == self.total) {
            return queries.attend(attention.causal(), filled, None, bias);
        }
        let own = self.positions(queries.worker)?.unsqueezed(1)?.unsqueezed(3)?;
        let visible = queries.worker.positions(self.total)?.compare(Compare::LessOrEqual, own)?;
        queries.attend(attention, filled, Some(visible), bias)
    }
}
