//! Weights in 8 and 4 bits. `device/quantized/codes.h` has the format, and the kernels are in
//! `device/each_float/quantized.hip`.

pub(crate) mod product;

use half::bf16;
use hip_rs::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Stream};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{Declared, check_count, check_length, element_count, grid_for, narrow};
use crate::modules::QUANTIZED;
use crate::view::WIDEST_ACCESS;
use crate::{Float, Layout, Result, View, copy};

/// The weights that share a scale.
pub const QUANTIZED_BLOCK: Declared = 32;

/// The bits of a weight's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bits {
    /// With a scale for each block.
    Eight = 8,
    /// With a scale and an offset for each block.
    Four = 4,
}

/// The sizes of a quantised matrix, which are within the kernels' index range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    bits: Bits,
    lines: usize,
    terms: usize,
}

impl Format {
    /// Each of the `lines` is stored as whole blocks, of which `terms` weights are in use.
    pub fn new(bits: Bits, [lines, terms]: [usize; 2]) -> Result<Self> {
        let format = Self { bits, lines, terms };
        // Beside a 0, the other length must be in range too.
        element_count(&[lines.max(1), terms.max(1)])?;
        element_count(&[lines.max(1), format.stored_terms()]).map(|_| format)
    }

    /// The bits of a weight's code.
    pub fn bits(self) -> Bits {
        self.bits
    }

    /// The lines and the terms.
    pub fn shape(self) -> [usize; 2] {
        [self.lines, self.terms]
    }

    /// How many words of codes, and how many scales and offsets, a line has.
    pub fn line_lengths(self) -> [usize; 2] {
        let (blocks, bits) = (self.stored_terms() / QUANTIZED_BLOCK, self.bits as usize);
        [blocks * QUANTIZED_BLOCK * bits / 32, if bits == 4 { 2 * blocks } else { blocks }]
    }

    fn stored_terms(self) -> usize {
        self.terms.next_multiple_of(QUANTIZED_BLOCK)
    }

    /// Takes the length and the alignment of the codes, and of the scales.
    fn check(self, [codes, scales]: [(usize, usize); 2]) -> Result {
        let [words, scale_count] = self.line_lengths().map(|length| self.lines * length);
        check_count("array of codes", codes.0, words)?;
        check_count("array of scales", scales.0, scale_count)?;
        let block_bytes = size_of::<bf16>() * if self.bits == Bits::Four { 2 } else { 1 };
        if words > 0 && (codes.1 < WIDEST_ACCESS || scales.1 < block_bytes) {
            return invalid("the codes or the scales are not aligned");
        }
        Ok(())
    }

    /// Lines of `terms` elements as a dense and aligned operand, with zeros up to whole blocks.
    fn in_whole_blocks<'a, T: Float>(
        self,
        stream: &Stream,
        x: View<'a, T>,
        padded: &'a mut Option<DeviceBuffer<T>>,
    ) -> Result<View<'a, T>> {
        let length = x.len();
        if self.terms == self.stored_terms() {
            return x.packed(stream, "input", length);
        }
        let (mut shape, last) = (x.shape().to_vec(), x.shape().len() - 1);
        shape[last] = self.stored_terms();
        let padded = padded.insert(stream.zeros(element_count(&shape)?)?);
        copy::place(stream, x, padded, &Layout::dense(&shape)?.sliced(last, 0, self.terms, 1)?)?;
        View::dense(&*padded, &shape)
    }

    /// Queues the quantisation of `x`, which has this format's shape.
    pub fn quantize<T: Float>(
        self,
        stream: &Stream,
        x: View<T>,
        codes: DeviceSliceMut<u32>,
        scales: DeviceSliceMut<bf16>,
    ) -> Result {
        if x.shape() != self.shape() {
            return invalid(format!("the weights are {:?}, not {:?}", x.shape(), self.shape()));
        }
        self.check([(codes.len(), codes.alignment()), (scales.len(), scales.alignment())])?;
        if x.is_empty() {
            return Ok(());
        }
        let mut padded = None;
        let x = self.in_whole_blocks(stream, x, &mut padded)?;
        let blocks = x.len() / QUANTIZED_BLOCK;
        let kernel = QUANTIZED.of::<T>().named(stream, &kernel_name::<T>("make"))?;
        let launch = stream.launch(&kernel, grid_for(blocks, 1)).arg(x.span()).arg(codes);
        // SAFETY: all three are aligned, and hold exactly these blocks.
        Ok(unsafe { launch.arg(scales).arg(narrow(blocks)).arg(self.bits as u32).enqueue() }?)
    }
}

/// A quantised matrix whose memory is known to fit its format.
#[derive(Clone, Copy)]
pub struct Weights<'a> {
    format: Format,
    codes: DeviceSlice<'a, u32>,
    scales: DeviceSlice<'a, bf16>,
}

impl<'a> Weights<'a> {
    /// Checks the lengths and the alignment. Any bits are valid codes and scales.
    pub fn new(
        format: Format,
        codes: DeviceSlice<'a, u32>,
        scales: DeviceSlice<'a, bf16>,
    ) -> Result<Self> {
        format.check([(codes.len(), codes.alignment()), (scales.len(), scales.alignment())])?;
        Ok(Self { format, codes, scales })
    }

    /// Queues the weights' values into `y`.
    pub fn expand<T: Float>(self, stream: &Stream, y: &mut DeviceBuffer<T>) -> Result {
        let Self { format: format @ Format { bits, lines, terms }, codes, scales } = self;
        check_length("output", y, lines * terms)?;
        if y.is_empty() {
            return Ok(());
        }
        let length = lines * format.stored_terms();
        let kernel = QUANTIZED.of::<T>().named(stream, &kernel_name::<T>("expand"))?;
        let launch = stream.launch(&kernel, grid_for(length, 8)).arg(codes).arg(scales).arg(y);
        let launch = launch.arg(narrow(length)).arg(Divisor::of(format.stored_terms()));
        // SAFETY: the weights fit their format, and `y` has the terms in use of each line.
        Ok(unsafe { launch.arg(narrow(terms)).arg(bits as u32).enqueue() }?)
    }
}

fn kernel_name<T: Float>(variant: &str) -> String {
    format!("quantized_{}_{variant}", T::KERNEL_TYPE)
}
