//! Moves whose register is chosen by M0, with which compilers index an array held in registers.

use super::action::{Action, on_wave};
use super::context::{Context, Indexing};
use super::registers::Use;
use super::wave::{Uniform, Wave, first_row, lanes_in};
use crate::FaultKind;
use crate::decode::{Instruction, M0, Operand, Role, Span};
use crate::fault::Checked;
use crate::semantics::Type;

pub(super) fn prepare(instruction: &Instruction, context: &Context<'_>) -> Option<Action> {
    let indexing = |source, destination| Indexing { source, destination };
    let (indexing, index_mask) = match instruction.name() {
        "s_set_gpr_idx_off" => return Some(on_wave(|_| {})),
        "s_set_gpr_idx_on" => return turn_on(instruction),
        "v_mov_b32" => (context.indexing?, 0xff),
        "v_movrels_b32" | "s_movrels_b32" | "s_movrels_b64" => (indexing(true, false), u32::MAX),
        "v_movreld_b32" | "s_movreld_b32" | "s_movreld_b64" => (indexing(false, true), u32::MAX),
        "v_movrelsd_b32" => (indexing(true, true), u32::MAX),
        _ => return None,
    };
    let [to, from] = instruction.arguments[..] else { return None };
    if instruction.dpp.is_some()
        || instruction.sdwa.is_some()
        || instruction.clamp
        || from.abs
        || from.neg
    {
        return None;
    }
    let constant =
        Uniform::new(from.operand, [Type::Bits32, Type::Bits64][usize::from(from.registers > 1)]);
    let is_vector = first_row(to.operand).is_some();
    let descriptor = context.descriptor;
    let limit = if is_vector { descriptor.vector_registers } else { descriptor.scalar_registers };
    let span = |operand| match (operand, is_vector) {
        (Operand::Vector(span), true) | (Operand::Scalar(span), false) => Some(span),
        _ => None,
    };
    let (to, from) = (span(to.operand)?, span(from.operand));
    if from.is_none() && (indexing.source || constant.is_none()) {
        return None;
    }
    Some(Box::new(move |wave, _| {
        let index = wave.scalars[usize::from(M0)] & index_mask;
        let file = File { is_vector, limit };
        let to = if indexing.destination { file.moved(to, index)? } else { to };
        // A compiler may read before it knows that the index is good. Cards then give register 0.
        let from = from.map(|from| match indexing.source {
            true => file.moved(from, index).unwrap_or(Span { first: 0, ..from }),
            false => from,
        });
        wave.counters.check(&[file.use_of(to), file.use_of(from.unwrap_or(to))])?;
        let constant = constant.map_or(0, |constant| constant.read(wave));
        file.copy(wave, to, from, constant);
        Ok(())
    }))
}

fn turn_on(instruction: &Instruction) -> Option<Action> {
    let index = Uniform::new(instruction.operand(Role::Source), Type::Bits32)?;
    let flags = u32::from(instruction.immediate());
    Some(on_wave(move |wave| {
        let fields = flags << 12 | index.read(wave) as u32 & 0xff;
        let m0 = &mut wave.scalars[usize::from(M0)];
        *m0 = *m0 & !0xf0ff | fields;
    }))
}

/// A wave's vector or scalar registers, of which it has `limit`.
#[derive(Clone, Copy)]
struct File {
    is_vector: bool,
    limit: usize,
}

impl File {
    fn use_of(self, span: Span) -> Use {
        Use { is_vector: self.is_vector, span, half: None, filled_through: None }
    }

    fn moved(self, span: Span, index: u32) -> Checked<Span> {
        let first = u32::from(span.first).wrapping_add(index) as usize;
        if first + usize::from(span.count) <= self.limit {
            return Ok(Span { first: first as u16, ..span });
        }
        let detail =
            format!("index {} is outside an array that is held in registers", index as i32);
        Err(FaultKind::RegisterOutOfRange.because(detail))
    }

    fn copy(self, wave: &mut Wave, to: Span, from: Option<Span>, constant: u64) {
        if !self.is_vector {
            return wave.write(to, from.map_or(constant, |from| wave.read(from)));
        }
        let values =
            from.map_or([constant as u32; 64], |from| wave.rows[usize::from(from.first)].0);
        for lane in lanes_in(wave.exec()) {
            wave.rows[usize::from(to.first)].0[lane] = values[lane];
        }
    }
}
