//! Matrix products.

mod choice;
mod sums;

use hip_kernels::gemm;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Error, Float, Result, Tensor, Tuning};

const ATTEMPT: Attempt = Attempt("matrix product");

/// `a * b + bias`, for matrices or batches of them.
///
/// The last two axes of each operand are a matrix, and the others broadcast. The bias broadcasts to
/// one result matrix. The gradients are products too:
///
/// ```
/// # use hip_nn::{Gemm, Reduce, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// // A linear layer, with its weights as PyTorch stores them.
/// let x = Tensor::from_slice(&stream, &[1.0f32, 2.0], &[1, 2])?;
/// let w = Tensor::from_slice(&stream, &[1.0, 0.0, 0.0, 1.0, 1.0, 1.0], &[3, 2])?;
/// let y = Gemm::new().transpose_b().forward(&stream, &x, &w, Some(&Tensor::ones(&stream, &[3])?))?;
/// assert_eq!(y.to_vec(&stream)?, [2.0, 3.0, 4.0]);
///
/// let dy = Tensor::ones(&stream, y.shape())?;
/// let dx = Gemm::new().forward(&stream, &dy, &w, None)?;
/// let dw = Gemm::new().transpose_a().forward(&stream, &dy, &x, None)?;
/// let dbias = Reduce::Sum.forward(&stream, &dy, &[0])?;
/// assert_eq!([dx.shape(), dw.shape(), dbias.shape()], [x.shape(), w.shape(), &[3]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
#[doc(alias = "matmul", alias = "linear")]
pub struct Gemm {
    is_transposed: [bool; 2],
    tuning: Tuning,
}

impl Gemm {
    /// With neither operand transposed.
    pub const fn new() -> Self {
        Self { is_transposed: [false; 2], tuning: Tuning::Auto }
    }

    /// Takes the transpose of each matrix in `a`.
    pub const fn transpose_a(self) -> Self {
        Self { is_transposed: [true, self.is_transposed[1]], ..self }
    }

    /// Takes the transpose of each matrix in `b`.
    pub const fn transpose_b(self) -> Self {
        Self { is_transposed: [self.is_transposed[0], true], ..self }
    }

    /// How it chooses among our kernels. At first that is [`Tuning::Auto`].
    ///
    /// With [`Tuning::On`], the first call with each pair of shapes waits for a search.
    pub const fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Queues it into a new tensor.
    pub fn forward<T: Float>(
        &self,
        stream: &Stream,
        a: &Tensor<T>,
        b: &Tensor<T>,
        bias: Option<&Tensor<T>>,
    ) -> Result<Tensor<T>> {
        let product = self.check(a, b, bias)?;
        Tensor::produce(stream, product.output_shape(), |output| {
            self.run(stream, &product, [a, b], bias, output)
        })
    }

    /// Queues it into `output`.
    pub fn forward_into<T: Float>(
        &self,
        stream: &Stream,
        a: &Tensor<T>,
        b: &Tensor<T>,
        bias: Option<&Tensor<T>>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        let product = self.check(a, b, bias)?;
        ATTEMPT.expect("output", output, product.output_shape())?;
        self.run(stream, &product, [a, b], bias, output)
    }

    fn run<T: Float>(
        &self,
        stream: &Stream,
        product: &gemm::Gemm,
        operands: [&Tensor<T>; 2],
        bias: Option<&Tensor<T>>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        let place = ATTEMPT.run(choice::place::<T>(stream, self, operands.map(Tensor::shape)))?;
        let (operands, bias) = (operands.map(Tensor::buffer), bias.map(Tensor::buffer));
        ATTEMPT.run(product.run(stream, place, operands, bias, output.buffer_mut()))
    }

    fn check<'a, T: Float>(
        &self,
        a: &'a Tensor<T>,
        b: &'a Tensor<T>,
        bias: Option<&'a Tensor<T>>,
    ) -> Result<gemm::Gemm<'a>> {
        let shapes @ [a, b] = [a.shape(), b.shape()];
        gemm::Gemm::new::<T>(shapes, self.is_transposed, bias.map(Tensor::shape)).map_err(|error| {
            Error::of_launcher(format_args!("cannot multiply a {a:?} by b {b:?}"), error)
        })
    }
}
