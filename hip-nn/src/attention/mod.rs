//! Fused attention, and what a transformer puts before it.

mod cache;
mod operands;
mod rotary;

pub use cache::KvCache;
use hip_kernels::attention::{self as kernels, Causality};
use hip_rs::Stream;
use hip_rs::internal::ensure_all_on;
pub use operands::{AttentionGradients, AttentionMask};
pub use rotary::Rotary;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Float, Result, Tensor};

/// Computes `softmax(queries * keys^T * scale + bias) * values`, and never stores the matrix of scores.
///
/// | Tensor | Shape |
/// |---|---|
/// | queries | `[batch, heads, length, size]` |
/// | keys | `[batch, key heads, key length, size]` |
/// | values | `[batch, key heads, key length, value size]` |
/// | output | `[batch, heads, length, value size]`, unless you [merge the heads](Self::merge_heads) |
///
/// The batch, or the batch and the heads, may be missing from all of them. With fewer key heads than
/// heads, each serves an equal group of neighbouring heads. Views are read in place. A query that may see
/// no key gives zeros, and gets a gradient of zeros. As in PyTorch, a mask only gives a key a weight of 0,
/// so a NaN or an infinity in a hidden key or value can still make results NaN.
///
/// ```
/// # use hip_nn::{Attention, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let alike = Tensor::<f32>::ones(&stream, &[1, 1, 2, 4])?;
/// let values = Tensor::from_slice(&stream, &[2.0, 4.0], &[1, 1, 2, 1])?;
/// let mixed = Attention::new().causal().forward(&stream, &alike, &alike, &values, None)?;
/// assert_eq!(mixed.to_vec(&stream)?, [2.0, 3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
#[doc(alias = "scaled_dot_product_attention", alias = "sdpa", alias = "flash_attention")]
pub struct Attention(kernels::Attention);

const ATTEMPT: Attempt = Attempt("attention");

impl Attention {
    /// Every query sees every key, and the scale is 1 over the root of the queries' size.
    pub const fn new() -> Self {
        Self(kernels::Attention { causality: None, scale: None, merges_heads: false })
    }

    /// Lets a query see only the keys up to its own position, where the queries are the **last** positions
    /// of the keys' sequence, as they are with a [`KvCache`]. This is PyTorch's `causal_lower_right`.
    pub const fn causal(self) -> Self {
        Self(kernels::Attention { causality: Some(Causality::LowerRight), ..self.0 })
    }

    /// Lets query `i` see only the keys up to `i`. This is PyTorch's `is_causal`, and is the same as
    /// [`causal`](Self::causal) if there are as many queries as keys.
    #[doc(alias = "is_causal", alias = "causal_upper_left")]
    pub const fn causal_top_left(self) -> Self {
        Self(kernels::Attention { causality: Some(Causality::TopLeft), ..self.0 })
    }

    /// Sets the factor of each product of a query and a key.
    pub const fn scale(self, scale: f64) -> Self {
        Self(kernels::Attention { scale: Some(scale as f32), ..self.0 })
    }

    /// Writes the output as `[batch, length, heads * value size]`, ready for the next projection. The
    /// output's gradient then has that shape too.
    pub const fn merge_heads(self) -> Self {
        Self(kernels::Attention { merges_heads: true, ..self.0 })
    }

    both_forms!(
        /// Computes the attention. A mask applies together with causality. Fails if the shapes do not fit
        /// each other.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            queries: &Tensor<T>,
            keys: &Tensor<T>,
            values: &Tensor<T>,
            mask: Option<AttentionMask<'_, T>>,
        ) -> Result<Tensor<T>> {
            let problem = self.problem(stream, [queries, keys, values], mask)?;
            ATTEMPT.write(stream, ("output", output), &problem.output_shape(), |y| {
                problem.forward(stream, y)
            })
        }
    );

    /// Computes the gradients of the queries, the keys and the values, in memory that is linear in their
    /// lengths. A bias gets no gradient. Fails as `forward` does, or if the output's gradient does not have
    /// the output's shape.
    pub fn backward<T: Float>(
        &self,
        stream: &Stream,
        inputs: [&Tensor<T>; 3],
        mask: Option<AttentionMask<'_, T>>,
        output_gradient: &Tensor<T>,
    ) -> Result<AttentionGradients<T>> {
        let new = |input: usize| Tensor::unwritten(stream, inputs[input].shape());
        let mut all = AttentionGradients::new(new(0)?, new(1)?, new(2)?);
        self.backward_into(stream, inputs, mask, output_gradient, &mut all).map(|()| all)
    }

    /// Does what [`backward`](Self::backward) does, but writes `gradients`.
    pub fn backward_into<T: Float>(
        &self,
        stream: &Stream,
        inputs: [&Tensor<T>; 3],
        mask: Option<AttentionMask<'_, T>>,
        output_gradient: &Tensor<T>,
        gradients: &mut AttentionGradients<T>,
    ) -> Result<()> {
        let problem = self.problem(stream, inputs, mask)?;
        let AttentionGradients { queries, keys, values } = gradients;
        ATTEMPT.expect("output's gradient", output_gradient, &problem.output_shape())?;
        ATTEMPT.expect("queries' gradient", queries, inputs[0].shape())?;
        ATTEMPT.expect("keys' gradient", keys, inputs[1].shape())?;
        ATTEMPT.expect("values' gradient", values, inputs[2].shape())?;
        ensure_all_on(stream, [keys.device(), values.device()])?;
        let results = [queries, keys, values].map(Tensor::buffer_mut);
        ATTEMPT.run(problem.backward(stream, output_gradient.view(), results))
    }

    fn problem<'a, T: Float>(
        &self,
        stream: &Stream,
        inputs: [&'a Tensor<T>; 3],
        mask: Option<AttentionMask<'a, T>>,
    ) -> Result<kernels::Problem<'a, T>> {
        let (mask, bias) = mask.map_or((None, None), AttentionMask::views);
        ATTEMPT.run(self.0.problem(stream, inputs.map(Tensor::view), mask, bias))
    }
}
