//! Constant and random tensors.

use hip_kernels::elementwise::{Constant, Input, Unary, unary};
use hip_kernels::random::{self, Distribution};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Element, Float, Result, Tensor};

impl<T: Element> Tensor<T> {
    /// A tensor of ones.
    pub fn ones(stream: &Stream, shape: &[usize]) -> Result<Self> {
        Self::full(stream, shape, T::element_from_f64(1.0))
    }

    /// A tensor of `value`. With the shape `&[]` it is a scalar, which broadcasts to any shape.
    pub fn full(stream: &Stream, shape: &[usize], value: T) -> Result<Self> {
        Self::produce(stream, shape, |tensor| tensor.fill(stream, value))
    }

    /// Sets every element to `value`.
    pub fn fill(&mut self, stream: &Stream, value: T) -> Result<()> {
        // HIP fills with 4 bytes at most, so a wider value would take a copy for each doubling.
        if size_of::<T>() > 4 && self.len() > 1 && value != T::zeroed() {
            let constant = Input::Constant(Constant::integer(value.element_to_i64()));
            let whole_part = (Unary::Trunc, [0.0; 2]);
            return Attempt("fill").run(unary(stream, whole_part, constant, self.buffer_mut()));
        }
        Ok(stream.fill(value, self.buffer_mut())?)
    }
}

impl<T: Float> Tensor<T> {
    /// Uniform random numbers, from 0 to below 1.
    ///
    /// An element's bits depend only on the seed, the type and its index: not on the card, the shape
    /// or earlier calls. They come from Philox4x32-10. Use another seed for each tensor.
    ///
    /// ```
    /// # use hip_nn::Tensor;
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let noise = Tensor::<f32>::rand(&stream, &[2, 2], 0)?;
    /// assert_eq!(noise.to_string(), "[[0.3990, 0.8805],\n [0.7357, 0.6055]]");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rand(stream: &Stream, shape: &[usize], seed: u64) -> Result<Self> {
        Self::produce(stream, shape, |tensor| tensor.fill_rand(stream, seed))
    }

    /// Normal random numbers, with a mean of 0 and a variance of 1.
    ///
    /// They are seeded as [`rand`](Self::rand)'s are, but cards may differ in the last places.
    pub fn randn(stream: &Stream, shape: &[usize], seed: u64) -> Result<Self> {
        Self::produce(stream, shape, |tensor| tensor.fill_randn(stream, seed))
    }

    /// Replaces the elements with those of [`rand`](Self::rand).
    pub fn fill_rand(&mut self, stream: &Stream, seed: u64) -> Result<()> {
        self.fill_random(stream, Attempt("rand"), Distribution::Uniform, seed)
    }

    /// Replaces the elements with those of [`randn`](Self::randn).
    pub fn fill_randn(&mut self, stream: &Stream, seed: u64) -> Result<()> {
        self.fill_random(stream, Attempt("randn"), Distribution::Normal, seed)
    }

    fn fill_random(
        &mut self,
        stream: &Stream,
        attempt: Attempt,
        how: Distribution,
        seed: u64,
    ) -> Result<()> {
        stream.forbid_replay("its random numbers would be the same each time");
        attempt.run(random::fill(stream, how, seed, self.buffer_mut()))
    }
}
