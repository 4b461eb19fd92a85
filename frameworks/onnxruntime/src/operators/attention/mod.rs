//! Attention in its several forms, and rotary embeddings.

pub mod microsoft;
pub mod rotary;
pub mod spelt_out;
pub mod standard;

use anyhow::{Result, ensure};
use hip_nn::{Attention, Compare};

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

/// Gives zeros to a query that may see no key, for which a softmax gives NaN.
fn without_nan(weights: Value) -> Result<Value> {
    let data_type = weights.data_type();
    weights.clone().compare(Compare::Equal, weights.clone())?.choose(data_type, weights, 0.0)
}
