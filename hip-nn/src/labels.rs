//! The right answers for a classifier.

use std::ops::Deref;

use hip_rs::Stream;

use crate::{Error, Integer, Result, Tensor};

/// Class numbers on a device, each known to be below a number of classes.
///
/// They are checked once, on the host, so that a bad one is refused at once.
#[derive(Debug)]
pub struct Labels {
    tensor: Tensor<u32>,
    classes: usize,
}

impl Labels {
    /// Copies `labels` to the stream's device. Fails if one is not below `classes`.
    pub fn from_slice(
        stream: &Stream,
        labels: &[u32],
        shape: &[usize],
        classes: usize,
    ) -> Result<Self> {
        check_range(labels, classes)?;
        Ok(Self { tensor: Tensor::from_slice(stream, labels, shape)?, classes })
    }

    /// Checks labels that are already on a device. This waits for the work that writes them.
    pub fn from_tensor(stream: &Stream, tensor: Tensor<u32>, classes: usize) -> Result<Self> {
        check_range(&tensor.to_vec(stream)?, classes)?;
        Ok(Self { tensor, classes })
    }

    /// The class numbers.
    pub fn tensor(&self) -> &Tensor<u32> {
        &self.tensor
    }
}

fn check_range(labels: &[u32], classes: usize) -> Result<()> {
    match labels.iter().position(|&label| label as usize >= classes) {
        None => Ok(()),
        Some(at) => Err(Error::invalid_value(format!(
            "element {at} of the labels is {}, but the {classes} classes are numbered from 0",
            labels[at]
        ))),
    }
}

/// What [`CrossEntropy`](crate::CrossEntropy) takes as labels: [`Labels`], or a tensor or a view of any
/// [`Integer`]. A label in a tensor that is out of range, and not ignored, gives NaN and is
/// [an error at the next wait](crate::Gather#indices-that-are-out-of-range).
///
/// This trait is sealed.
pub trait ClassLabels: Sealed {}

impl<L: Sealed> ClassLabels for L {}

pub trait Sealed {
    type Label: Integer;

    /// The labels, and the number of classes that they are known to be below.
    fn labels_and_classes(&self) -> (&Tensor<Self::Label>, Option<usize>);
}

impl Sealed for Labels {
    type Label = u32;

    fn labels_and_classes(&self) -> (&Tensor<u32>, Option<usize>) {
        (&self.tensor, Some(self.classes))
    }
}

impl<I: Integer> Sealed for Tensor<I> {
    type Label = I;

    fn labels_and_classes(&self) -> (&Tensor<I>, Option<usize>) {
        (self, None)
    }
}

impl<D: Deref<Target: Sealed>> Sealed for D {
    type Label = <D::Target as Sealed>::Label;

    fn labels_and_classes(&self) -> (&Tensor<Self::Label>, Option<usize>) {
        (**self).labels_and_classes()
    }
}
