//! Functions of one or two elements. The kernels are in `device/unary.hip` and `binary.hip`.
//!
//! The operands of one call have one shape, to which the caller has broadcast them.

mod functions;

pub use functions::{Binary, Unary};
use hip_rs::{DeviceBuffer, Function, Stream};

use crate::modules::{BINARY, UNARY};
use crate::walk::Walk;
use crate::{Element, Float, Result, View};

/// How two values are related. Each is a bit, so that a set of them is a word.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Relation {
    /// The first is less.
    Less = 1,
    /// They are equal.
    Equal = 2,
    /// The first is greater.
    Greater = 4,
    /// One is NaN.
    Unordered = 8,
}

/// Queues `y = function(x)`.
pub fn unary<T: Float>(
    stream: &Stream,
    function: Unary,
    x: View<T>,
    y: &mut DeviceBuffer<T>,
) -> Result {
    launch(stream, || UNARY.kernel::<T>(stream, "unary"), function as u32, [x], y)
}

/// Queues `dx = dy * function'(x)`, for the operands `[x, dy]`.
pub fn unary_gradient<T: Float>(
    stream: &Stream,
    function: Unary,
    operands: [View<T>; 2],
    dx: &mut DeviceBuffer<T>,
) -> Result {
    launch(stream, || UNARY.kernel::<T>(stream, "unary_gradient"), function as u32, operands, dx)
}

/// Writes 1 where `x` is neither infinite nor NaN, and 0 elsewhere.
pub fn is_finite<T: Float>(stream: &Stream, x: View<T>, y: &mut DeviceBuffer<u8>) -> Result {
    launch(stream, || BINARY.kernel::<T>(stream, "is_finite"), 0, [x], y)
}

/// Queues `y = function(a, b)`.
pub fn binary<T: Float>(
    stream: &Stream,
    function: Binary,
    operands: [View<T>; 2],
    y: &mut DeviceBuffer<T>,
) -> Result {
    launch(stream, || BINARY.kernel::<T>(stream, "binary"), function as u32, operands, y)
}

/// Writes 1 where the operands' relation is among those `accepted`, and 0 elsewhere.
pub fn compare<T: Element>(
    stream: &Stream,
    accepted: &[Relation],
    operands: [View<T>; 2],
    y: &mut DeviceBuffer<u8>,
) -> Result {
    let accepted = accepted.iter().fold(0, |bits, &relation| bits | relation as u32);
    launch(stream, || BINARY.kernel::<T>(stream, "compare"), accepted, operands, y)
}

/// Every kernel here takes its operands, its result, a code and a walk, in that order.
fn launch<T: Element, Y: Element, const N: usize>(
    stream: &Stream,
    kernel: impl FnOnce() -> hip_rs::Result<Function>,
    code: u32,
    operands: [View<T>; N],
    result: &mut DeviceBuffer<Y>,
) -> Result {
    let Some(walk) = Walk::new(operands.each_ref().map(View::operand), result.len())? else {
        return Ok(());
    };
    let kernel = kernel()?;
    let launch = stream.launch(&kernel, walk.config());
    let launch = operands.iter().fold(launch, |launch, operand| launch.arg(operand.span()));
    // SAFETY: the walk stays within each operand's span, and has the result's length.
    Ok(unsafe { launch.arg(result).arg(code).arg(walk).enqueue() }?)
}
