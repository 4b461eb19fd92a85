//! ONNX's own `Attention`.

use anyhow::{Result, ensure};
use hip_nn::{Compare, DataType, Unary};

use super::{WantedCache, merge_heads, scaled_attention, split_heads, weights_of};
use crate::operators::copies::{Border, padded};
use crate::operators::{Claim, Operator, several};
use crate::program::Call;
use crate::value::{Number, Value};

/// ONNX's code for `f64`.
const DOUBLE: i64 = 11;

struct Settings {
    scale: Option<f64>,
    cap: f64,
    /// How many keys before and after its own position a query may see.
    reach: [Option<i64>; 2],
    /// After which stage the scores are an output: the product, the cap, the mask or the softmax.
    shown_stage: Option<usize>,
}

/// What hides keys, or is added to their scores.
#[derive(Default)]
struct Masks<'a> {
    visible: Option<Value<'a>>,
    bias: Option<Value<'a>>,
}

impl<'a> Masks<'a> {
    fn require(&mut self, condition: Value<'a>) -> Result<()> {
        self.visible = Some(self.visible.take().into_iter().try_fold(condition, Value::and)?);
        Ok(())
    }
}

pub fn attention(node: &Claim) -> Result<Operator> {
    ensure!(node.integer("softmax_precision", 1) != DOUBLE, "a softmax in double is not supported");
    let data_type = node.input_type(0)?;
    ensure!(node.input_type(2)? == data_type, "values of another type are not supported");
    let heads = ["q_num_heads", "kv_num_heads"].map(|name| node.integer(name, 0).max(0) as usize);
    let [before, after] = ["left_window_size", "right_window_size"]
        .map(|side| node.optional_integer(side).filter(|&size| size >= 0));
    let stage = node.integer("qk_matmul_output_mode", 0);
    ensure!((0..4).contains(&stage), "qk_matmul_output_mode={stage} is not supported");
    let settings = Settings {
        scale: node.optional_float("scale"),
        cap: node.float("softcap", 0.0),
        reach: [before, if node.flag("is_causal", false) { Some(0) } else { after }],
        shown_stage: node.wants(3).then_some(stage as usize),
    };
    let wanted = WantedCache::of(node);
    several(move |call| {
        let queries = call.input(0)?;
        let is_merged = queries.rank() == 3;
        let mut past = 0;
        let [keys, values] = [1, 2].map(|input| {
            let fresh = split_heads(call.input(input)?, heads[1])?;
            let Some(earlier) = call.optional(input + 3) else { return Ok(fresh) };
            past = earlier.dimensions::<4>("the cache")?[2];
            call.join(input, vec![earlier, fresh], 2)
        });
        let cache = [keys?, values?];
        let (mixed, scores) =
            settings.run(call, split_heads(queries, heads[0])?, cache.clone(), past)?;
        let mut outputs =
            wanted.outputs(if is_merged { merge_heads(mixed)? } else { mixed }, cache);
        outputs.push(scores);
        Ok(outputs)
    })
}

impl Settings {
    fn run<'a>(
        &self,
        call: &mut Call<'a, '_>,
        queries: Value<'a>,
        cache: [Value<'a>; 2],
        past: usize,
    ) -> Result<(Value<'a>, Option<Value<'a>>)> {
        let (length, total) = (queries.shape()[2], cache[0].shape()[2]);
        let mut masks = given_mask(call, queries.data_type(), total)?;
        let lengths = call.optional(6);
        let is_fused = self.cap <= 0.0 && self.shown_stage.is_none();
        let attention = scaled_attention(self.scale);
        let attention = match self.reach {
            [None, Some(0)] if is_fused && lengths.is_none() && past == 0 => {
                attention.causal_top_left()
            }
            [None, Some(0)] if is_fused && lengths.is_none() && past + length == total => {
                attention.causal()
            }
            _ => self
                .limit_reach(call, &mut masks, lengths, [past, length, total])
                .map(|()| attention)?,
        };
        match is_fused {
            true => Ok((queries.attend(attention, cache, masks.visible, masks.bias)?, None)),
            false => self.with_stored_scores(queries, cache, masks),
        }
    }

