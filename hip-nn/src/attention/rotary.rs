//! Rotary position embeddings.

use hip_kernels::rotary::{self, Angles, Rotation, Transfer};
use hip_rs::{DeviceBuffer, Stream};

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Float, Result, Tensor};

/// Rotates pairs of each head's elements, by angles that depend on the position in the sequence.
///
/// The input is `[batch, heads, length, size]`, of which the first two axes may be missing. A view is
/// read in place. With `n` pairs, element `i` is paired with element `n + i`, as in Llama, unless you ask
/// for [`interleaved`](Self::interleaved). Elements from `2 * n` on are left as they are.
///
/// ```
/// # use hip_nn::{Rotary, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let rotary = Rotary::new(&stream, 2, 10_000.0)?;
/// let token = Tensor::from_slice(&stream, &[1.0f32, 0.0, 7.0], &[1, 3])?;
/// let rotated = rotary.forward(&stream, &token, 100_000)?;
/// assert_eq!(rotated.to_string(), "[[-0.9994,  0.0357,  7.0000]]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
#[doc(alias = "RoPE", alias = "RotaryEmbedding")]
pub struct Rotary {
    source: Source,
    is_interleaved: bool,
}

#[derive(Debug)]
enum Source {
    Steps(DeviceBuffer<u64>),
    Tables(Box<[Tensor<f32>; 2]>),
}

const ATTEMPT: Attempt = Attempt("rotary embedding");

impl Rotary {
    /// Rotates the first `dimensions` elements of each head. Pair `i` turns by
    /// `base.powf(-2 * i / dimensions)` radians for each position; models call the base `rope_theta`.
    /// Fails if `dimensions` is odd, or `base` is not positive.
    pub fn new(stream: &Stream, dimensions: usize, base: f64) -> Result<Self> {
        ATTEMPT.ensure(base > 0.0, "base", base, "above 0")?;
        if !dimensions.is_multiple_of(2) {
            return ATTEMPT.refuse(format_args!("{dimensions} dimensions do not make pairs"));
        }
        ATTEMPT.run(hip_kernels::check_head_size(dimensions))?;
        let frequency = |pair| base.powf(-2.0 * pair as f64 / dimensions as f64);
        Self::from_frequencies(stream, &Vec::from_iter((0..dimensions / 2).map(frequency)))
    }

    /// Takes the radians by which each pair turns for each position, as scaled embeddings such as
    /// Llama 3's need. Fails if one is not finite.
    ///
    /// An angle is the exact product of a position and a frequency. `transformers` rounds both the
    /// frequency and the product to `f32`, so its angles differ by about 1e-7 radians for each position.
    pub fn from_frequencies(stream: &Stream, frequencies: &[f64]) -> Result<Self> {
        for &frequency in frequencies {
            ATTEMPT.ensure(frequency.is_finite(), "frequency", frequency, "finite")?;
        }
        let steps = Vec::from_iter(frequencies.iter().copied().map(rotary::step));
        Ok(Self { source: Source::Steps(stream.upload(&steps)?), is_interleaved: false })
    }

    /// Takes the cosine and the sine of every angle. Fails unless both are `[positions, pairs]`, or both
    /// are `[batch, positions, pairs]`, which gives each sample angles of its own.
    pub fn from_tables(cosines: Tensor<f32>, sines: Tensor<f32>) -> Result<Self> {
        ATTEMPT.run(rotary::table_axes(cosines.shape()))?;
        ATTEMPT.expect("sines", &sines, cosines.shape())?;
        Ok(Self { source: Source::Tables(Box::new([cosines, sines])), is_interleaved: false })
    }

    /// Pairs element `2 * i` with element `2 * i + 1`, as GPT-J does.
    pub fn interleaved(self) -> Self {
        Self { is_interleaved: true, ..self }
    }

    both_forms!(
        /// Rotates `input`, whose first row is at the position `offset`. Fails if a head has fewer elements
        /// than are rotated, or if a position is past the tables.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            &self,
            stream: &Stream,
            input: &Tensor<T>,
            offset: usize,
        ) -> Result<Tensor<T>> {
            ATTEMPT.write(stream, ("output", output), input.shape(), |y| {
                self.at(offset).run(stream, [Transfer::whole(input.view(), y)])
            })
        }

        /// Computes the input's gradient, by rotating the output's gradient back. Fails as `forward` does.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            &self,
            stream: &Stream,
            output_gradient: &Tensor<T>,
            offset: usize,
        ) -> Result<Tensor<T>> {
            let back = Rotation { is_inverse: true, ..self.at(offset) };
            let shape = output_gradient.shape();
            ATTEMPT.write(stream, ("input's gradient", input_gradient), shape, |dx| {
                back.run(stream, [Transfer::whole(output_gradient.view(), dx)])
            })
        }
    );

    pub(super) fn at(&self, offset: usize) -> Rotation<'_> {
        let angles = match &self.source {
            Source::Steps(steps) => Angles::Steps(steps),
            Source::Tables(tables) => Angles::Tables(tables.each_ref().map(Tensor::view).into()),
        };
        Rotation { angles, offset, is_interleaved: self.is_interleaved, ..Rotation::NONE }
    }
}
