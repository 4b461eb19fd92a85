//! A transformer encoder for inference, with its norms after each sum as in BERT and MiniLM.

use anyhow::Result;
use hip_nn::{Attention, Binary, Gemm, LayerNorm, Reduce, Unary};
use hip_rs::Stream;

use crate::weights::Weights;

type Tensor = hip_nn::Tensor<f32>;

const HEAD_SIZE: usize = 32;

/// The weights and the bias of a linear layer or of a norm.
struct Affine(Tensor, Tensor);

impl Affine {
    fn new(s: &Stream, shape: &[usize]) -> Result<Self> {
        Ok(Self(Weights.tensor(s, "weight", shape)?, Weights.tensor(s, "bias", &shape[..1])?))
    }

    fn linear(&self, s: &Stream, x: &Tensor) -> Result<Tensor> {
        Ok(Gemm::new().transpose_b().forward(s, x, &self.0, Some(&self.1))?)
    }

    fn norm_of_sum(&self, s: &Stream, mut change: Tensor, x: &Tensor) -> Result<Tensor> {
        Binary::Add.forward_in_place(s, &mut change, x)?;
        Ok(LayerNorm::new().forward(s, &change, Some(&self.0), Some(&self.1))?)
    }
}

struct Layer {
    to_heads: Affine,
    from_heads: Affine,
    widen: Affine,
    narrow: Affine,
    norms: [Affine; 2],
}

impl Layer {
    fn new(s: &Stream, width: usize) -> Result<Self> {
        Ok(Self {
            to_heads: Affine::new(s, &[3 * width, width])?,
            from_heads: Affine::new(s, &[width, width])?,
            widen: Affine::new(s, &[4 * width, width])?,
            narrow: Affine::new(s, &[width, 4 * width])?,
            norms: [Affine::new(s, &[width])?, Affine::new(s, &[width])?],
        })
    }

    fn forward(&self, s: &Stream, x: &Tensor) -> Result<Tensor> {
        let [batch, tokens, width] = x.shape().try_into()?;
        let heads = self.to_heads.linear(s, x)?;
        let heads = heads.reshape(&[batch, tokens, 3, width / HEAD_SIZE, HEAD_SIZE])?;
        let heads = heads.permuted(&[2, 0, 3, 1, 4])?;
        let (q, k, v) = (heads.select(0, 0)?, heads.select(0, 1)?, heads.select(0, 2)?);
        let attended = Attention::new().merge_heads().forward(s, &q, &k, &v, None)?;
        let attended = attended.reshape(x.shape())?;
        let x = self.norms[0].norm_of_sum(s, self.from_heads.linear(s, &attended)?, x)?;
        let mut hidden = self.widen.linear(s, &x)?;
        Unary::Gelu.forward_in_place(s, &mut hidden)?;
        self.norms[1].norm_of_sum(s, self.narrow.linear(s, &hidden)?, &x)
    }
}

pub struct Encoder(Vec<Layer>);

impl Encoder {
    pub fn new(s: &Stream, layers: usize, width: usize) -> Result<Self> {
        Ok(Self((0..layers).map(|_| Layer::new(s, width)).collect::<Result<_>>()?))
    }

    /// The mean of each sequence's vectors, from embeddings of `[batch, tokens, width]`.
    pub fn forward(&self, s: &Stream, embeddings: &Tensor) -> Result<Tensor> {
        let first = self.0[0].forward(s, embeddings)?;
        let last = self.0[1..].iter().try_fold(first, |x, layer| layer.forward(s, &x))?;
        Ok(Reduce::Mean.forward(s, &last, &[1])?)
    }
}
