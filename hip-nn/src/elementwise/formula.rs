//! Elementwise functions that wait, so that several can run in one kernel.

use hip_kernels::elementwise::Input;
use hip_kernels::elementwise::chain::{self, Step};
use hip_kernels::types::*;
use hip_kernels::{Shape, broadcast_shape};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::{Binary, DataType, Float, Result, Scalar, SharedTensor, Tensor, Unary};

const ATTEMPT: Attempt = Attempt("formula");
/// With more, the axes of all the inputs together might not merge into few enough for one launch.
const MOST_AXES: usize = 8;

/// Elementwise functions of [`SharedTensor`]s that have been noted, and not yet computed.
///
/// It is for frameworks, which meet one function at a time. [`evaluate`](Self::evaluate) computes several
/// functions of floats in one pass over memory, and rounds after each as if it had run alone. What does not fit
/// in one kernel, such as a rare function, a sixth tensor or integers, is computed on `stream` as it is added.
///
/// ```
/// # use hip_nn::{Binary, Formula, SharedTensor, Tensor, Unary};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let x = SharedTensor::from(Tensor::from_slice(&stream, &[3.0f32, 5.0], &[2])?);
/// let y = SharedTensor::from(Tensor::from_slice(&stream, &[4.0f32, 12.0], &[2])?);
/// let [x, y] = [Formula::from(x).squared(&stream)?, Formula::from(y).squared(&stream)?];
/// let lengths = x.binary(&stream, Binary::Add, y)?.unary(&stream, Unary::Sqrt)?;
/// assert_eq!(lengths.evaluate(&stream)?.get::<f32>()?.to_vec(&stream)?, [5.0, 13.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Formula {
    /// At least one, all of one type.
    inputs: Vec<SharedTensor>,
    steps: Vec<Step>,
    shape: Shape,
}

impl From<SharedTensor> for Formula {
    fn from(tensor: SharedTensor) -> Self {
        Self { shape: tensor.shape().into(), inputs: vec![tensor], steps: Vec::new() }
    }
}

impl Formula {
    /// The length of each of the result's dimensions.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The type of the result's elements.
    pub fn data_type(&self) -> DataType {
        self.inputs[0].data_type()
    }

    /// Applies `function` to each element.
    pub fn unary(self, stream: &Stream, function: Unary) -> Result<Self> {
        let (code, parameters) = function.function();
        self.then(stream, Step::Transform(code, parameters), |x| x.unary(stream, function))
    }

    /// Applies `function` to each element and `scalar`.
    pub fn binary_scalar(
        self,
        stream: &Stream,
        function: Binary,
        scalar: impl Into<Scalar>,
    ) -> Result<Self> {
        let scalar: Scalar = scalar.into();
        let step = Step::WithConstant(function.function(), scalar.float() as f32);
        self.then(stream, step, |x| x.binary_scalar(stream, function, scalar))
    }

    /// Multiplies each element by itself.
    pub fn squared(self, stream: &Stream) -> Result<Self> {
        let step = Step::WithItself(Binary::Mul.function());
        self.then(stream, step, |x| x.clone().binary(stream, Binary::Mul, &x))
    }

    /// Applies `function` to this result and `other`. Fails unless they have one type, and broadcast.
    pub fn binary(self, stream: &Stream, function: Binary, other: Self) -> Result<Self> {
        let alone = [Step::WithInput(function.function(), 1)];
        let shape = broadcast_shape(&self.shape, &other.shape).ok().filter(|shape| {
            self.data_type() == other.data_type()
                && self.is_chained(shape)
                && chain::fits(2, &alone)
        });
        let Some(shape) = shape else {
            let (a, b) = (self.evaluate(stream)?, other.evaluate(stream)?);
            return Ok(a.binary(stream, function, &b)?.into());
        };
        // A side that is broadcast would otherwise be computed again for each element.
        let whole = |side: Self| if side.shape == shape { Ok(side) } else { side.settled(stream) };
        let (mut a, mut b) = (whole(self)?, whole(other)?);
        loop {
            let steps = a.steps_with(function, &b);
            if chain::fits(a.inputs.len() + b.inputs.len(), &steps) {
                a.inputs.append(&mut b.inputs);
                return Ok(Self { inputs: a.inputs, steps, shape });
            }
            match a.steps.len() > b.steps.len() {
                true => a = a.settled(stream)?,
                false => b = b.settled(stream)?,
            }
        }
    }

    /// Computes the result on `stream`. It replaces a tensor that the formula alone owns, if one has its shape.
    pub fn evaluate(mut self, stream: &Stream) -> Result<SharedTensor> {
        if self.steps.is_empty() {
            return Ok(self.inputs.swap_remove(0));
        }
        macro_rules! for_its_float {
            (floats { $($name:ident $type:ident,)+ } $($others:tt)+) => {
                match self.data_type() {
                    $(DataType::$name => Ok(self.launch::<$type>(stream)?.into()),)+
                    _ => unreachable!("only floats are chained"),
                }
            };
        }
        hip_kernels::element_types!([for_its_float])
    }

    fn launch<T: Float>(mut self, stream: &Stream) -> Result<Tensor<T>> {
        let is_spare = |input: &SharedTensor| input.is_writable() && *input.shape() == *self.shape;
        let spare = self.inputs.iter().position(is_spare);
        let mut result = match spare {
            Some(at) => self.inputs.remove(at).into_tensor(stream)?,
            None => Tensor::unwritten(stream, &self.shape)?,
        };
        let mut inputs = Vec::with_capacity(self.inputs.len() + 1);
        for input in &self.inputs {
            inputs.push(ATTEMPT.run(input.get::<T>()?.view().broadcast(&self.shape))?.into());
        }
        if let Some(at) = spare {
            inputs.insert(at, Input::InPlace);
        }
        ATTEMPT.run(chain::run(stream, &inputs, &self.steps, result.buffer_mut())).map(|()| result)
    }

    fn is_chained(&self, shape: &[usize]) -> bool {
        self.data_type().is_float() && shape.len() <= MOST_AXES
    }

    fn settled(self, stream: &Stream) -> Result<Self> {
        self.evaluate(stream).map(Self::from)
    }

    /// Notes a step that needs no further tensor. If no chain can hold it, `at_once` computes it.
    fn then(
        mut self,
        stream: &Stream,
        step: Step,
        at_once: impl FnOnce(SharedTensor) -> Result<SharedTensor>,
    ) -> Result<Self> {
        if !self.is_chained(&self.shape) || !chain::fits(1, &[step]) {
            return at_once(self.evaluate(stream)?).map(Self::from);
        }
        self.steps.push(step);
        if !chain::fits(self.inputs.len(), &self.steps) {
            self.steps.pop();
            self = self.settled(stream)?;
            self.steps.push(step);
        }
        Ok(self)
    }

    /// The steps of `function(self, other)`, if the inputs of `other` follow these.
    fn steps_with(&self, function: Binary, other: &Self) -> Vec<Step> {
        let (function, first) = (function.function(), self.inputs.len());
        let mut steps = self.steps.clone();
        if other.steps.is_empty() {
            steps.push(Step::WithInput(function, first));
            return steps;
        }
        steps.push(Step::Start(first));
        steps.extend(other.steps.iter().map(|&step| match step {
            Step::Start(at) => Step::Start(first + at),
            Step::WithInput(function, at) => Step::WithInput(function, first + at),
            step => step,
        }));
        steps.push(Step::AfterSaved(function));
        steps
    }
}
