//! The gradients of an attention.

use hip_rs::{DeviceBuffer, Stream};

use super::shape::Lengths;
use super::{ATTENTION_SIDE, Problem};
use crate::error::invalid;
use crate::heads::HeadStrides;
use crate::launch::check_length;
use crate::modules::ATTENTION_GRADIENT;
use crate::{Float, Layout, Result, View};

/// The room for what the kernels keep of one query's softmax.
const SUMMARY_WORDS: usize = 4;

impl<T: Float> Problem<'_, T> {
    /// Queues the gradients of the queries, the keys and the values, from the output's.
    pub fn backward(
        &self,
        stream: &Stream,
        dy: View<T>,
        gradients: [&mut DeviceBuffer<T>; 3],
    ) -> Result {
        let lengths @ Lengths { batch, heads, key_heads, queries, keys, key_size, value_size } =
            self.lengths;
        if *dy.shape() != *self.output_shape() {
            return invalid(format!(
                "the output's gradient is {:?}, and not {:?}",
                dy.shape(),
                self.output_shape()
            ));
        }
        for (gradient, input) in gradients.iter().zip(&self.inputs) {
            check_length("gradient", gradient, input.len())?;
        }
        if lengths.is_trivial() {
            return Ok(gradients
                .into_iter()
                .try_for_each(|each| stream.fill(T::zeroed(), each))?);
        }
        let [dq, dk, dv] = gradients;
        let dy = match self.settings.merges_heads {
            true => dy.rearranged(|merged| self.unmerged(merged))?,
            false => dy,
        };
        let dy = dy.into_heads(stream)?;
        let shape = self.shape(HeadStrides::of(dy.layout()), dy.has_wide_rows());
        let tiles = |length: usize| length.div_ceil(ATTENTION_SIDE);
        let by_queries = |across| lengths.grid(heads, tiles(queries), across);
        let by_keys = lengths.grid(key_heads, tiles(keys), tiles(key_size.max(value_size)))?;
        let [summarise, query_gradient, key_gradient] =
            ["summarise", "query_gradient", "key_gradient"]
                .map(|name| Self::kernel(stream, &ATTENTION_GRADIENT, name));
        let (summarise, query_gradient, key_gradient) =
            (summarise?, query_gradient?, key_gradient?);
        let launch = |kernel, grid| self.launch(stream, kernel, shape, grid).arg(dy.span());

        // SAFETY: the first launch writes each query's summary. The shape has each operand's own strides
        // and lengths, each gradient has its input's lengths, and the kernels mask every access beyond those.
        unsafe {
            let mut summaries = stream.uninit::<f32>(batch * heads * queries * SUMMARY_WORDS)?;
            self.launch(stream, &summarise, shape, by_queries(1)?)
                .arg(dy.span())
                .arg(&mut summaries)
                .enqueue()?;
            if key_size > 0 {
                launch(&query_gradient, by_queries(tiles(key_size).div_ceil(2))?)
                    .arg(&summaries)
                    .arg(dq)
                    .enqueue()?;
            }
            Ok(launch(&key_gradient, by_keys).arg(&summaries).arg(dk).arg(dv).enqueue()?)
        }
    }

    /// The layout of `[batch, length, heads * size]` as `[batch, heads, length, size]`.
    fn unmerged(&self, merged: &Layout) -> Result<Layout> {
        let [batch, heads, queries, size] = self.lengths.output();
        let parted = merged.reshaped(&[batch, queries, heads, size])?;
        parted.expect("strides can part any axis").transposed(1, 2)
    }
}
