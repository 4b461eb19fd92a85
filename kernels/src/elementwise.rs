//! Functions of one or two elements. The kernels are `device/unary.hip` and `binary.hip`.

use hip_rs::{DeviceBuffer, Stream};

use crate::launch::{Extent, check_length, element_count};
use crate::layout::{Axes, ElementLayout, broadcast_shape};
use crate::modules::{BINARY, UNARY};
use crate::{Element, Float, Result};

/// A function of one element.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names are the functions")]
pub enum Unary {
    Abs,
    Neg,
    Exp,
    Log,
    Sqrt,
    Relu,
    Gelu,
    Sigmoid,
    Tanh,
}

/// A function of two elements.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names are the functions")]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Maximum,
    Minimum,
}

/// The ways in which two values can be related, as bits.
pub mod relation {
    /// The first is less.
    pub const LESS: u32 = 1;
    /// They are equal.
    pub const EQUAL: u32 = 2;
    /// The first is greater.
    pub const GREATER: u32 = 4;
    /// One is NaN.
    pub const UNORDERED: u32 = 8;
}

/// A dense buffer and its shape.
pub type Shaped<'a, T> = (&'a DeviceBuffer<T>, &'a [usize]);

/// `y = function(x)`.
pub fn unary<T: Float>(
    stream: &Stream,
    function: Unary,
    x: &DeviceBuffer<T>,
    y: &mut DeviceBuffer<T>,
) -> Result {
    check_length("output", y, x.len())?;
    let Some(extent) = Extent::dense(x.len())? else { return Ok(()) };
    let kernel = UNARY.kernel::<T>(stream, "unary")?;
    let launch = stream.launch(&kernel, extent.config()).arg(x).arg(y);
    // SAFETY: both buffers have the extent's length.
    Ok(unsafe { launch.arg(function as u32).arg(extent).enqueue() }?)
}

/// `dx = dy * function'(x)`.
pub fn unary_gradient<T: Float>(
    stream: &Stream,
    function: Unary,
    [x, dy]: [&DeviceBuffer<T>; 2],
    dx: &mut DeviceBuffer<T>,
) -> Result {
    check_length("output's gradient", dy, x.len())?;
    check_length("input's gradient", dx, x.len())?;
    let Some(extent) = Extent::dense(x.len())? else { return Ok(()) };
    let kernel = UNARY.kernel::<T>(stream, "unary_gradient")?;
    let launch = stream.launch(&kernel, extent.config()).arg(x).arg(dy).arg(dx);
    // SAFETY: the three buffers have the extent's length.
    Ok(unsafe { launch.arg(function as u32).arg(extent).enqueue() }?)
}

/// 1 where `x` is neither infinite nor NaN, and 0 elsewhere.
pub fn is_finite<T: Float>(
    stream: &Stream,
    x: &DeviceBuffer<T>,
    y: &mut DeviceBuffer<u8>,
) -> Result {
    check_length("output", y, x.len())?;
    let Some(extent) = Extent::dense(x.len())? else { return Ok(()) };
    let kernel = BINARY.kernel::<T>(stream, "is_finite")?;
    // SAFETY: both buffers have the extent's length.
    Ok(unsafe { stream.launch(&kernel, extent.config()).arg(x).arg(y).arg(extent).enqueue() }?)
}

/// `y = function(a, b)`, broadcast.
pub fn binary<T: Float>(
    stream: &Stream,
    function: Binary,
    operands: [Shaped<'_, T>; 2],
    y: &mut DeviceBuffer<T>,
) -> Result {
    broadcast(stream, "binary", function as u32, operands, y)
}

/// 1 where the operands' [`relation`] is among those `accepted`, and 0 elsewhere. It broadcasts.
pub fn compare<T: Element>(
    stream: &Stream,
    accepted: u32,
    operands: [Shaped<'_, T>; 2],
    y: &mut DeviceBuffer<u8>,
) -> Result {
    broadcast(stream, "compare", accepted, operands, y)
}

/// The kernel `stem` for `T` makes elements of `Y`.
fn broadcast<T: Element, Y: Element>(
    stream: &Stream,
    stem: &str,
    function: u32,
    [(a, a_shape), (b, b_shape)]: [Shaped<'_, T>; 2],
    y: &mut DeviceBuffer<Y>,
) -> Result {
    let shape = broadcast_shape(a_shape, b_shape)?;
    check_length("first operand", a, element_count(a_shape)?)?;
    check_length("second operand", b, element_count(b_shape)?)?;
    check_length("output", y, element_count(&shape)?)?;
    let Some(extent) = Extent::dense(y.len())? else { return Ok(()) };
    let axes = Axes::broadcast(&shape, [a_shape, b_shape]);
    let layout: ElementLayout<2> = axes.layout()?;
    let extent = extent.wide_only_if(axes.keeps_runs_of_four());
    let kernel = BINARY.kernel::<T>(stream, stem)?;
    let launch = stream.launch(&kernel, extent.config()).arg(a).arg(b).arg(y);
    // SAFETY: the layout was made from the shapes that the buffers were checked against.
    Ok(unsafe { launch.arg(function).arg(layout).arg(extent).enqueue() }?)
}
