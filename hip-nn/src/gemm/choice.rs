//! The way in which a product runs. A product has no plan to hold that, so the process does.

use std::collections::BTreeMap;
use std::sync::Mutex;

use hip_kernels::gemm;
use hip_rs::{DeviceBuffer, Stream};

use super::Gemm;
use super::sums::GemmSums;
use crate::error::Failure;
use crate::tuning::{self, lock};
use crate::{Float, Tuning};

/// A program whose shapes keep changing starts afresh after this many.
const MOST_REMEMBERED: usize = 4096;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// The runtime's address and the device's index. A `Device` would keep its memory for ever.
    device: [usize; 2],
    element_size: usize,
    is_transposed: [bool; 2],
    shapes: [Box<[usize]>; 2],
}

#[derive(Clone, Copy)]
struct Choice {
    place: usize,
    /// Whether a search was allowed, so that another would add nothing.
    is_final: bool,
}

/// A place among the product's ways. The shapes have been checked.
pub(super) fn place<T: Float>(
    stream: &Stream,
    &Gemm { is_transposed, tuning }: &Gemm,
    shapes: [&[usize]; 2],
) -> Result<usize, Failure> {
    static CHOSEN: Mutex<BTreeMap<Key, Choice>> = Mutex::new(BTreeMap::new());

    let (tuning, device) = (tuning.resolve()?, stream.device());
    if tuning == Tuning::Off {
        return Ok(0);
    }
    let key = Key {
        device: [std::ptr::from_ref(device.runtime().api()).addr(), device.index()],
        element_size: size_of::<T>(),
        is_transposed,
        shapes: shapes.map(Box::from),
    };
    let is_final = tuning == Tuning::On;
    if let Some(choice) = lock(&CHOSEN).get(&key).filter(|choice| choice.is_final || !is_final) {
        return Ok(choice.place);
    }

    let product = &gemm::Gemm::new::<T>(shapes, is_transposed, None)?;
    let sums = GemmSums { operands: shapes, is_transposed, output: product.output_shape() };
    let prepare = |place| {
        Ok(move |operands: [&DeviceBuffer<T>; 2], result: &mut DeviceBuffer<T>| {
            Ok(product.run(stream, place, operands, None, result)?)
        })
    };
    let (place, _) = tuning::choose(stream, tuning, &sums, &product.ways(device), prepare)?;

    let mut chosen = lock(&CHOSEN);
    if chosen.len() >= MOST_REMEMBERED {
        chosen.clear();
    }
    let choice = chosen.entry(key).or_insert(Choice { place, is_final });
    if is_final {
        *choice = Choice { place, is_final };
    }
    Ok(choice.place)
}
