//! A linear layer or an embedding, whose weights may be quantised.

use anyhow::Result;
use hip_nn::{Binary, Embedding, Float, Gemm, Quantization, QuantizedMatrix, Tensor};
use hip_rs::Stream;

/// `[outputs, inputs]`, as PyTorch stores it.
pub enum Matrix<T: Float> {
    Plain(Tensor<T>),
    Quantized(QuantizedMatrix),
}

impl<T: Float> Matrix<T> {
    pub fn zeros(stream: &Stream, shape: [usize; 2], how: Option<Quantization>) -> Result<Self> {
        Ok(match how {
            None => Self::Plain(Tensor::zeros(stream, &shape)?),
            Some(how) => Self::Quantized(QuantizedMatrix::zeros(stream, shape, how)?),
        })
    }

    /// `input * transposed matrix + addend`, in one launch.
    pub fn multiply(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        addend: Option<&Tensor<T>>,
    ) -> Result<Tensor<T>> {
        Ok(match self {
            Self::Plain(weights) => {
                Gemm::new().transpose_b().forward(stream, input, weights, addend)?
            }
            Self::Quantized(weights) => weights.linear(stream, input, addend)?,
        })
    }

    /// The row of each token.
    pub fn embed(&self, stream: &Stream, tokens: &Tensor<u32>) -> Result<Tensor<T>> {
        Ok(match self {
            Self::Plain(table) => Embedding::new().forward(stream, table, tokens)?,
            Self::Quantized(table) => table.embedding(stream, tokens)?,
        })
    }
}

pub struct Linear<T: Float> {
    pub matrix: Matrix<T>,
    pub bias: Option<Tensor<T>>,
}

impl<T: Float> Linear<T> {
    pub fn forward(&self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
        self.matrix.multiply(stream, input, self.bias.as_ref())
    }

    /// The layer's output plus `residual`.
    pub fn add_to(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        residual: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        let both = self.bias.as_ref().map(|bias| Binary::Add.forward(stream, residual, bias));
        self.matrix.multiply(stream, input, Some(both.transpose()?.as_ref().unwrap_or(residual)))
    }
}
