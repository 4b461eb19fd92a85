//! The operations that arrive by name, such as those of Burn's extensions.

use burn_ir::{CustomOpIr, HandleContainer, ScalarIr};
use burn_router::CustomOpRegistry;

use super::compute::{elementwise, fourier};
use super::{Hip, HipDevice, HipTensor};

pub(crate) const INTEGER_CAST: &str = "hip::int_cast";

type Handles = HandleContainer<HipTensor>;

pub(crate) fn extensions() -> CustomOpRegistry<Hip> {
    let mut all = CustomOpRegistry::new();
    all.register(INTEGER_CAST, cast);
    // These names are burn-signal's. Depending on it for them would make every user build it.
    all.register("signal::rfft", rfft);
    all.register("signal::irfft", irfft);
    all
}

fn cast(handles: &mut Handles, call: &CustomOpIr, _: &HipDevice) {
    let ([input], [output]) = call.as_fixed();
    let result = elementwise::cast(handles.get_int_tensor::<Hip>(input), output.dtype);
    handles.register_int_tensor::<Hip>(&output.id, result);
}

fn axis(call: &CustomOpIr) -> usize {
    let [ScalarIr::UInt(axis), ..] = call.scalars[..] else { panic!("{} names no axis", call.id) };
    axis as usize
}

fn rfft(handles: &mut Handles, call: &CustomOpIr, _: &HipDevice) {
    let (([signal], outputs), axis) = (call.as_fixed::<1, 2>(), axis(call));
    let length = match call.scalars[..] {
        [_, ScalarIr::Bool(true), ScalarIr::UInt(given)] => given as usize,
        _ => signal.shape[axis],
    };
    let parts = fourier::forward(handles.get_float_tensor::<Hip>(signal), axis, length);
    for (output, part) in outputs.iter().zip(parts) {
        handles.register_float_tensor::<Hip>(&output.id, part);
    }
}

fn irfft(handles: &mut Handles, call: &CustomOpIr, _: &HipDevice) {
    let ((parts, [output]), axis) = (call.as_fixed::<2, 1>(), axis(call));
    let parts = parts.each_ref().map(|part| handles.get_float_tensor::<Hip>(part));
    handles.register_float_tensor::<Hip>(
        &output.id,
        fourier::inverse(parts, axis, output.shape[axis]),
    );
}
