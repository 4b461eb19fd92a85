//! Prints a tensor's elements.

use std::fmt;

use hip_rs::Stream;

use crate::{Element, Result, Tensor};

/// A tensor with more elements shows only [`EDGE`] at each end of each axis.
const MOST_SHOWN_WHOLE: usize = 1000;
const EDGE: usize = 3;
/// With many short axes, even the corners are too many to show.
const MOST_SHOWN: usize = 10_000;
/// Enough for every digit of an `f32`.
const MOST_DECIMALS: usize = 149;

enum Shown<T> {
    Value(T),
    Gap,
    List(Vec<Shown<T>>),
}

/// Waits for the work that writes the tensor, and shows its elements in nested brackets.
///
/// Of a large tensor it reads and shows only the corners. A precision, as in `{:.2}`, sets the
/// decimals. If the device fails, the error is shown in place of the elements.
impl<T: Element> fmt::Display for Tensor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return write!(f, "[] (shape {:?})", self.shape());
        }
        let corners: usize = self.shape().iter().map(|&length| length.min(2 * EDGE)).product();
        if corners > MOST_SHOWN {
            return write!(f, "[...] (shape {:?})", self.shape());
        }
        let stream = hip_rs::internal::onlooking_stream(self.device()).map_err(Into::into);
        let read = |stream| match self.layout.is_dense() {
            true => self.read_shown(&stream, 0, self.shape()),
            false => self.copy(&stream)?.read_shown(&stream, 0, self.shape()),
        };
        let shown = match stream.and_then(read) {
            Ok(shown) => shown,
            Err(error) => return write!(f, "<{self:?} cannot be read: {error}>"),
        };
        let is_float = T::KERNEL_TYPE.is_float();
        let decimals = f.precision().unwrap_or(4).min(MOST_DECIMALS);
        let values = shown.values();
        let magnitudes = values.iter().map(|value| value.element_to_f64().abs());
        let largest = magnitudes.filter(|value| value.is_normal()).reduce(f64::max);
        let is_scientific = largest.is_some_and(|largest| !(1e-3..1e8).contains(&largest));
        let text = |value: T| match (is_float, is_scientific) {
            (true, true) => format!("{:.decimals$e}", value.element_to_f64()),
            (true, false) => format!("{:.decimals$}", value.element_to_f64()),
            (false, _) => value.to_string(),
        };
        let width = values.iter().map(|&value| text(value).len()).max().unwrap_or(0);
        shown.write(f, 0, self.shape().len(), &|value| format!("{:>width$}", text(value)))
    }
}

impl<T: Element> Tensor<T> {
    /// The block of `shape` that starts at `start`.
    fn read_shown(&self, stream: &Stream, start: usize, shape: &[usize]) -> Result<Shown<T>> {
        let read = |range: std::ops::Range<usize>| -> Result<Vec<Shown<T>>> {
            let inner = shape.get(1..).unwrap_or_default();
            if !inner.is_empty() {
                let step: usize = inner.iter().product();
                return range.map(|at| self.read_shown(stream, start + at * step, inner)).collect();
            }
            let values =
                stream.download(self.as_slice().slice(start + range.start..start + range.end)?)?;
            Ok(values.into_iter().map(Shown::Value).collect())
        };
        Ok(match shape.first() {
            None => read(0..1)?.remove(0),
            Some(&length) if length > 2 * EDGE && self.len() > MOST_SHOWN_WHOLE => {
                let ends = [read(0..EDGE)?, vec![Shown::Gap], read(length - EDGE..length)?];
                Shown::List(ends.into_iter().flatten().collect())
            }
            Some(&length) => Shown::List(read(0..length)?),
        })
    }
}

impl<T: Copy> Shown<T> {
    fn values(&self) -> Vec<T> {
        match self {
            Self::Value(value) => vec![*value],
            Self::Gap => Vec::new(),
            Self::List(items) => items.iter().flat_map(Self::values).collect(),
        }
    }

    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        depth: usize,
        rank: usize,
        text: &dyn Fn(T) -> String,
    ) -> fmt::Result {
        let items = match self {
            Self::Value(value) => return f.write_str(&text(*value)),
            Self::Gap => return f.write_str("..."),
            Self::List(items) => items,
        };
        let separator = match rank - depth - 1 {
            0 => ", ".to_owned(),
            inner => format!(",{}{}", "\n".repeat(inner.min(2)), " ".repeat(depth + 1)),
        };
        for (index, item) in items.iter().enumerate() {
            f.write_str(if index == 0 { "[" } else { &separator })?;
            item.write(f, depth + 1, rank, text)?;
        }
        f.write_str("]")
    }
}
