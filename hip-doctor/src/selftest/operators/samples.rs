//! Operands of any type whose values are exact in it, stored in C order or as a strided view.

use std::fmt::Display;

use anyhow::Result;
use hip_kernels::ElementType;
use hip_nn::{Combine, Element, Tensor, View};
use hip_nn_reference::axes::permuted;

use super::trial::Trial;

/// A way to combine numbers, with the value that it leaves alone and its reference.
pub type Combination = (Combine, (f64, fn(f64, f64) -> f64));

pub const COMBINATIONS: [Combination; 4] = [
    (Combine::Sum, (0.0, |a, b| a + b)),
    (Combine::Product, (1.0, |a, b| a * b)),
    (Combine::Min, (f64::INFINITY, f64::min)),
    (Combine::Max, (f64::NEG_INFINITY, f64::max)),
];

pub fn is_signed<T: Element>() -> bool {
    T::element_from_f64(-1.0).element_to_f64() < 0.0
}

pub struct Sample<T: Element> {
    /// If it is strided, the axes are in the opposite order, and each runs backwards.
    stored: Tensor<T>,
    is_strided: bool,
    pub values: Vec<f64>,
}

impl<T: Element> Sample<T> {
    pub fn view(&self) -> Result<View<'_, T>> {
        let axes = Vec::from_iter((0..self.stored.shape().len()).rev());
        Ok(match self.is_strided {
            true => self.stored.flipped(&axes)?.permuted(&axes)?,
            false => self.stored.flipped(&[])?,
        })
    }
}

impl Trial<'_> {
    /// It has the nearest values of its type.
    pub fn sample<T: Element>(
        &self,
        shape: &[usize],
        values: impl IntoIterator<Item = f64>,
        is_strided: bool,
    ) -> Result<Sample<T>> {
        let mut elements = Vec::from_iter(values.into_iter().map(T::element_from_f64));
        let values = Vec::from_iter(elements.iter().map(|element| element.element_to_f64()));
        let mut shape = shape.to_vec();
        if is_strided {
            let sources = permuted(&shape, &Vec::from_iter((0..shape.len()).rev()));
            elements = sources.into_iter().rev().map(|at| elements[at]).collect();
            shape.reverse();
        }
        let stored = Tensor::from_slice(&self.stream, &elements, &shape)?;
        Ok(Sample { stored, is_strided, values })
    }

    /// Small values, all of which can be combined in `f32` with no rounding, in any order.
    pub fn exact_sample<T: Element>(
        &mut self,
        shape: &[usize],
        how: Combine,
        is_strided: bool,
    ) -> Result<Sample<T>> {
        let count: usize = shape.iter().product();
        let is_float = T::KERNEL_TYPE.is_float();
        let values = Vec::from_iter((0..count).map(|_| {
            let size = match how {
                _ if T::KERNEL_TYPE == ElementType::Bool => self.random.u8(..2).into(),
                Combine::Product if self.random.usize(..count.max(8)) < 3 => 3.0,
                Combine::Product => 1.0,
                _ => f64::from(self.random.u8(..100)) / if is_float { 8.0 } else { 1.0 },
            };
            if is_signed::<T>() && self.random.bool() { -size } else { size }
        }));
        self.sample(shape, values, is_strided)
    }

    /// Each element must be `exact`, rounded once or wrapped around.
    pub fn judge_exact<T: Element>(
        &mut self,
        case: impl Display,
        found: &Tensor<T>,
        exact: impl IntoIterator<Item = f64>,
    ) -> Result<()> {
        let stored = |value: f64| match T::KERNEL_TYPE {
            ElementType::U8 if value.is_finite() => T::element_from_f64(value % 256.0),
            _ => T::element_from_f64(value),
        };
        self.judge_equal(case, found, &Vec::from_iter(exact.into_iter().map(stored)))
    }
}
