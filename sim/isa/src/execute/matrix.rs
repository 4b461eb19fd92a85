//! Runs the matrix multiply-adds, which a whole wave does together.

use half::{bf16, f16};

use super::action::Action;
use super::context::Context;
use super::transform::flushes_f32_inputs;
use super::wave::{Uniform, Wave, first_row};
use crate::decode::{Broadcasts, Instruction, Role};
use crate::fault::Checked;
use crate::processor::MatrixUnit;
use crate::semantics::{Factor, Place, Product, Type, flush, flush_half};
use crate::{FaultKind, Feature};

/// No instruction has more elements in A or B, or in its result.
const MOST_FACTORS: usize = 256;
const MOST_SUMS: usize = 2048;

pub(super) fn prepare(instruction: &Instruction, context: &Context<'_>) -> Option<Action> {
    let product = Product::of(instruction)?;
    let [a, b, c] = instruction.sources().collect::<Vec<_>>()[..] else { return None };
    let Broadcasts { run, block: shared, pattern } = instruction.broadcasts;
    if instruction.clamp
        || instruction.dpp.is_some()
        || [a, b, c].iter().any(|each| each.neg || each.abs)
        || 1 << run > product.blocks
        || shared >> run != 0
    {
        return None;
    }
    let Product { size, depth, blocks, .. } = product;
    let flushes = instruction.processor.has(Feature::ProductsFlushSubnormals);
    let flushes_sums = flushes && product.factor != Factor::F32;
    let widen: fn(u32) -> f32 = match (product.factor, flushes) {
        (Factor::F16, false) => |bits| f16::from_bits(bits as u16).to_f32(),
        (Factor::F16, true) => |bits| f16::from_bits(flush_half(bits as u16)).to_f32(),
        (Factor::Bf16, false) => |bits| bf16::from_bits(bits as u16).to_f32(),
        (Factor::Bf16, true) => |bits| flush(bf16::from_bits(bits as u16).to_f32()),
        (Factor::F32, _) if flushes_f32_inputs(context.mode) => |bits| flush(f32::from_bits(bits)),
        (Factor::F32, _) => f32::from_bits,
    };
    let factors = |operand, place: &dyn Fn(usize, usize, usize) -> Place| {
        let places = (0..blocks * depth * size)
            .map(|index| place(index / size / depth, index % size, index / size % depth));
        let per_register = if product.factor == Factor::F32 { 1 } else { 2 };
        let first = first_row(operand)?;
        let bits = places.map(|Place { lane, element }| {
            (first + element / per_register, lane, 16 * (element % per_register))
        });
        Some(Factors { first, bits: bits.collect(), widen })
    };
    let multiplication = Multiplication {
        product,
        a: factors(a.operand, &|block, row, term| {
            product.factor_place((block >> run << run) + shared as usize, row, term)
        })?,
        b: factors(b.operand, &|block, column, term| {
            let place = product.factor_place(block, column, term);
            Place { lane: rearranged(place.lane, pattern), ..place }
        })?,
        start: match first_row(c.operand) {
            Some(row) => Start::Rows(row),
            None => Start::Constant(Uniform::new(c.operand, Type::F32)?),
        },
        result: first_row(instruction.operand(Role::Destination))?,
        rows: (0..blocks * size).map(|row| product.sum_place(row / size, row % size)).collect(),
        flushes_sums,
        host: pulp::Arch::new(),
    };
    Some(Box::new(move |wave, _| multiplication.run(wave)))
}

/// The lane whose factor of B stands in for that of `lane`, under a `blgp`.
fn rearranged(lane: usize, pattern: u32) -> usize {
    match pattern {
        0 => lane,
        1 | 2 => lane % 32 + 32 * (pattern as usize - 1),
        3 => (lane + 16) % 64,
        _ => lane % 16 + 16 * (pattern as usize - 4),
    }
}

