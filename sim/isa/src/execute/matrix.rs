//! gfx11's 16x16x16 matrix multiply-adds into `f32`, which a whole wave does together.
//!
//! Lane `n` holds row `n % 16` of A and column `n % 16` of B, two elements a register. Of C and D it
//! holds column `n % 16`, with row `2 * r + n / 16` in register `r`.

use half::{bf16, f16};

use super::action::Action;
use super::wave::{Uniform, Wave, first_row};
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11};
use crate::FaultKind;
use crate::decode::{Instruction, Role};
use crate::fault::Checked;
use crate::semantics::Type;

pub(super) fn prepare(instruction: &Instruction) -> Option<Action> {
    // A mnemonic does not say which lane holds which element. That is the family's choice.
    match instruction.processor.family() {
        Gfx8 | Gfx9 | Gfx10 => None,
        Gfx11 => with_repeated_factors(instruction),
    }
}

fn with_repeated_factors(instruction: &Instruction) -> Option<Action> {
    let widen: fn(u16) -> f32 = match instruction.mnemonic {
        "v_wmma_f32_16x16x16_f16" => |bits| f16::from_bits(bits).to_f32(),
        "v_wmma_f32_16x16x16_bf16" => |bits| bf16::from_bits(bits).to_f32(),
        _ => return None,
    };
    let [a, b, c] = instruction.sources().collect::<Vec<_>>()[..] else { return None };
    if instruction.clamp
        || instruction.dpp.is_some()
        || [a, b, c].iter().any(|each| each.neg || each.abs)
    {
        return None;
    }
    let (a, b, d) = (
        first_row(a.operand)?,
        first_row(b.operand)?,
        first_row(instruction.operand(Role::Destination))?,
    );
    let (c_row, c_constant) = (first_row(c.operand), Uniform::new(c.operand, Type::F32));
    c_row.map(drop).or(c_constant.map(drop))?;
    Some(Box::new(move |wave, _| {
        if wave.exec() != wave.all_lanes() {
            return Err(FaultKind::InvalidMatrix.because("a matrix instruction needs every lane"));
        }
        let (a, b) = (read_factor(wave, a, widen)?, read_factor(wave, b, widen)?);
        let constant = c_constant.map_or(0, |constant| constant.read(wave) as u32);
        let sums: [[u32; 32]; 8] = std::array::from_fn(|register| {
            std::array::from_fn(|lane| {
                let start =
                    f32::from_bits(c_row.map_or(constant, |row| wave.rows[row + register].0[lane]));
                let terms = a[2 * register + lane / 16].iter().zip(b[lane % 16]);
                terms.fold(start, |sum, (a, b)| sum + a * b).to_bits()
            })
        });
        wave.rows[d..]
            .iter_mut()
            .zip(sums)
            .for_each(|(row, sums)| row.0[..32].copy_from_slice(&sums));
        Ok(())
    }))
}

fn read_factor(wave: &Wave, first: usize, widen: fn(u16) -> f32) -> Checked<[[f32; 16]; 16]> {
    let registers = &wave.rows[first..first + 8];
    if let Some(lane) =
        (16..32).find(|&lane| registers.iter().any(|row| row.0[lane] != row.0[lane - 16]))
    {
        let detail = "the second 16 lanes must hold the same factors as the first";
        return Err(FaultKind::InvalidMatrix.because(detail).in_lane(lane));
    }
    let element =
        |lane: usize, at: usize| widen((registers[at / 2].0[lane] >> (at % 2 * 16)) as u16);
    Ok(std::array::from_fn(|lane| std::array::from_fn(|at| element(lane, at))))
}
