//! Attention in its several forms, and rotary embeddings.

pub mod grouped;
pub mod microsoft;
pub mod rotary;
pub mod spelt_out;
pub mod standard;

use anyhow::{Result, ensure};
use hip_nn::{Attention, Compare, Softmax};

use super::{Claim, axis};
use crate::value::Value;

/// `x` as `[batch, heads, length, size]`. With three axes it has its heads side by side.
fn split_heads(x: Value, heads: usize) -> Result<Value> {
    if x.rank() == 4 {
        return Ok(x);
    }
    let [batch, length, width] = x.dimensions("a tensor of heads")?;
    ensure!(
        heads > 0 && width.is_multiple_of(heads),
        "{:?} does not hold {heads} heads",
        x.shape()
    );
    x.reshape(&[batch, length, heads, width / heads])?.transposed(1, 2)
}

fn merge_heads(x: Value) -> Result<Value> {
    let [batch, heads, length, size] = x.dimensions("a tensor of heads")?;
    x.transposed(1, 2)?.reshape(&[batch, length, heads * size])
}

/// `None` is 1 over the root of the heads' size.
fn scaled_attention(scale: Option<f64>) -> Attention {
    scale.map_or(Attention::new(), |scale| Attention::new().scale(scale))
}

/// A softmax along the keys. With `zeroes_hidden_rows`, a query that may see none gets zeros and not NaN.
fn weights_of(scores: Value, zeroes_hidden_rows: bool) -> Result<Value> {
    let last = axis(-1, scores.rank())?;
    let weights = scores.softmax(Softmax::new(last))?;
    if !zeroes_hidden_rows {
        return Ok(weights);
    }
    let data_type = weights.data_type();
    weights.clone().compare(Compare::Equal, weights.clone())?.choose(data_type, weights, 0.0)
}

/// Whether a node wants its keys and its values, as its second and third outputs.
#[derive(Clone, Copy)]
struct WantedCache([bool; 2]);

impl WantedCache {
    fn of(node: &Claim) -> Self {
        Self([1, 2].map(|output| node.wants(output)))
    }

    fn outputs<'a>(
        self,
        result: Value<'a>,
        [keys, values]: [Value<'a>; 2],
    ) -> Vec<Option<Value<'a>>> {
        vec![Some(result), self.0[0].then_some(keys), self.0[1].then_some(values)]
    }
}