/// A or B.
struct Factors {
    first: usize,
    /// The register, lane and lowest bit of each element, by block, term and line.
    bits: Vec<(usize, usize, usize)>,
    widen: fn(u32) -> f32,
}

impl Factors {
    fn read(&self, wave: &Wave, unit: MatrixUnit) -> Checked<[f32; MOST_FACTORS]> {
        if let MatrixUnit::Rdna3 = unit {
            let registers = &wave.rows[self.first..][..8];
            let differs =
                |&lane: &usize| registers.iter().any(|row| row.0[lane] != row.0[lane - 16]);
            if let Some(lane) = (16..32).find(differs) {
                let detail = "the second 16 lanes must hold the same factors as the first";
                return Err(FaultKind::InvalidMatrix.because(detail).in_lane(lane));
            }
        }
        let mut values = [0.0; MOST_FACTORS];
        for (value, &(row, lane, shift)) in values.iter_mut().zip(&self.bits) {
            *value = (self.widen)(wave.rows[row].0[lane] >> shift);
        }
        Ok(values)
    }
}

enum Start {
    Rows(usize),
    Constant(Uniform),
}

struct Multiplication {
    product: Product,
    a: Factors,
    b: Factors,
    start: Start,
    result: usize,
    /// Where each row of sums starts, by block and row.
    rows: Vec<Place>,
    flushes_sums: bool,
    host: pulp::Arch,
}

impl Multiplication {
    fn run(&self, wave: &mut Wave) -> Checked {
        if wave.exec() != wave.all_lanes() {
            return Err(FaultKind::InvalidMatrix.because("a matrix instruction needs every lane"));
        }
        let Product { size, unit, .. } = self.product;
        let (a, b) = (self.a.read(wave, unit)?, self.b.read(wave, unit)?);
        let sums = &mut [0.0; MOST_SUMS][..self.rows.len() * size];
        for (sums, place) in sums.chunks_mut(size).zip(&self.rows) {
            match self.start {
                Start::Constant(constant) => sums.fill(f32::from_bits(constant.read(wave) as u32)),
                Start::Rows(first) => {
                    let held = &wave.rows[first + place.element].0[place.lane..][..size];
                    sums.copy_from_slice(bytemuck::cast_slice(held));
                }
            }
        }
        let flush_all = |sums: &mut [f32]| {
            if self.flushes_sums {
                sums.iter_mut().for_each(|sum| *sum = flush(*sum));
            }
        };
        flush_all(sums);
        self.host.dispatch(AddProducts { product: self.product, a: &a, b: &b, sums });
        flush_all(sums);
        for (sums, place) in sums.chunks(size).zip(&self.rows) {
            wave.rows[self.result + place.element].0[place.lane..][..size]
                .copy_from_slice(bytemuck::cast_slice(sums));
        }
        Ok(())
    }
}

/// The arithmetic, compiled for the host's wider vectors and fused multiply-add.
struct AddProducts<'a> {
    product: Product,
    a: &'a [f32],
    b: &'a [f32],
    sums: &'a mut [f32],
}

impl AddProducts<'_> {
    #[inline(always)]
    fn run<const SIZE: usize>(self) {
        let [a, b] = [self.a, self.b].map(|factors| factors.as_chunks::<SIZE>().0);
        let depth = self.product.depth;
        for (row, sums) in self.sums.as_chunks_mut::<SIZE>().0.iter_mut().enumerate() {
            for term in row / SIZE * depth..(row / SIZE + 1) * depth {
                let factor = a[term][row % SIZE];
                for (sum, other) in sums.iter_mut().zip(b[term]) {
                    *sum = factor.mul_add(other, *sum);
                }
            }
        }
    }
}

impl pulp::WithSimd for AddProducts<'_> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        match self.product.size {
            4 => self.run::<4>(),
            16 => self.run::<16>(),
            _ => self.run::<32>(),
        }
    }
}
