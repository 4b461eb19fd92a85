//! What indices name, and running totals, straight from their definitions.

use crate::axes::{lanes, position};

/// What indices name in an array.
#[derive(Clone, Copy, Debug)]
pub enum Naming {
    /// As in `torch.gather` along this axis.
    Elements(usize),
    /// As in `numpy.take` along this axis.
    Slices(usize),
    /// As in ONNX's `GatherND` with so many batch axes.
    Tuples(usize),
}

/// The index of a position in C order.
fn index(shape: &[usize], position: &[usize]) -> usize {
    assert_eq!(shape.len(), position.len());
    shape.iter().zip(position).fold(0, |index, (length, at)| index * length + at)
}

impl Naming {
    /// The shape of what `indices` of `own` shape name in an array of `shape`, and for each of those
    /// elements its index in the array.
    pub fn named(
        self,
        shape: &[usize],
        own: &[usize],
        indices: &[usize],
    ) -> (Vec<usize>, Vec<usize>) {
        let tuple_axes = own.len().saturating_sub(1);
        let result = match self {
            Self::Elements(_) => own.to_vec(),
            Self::Slices(axis) => [&shape[..axis], own, &shape[axis + 1..]].concat(),
            Self::Tuples(batch) => [&own[..tuple_axes], &shape[batch + own[tuple_axes]..]].concat(),
        };
        let source = |flat: usize| {
            let at = position(&result, flat);
            let named = match self {
                Self::Elements(axis) => [&at[..axis], &[indices[flat]], &at[axis + 1..]].concat(),
                Self::Slices(axis) => {
                    let end = axis + own.len();
                    [&at[..axis], &[indices[index(own, &at[axis..end])]], &at[end..]].concat()
                }
                Self::Tuples(batch) => {
                    let (size, tuple) =
                        (own[tuple_axes], index(&own[..tuple_axes], &at[..tuple_axes]));
                    [&at[..batch], &indices[tuple * size..][..size], &at[tuple_axes..]].concat()
                }
            };
            index(shape, &named)
        };
        let sources = (0..result.iter().product()).map(source).collect();
        (result, sources)
    }
}

/// The running totals of `x` along `axis`, which start at `first`.
pub fn scan(
    (x, shape): (&[f64], &[usize]),
    axis: usize,
    (first, join): (f64, fn(f64, f64) -> f64),
    [is_exclusive, is_reversed]: [bool; 2],
) -> Vec<f64> {
    let mut totals = x.to_vec();
    for mut lane in lanes(shape, &[axis]) {
        if is_reversed {
            lane.reverse();
        }
        lane.into_iter().fold(first, |before, at| {
            totals[at] = if is_exclusive { before } else { join(before, x[at]) };
            join(before, x[at])
        });
    }
    totals
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cases are examples from ONNX's specification.
    #[test]
    fn indices_name_what_onnx_says() {
        assert_eq!(Naming::Elements(1).named(&[2, 2], &[2, 2], &[0, 0, 1, 0]).1, [0, 0, 3, 2]);
        let columns = Naming::Slices(1).named(&[3, 3], &[1, 2], &[0, 2]);
        assert_eq!(columns, (vec![3, 1, 2], vec![0, 2, 3, 5, 6, 8]));
        assert_eq!(Naming::Tuples(0).named(&[2, 2, 2], &[2, 2], &[0, 1, 1, 0]).1, [2, 3, 4, 5]);
        assert_eq!(Naming::Tuples(1).named(&[2, 2, 2], &[2, 1], &[1, 0]).1, [2, 3, 4, 5]);
    }
}
