//! Functions of one or two elements.

use hip_kernels::broadcast_shape;
use hip_kernels::elementwise::{self as kernels, relation};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Element, Float, Result, Tensor};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unary {
    /// `|x|`. Its slope at 0 is 0.
    Abs,
    /// `-x`.
    Neg,
    /// `e^x`.
    Exp,
    /// The natural logarithm.
    Log,
    /// The square root.
    Sqrt,
    /// `max(x, 0)`. Its slope at 0 is 0, so `backward` may be given the output for the input.
    Relu,
    /// `x` times the normal distribution function at `x`: not the approximation by `tanh`.
    Gelu,
    /// `1 / (1 + e^-x)`.
    Sigmoid,
    /// The hyperbolic tangent.
    Tanh,
}

impl Unary {
    /// Queues it into a new tensor.
    pub fn forward<T: Float>(self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
        Tensor::produce(stream, input.shape(), |output| self.forward_into(stream, input, output))
    }

    /// Queues it into `output`.
    pub fn forward_into<T: Float>(
        self,
        stream: &Stream,
        input: &Tensor<T>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        let (attempt, function) = self.identify();
        attempt.expect("output", output, input.shape())?;
        attempt.run(kernels::unary(stream, function, input.buffer(), output.buffer_mut()))
    }

    /// The input's gradient, in a new tensor.
    pub fn backward<T: Float>(
        self,
        stream: &Stream,
        input: &Tensor<T>,
        output_gradient: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        Tensor::produce(stream, input.shape(), |result| {
            self.backward_into(stream, input, output_gradient, result)
        })
    }

    /// The input's gradient, in `input_gradient`.
    pub fn backward_into<T: Float>(
        self,
        stream: &Stream,
        input: &Tensor<T>,
        output_gradient: &Tensor<T>,
        input_gradient: &mut Tensor<T>,
    ) -> Result<()> {
        let (attempt, function) = self.identify();
        attempt.expect("output's gradient", output_gradient, input.shape())?;
        attempt.expect("input's gradient", input_gradient, input.shape())?;
        let operands = [input.buffer(), output_gradient.buffer()];
        attempt.run(kernels::unary_gradient(
            stream,
            function,
            operands,
            input_gradient.buffer_mut(),
        ))
    }

    fn identify(self) -> (Attempt, kernels::Unary) {
        match self {
            Self::Abs => (Attempt("abs"), kernels::Unary::Abs),
            Self::Neg => (Attempt("neg"), kernels::Unary::Neg),
            Self::Exp => (Attempt("exp"), kernels::Unary::Exp),
            Self::Log => (Attempt("log"), kernels::Unary::Log),
            Self::Sqrt => (Attempt("sqrt"), kernels::Unary::Sqrt),
            Self::Relu => (Attempt("relu"), kernels::Unary::Relu),
            Self::Gelu => (Attempt("gelu"), kernels::Unary::Gelu),
            Self::Sigmoid => (Attempt("sigmoid"), kernels::Unary::Sigmoid),
            Self::Tanh => (Attempt("tanh"), kernels::Unary::Tanh),
        }
    }
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Binary {
    /// `a + b`.
    Add,
    /// `a - b`.
    Sub,
    /// `a * b`.
    Mul,
    /// `a / b`.
    Div,
    /// The greater, or NaN if either is.
    Maximum,
    /// The lesser, or NaN if either is.
    Minimum,
}

impl Binary {
    /// Queues it into a new tensor.
    pub fn forward<T: Float>(
        self,
        stream: &Stream,
        a: &Tensor<T>,
        b: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        let shape = self.identify().0.run(broadcast_shape(a.shape(), b.shape()))?;
        Tensor::produce(stream, &shape, |output| self.forward_into(stream, a, b, output))
    }

    /// Queues it into `output`.
    pub fn forward_into<T: Float>(
        self,
        stream: &Stream,
        a: &Tensor<T>,
        b: &Tensor<T>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        let (attempt, function) = self.identify();
        attempt.expect("output", output, &attempt.run(broadcast_shape(a.shape(), b.shape()))?)?;
        attempt.run(kernels::binary(
            stream,
            function,
            [a.shaped(), b.shaped()],
            output.buffer_mut(),
        ))
    }

    fn identify(self) -> (Attempt, kernels::Binary) {
        match self {
            Self::Add => (Attempt("add"), kernels::Binary::Add),
            Self::Sub => (Attempt("sub"), kernels::Binary::Sub),
            Self::Mul => (Attempt("mul"), kernels::Binary::Mul),
            Self::Div => (Attempt("div"), kernels::Binary::Div),
            Self::Maximum => (Attempt("maximum"), kernels::Binary::Maximum),
            Self::Minimum => (Attempt("minimum"), kernels::Binary::Minimum),
        }
    }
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
    const ATTEMPT: Attempt = Attempt("comparison");

    /// Queues it into a new tensor.
    pub fn forward<T: Element>(
        self,
        stream: &Stream,
        a: &Tensor<T>,
        b: &Tensor<T>,
    ) -> Result<Tensor<u8>> {
        let shape = Self::ATTEMPT.run(broadcast_shape(a.shape(), b.shape()))?;
        Tensor::produce(stream, &shape, |output| self.forward_into(stream, a, b, output))
    }

    /// Queues it into `output`.
    pub fn forward_into<T: Element>(
        self,
        stream: &Stream,
        a: &Tensor<T>,
        b: &Tensor<T>,
        output: &mut Tensor<u8>,
    ) -> Result<()> {
        use relation::{EQUAL, GREATER, LESS, UNORDERED};
        let accepted = match self {
            Self::Equal => EQUAL,
            Self::NotEqual => LESS | GREATER | UNORDERED,
            Self::Less => LESS,
            Self::LessOrEqual => LESS | EQUAL,
            Self::Greater => GREATER,
            Self::GreaterOrEqual => GREATER | EQUAL,
        };
        let attempt = Self::ATTEMPT;
        attempt.expect("output", output, &attempt.run(broadcast_shape(a.shape(), b.shape()))?)?;
        attempt.run(kernels::compare(
            stream,
            accepted,
            [a.shaped(), b.shaped()],
            output.buffer_mut(),
        ))
    }
}

impl<T: Float> Tensor<T> {
    /// 1 where an element is neither infinite nor NaN, and 0 elsewhere.
    #[doc(alias = "isfinite")]
    pub fn is_finite(&self, stream: &Stream) -> Result<Tensor<u8>> {
        Tensor::produce(stream, self.shape(), |output| self.is_finite_into(stream, output))
    }

    /// [`is_finite`](Self::is_finite) into `output`.
    pub fn is_finite_into(&self, stream: &Stream, output: &mut Tensor<u8>) -> Result<()> {
        let attempt = Attempt("is_finite");
        attempt.expect("output", output, self.shape())?;
        attempt.run(kernels::is_finite(stream, self.buffer(), output.buffer_mut()))
    }
}