    /// `lengths` has each sample's number of keys, of which the queries' own are the last.
    fn limit_reach<'a>(
        &self,
        call: &Call<'a, '_>,
        masks: &mut Masks<'a>,
        lengths: Option<Value<'a>>,
        [past, length, total]: [usize; 3],
    ) -> Result<()> {
        if self.reach == [None; 2] && lengths.is_none() {
            return Ok(());
        }
        let (rows, columns) =
            (call.worker.positions(length)?.unsqueezed(1)?, call.worker.positions(total)?);
        let own = match lengths {
            Some(lengths) => {
                let shape = [lengths.len(), 1, 1, 1];
                let lengths = lengths.reshape(&shape)?;
                masks.require(columns.clone().compare(Compare::Less, lengths.clone())?)?;
                rows.plus(lengths.minus(length as i64)?)?
            }
            None => rows.plus(past as i64)?,
        };
        let (distances, [before, after]) = (columns.minus(own)?.settled()?, self.reach);
        let limits = [
            before.map(|count| (Compare::GreaterOrEqual, -count)),
            after.map(|count| (Compare::LessOrEqual, count)),
        ];
        limits.into_iter().flatten().try_for_each(|(relation, limit)| {
            masks.require(distances.clone().compare(relation, limit)?)
        })
    }

    fn with_stored_scores<'a>(
        &self,
        queries: Value<'a>,
        cache: [Value<'a>; 2],
        masks: Masks<'a>,
    ) -> Result<(Value<'a>, Option<Value<'a>>)> {
        let (data_type, [batch, heads, length, size]) =
            (queries.data_type(), queries.dimensions("the queries")?);
        let [keys, values] = cache.map(|shared| {
            let [_, own, total, size] = shared.dimensions("the cache")?;
            let repeated = shared.cast(DataType::F32)?.unsqueezed(2)?.broadcast(&[
                batch,
                own,
                heads / own.max(1),
                total,
                size,
            ])?;
            repeated.reshape(&[batch, heads, total, size])
        });
        let (keys, scale) =
            (keys?.transposed(2, 3)?, self.scale.unwrap_or((size as f64).sqrt().recip()));
        let shape = [batch, heads, length, keys.shape()[3]];
        let product = queries.cast(DataType::F32)?.product(keys, None)?.times(scale)?;
        let capped = match self.cap > 0.0 {
            true => product.clone().over(self.cap)?.unary(Unary::Tanh)?.times(self.cap)?,
            false => product.clone(),
        };
        let bias =
            masks.bias.map(|bias| bias.cast(DataType::F32)?.broadcast(&shape)).transpose()?;
        let mut masked = capped.clone().plus_optional(bias)?;
        if let Some(visible) = masks.visible {
            masked = visible.broadcast(&shape)?.choose(DataType::F32, masked, f64::NEG_INFINITY)?;
        }
        let weights = weights_of(masked.clone(), true)?;
        let stages = [product, capped, masked, weights.clone()];
        let shown =
            self.shown_stage.map(|stage| stages[stage].clone().cast(data_type)).transpose()?;
        Ok((weights.product(values?, None)?.cast(data_type)?, shown))
    }
}

/// The mask among the inputs. It hides any keys past its end.
fn given_mask<'a>(call: &mut Call<'a, '_>, data_type: DataType, total: usize) -> Result<Masks<'a>> {
    let Some(mask) = call.optional(3) else { return Ok(Masks::default()) };
    let (mut widths, is_boolean) = (vec![[0; 2]; mask.rank()], mask.data_type() == DataType::Bool);
    if let (Some(last), Some(&given)) = (widths.last_mut(), mask.shape().last()) {
        last[1] = total.saturating_sub(given) as i64;
    }
    let padded =
        |mask, hidden: f64| padded(mask, &widths, Border::Constant(Number::Real(hidden))).map(Some);
    Ok(match is_boolean {
        true => Masks { visible: padded(mask, 0.0)?, bias: None },
        false => Masks { visible: None, bias: padded(mask.cast(data_type)?, f64::NEG_INFINITY)? },
    })
}
