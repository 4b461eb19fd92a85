//! Matrix products.

mod choice;
mod sums;

use hip_kernels::gemm;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::error::Failure;
use crate::forms::both_forms;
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

    /// Sets how the product chooses among our kernels. The default is [`Tuning::Auto`].
    ///
    /// With [`Tuning::On`], the first call with each pair of shapes waits for a search.
    pub const fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    both_forms!(
        /// Computes `a * b + bias`. Fails if the matrices' inner lengths differ, or if the batches or the
        /// bias do not broadcast.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            a: &Tensor<T>,
            b: &Tensor<T>,
            bias: Option<&Tensor<T>>,
        ) -> Result<Tensor<T>> {
            let product = self.check(stream, [a, b], bias)?;
            ATTEMPT.write(
                stream,
                ("output", output),
                product.output_shape(),
                |c| -> Result<(), Failure> {
                    if !c.is_empty() {
                        product.run(stream, choice::way(stream, &product, self.tuning)?, c)?;
                    }
                    Ok(())
                },
            )
        }
    );

    fn check<'a, T: Float>(
        &self,
        stream: &Stream,
        operands: [&'a Tensor<T>; 2],
        bias: Option<&'a Tensor<T>>,
    ) -> Result<gemm::Gemm<'a, T>> {
        let [a, b] = operands.map(Tensor::shape);
        gemm::Gemm::new(
            stream,
            operands.map(Tensor::view),
            self.is_transposed,
            bias.map(Tensor::view),
        )
        .map_err(|error| {
            Error::of_launcher(format_args!("cannot multiply a {a:?} by b {b:?}"), error)
        })
    }
}
