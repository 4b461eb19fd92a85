//! Seeded operands, and the judging of results.

use std::fmt::Display;

use anyhow::Result;
use fastrand::Rng;
use hip_kernels::View;
use hip_nn::{Float, Tensor};
use hip_nn_reference::{Comparison, Number};
use hip_rs::{DeviceBuffer, Stream};

use crate::selftest::session::Session;

/// A type that both the kernels and the reference have.
pub trait Value: Float + Number {}

impl<T: Float + Number> Value for T {}

/// A tensor, and its exact values.
pub struct Operand<T: Value> {
    pub tensor: Tensor<T>,
    pub values: Vec<f64>,
}

impl<T: Value> Operand<T> {
    /// The tensor as a launcher takes it.
    pub fn view(&self) -> Result<View<'_, T>> {
        Ok(View::dense(self.tensor.as_slice(), self.tensor.shape())?)
    }

    /// Gives `run` the same values in a view that has a gap before each of them.
    pub fn with_gaps<R>(
        &self,
        stream: &Stream,
        run: impl FnOnce(&Tensor<T>) -> hip_nn::Result<R>,
    ) -> Result<R> {
        let shape = self.tensor.shape();
        let pairs = self.values.iter().flat_map(|&value| [f64::NAN, value].map(T::nearest));
        let pairs = Tensor::from_slice(stream, &Vec::from_iter(pairs), &[shape, &[2]].concat())?;
        let view = pairs.select(shape.len(), 1)?;
        Ok(run(&view)?)
    }
}

pub struct Trial<'a> {
    pub session: &'a mut Session,
    pub stream: Stream,
    pub random: Rng,
}

impl<'a> Trial<'a> {
    /// Each target gets other shapes and values, and the same on every run.
    pub fn new(session: &'a mut Session) -> Self {
        let stream = session.stream();
        let seed = stream.device().target().elf_machine().unwrap_or_default();
        Self { session, stream, random: Rng::with_seed(seed.into()) }
    }

    pub fn operand<T: Value>(
        &self,
        shape: &[usize],
        values: impl IntoIterator<Item = f64>,
    ) -> Result<Operand<T>> {
        let rounded = Vec::from_iter(values.into_iter().map(T::nearest));
        let tensor = Tensor::from_slice(&self.stream, &rounded, shape)?;
        Ok(Operand { tensor, values: rounded.into_iter().map(Into::into).collect() })
    }

    /// Uniform from `low` to `high`.
    pub fn between<T: Value>(
        &mut self,
        shape: &[usize],
        [low, high]: [f64; 2],
    ) -> Result<Operand<T>> {
        let count: usize = shape.iter().product();
        let values = Vec::from_iter((0..count).map(|_| low + (high - low) * self.random.f64()));
        self.operand(shape, values)
    }

    pub fn signed<T: Value>(&mut self, shape: &[usize]) -> Result<Operand<T>> {
        self.between(shape, [-1.0, 1.0])
    }

    /// Up to `most` along each of `rank` axes.
    pub fn shape(&mut self, rank: usize, most: usize) -> Vec<usize> {
        (0..rank).map(|_| self.random.usize(1..=most)).collect()
    }

    /// A result in which an element that a kernel leaves alone shows.
    pub fn poisoned<T: Value>(&self, shape: &[usize]) -> Result<Tensor<T>> {
        Ok(Tensor::full(&self.stream, shape, T::nearest(f64::NAN))?)
    }

    /// The same for a launcher, which takes buffers.
    pub fn poisoned_buffer<T: Value>(&self, len: usize) -> Result<DeviceBuffer<T>> {
        Ok(self.stream.upload(&vec![T::nearest(f64::NAN); len])?)
    }

    /// A copy for a launcher.
    pub fn buffer<T: Value>(&self, operand: &Operand<T>) -> Result<DeviceBuffer<T>> {
        Ok(self.stream.upload(&Vec::from_iter(operand.values.iter().copied().map(T::nearest)))?)
    }

    /// Each element may be off by its type's rounding, and by `slack(exact)`.
    pub fn judge<T: Value>(
        &mut self,
        case: impl Display,
        found: &Tensor<T>,
        exact: &[f64],
        slack: impl Fn(f64) -> f64,
    ) -> Result<()> {
        let comparison = Comparison::within(&found.to_vec(&self.stream)?, exact, slack);
        self.session.judge(case, comparison);
        Ok(())
    }

    /// For results of several steps, in which errors are relative to the largest of them.
    pub fn judge_scaled<T: Value>(
        &mut self,
        case: impl Display,
        found: &Tensor<T>,
        exact: &[f64],
    ) -> Result<()> {
        let largest = exact.iter().fold(1.0, |largest, value| value.abs().max(largest));
        self.judge(case, found, exact, |_| roundings(32.0) * largest)
    }

    /// For sums of products, each given with the index of its result.
    pub fn judge_sums<T: Value>(
        &mut self,
        case: impl Display,
        found: &Tensor<T>,
        terms: impl IntoIterator<Item = (usize, f64, f64)>,
    ) -> Result<()> {
        let comparison = Comparison::of_sums(&found.to_vec(&self.stream)?, terms);
        self.session.judge(case, comparison);
        Ok(())
    }

    /// For results that must not differ at all, but in the bits of a NaN.
    pub fn judge_identical<T: Value>(
        &mut self,
        case: impl Display,
        found: &Tensor<T>,
        expected: &[T],
    ) -> Result<()> {
        let bits =
            |value: T| Some(value.into()).filter(|wide: &f64| !wide.is_nan()).map(f64::to_bits);
        let found = found.to_vec(&self.stream)?;
        self.record_difference(case, &found, expected, bits);
        Ok(())
    }

    pub fn judge_equal<T: hip_nn::Element>(
        &mut self,
        case: impl Display,
        found: &Tensor<T>,
        expected: &[T],
    ) -> Result<()> {
        let found = found.to_vec(&self.stream)?;
        self.record_difference(case, &found, expected, |value| value);
        Ok(())
    }

    fn record_difference<T: hip_nn::Element, K: PartialEq>(
        &mut self,
        case: impl Display,
        found: &[T],
        expected: &[T],
        key: impl Fn(T) -> K,
    ) {
        let differs =
            |&at: &usize| found.get(at).copied().map(&key) != expected.get(at).copied().map(&key);
        let wrong = (0..found.len().max(expected.len())).find(differs);
        let describe = |at| {
            format!("element {at} is {:?} and should be {:?}", found.get(at), expected.get(at))
        };
        self.session.record(case, wrong.map(describe));
    }
}

/// The relative error of so many roundings to f32.
pub fn roundings(count: f64) -> f64 {
    count * f32::ROUNDING
}
