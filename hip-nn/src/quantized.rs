//! Weights in 8 and 4 bits.

use std::fmt;

use half::bf16;
use hip_kernels::quantized::{Bits, Format, Weights};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Embedding, Error, Float, Integer, Result, Tensor};

const ATTEMPT: Attempt = Attempt("quantisation");

/// How a [`QuantizedMatrix`] stores each block of 32 neighbouring weights in a row.
///
/// A block that holds an infinity or a NaN becomes all NaN.
///
/// ```
/// # use hip_nn::{Quantization, QuantizedMatrix};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let bytes = |how| QuantizedMatrix::zeros(&stream, [1, 32], how).map(|block| block.bytes());
/// assert_eq!([bytes(Quantization::Bits8)?, bytes(Quantization::Bits4)?], [34, 20]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quantization {
    /// A block has 255 levels around 0, and a `bf16` scale: 8.5 bits for each weight. A weight is off
    /// by at most 0.4% of the largest magnitude in its block.
    #[doc(alias = "int8")]
    Bits8,
    /// A block has 16 levels, with a `bf16` scale and offset that are searched for a small squared
    /// error: 5 bits for each weight. A weight of 0 need not stay 0.
    #[doc(alias = "int4")]
    Bits4,
}

/// The weights of a linear layer or an embedding, in 8 or 4 bits each.
///
/// Its shape is `[outputs, inputs]`, as PyTorch stores a linear layer. A product reads the codes where
/// they lie, and takes an input of any float type.
///
/// ```
/// # use hip_nn::{Quantization, QuantizedMatrix, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let weights = Tensor::<f32>::full(&stream, &[3, 64], 0.5)?;
/// let layer = QuantizedMatrix::new(&stream, &weights, Quantization::Bits4)?;
/// let y = layer.linear(&stream, &Tensor::<f32>::ones(&stream, &[2, 64])?, None)?;
/// assert_eq!((y.shape(), y.to_vec(&stream)?), (&[2, 3][..], vec![32.0; 6]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct QuantizedMatrix {
    format: Format,
    /// Each has a row for every row of the matrix.
    codes: Tensor<u32>,
    scales: Tensor<bf16>,
}

impl QuantizedMatrix {
    /// Queues the quantisation of `weights`. Fails unless they have two axes.
    #[doc(alias = "quantize")]
    pub fn new<T: Float>(stream: &Stream, weights: &Tensor<T>, how: Quantization) -> Result<Self> {
        let mut matrix = Self::zeros(stream, two_axes(weights.shape())?, how)?;
        matrix.assign_rows(stream, 0, weights).map(|()| matrix)
    }

    /// Makes a matrix of zeros. Fill it with [`assign_rows`](Self::assign_rows), and the device never
    /// has to hold all of the weights as floats. Fails if it would have 2^31 weights or more.
    pub fn zeros(stream: &Stream, shape: [usize; 2], how: Quantization) -> Result<Self> {
        let bits = match how {
            Quantization::Bits8 => Bits::Eight,
            Quantization::Bits4 => Bits::Four,
        };
        let format = ATTEMPT.run(Format::new(bits, shape))?;
        let [codes, scales] = format.line_lengths().map(|length| [shape[0], length]);
        Ok(Self {
            format,
            codes: Tensor::zeros(stream, &codes)?,
            scales: Tensor::zeros(stream, &scales)?,
        })
    }

    /// Queues the quantisation of `weights` into the rows from `first` on. Fails unless they are a matrix
    /// that is as wide as this one, and fits there.
    pub fn assign_rows<T: Float>(
        &mut self,
        stream: &Stream,
        first: usize,
        weights: &Tensor<T>,
    ) -> Result<()> {
        let (part @ [count, width], whole) = (two_axes(weights.shape())?, self.shape());
        if width != whole[1] || first.saturating_add(count) > whole[0] {
            return ATTEMPT
                .refuse(format_args!("{part:?} does not fit into {whole:?} at row {first}"));
        }
        let format = ATTEMPT.run(Format::new(self.format.bits(), part))?;
        let [codes, scales] =
            format.line_lengths().map(|each| first * each..(first + count) * each);
        let codes = self.codes.buffer_mut().slice_mut(codes)?;
        let scales = self.scales.buffer_mut().slice_mut(scales)?;
        ATTEMPT.run(format.quantize(stream, weights.view(), codes, scales))
    }

