//! Functions of one or two elements, and casts. The kernels are in `device/unary.hip`, `binary.hip` and
//! `cast.hip`.
//!
//! The operands of one call have one shape, to which the caller has broadcast them.

pub mod chain;
mod functions;
mod operands;

pub use functions::{Binary, Unary};
use hip_rs::{DeviceBuffer, Launch, Stream};
use operands::Operands;
pub use operands::{Constant, Input};

use crate::alarm::{Alarm, Caller};
use crate::error::invalid;
use crate::modules::{BINARY, CAST, UNARY};
use crate::{Element, Float, Result, Shipped, View, copy};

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

/// What becomes of an integer that does not fit in the type that it is cast to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    /// It is the nearest one that does.
    Saturate,
    /// It keeps its low bits.
    Wrap,
}

/// The first name for floats, and the second for the other types.
const fn for_class<T: Element>(floats: &'static str, integers: &'static str) -> &'static str {
    if T::KERNEL_TYPE.is_float() { floats } else { integers }
}

fn set_of(relations: &[Relation]) -> (u32, [f32; 2]) {
    (relations.iter().fold(0, |bits, &relation| bits | relation as u32), [0.0; 2])
}

/// Queues `y = function(x)`. A function that does not take `T` is a copy.
pub fn unary<T: Element>(
    stream: &Stream,
    (function, parameters): (Unary, [f32; 2]),
    x: Input<T>,
    y: &mut DeviceBuffer<T>,
) -> Result {
    let kernel = (UNARY, for_class::<T>("unary_floats", "unary_integers"));
    launch(stream, kernel, (function as u32, parameters), [x], y)
}

/// Queues `dx = dy * function'(x)`, for the operands `[x, dy]`.
pub fn unary_gradient<T: Float>(
    stream: &Stream,
    (function, parameters): (Unary, [f32; 2]),
    operands: [Input<T>; 2],
    dx: &mut DeviceBuffer<T>,
) -> Result {
    launch(stream, (UNARY, "unary_gradient"), (function as u32, parameters), operands, dx)
}

/// Queues `y = function(a, b)`. A function that does not take `T` copies `a`.
pub fn binary<T: Element>(
    stream: &Stream,
    function: Binary,
    operands: [Input<T>; 2],
    y: &mut DeviceBuffer<T>,
) -> Result {
    let code = (function as u32, [0.0; 2]);
    if T::KERNEL_TYPE.is_float() {
        return launch(stream, (BINARY, "binary_floats"), code, operands, y);
    }
    let division = match function {
        Binary::Div => Some(Caller::Div),
        Binary::FloorDiv => Some(Caller::FloorDiv),
        Binary::Remainder => Some(Caller::Remainder),
        Binary::Fmod => Some(Caller::Fmod),
        _ => None,
    };
    let of_zero = Some(Alarm::new(stream, division)?);
    launch_with_alarm(stream, (BINARY, "binary_integers"), code, operands, y, of_zero)
}

/// Writes 1 where the operands' relation is among those `accepted`, and 0 elsewhere. `M` is a byte.
pub fn compare<T: Element, M: Element>(
    stream: &Stream,
    accepted: &[Relation],
    operands: [Input<T>; 2],
    y: &mut DeviceBuffer<M>,
) -> Result {
    const { assert!(size_of::<M>() == 1) };
    let kernel = (BINARY, for_class::<T>("compare_floats", "compare_integers"));
    launch(stream, kernel, set_of(accepted), operands, y)
}

/// The same for the relation of the magnitude of `x` to infinity.
pub fn classify<T: Float, M: Element>(
    stream: &Stream,
    accepted: &[Relation],
    x: View<T>,
    y: &mut DeviceBuffer<M>,
) -> Result {
    const { assert!(size_of::<M>() == 1) };
    launch(stream, (BINARY, "classify"), set_of(accepted), [x.into()], y)
}

