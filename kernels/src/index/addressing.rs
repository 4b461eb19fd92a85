//! What the indices of a gather or a scatter name, and the shapes that follow.

use crate::error::invalid;
use crate::launch::Declared;
use crate::{Error, Result, Shape, axis_length};

/// The most indices in a tuple.
pub(super) const MOST_INDEXED_AXES: Declared = 8;

/// What indices name in a tensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Addressing {
    /// An index names one element: it replaces its own position along this axis.
    Elements(usize),
    /// An index names all the elements at one position along this axis.
    Slices(usize),
    /// The indices' last axis holds a position along each of the axes that follow so many batch axes.
    Tuples(usize),
}

impl Addressing {
    /// The shape of what `indices` name in a tensor of `shape`.
    pub fn named_shape(self, shape: &[usize], indices: &[usize]) -> Result<Shape> {
        let misfit = |why: &str| {
            invalid(format!("the indices, {indices:?}, do not suit a tensor of {shape:?}: {why}"))
        };
        let joined = |parts: [&[usize]; 3]| Ok(parts.into_iter().flatten().copied().collect());
        match self {
            Self::Elements(axis) => {
                axis_length(shape, axis)?;
                if indices.len() != shape.len() {
                    return misfit("they need as many axes");
                }
                match (0..shape.len()).find(|&at| at != axis && indices[at] > shape[at]) {
                    Some(at) => misfit(&format!("they are longer along axis {at}")),
                    None => Ok(Shape::from_slice(indices)),
                }
            }
            Self::Slices(axis) => {
                axis_length(shape, axis)?;
                joined([&shape[..axis], indices, &shape[axis + 1..]])
            }
            Self::Tuples(batch) => {
                let Some((&size, tuples)) = indices.split_last() else {
                    return misfit("they need a last axis, for the tuples");
                };
                if tuples.get(..batch).is_none_or(|own| shape.get(..batch) != Some(own)) {
                    return misfit(&format!("both must start with the same {batch} batch axes"));
                }
                if size == 0 || size > shape.len() - batch {
                    let most = shape.len() - batch;
                    return misfit(&format!("a tuple must have from 1 to {most} indices"));
                }
                if size > MOST_INDEXED_AXES {
                    return Err(Error::TooLarge(format!(
                        "a tuple has {size} indices, and the limit is {MOST_INDEXED_AXES}"
                    )));
                }
                joined([tuples, &shape[batch + size..], &[]])
            }
        }
    }
}

/// Refuses indices into a tensor with no elements, in which a kernel has no place to stay.
pub(super) fn check_not_empty(shape: &[usize]) -> Result {
    match shape.contains(&0) {
        true => invalid(format!("{shape:?} has no elements, so every index is out of range")),
        false => Ok(()),
    }
}
