//! Names the operator and the tensor in its errors.

use std::fmt::Display;

use hip_kernels::ElementType;
use hip_rs::{DeviceBuffer, Stream};

use crate::error::Failure;
use crate::forms::Destination;
use crate::{Element, Error, Result, Tensor};

/// One call of the operator that has this name.
#[derive(Clone, Copy)]
pub(crate) struct Attempt(pub &'static str);

impl Attempt {
    pub(crate) fn refuse<T>(self, reason: impl Display) -> Result<T> {
        Err(Error::invalid_shape(format!("{}: {reason}", self.0)))
    }

    /// Refuses a type whose class in the table of types is not among `classes`.
    pub(crate) fn taking<T: Element>(self, classes: &[&str]) -> Result<Self> {
        if classes.contains(&T::KERNEL_TYPE.class()) {
            return Ok(self);
        }
        let (name, classes, given) = (self.0, classes.join(" or "), T::KERNEL_TYPE);
        Err(Error::invalid_type(format!("{name} takes {classes}, and was given {given}")))
    }

    /// Refuses to add or multiply many `u8`, which PyTorch would widen. The advice ends with `other_way`.
    pub(crate) fn accumulating<T: Element>(self, other_way: &str) -> Result<Self> {
        if T::KERNEL_TYPE != ElementType::U8 {
            return Ok(self);
        }
        Err(Error::invalid_type(format!(
            "a {} of u8 would wrap around at 256: cast it to i64 first{other_way}",
            self.0
        )))
    }

    /// Passes on what a launcher gave.
    pub(crate) fn run<T>(self, outcome: std::result::Result<T, impl Into<Failure>>) -> Result<T> {
        outcome.map_err(|error| Error::of_launcher(self.0, error))
    }

    /// Has `launch` write a result of `shape`, which errors call `name`.
    pub(crate) fn write<T: Element, D: Destination<T>, E: Into<Failure>>(
        self,
        stream: &Stream,
        named: (&str, D),
        shape: &[usize],
        launch: impl FnOnce(&mut DeviceBuffer<T>) -> std::result::Result<(), E>,
    ) -> Result<D::Written> {
        self.compose(stream, named, shape, |result| self.run(launch(result.buffer_mut())))
    }

    /// As [`write`](Self::write), for a result that comes from other operators.
    pub(crate) fn compose<T: Element, D: Destination<T>>(
        self,
        stream: &Stream,
        (name, destination): (&str, D),
        shape: &[usize],
        write: impl FnOnce(&mut Tensor<T>) -> Result<()>,
    ) -> Result<D::Written> {
        destination.given().map_or(Ok(()), |given| self.expect(name, given, shape))?;
        destination.fill(stream, shape, write)
    }

    pub(crate) fn expect<T: Element>(
        self,
        name: &str,
        tensor: &Tensor<T>,
        shape: &[usize],
    ) -> Result<()> {
        if tensor.shape() == shape {
            return Ok(());
        }
        Err(Error::invalid_shape(format!(
            "this {} needs the {name} in the shape {shape:?}, and was given {:?}",
            self.0,
            tensor.shape()
        )))
    }

    pub(crate) fn four_dimensions(
        self,
        name: &str,
        meaning: &str,
        shape: &[usize],
    ) -> Result<[usize; 4]> {
        shape.try_into().map_err(|_| {
            Error::invalid_shape(format!(
                "{} needs the {name} in 4 dimensions ({meaning}), and was given {shape:?}",
                self.0
            ))
        })
    }

    /// For a number among the operator's settings.
    pub(crate) fn ensure(self, holds: bool, name: &str, value: f64, rule: &str) -> Result<()> {
        match holds {
            true => Ok(()),
            false => Err(Error::invalid_value(format!(
                "{}: the {name} is {value}, and must be {rule}",
                self.0
            ))),
        }
    }
}

pub(crate) const NCHW: &str = "batch, channels, height, width";
