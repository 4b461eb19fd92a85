//! One axis of a resizing: where its outputs lie in the input, and how they weigh their neighbours.

use bytemuck::{Pod, Zeroable};

use crate::Result;
use crate::error::invalid;
use crate::launch::{element_count, narrow};

/// A position of 1 in the kernels' fixed point.
const ONE: f64 = (1u64 << 32) as f64;
/// The least distance between two positions that the kernels tell apart.
pub const RESOLUTION: f64 = 1.0 / (1 << 24) as f64;

/// The weight of an input, as a function of its distance from an output. A filter's number is its radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ResizeFilter {
    /// The one input at or before the output's position.
    Nearest,
    /// A triangle over two inputs.
    Linear,
    /// Keys's cubic over four.
    Cubic,
    /// A windowed sinc over six.
    Lanczos,
}

/// Output `n` lies at `start + n * step` in the input.
#[derive(Clone, Copy, Debug)]
pub struct Mapping {
    /// The lengths of the input and of the output.
    pub lengths: [usize; 2],
    /// The position of the first output.
    pub start: f64,
    /// The distance between outputs.
    pub step: f64,
    /// Whether a position is instead `(n + start / step) * step` in f32, rounded down. PyTorch finds
    /// a nearest input so, and its rounding decides which that is.
    pub is_in_f32: bool,
    /// How inputs are weighed.
    pub filter: ResizeFilter,
    /// By how much the filter is widened, which is at least 1.
    pub width: f64,
    /// The slope of the cubic at a distance of 1.
    pub cubic_coefficient: f32,
    /// Whether taps beyond the input are left out, or else read its ends.
    pub excludes_outside: bool,
}

impl Mapping {
    /// An axis that is copied.
    pub const fn identity(length: usize) -> Self {
        Self {
            lengths: [length; 2],
            start: 0.0,
            step: 1.0,
            is_in_f32: false,
            filter: ResizeFilter::Nearest,
            width: 1.0,
            cubic_coefficient: 0.0,
            excludes_outside: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ResizeTable {
    pub first_span: u32,
    pub first_weight: u32,
    /// The room for each output's weights.
    pub taps: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ResizeAxis {
    start: i64,
    step: i64,
    /// How far the filter reaches to each side.
    support: i64,
    /// The next 32 bits of the step.
    step_rest: u32,
    pub input: u32,
    pub output: u32,
    /// A `ResizeFilter`.
    filter: u32,
    excludes_outside: u32,
    /// Whether a position before the first input is moved onto it.
    stays_inside: u32,
    /// Above 0 if positions are found in f32.
    rounded_step: f32,
    rounded_shift: f32,
    /// The reciprocal of the filter's width.
    sharpness: f32,
    cubic_coefficient: f32,
    reserved: u32,
    pub table: ResizeTable,
}

impl ResizeAxis {
    /// Its tables come after `used`, the counts of spans and of weights, to which it adds.
    pub(super) fn new(mapping: &Mapping, used: &mut [usize; 2]) -> Result<Self> {
        let Mapping { lengths: [input, output], start, step, filter, width, .. } = *mapping;
        if input == 0 || output == 0 {
            return invalid(format!(
                "a length of {input} cannot become {output}: neither may be 0"
            ));
        }
        // The kernels rely on these for windows that never move backwards, and for sums that do not wrap.
        let (last, room) = (start + step * (output - 1) as f64, input as f64 + 2.0);
        let is_inside = start >= -1.0 && last <= room && (0.0..=room).contains(&step);
        let is_exact_in_f32 = input.max(output) <= 1 << 23;
        let is_in_f32 = mapping.is_in_f32 && is_exact_in_f32 && start >= 0.0;
        if !is_inside || !(1.0..=room).contains(&width) {
            return invalid(format!(
                "outputs from {start} to {last} are not within {input} inputs"
            ));
        }
        let support = f64::from(filter as u32) * width;
        element_count(&[(room + 2.0 * support + 2.0) as usize])?;
        let taps = ((2.0 * support).ceil() as usize).clamp(1, input);
        let table = ResizeTable {
            first_span: narrow(used[0]),
            first_weight: narrow(used[1]),
            taps: narrow(taps),
        };
        used[0] = element_count(&[(used[0] + input).saturating_add(output)])?;
        used[1] = element_count(&[used[1] + element_count(&[output, taps])?])?;
        let stays_inside = filter == ResizeFilter::Linear && width == 1.0;
        Ok(Self {
            start: (start * ONE).round() as i64,
            step: (step * ONE) as i64,
            support: (support * ONE) as i64,
            step_rest: ((step * ONE).fract() * ONE) as u32,
            input: narrow(input),
            output: narrow(output),
            filter: filter as u32,
            excludes_outside: mapping.excludes_outside.into(),
            stays_inside: stays_inside.into(),
            rounded_step: if is_in_f32 { step as f32 } else { 0.0 },
            rounded_shift: (start / step) as f32,
            sharpness: width.recip() as f32,
            cubic_coefficient: mapping.cubic_coefficient,
            reserved: 0,
            table,
        })
    }
}