    /// The number of rows, and of columns.
    pub fn shape(&self) -> [usize; 2] {
        self.format.shape()
    }

    /// How the weights are stored.
    pub fn quantization(&self) -> Quantization {
        match self.format.bits() {
            Bits::Eight => Quantization::Bits8,
            Bits::Four => Quantization::Bits4,
        }
    }

    /// The bytes of device memory that the codes and the scales take.
    pub fn bytes(&self) -> usize {
        self.codes.len() * size_of::<u32>() + self.scales.len() * size_of::<bf16>()
    }

    both_forms!(
        /// Multiplies each row of `input` by the transposed weights, and adds `bias`, as
        /// `torch.nn.functional.linear` does. The bias broadcasts to the output, so it may be a residual.
        /// Fails if it does not, or if the input's last axis is not as long as a row of weights.
        ///
        /// The sums are in `f32`. For more than 24 rows of `f16`, a card with instructions for that type
        /// first rounds each weight to it.
        #[into(linear_into, output)]
        pub fn linear<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            bias: Option<&Tensor<T>>,
        ) -> Result<Tensor<T>> {
            let (x, w) = (input.shape(), self.shape());
            let shape = self.format.output_shape(x, bias.map(Tensor::shape)).map_err(|error| {
                Error::of_launcher(
                    format_args!("cannot multiply {x:?} by quantised weights {w:?}"),
                    error,
                )
            })?;
            Attempt("quantised product").write(stream, ("output", output), &shape, |y| {
                self.weights()?.multiply(stream, input.view(), bias.map(Tensor::view), y)
            })
        }

        /// Expands the weights to floats.
        #[into(dequantize_into, output)]
        pub fn dequantize<T: Float>(&self, stream: &Stream) -> Result<Tensor<T>> {
            Attempt("dequantisation").write(stream, ("output", output), &self.shape(), |y| {
                self.weights()?.expand(stream, y)
            })
        }

        /// Expands the row that each of `tokens` names, as [`Embedding`] looks it up in a table of floats.
        /// The output has the tokens' shape, and then the columns.
        #[into(embedding_into, output)]
        pub fn embedding<T: Float>(
            &self,
            stream: &Stream,
            tokens: &Tensor<impl Integer>,
        ) -> Result<Tensor<T>> {
            let (attempt, [_, columns]) = (Attempt("quantised embedding"), self.shape());
            let rows = Self {
                format: attempt.run(Format::new(self.format.bits(), [tokens.len(), columns]))?,
                codes: Embedding::new().forward(stream, &self.codes, tokens)?,
                scales: Embedding::new().forward(stream, &self.scales, tokens)?,
            };
            let shape = [tokens.shape(), &[columns]].concat();
            attempt.write(stream, ("output", output), &shape, |y| rows.weights()?.expand(stream, y))
        }
    );

    fn weights(&self) -> hip_kernels::Result<Weights<'_>> {
        Weights::new(self.format, self.codes.as_slice(), self.scales.as_slice())
    }
}

impl fmt::Debug for QuantizedMatrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (how, shape, device) = (self.quantization(), self.shape(), self.codes.device().name());
        write!(f, "QuantizedMatrix({shape:?} in {how:?} on {device})")
    }
}

fn two_axes(shape: &[usize]) -> Result<[usize; 2]> {
    shape.try_into().or_else(|_| ATTEMPT.refuse(format_args!("{shape:?} is not a matrix")))
}
