//! burn-signal's transforms of real signals, as products by matrices of waves.
//!
//! That takes more arithmetic than a fast transform, but little time for the many short frames of a spectrogram.

use std::f64::consts::TAU;

use burn_backend::{DType, TensorMetadata};
use hip_nn::hip_rs::Stream;
use hip_nn::{Binary, DataType, Padding, SharedTensor, Tensor, Unary};

use super::elementwise::{binary, cast};
use super::layout::view;
use super::{product, typed};
use crate::backend::HipTensor;
use crate::backend::failure::{Outcome, refuse};

/// Its two matrices then take 270 MB.
const LONGEST: usize = 8192;

/// The real and the imaginary parts of the first `length / 2 + 1` frequencies.
pub fn forward(signal: HipTensor, axis: usize, length: usize) -> [HipTensor; 2] {
    let dtype = signal.dtype();
    let signal = along_last(signal, axis, length);
    let waves = signal.clone().map_many(|stream, _| waves(stream, length));
    waves.map(|wave| put_back(product::linear(signal.clone(), wave, None), axis, dtype))
}

pub fn inverse(parts: [HipTensor; 2], axis: usize, length: usize) -> HipTensor {
    let (dtype, frequencies) = (parts[0].dtype(), length / 2 + 1);
    let [real, imaginary] = parts.map(|part| along_last(part, axis, frequencies));
    let [cosines, sines] = real.clone().map_many(|stream, _| {
        let [cosines, sines] = waves(stream, length)?;
        // A frequency also stands for its mirror image, unless it is its own.
        let count = |at: usize| if (2 * at).is_multiple_of(length) { 1.0 } else { 2.0 };
        let weights = Vec::from_iter((0..frequencies).map(|at| count(at) / length as f32));
        let weights = Tensor::from_slice(stream, &weights, &[frequencies])?.into();
        let weighted =
            |wave: SharedTensor| wave.binary(stream, Binary::Mul, &weights)?.transposed(0, 1);
        Ok([weighted(cosines)?, weighted(sines)?])
    });
    let [real, imaginary] =
        [(real, cosines), (imaginary, sines)].map(|(x, wave)| product::linear(x, wave, None));
    put_back(binary(real, Binary::Add, imaginary), axis, dtype)
}

/// `x` in f32, with `axis` last, and cut or padded to `length` there.
fn along_last(x: HipTensor, axis: usize, length: usize) -> HipTensor {
    let x = cast(x, DType::F32);
    typed!(Float, |stream, x| {
        let (last, kept) = (x.shape().len() - 1, x.shape()[axis].min(length));
        let mut widths = vec![[0, 0]; last];
        widths.push([0, length - kept]);
        x.narrow(axis, 0, kept)?.transposed(axis, last)?.pad(
            stream,
            &widths,
            Padding::Constant(T::default()),
        )
    })
}

fn put_back(x: HipTensor, axis: usize, dtype: DType) -> HipTensor {
    cast(view(x, |x| x.transposed(axis, x.shape().len() - 1)), dtype)
}

/// The two parts of `e^(-2 pi i * time * frequency / length)`, with a row for each time.
fn waves(stream: &Stream, length: usize) -> Outcome<[SharedTensor; 2]> {
    if !(1..=LONGEST).contains(&length) {
        refuse!("hip-burn has Fourier transforms of 1 to {LONGEST} points, and not of {length}");
    }
    let count =
        |end: usize| Tensor::<i32>::arange(stream, 0, end as i64, 1).map(SharedTensor::from);
    // Whole turns are taken off in integers, so that no angle loses precision.
    let steps =
        count(length)?.unsqueezed(1)?.binary(stream, Binary::Mul, &count(length / 2 + 1)?)?;
    let steps =
        steps.binary_scalar(stream, Binary::Remainder, length)?.cast(stream, DataType::F32)?;
    let angles = steps.binary_scalar(stream, Binary::Mul, -TAU / length as f64)?;
    Ok([angles.clone().unary(stream, Unary::Cos)?, angles.unary(stream, Unary::Sin)?])
}