/// Writes the first choice where `mask` is not 0, and the second elsewhere. `M` is a byte.
pub fn choose<T: Element, M: Element>(
    stream: &Stream,
    mask: View<M>,
    [a, b]: [Input<T>; 2],
    y: &mut DeviceBuffer<T>,
) -> Result {
    const { assert!(size_of::<M>() == 1) };
    let mask = Input::View(mask);
    let sources = [mask.source(), a.source(), b.source()];
    let Some(operands) = Operands::new::<T>((0, [0.0; 2]), sources, y.len())? else {
        return Ok(());
    };
    let kernel = BINARY.mover::<T>(stream, "choose")?;
    let launch = stream.launch(&kernel, operands.config()).arg(mask.span()).arg(a.span());
    // SAFETY: the walk stays within each operand's span, and has the result's length.
    Ok(unsafe { launch.arg(b.span()).arg(y).arg(operands).enqueue() }?)
}

/// Converts each element of `x` into `y`. A float is rounded towards 0 to an integer, and NaN becomes 0.
pub fn cast<T: Element, Y: Element>(
    stream: &Stream,
    x: View<T>,
    overflow: Overflow,
    y: &mut DeviceBuffer<Y>,
) -> Result {
    if T::KERNEL_TYPE == Y::KERNEL_TYPE {
        return copy::gather_bits(stream, x, y.into());
    }
    let (x, function) = (Input::View(x), (Y::KERNEL_TYPE as u32, [0.0; 2]));
    let Some(operands) = Operands::new::<T>(function, [x.source()], y.len())? else {
        return Ok(());
    };
    let [lowest, highest] = [i64::MIN, i64::MAX].map(|end| match overflow {
        Overflow::Saturate => Y::element_from_i64(end).element_to_i64(),
        Overflow::Wrap => end,
    });
    let kernel = CAST.named(stream, for_class::<T>("cast_floats", "cast_integers"))?;
    let launch = stream.launch(&kernel, operands.config()).arg(x.span()).arg(y).arg(operands);
    // SAFETY: as above, and the kernel is told the type of each.
    Ok(unsafe { launch.arg(lowest).arg(highest).enqueue() }?)
}

fn launch<T: Element, Y: Element, const N: usize>(
    stream: &Stream,
    kernel: (Shipped, &str),
    function: (u32, [f32; 2]),
    inputs: [Input<T>; N],
    result: &mut DeviceBuffer<Y>,
) -> Result {
    launch_with_alarm(stream, kernel, function, inputs, result, None)
}

/// Each of these kernels takes the pointers of its operands, its result, the [`Operands`] and any alarm, in
/// that order.
fn launch_with_alarm<T: Element, Y: Element, const N: usize>(
    stream: &Stream,
    (module, name): (Shipped, &str),
    function: (u32, [f32; 2]),
    inputs: [Input<T>; N],
    result: &mut DeviceBuffer<Y>,
    alarm: Option<Alarm>,
) -> Result {
    let is_in_place = inputs.iter().any(|input| matches!(input, Input::InPlace));
    if is_in_place && T::KERNEL_TYPE != Y::KERNEL_TYPE {
        return invalid(format!("{} cannot replace {}", Y::KERNEL_TYPE, T::KERNEL_TYPE));
    }
    let sources = inputs.each_ref().map(Input::source);
    let Some(operands) = Operands::new::<T>(function, sources, result.len())? else {
        return Ok(());
    };
    let kernel = module.named(stream, name)?;
    let launch = stream.launch(&kernel, operands.config());
    let launch = inputs.iter().fold(launch, |launch, input| launch.arg(input.span()));
    let launch = alarm.into_iter().fold(launch.arg(result).arg(operands), Launch::arg);
    // SAFETY: the walk stays within each operand's span, and has the result's length. The kernel is told
    // the operands' type, and writes either that or the bytes of a mask.
    Ok(unsafe { launch.enqueue() }?)
}
