//! A handle to a tensor whose type is known at run time, for frameworks.

use std::any::Any;
use std::fmt;
use std::ops::RangeBounds;
use std::sync::Arc;

use hip_kernels::types::*;
use hip_kernels::{Layout, axis_length, broadcast_shape};
use hip_rs::{Device, Lend, Loans, Stream};

use super::selection;
use super::view::views;
use crate::attempt::Attempt;
use crate::{Binary, DataType, Element, Error, Result, Scalar, Tensor, Unary};

/// A tensor or a view of one, with a type that is known at run time. It owns a share of the memory.
///
/// It is for frameworks, which pass tensors by value. A clone copies no elements, and nor do the methods that
/// choose or rearrange some. No handle ever sees another's writes: a method that takes one by value or by
/// `&mut` writes in place only if it is the memory's one owner.
///
/// [`get`](Self::get) gives the `&Tensor` that operators take, and [`dispatch!`](crate::dispatch) names its type.
///
/// ```
/// # use hip_nn::{Binary, SharedTensor, Tensor, Unary};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = SharedTensor::from(Tensor::from_slice(&stream, &[1i64, -2, 3], &[3])?);
/// let magnitudes = x.clone().unary(&stream, Unary::Abs)?; // a new tensor, since `x` lives on
/// let sums = magnitudes.binary(&stream, Binary::Add, &x.flipped(&[0])?)?; // in place
/// assert_eq!(sums.get::<i64>()?.to_vec(&stream)?, [4, 0, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SharedTensor(Typed);

macro_rules! declare {
    ($d:tt $($_class:ident { $($name:ident $type:ident,)+ })+) => {
        enum Typed {
            $($($name(Tensor<$type>),)+)+
        }

        /// Evaluates `body` with the tensor inside, whatever its type.
        macro_rules! typed {
            ($d typed:expr, |$d tensor:ident| $d body:expr) => {
                match $d typed {
                    $($(Typed::$name($d tensor) => $d body,)+)+
                }
            };
        }

        impl<T: Element> From<Tensor<T>> for SharedTensor {
            fn from(tensor: Tensor<T>) -> Self {
                match DataType::of::<T>() {
                    $($(DataType::$name => Self(Typed::$name(same_type(tensor))),)+)+
                }
            }
        }

        impl SharedTensor {
            /// The type of the elements.
            pub fn data_type(&self) -> DataType {
                match self.0 {
                    $($(Typed::$name(_) => DataType::$name,)+)+
                }
            }

            /// Copies the tensor in another type, as [`Tensor::cast`] does. For its own type, it gives a clone.
            pub fn cast(&self, stream: &Stream, to: DataType) -> Result<Self> {
                match to {
                    _ if to == self.data_type() => Ok(self.clone()),
                    $($(DataType::$name => typed!(&self.0, |own| Ok(own.cast::<$type>(stream)?.into())),)+)+
                }
            }
        }
    };
}

hip_kernels::element_types!([declare] $);

fn same_type<T: Element, U: Element>(tensor: Tensor<T>) -> Tensor<U> {
    let slot: &mut dyn Any = &mut Some(tensor);
    slot.downcast_mut().and_then(Option::take).expect("the caller has compared the types")
}

impl SharedTensor {
    /// The length of each dimension.
    pub fn shape(&self) -> &[usize] {
        self.layout().shape()
    }

    /// The device that holds the tensor.
    pub fn device(&self) -> &Device {
        typed!(&self.0, |own| own.device())
    }

    /// The tensor, for an operator to read. Fails unless its elements are of type `T`.
    pub fn get<T: Element>(&self) -> Result<&Tensor<T>> {
        typed!(&self.0, |own| (own as &dyn Any).downcast_ref()).ok_or_else(|| self.is_not::<T>())
    }

    /// Whether this handle alone owns the memory, and shows all of it in C order. Only then can it write in place.
    pub fn is_writable(&self) -> bool {
        typed!(&self.0, |own| own.is_whole() && Arc::strong_count(&own.buffer) == 1)
    }

