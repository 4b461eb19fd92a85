//! What the three directions have in common, for those who try every kernel.

use std::fmt::Display;

use hip_rs::{Device, DeviceBuffer, Stream};

use super::problem::Problem;
use crate::{Element, Error, Result, View};

/// One direction of a convolution, ready to be queued on any stream of its device.
pub trait Pass<T: Element>: Sized + Send + Sync + 'static {
    /// One correct way to run a problem. Its text tells it from the problem's other choices.
    type Choice: Clone + Display;

    /// Every way to run `problem` on `device`, the most promising first.
    fn choices(problem: &Problem, device: &Device) -> Result<Vec<Self::Choice>>;

    /// Loads what the choice needs.
    fn with_choice(stream: &Stream, choice: &Self::Choice) -> Result<Self>;

    /// Whether the choice may round a sum of small binary fractions, which the others make exactly.
    fn rounds_small_fractions(choice: &Self::Choice) -> bool;

    /// The bytes of device memory that it holds for as long as it lives.
    fn held_bytes(&self) -> usize;

    /// Queues this direction's sums into `result`, with nothing fused.
    fn apply<'a>(
        &self,
        stream: &Stream,
        operands: [impl Into<View<'a, T>>; 2],
        result: &mut DeviceBuffer<T>,
    ) -> Result;

    /// Plans in the way that is expected to be fastest on the stream's device.
    fn new(stream: &Stream, problem: &Problem) -> Result<Self> {
        let choices = Self::choices(problem, stream.device())?;
        let best = choices.first().ok_or_else(|| {
            Error::TooLarge(format!(
                "{} filters need more than the 2^32 threads of one launch",
                problem.filters()
            ))
        })?;
        Self::with_choice(stream, best)
    }
}
