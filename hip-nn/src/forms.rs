//! An operator states its result's shape and its launch once, and both public forms follow: one gives a
//! new tensor, and the one whose name ends in `_into` writes the caller's.

use hip_rs::Stream;

use crate::{Element, Result, Tensor};

/// Where an operator's result goes. [`Attempt::write`](crate::attempt::Attempt::write) takes it.
pub(crate) trait Destination<T: Element> {
    /// What the caller gets back.
    type Written;

    /// The caller's tensor, if that is what is to be written.
    fn given(&self) -> Option<&Tensor<T>>;

    /// Has `write` write every element of a tensor of `shape`.
    fn fill(
        self,
        stream: &Stream,
        shape: &[usize],
        write: impl FnOnce(&mut Tensor<T>) -> Result<()>,
    ) -> Result<Self::Written>;
}

pub(crate) struct NewTensor;

impl<T: Element> Destination<T> for NewTensor {
    type Written = Tensor<T>;

    fn given(&self) -> Option<&Tensor<T>> {
        None
    }

    fn fill(
        self,
        stream: &Stream,
        shape: &[usize],
        write: impl FnOnce(&mut Tensor<T>) -> Result<()>,
    ) -> Result<Tensor<T>> {
        Tensor::produce(stream, shape, write)
    }
}

impl<T: Element> Destination<T> for &mut Tensor<T> {
    type Written = ();

    fn given(&self) -> Option<&Tensor<T>> {
        Some(self)
    }

    fn fill(
        self,
        _: &Stream,
        _: &[usize],
        write: impl FnOnce(&mut Tensor<T>) -> Result<()>,
    ) -> Result<()> {
        write(self)
    }
}

/// Makes both forms of each method. `#[into(name, result)]` names the second form, and the
/// [`Destination`] that the body writes.
macro_rules! both_forms {
    ($(
        $(#[doc $($doc:tt)+])+
        #[into($into:ident, $result:ident)]
        pub fn $name:ident $(<$generic:ident: $bound:ident>)? (
            $(&$borrowed:ident)? $($owned:ident)? $(, $argument:ident: $type:ty)* $(,)?
        ) -> Result<$tensor:ty> $body:block
    )+) => {$(
        $(#[doc $($doc)+])+
        #[doc = concat!(
            "\n The work is queued on `stream`, and the result is a new tensor. [`", stringify!($into),
            "`](Self::", stringify!($into), ") writes one that you have."
        )]
        pub fn $name $(<$generic: $bound>)? (
            $(&$borrowed)? $($owned)? $(, $argument: $type)*
        ) -> Result<$tensor> {
            let $result = $crate::forms::NewTensor;
            $body
        }

        #[doc = concat!(
            "Does what [`", stringify!($name), "`](Self::", stringify!($name), ") does, but replaces all of `",
            stringify!($result), "`. It also fails if that tensor does not have the result's shape."
        )]
        pub fn $into $(<$generic: $bound>)? (
            $(&$borrowed)? $($owned)? $(, $argument: $type)*, $result: &mut $tensor
        ) -> Result<()> $body
    )+};
}
pub(crate) use both_forms;
