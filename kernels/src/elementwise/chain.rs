//! Several functions of floats in one launch. The kernel is in `device/chain.hip`.
//!
//! A chain has a current value, which starts as its first input, and a short stack of saved ones.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};

use super::operands::Operands;
use super::{Binary, Constant, Input, Unary};
use crate::error::invalid;
use crate::launch::{Declared, narrow};
use crate::modules::CHAIN;
use crate::{Float, Result};

const CHAIN_INPUTS: Declared = 5;
const CHAIN_SAVED: Declared = 2;
const CHAIN_STEPS: Declared = 12;

/// The functions of one element that a chain can hold. The rare ones would cost every chain registers.
pub const UNARY: &[Unary] = {
    use Unary::*;
    &[Abs, Neg, Exp, Log, Sqrt, Relu, Gelu, Sigmoid, Tanh, Silu, LeakyRelu, Clamp, Reciprocal, Erf]
};

/// The functions of two elements that a chain can hold.
pub const BINARY: &[Binary] = {
    use Binary::*;
    &[Add, Sub, Mul, Div, Maximum, Minimum]
};

/// What a chain does to its current value.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Saves it, and goes on with this input.
    Start(usize),
    /// Applies a function with these parameters.
    Transform(Unary, [f32; 2]),
    /// Combines it with this input.
    WithInput(Binary, usize),
    /// Combines it with a number.
    WithConstant(Binary, f32),
    /// Combines it with itself.
    WithItself(Binary),
    /// Takes back the value that was saved last, and combines that with it.
    AfterSaved(Binary),
}

#[repr(u32)]
enum Action {
    Start,
    Transform,
    WithInput,
    WithConstant,
    WithItself,
    AfterSaved,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instruction {
    action: u32,
    function: u32,
    input: u32,
    parameters: [f32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instructions {
    count: u32,
    all: [Instruction; CHAIN_STEPS],
}

impl Step {
    fn instruction(self) -> Instruction {
        let (action, function, input, parameters) = match self {
            Self::Start(input) => (Action::Start, 0, input, [0.0; 2]),
            Self::Transform(function, given) => (Action::Transform, function as u32, 0, given),
            Self::WithInput(function, at) => (Action::WithInput, function as u32, at, [0.0; 2]),
            Self::WithConstant(function, b) => (Action::WithConstant, function as u32, 0, [b; 2]),
            Self::WithItself(function) => (Action::WithItself, function as u32, 0, [0.0; 2]),
            Self::AfterSaved(function) => (Action::AfterSaved, function as u32, 0, [0.0; 2]),
        };
        Instruction { action: action as u32, function, input: narrow(input), parameters }
    }
}

/// Whether the kernel can run `steps` on so many inputs.
pub fn fits(inputs: usize, steps: &[Step]) -> bool {
    let saved_after = |saved: usize, step: &Step| match *step {
        Step::Start(at) => (at < inputs && saved < CHAIN_SAVED).then_some(saved + 1),
        Step::Transform(function, _) => UNARY.contains(&function).then_some(saved),
        Step::WithInput(function, at) => {
            (at < inputs && BINARY.contains(&function)).then_some(saved)
        }
        Step::WithConstant(function, _) | Step::WithItself(function) => {
            BINARY.contains(&function).then_some(saved)
        }
        Step::AfterSaved(function) => saved.checked_sub(1).filter(|_| BINARY.contains(&function)),
    };
    (1..=CHAIN_INPUTS).contains(&inputs)
        && steps.len() <= CHAIN_STEPS
        && steps.iter().try_fold(0, saved_after) == Some(0)
}

/// Queues the chain's last value to `y`. The inputs have its shape.
pub fn run<T: Float>(
    stream: &Stream,
    inputs: &[Input<T>],
    steps: &[Step],
    y: &mut DeviceBuffer<T>,
) -> Result {
    if !fits(inputs.len(), steps) {
        return invalid(format!("a chain of {} inputs cannot run {steps:?}", inputs.len()));
    }
    // One function's own kernel takes fewer instructions and registers.
    match (inputs, steps) {
        ([x], &[Step::Transform(function, given)]) => {
            return super::unary(stream, (function, given), x.borrowed(), y);
        }
        ([a], &[Step::WithConstant(function, b)]) => {
            let operands = [a.borrowed(), Input::Constant(Constant::float(b))];
            return super::binary(stream, function, operands, y);
        }
        ([a, b], &[Step::WithInput(function, 1)]) => {
            return super::binary(stream, function, [a.borrowed(), b.borrowed()], y);
        }
        _ => {}
    }
    let unused = Input::Constant(Constant::float(0.0));
    let inputs: [_; CHAIN_INPUTS] = std::array::from_fn(|at| inputs.get(at).unwrap_or(&unused));
    let Some(operands) = Operands::new::<T>((0, [0.0; 2]), inputs.map(Input::source), y.len())?
    else {
        return Ok(());
    };
    let mut program = Instructions { count: narrow(steps.len()), ..Zeroable::zeroed() };
    program.all.iter_mut().zip(steps).for_each(|(slot, step)| *slot = step.instruction());
    let kernel = CHAIN.named(stream, "chain")?;
    let launch = stream.launch(&kernel, operands.config());
    let launch = inputs.iter().fold(launch, |launch, input| launch.arg(input.span()));
    // SAFETY: the walk stays within each input's span, and has the result's length. The kernel is told their
    // type, and its steps touch only registers.
    Ok(unsafe { launch.arg(y).arg(operands).arg(program).enqueue() }?)
}
