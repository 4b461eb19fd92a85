//! A table with a row for each token.

use hip_kernels::combine::Combine;
use hip_kernels::index::{self, Addressing, Background, Caller, Indices};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Element, Float, Integer, Result, Tensor};

/// Looks up a row of a table for each token, as `torch.nn.functional.embedding` does.
///
/// The table is `[tokens in the vocabulary, features]`. The tokens may have any shape, to which the
/// output adds the features.
///
/// A token that is negative or too large is
/// [an error at the next wait](crate::Gather#indices-that-are-out-of-range).
///
/// ```
/// # use hip_nn::{Embedding, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let table = Tensor::from_slice(&stream, &[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0], &[3, 2])?;
/// let tokens = Tensor::from_slice(&stream, &[2u32, 0, 2], &[3])?;
/// let embedding = Embedding::new().padding_index(0);
/// let rows = embedding.forward(&stream, &table, &tokens)?;
/// assert_eq!(rows.to_vec(&stream)?, [5.0, 6.0, 1.0, 2.0, 5.0, 6.0]);
///
/// let gradient = embedding.backward(&stream, 3, &tokens, &rows)?;
/// assert_eq!(gradient.to_vec(&stream)?, [0.0, 0.0, 0.0, 0.0, 10.0, 12.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Embedding {
    padding_index: Option<usize>,
}

const ROWS: Addressing = Addressing::Slices(0);

impl Embedding {
    /// An embedding in which every row has a gradient.
    pub const fn new() -> Self {
        Self { padding_index: None }
    }

    /// Makes the gradient of this row zero. The row is looked up as any other is.
    #[doc(alias = "padding_idx")]
    pub const fn padding_index(self, row: usize) -> Self {
        Self { padding_index: Some(row) }
    }

    both_forms!(
        /// Copies the row of `table` for each of `tokens`. Fails unless the table has two axes.
        #[into(forward_into, output)]
        pub fn forward<T: Element>(
            &self,
            stream: &Stream,
            table: &Tensor<T>,
            tokens: &Tensor<impl Integer>,
        ) -> Result<Tensor<T>> {
            let attempt = Attempt(Caller::Embedding.name());
            let &[rows, _] = table.shape() else {
                let shape = table.shape();
                return attempt.refuse(format_args!("the table, {shape:?}, must have two axes"));
            };
            self.check_padding(attempt, rows)?;
            let shape = attempt.run(ROWS.named_shape(table.shape(), tokens.shape()))?;
            attempt.write(stream, ("output", output), &shape, |y| {
                let tokens = Indices::new(tokens.view(), Caller::Embedding);
                index::gather(stream, table.view(), (ROWS, tokens), y)
            })
        }

        /// Computes the gradient of a table that has `rows`. A row's is the sum, in `f32`, over the tokens
        /// that name it. Fails unless `output_gradient` has the tokens' shape and one more axis.
        #[into(backward_into, table_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            rows: usize,
            tokens: &Tensor<impl Integer>,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let attempt = Attempt(Caller::EmbeddingGradient.name());
            self.check_padding(attempt, rows)?;
            let (given, leading) = (output_gradient.shape(), tokens.shape());
            let Some(&[features]) = given.strip_prefix(leading) else {
                return attempt.refuse(format_args!(
                    "the output's gradient, {given:?}, must have the tokens' shape, {leading:?}, and \
                     then the features"
                ));
            };
            let shape = [rows, features];
            attempt.write(stream, ("table's gradient", table_gradient), &shape, |dx| {
                let ignored = self.padding_index.map(|row| row as i64);
                let tokens =
                    Indices { ignored, ..Indices::new(tokens.view(), Caller::EmbeddingGradient) };
                let dy = (output_gradient.view(), Combine::Sum);
                index::scatter_combined(stream, dy, (ROWS, tokens), (&shape, Background::Zeros, dx))
            })
        }
    );

    fn check_padding(&self, attempt: Attempt, rows: usize) -> Result<()> {
        match self.padding_index {
            Some(row) if row >= rows => {
                attempt.ensure(false, "padding index", row as f64, &format!("below {rows}"))
            }
            _ => Ok(()),
        }
    }
}