    /// The tensor, for an operator to write. Unless it [`is_writable`](Self::is_writable), the handle first gets
    /// a copy of its own, on `stream`. Fails unless the elements are of type `T`.
    pub fn make_mut<T: Element>(&mut self, stream: &Stream) -> Result<&mut Tensor<T>> {
        let own = self.get::<T>()?;
        if !self.is_writable() {
            *self = own.copy(stream)?.into();
        }
        let own = typed!(&mut self.0, |own| (own as &mut dyn Any).downcast_mut());
        Ok(own.expect("the types have been compared"))
    }

    /// Does what [`make_mut`](Self::make_mut) does, and gives up the handle.
    pub fn into_tensor<T: Element>(mut self, stream: &Stream) -> Result<Tensor<T>> {
        self.make_mut::<T>(stream)?;
        Ok(typed!(self.0, |own| same_type(own)))
    }

    /// Makes this handle and its later clones [`Constant`](crate::Constant). To write, each then takes a copy.
    pub fn into_constant(mut self) -> Self {
        typed!(&mut self.0, |own| own.make_constant());
        self
    }

    /// The same elements in another shape: a view if there is one, and otherwise a copy that is made on `stream`.
    /// Fails if `shape` has another number of elements.
    pub fn reshape(&self, stream: &Stream, shape: &[usize]) -> Result<Self> {
        super::layout_of(shape)?;
        match Attempt("reshape").run(self.layout().reshaped(shape))? {
            Some(layout) => Ok(self.seen_as(layout)),
            None => typed!(&self.0, |own| Ok(own.copy(stream)?.reshape(shape)?.into())),
        }
    }

    /// Applies `function` to each element on `stream`, in place if it can.
    pub fn unary(mut self, stream: &Stream, function: Unary) -> Result<Self> {
        if !self.is_writable() {
            return typed!(&self.0, |own| Ok(function.forward(stream, own)?.into()));
        }
        typed!(&mut self.0, |own| function.forward_in_place(stream, own)).map(|()| self)
    }

    /// Applies `function` to this tensor and `other` on `stream`, in place if it can. Fails unless they have one
    /// type, and broadcast.
    pub fn binary(mut self, stream: &Stream, function: Binary, other: &Self) -> Result<Self> {
        let keeps_shape =
            broadcast_shape(self.shape(), other.shape()).is_ok_and(|all| *all == *self.shape());
        if !self.is_writable() || !keeps_shape {
            return typed!(&self.0, |own| Ok(function.forward(stream, own, other.get()?)?.into()));
        }
        typed!(&mut self.0, |own| function.forward_in_place(stream, own, other.get()?))
            .map(|()| self)
    }

    /// Applies `function` to each element and `scalar` on `stream`, in place if it can.
    pub fn binary_scalar(
        mut self,
        stream: &Stream,
        function: Binary,
        scalar: impl Into<Scalar>,
    ) -> Result<Self> {
        let scalar: Scalar = scalar.into();
        if !self.is_writable() {
            return typed!(&self.0, |own| Ok(function.forward_scalar(stream, own, scalar)?.into()));
        }
        typed!(&mut self.0, |own| function.forward_scalar_in_place(stream, own, scalar))
            .map(|()| self)
    }

    views!(Self);

    fn layout(&self) -> &Layout {
        typed!(&self.0, |own| own.layout())
    }

    fn seen_as(&self, layout: Layout) -> Self {
        typed!(&self.0, |own| own.sharing(layout).into())
    }

    fn is_not<T: Element>(&self) -> Error {
        let (needed, given) = (DataType::of::<T>(), self.data_type());
        Error::invalid_type(format!(
            "this needs a tensor of {needed}, and was given one of {given}"
        ))
    }
}

/// It lends nothing unless it [`is_writable`](SharedTensor::is_writable), so no other handle sees a replay's writes.
impl Lend for SharedTensor {
    fn lend<'a>(&'a mut self, loans: &mut Loans<'a>) {
        if self.is_writable() {
            typed!(&mut self.0, |own| own.lend(loans));
        }
    }
}

impl Clone for SharedTensor {
    fn clone(&self) -> Self {
        self.seen_as(self.layout().clone())
    }
}

impl fmt::Debug for SharedTensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        typed!(&self.0, |own| write!(f, "a shared {own:?}"))
    }
}

impl fmt::Display for SharedTensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        typed!(&self.0, |own| fmt::Display::fmt(own, f))
    }
}
