//! Functions of one or two elements. The tables in `hip-kernels` declare them.

use hip_kernels::elementwise::{self as kernels, Relation};
use hip_kernels::{Shape, View, broadcast_shape};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Element, Float, Result, Tensor};

macro_rules! public_enum {
    ($(#[$doc:meta])+ $type:ident $($(#[$meaning:meta])+ $variant:ident $_name:literal: $($_formula:literal),+;)+) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$meaning])+ $variant,)+
        }

        impl $type {
            fn identify(self) -> (Attempt, kernels::$type) {
                let function = match self {
                    $(Self::$variant => kernels::$type::$variant,)+
                };
                (Attempt(function.name()), function)
            }
        }
    };
}

hip_kernels::unary_functions! {
    [public_enum]
    /// A function of each element, with its gradient.
    ///
    /// ```
    /// # use hip_nn::{Tensor, Unary};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let x = Tensor::from_slice(&stream, &[-2.0f32, 3.0], &[2])?;
    /// assert_eq!(Unary::Relu.forward(&stream, &x)?.to_vec(&stream)?, [0.0, 3.0]);
    /// let dx = Unary::Relu.backward(&stream, &x, &Tensor::ones(&stream, &[2])?)?;
    /// assert_eq!(dx.to_vec(&stream)?, [0.0, 1.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Unary
}

impl Unary {
    both_forms!(
        /// Applies the function to each element of `input`.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
            let (attempt, function) = self.identify();
            attempt.write(stream, ("output", output), input.shape(), |y| {
                kernels::unary(stream, function, input.view(), y)
            })
        }

        /// Computes the gradient of `input` from that of the output. Fails if their shapes differ.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            self,
            stream: &Stream,
            input: &Tensor<T>,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let (attempt, function) = self.identify();
            attempt.expect("output's gradient", output_gradient, input.shape())?;
            attempt.write(stream, ("input's gradient", input_gradient), input.shape(), |dx| {
                kernels::unary_gradient(
                    stream,
                    function,
                    [input.view(), output_gradient.view()],
                    dx,
                )
            })
        }
    );
}

hip_kernels::binary_functions! {
    [public_enum]
    /// Arithmetic on two tensors, which broadcast by NumPy's rules.
    ///
    /// ```
    /// # use hip_nn::{Binary, Tensor};
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// let column = Tensor::from_slice(&stream, &[10.0f32, 20.0], &[2, 1])?;
    /// let row = Tensor::from_slice(&stream, &[1.0, 2.0], &[2])?;
    /// let sums = Binary::Add.forward(&stream, &column, &row)?;
    /// assert_eq!(sums.to_vec(&stream)?, [11.0, 12.0, 21.0, 22.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Binary
}

impl Binary {
    both_forms!(
        /// Applies the function to each pair of elements. Fails unless `a` and `b` broadcast.
        #[into(forward_into, output)]
        pub fn forward<T: Float>(
            self,
            stream: &Stream,
            a: &Tensor<T>,
            b: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let (attempt, function) = self.identify();
            let (shape, operands) = attempt.run(broadcast(a, b))?;
            attempt.write(stream, ("output", output), &shape, |y| {
                kernels::binary(stream, function, operands, y)
            })
        }
    );
}

fn broadcast<'a, T: Element>(
    a: &'a Tensor<T>,
    b: &'a Tensor<T>,
) -> hip_kernels::Result<(Shape, [View<'a, T>; 2])> {
    let shape = broadcast_shape(a.shape(), b.shape())?;
    let operands = [a.view().broadcast(&shape)?, b.view().broadcast(&shape)?];
    Ok((shape, operands))
}

/// A comparison of two tensors, which broadcast. It gives 1 where it holds and 0 elsewhere.
///
/// With a NaN, only `NotEqual` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compare {
    /// `a == b`.
    Equal,
    /// `a != b`.
    NotEqual,
    /// `a < b`.
    Less,
    /// `a <= b`.
    LessOrEqual,
    /// `a > b`.
    Greater,
    /// `a >= b`.
    GreaterOrEqual,
}

impl Compare {
    both_forms!(
        /// Compares each pair of elements. Fails unless `a` and `b` broadcast.
        #[into(forward_into, output)]
        pub fn forward<T: Element>(
            self,
            stream: &Stream,
            a: &Tensor<T>,
            b: &Tensor<T>,
        ) -> Result<Tensor<u8>> {
            let attempt = Attempt("comparison");
            let (shape, operands) = attempt.run(broadcast(a, b))?;
            attempt.write(stream, ("output", output), &shape, |y| {
                kernels::compare(stream, self.accepted(), operands, y)
            })
        }
    );

    fn accepted(self) -> &'static [Relation] {
        use Relation::{Equal, Greater, Less, Unordered};
        match self {
            Self::Equal => &[Equal],
            Self::NotEqual => &[Less, Greater, Unordered],
            Self::Less => &[Less],
            Self::LessOrEqual => &[Less, Equal],
            Self::Greater => &[Greater],
            Self::GreaterOrEqual => &[Greater, Equal],
        }
    }
}

impl<T: Float> Tensor<T> {
    both_forms!(
        /// Gives 1 where an element is neither infinite nor NaN, and 0 elsewhere.
        #[doc(alias = "isfinite")]
        #[into(is_finite_into, output)]
        pub fn is_finite(&self, stream: &Stream) -> Result<Tensor<u8>> {
            Attempt("is_finite").write(stream, ("output", output), self.shape(), |y| {
                kernels::is_finite(stream, self.view(), y)
            })
        }
    );
}
