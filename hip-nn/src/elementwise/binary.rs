//! Functions of two elements.

use hip_kernels::elementwise::{self as kernels, Input};
use hip_rs::Stream;

use super::{Scalar, broadcast};
use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Element, Number, Result, Tensor};

macro_rules! declare {
    ($($(#[$meaning:meta])+ $variant:ident $_name:literal: $($_class:ident[$($_formula:literal),*])+;)+) => {
        /// Arithmetic on two tensors, which broadcast by NumPy's rules, or on a tensor and a [`Scalar`].
        ///
        /// An integer's quotient or remainder by zero is 0, and makes the next wait fail, as
        /// [an index that is out of range](crate::Gather#indices-that-are-out-of-range) does.
        ///
        /// ```
        /// # use hip_nn::{Binary, Tensor};
        /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
        /// let column = Tensor::from_slice(&stream, &[10.0f32, 20.0], &[2, 1])?;
        /// let row = Tensor::from_slice(&stream, &[1.0, 2.0], &[2])?;
        /// let mut sums = Binary::Add.forward(&stream, &column, &row)?;
        /// Binary::Mul.forward_scalar_in_place(&stream, &mut sums, 2)?;
        /// assert_eq!(sums.to_vec(&stream)?, [22.0, 24.0, 42.0, 44.0]);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Binary {
            $($(#[$meaning])+ $variant,)+
        }

        impl Binary {
            pub(super) fn function(self) -> kernels::Binary {
                match self {
                    $(Self::$variant => kernels::Binary::$variant,)+
                }
            }
        }
    };
}

hip_kernels::binary_functions!([declare]);

impl Binary {
    both_forms!(
        /// Applies the function to each pair of elements. Fails unless `a` and `b` broadcast, or if it does
        /// not take their type.
        #[into(forward_into, output)]
        pub fn forward<T: Element>(
            self,
            stream: &Stream,
            a: &Tensor<T>,
            b: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let attempt = self.attempt::<T>()?;
            let (shape, operands) = attempt.run(broadcast(a, b))?;
            attempt
                .compose(stream, ("output", output), &shape, |y| self.launch(stream, operands, y))
        }

        /// Applies the function to each element of `a` and the scalar `b`.
        #[into(forward_scalar_into, output)]
        pub fn forward_scalar<T: Element>(
            self,
            stream: &Stream,
            a: &Tensor<T>,
            b: impl Into<Scalar>,
        ) -> Result<Tensor<T>> {
            let attempt = self.attempt::<T>()?;
            let operands = [a.view().into(), b.into().operand(attempt)?];
            attempt.compose(stream, ("output", output), a.shape(), |y| {
                self.launch(stream, operands, y)
            })
        }

        /// Applies the function to the scalar `a` and each element of `b`, as in `1 - b`.
        #[into(forward_scalar_first_into, output)]
        pub fn forward_scalar_first<T: Element>(
            self,
            stream: &Stream,
            a: impl Into<Scalar>,
            b: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let attempt = self.attempt::<T>()?;
            let operands = [a.into().operand(attempt)?, b.view().into()];
            attempt.compose(stream, ("output", output), b.shape(), |y| {
                self.launch(stream, operands, y)
            })
        }
    );

    /// Replaces `a` with the function of `a` and `b`, on `stream`. Fails unless `b` broadcasts to its shape.
    pub fn forward_in_place<T: Element>(
        self,
        stream: &Stream,
        a: &mut Tensor<T>,
        b: &Tensor<T>,
    ) -> Result<()> {
        let b = self.attempt::<T>()?.run(b.view().broadcast(a.shape()))?;
        self.launch(stream, [Input::InPlace, b.into()], a)
    }

    /// Replaces `a` with the function of `a` and the scalar `b`, on `stream`.
    pub fn forward_scalar_in_place<T: Element>(
        self,
        stream: &Stream,
        a: &mut Tensor<T>,
        b: impl Into<Scalar>,
    ) -> Result<()> {
        self.launch(stream, [Input::InPlace, b.into().operand(self.attempt::<T>()?)?], a)
    }

    fn attempt<T: Element>(self) -> Result<Attempt> {
        Attempt(self.function().name()).taking::<T>(self.function().classes())
    }

    fn launch<T: Element>(
        self,
        stream: &Stream,
        operands: [Input<T>; 2],
        output: &mut Tensor<T>,
    ) -> Result<()> {
        let function = self.function();
        Attempt(function.name()).run(kernels::binary(
            stream,
            function,
            operands,
            output.buffer_mut(),
        ))
    }
}

impl<T: Number> Tensor<T> {
    both_forms!(
        /// Holds each element between `lowest` and `highest`. If those are the wrong way round, every element
        /// becomes `highest`. For one bound, use [`Binary::Maximum`] or [`Binary::Minimum`] with a scalar.
        #[doc(alias = "clip")]
        #[into(clamp_into, output)]
        pub fn clamp(&self, stream: &Stream, lowest: T, highest: T) -> Result<Self> {
            Attempt("clamp").compose(stream, ("output", output), self.shape(), |y| {
                if T::KERNEL_TYPE.is_float() {
                    let [lowest, highest] =
                        [lowest, highest].map(|end| end.element_to_f64() as f32);
                    return super::Unary::Clamp(lowest, highest).forward_into(stream, self, y);
                }
                Binary::Maximum.forward_scalar_into(stream, self, lowest.element_to_i64(), y)?;
                Binary::Minimum.forward_scalar_in_place(stream, y, highest.element_to_i64())
            })
        }
    );
}
