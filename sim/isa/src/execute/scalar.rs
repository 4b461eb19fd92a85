//! Runs the scalar ALU's instructions.

use super::action::{Action, on_wave};
use super::wave::{Uniform, scalar_span};
use crate::decode::{EXEC, Format, Instruction, Operand, Role, Span};
use crate::semantics::Type;
use crate::semantics::scalar::{Inputs, logic, operation};

pub(super) fn prepare(instruction: &Instruction) -> Option<Action> {
    let name = instruction.mnemonic.strip_prefix("s_")?;
    let mut destination = scalar_span(instruction.operand(Role::ScalarDestination));
    let old =
        if destination.count == 0 { Uniform::Constant(0) } else { Uniform::Register(destination) };
    let [a, b] = match instruction.format {
        Format::Sopk => {
            let constant = short_constant(instruction);
            if name.starts_with("cmpk") {
                destination.count = 0;
            }
            if name.contains("movk") { [constant, constant] } else { [old, constant] }
        }
        _ => sources(instruction)?,
    };
    if let Some((stem, _)) = name.split_once("_saveexec").or(name.split_once("_wrexec")) {
        return Some(change_exec(logic(stem)?, a, destination, name.contains("_saveexec")));
    }
    let operation = operation(name)?;
    Some(on_wave(move |wave| {
        let inputs =
            Inputs { a: a.read(wave), b: b.read(wave), old: old.read(wave), scc: wave.scc };
        let (value, scc) = operation(inputs);
        wave.write(destination, value);
        wave.scc = scc;
    }))
}

fn short_constant(instruction: &Instruction) -> Uniform {
    let bits = instruction.immediate();
    let is_unsigned = instruction.mnemonic.ends_with("_u32");
    Uniform::Constant(if is_unsigned { bits.into() } else { (bits.cast_signed() as u32).into() })
}

fn sources(instruction: &Instruction) -> Option<[Uniform; 2]> {
    let mut sources = [Uniform::Constant(0); 2];
    for (source, argument) in sources.iter_mut().zip(instruction.sources()) {
        let kind = match argument.registers {
            1 => Type::Bits32,
            _ if instruction.mnemonic.ends_with("_i64") => Type::Signed64,
            _ => Type::Bits64,
        };
        *source = Uniform::new(argument.operand, kind)?;
    }
    // Without a source it is a control instruction, and those that are simulated are not here.
    (instruction.operand(Role::Source) != Operand::Off).then_some(sources)
}

/// `saved` gets the old mask, or else the new one.
fn change_exec(
    combine: fn(u64, u64) -> u64,
    source: Uniform,
    saved: Span,
    saves_old: bool,
) -> Action {
    let exec = Span { first: EXEC, count: saved.count.max(1) };
    on_wave(move |wave| {
        let (old, source) = (wave.read(exec), source.read(wave));
        wave.write(saved, if saves_old { old } else { combine(source, old) });
        wave.write(exec, combine(source, old));
        wave.scc = wave.read(exec) != 0;
    })
}
