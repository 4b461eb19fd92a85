//! The tensors that attention takes and gives in groups.

use hip_kernels::View;

use crate::{Bool, Float, Tensor};

/// Which keys each query may see, or what is added to its scores, or both.
///
/// Each tensor must broadcast to `[batch, heads, length, key length]`, and is read without being expanded.
///
/// ```
/// # use hip_nn::{Attention, AttentionMask, Bool, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let (query, keys) = (Tensor::<f32>::ones(&stream, &[1, 4])?, Tensor::ones(&stream, &[3, 4])?);
/// let values = Tensor::from_slice(&stream, &[2.0, 4.0, 100.0], &[3, 1])?;
/// let is_token = Tensor::from_slice(&stream, &[true, true, false].map(Bool::from), &[3])?;
/// let mask = Some(AttentionMask::visible(&is_token));
/// let mixed = Attention::new().forward(&stream, &query, &keys, &values, mask)?;
/// assert_eq!(mixed.item(&stream)?, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct AttentionMask<'a, T: Float> {
    visible: Option<&'a Tensor<Bool>>,
    bias: Option<&'a Tensor<T>>,
}

impl<'a, T: Float> AttentionMask<'a, T> {
    /// Lets a query see the keys where `mask` is true, as PyTorch's boolean `attn_mask` does.
    pub fn visible(mask: &'a Tensor<Bool>) -> Self {
        Self { visible: Some(mask), bias: None }
    }

    /// Adds `bias` to the scaled scores. Minus infinity hides a key.
    pub fn bias(bias: &'a Tensor<T>) -> Self {
        Self { visible: None, bias: Some(bias) }
    }

    /// Gives a boolean mask a bias as well. It replaces any earlier bias.
    pub fn with_bias(self, bias: &'a Tensor<T>) -> Self {
        Self { bias: Some(bias), ..self }
    }

    pub(super) fn views(self) -> (Option<View<'a, Bool>>, Option<View<'a, T>>) {
        (self.visible.map(Tensor::view), self.bias.map(Tensor::view))
    }
}

/// The gradients of an [`Attention`](crate::Attention), each in the shape of its input.
///
/// ```
/// # use hip_nn::{Attention, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = Tensor::<f32>::ones(&stream, &[2, 1])?;
/// let gradients = Attention::new().causal().backward(&stream, [&x, &x, &x], None, &x)?;
/// assert_eq!(gradients.values.to_vec(&stream)?, [1.5, 0.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct AttentionGradients<T: Float> {
    /// The queries' gradient.
    pub queries: Tensor<T>,
    /// The keys' gradient, summed over the heads that share them.
    pub keys: Tensor<T>,
    /// The values' gradient, summed over the heads that share them.
    pub values: Tensor<T>,
}

impl<T: Float> AttentionGradients<T> {
    /// Groups tensors that `backward_into` is to write.
    pub fn new(queries: Tensor<T>, keys: Tensor<T>, values: Tensor<T>) -> Self {
        Self { queries, keys, values }
    }
}
