//! Instructions that move values between lanes, or between a lane and a scalar register.

use super::action::{Action, on_wave};
use super::counters::Request;
use super::queue::Queue;
use super::wave::{Uniform, Wave, first_row, lanes_in, scalar_span};
use crate::decode::{Instruction, Part, Role};
use crate::semantics::Type;

pub(super) fn prepare(instruction: &Instruction) -> Option<Action> {
    if instruction.dpp.is_some() {
        return None;
    }
    let row = |role| first_row(instruction.operand(role));
    let uniform = |index| Uniform::new(instruction.sources().nth(index)?.operand, Type::Bits32);
    let scalar = scalar_span(instruction.operand(Role::ScalarDestination));
    Some(match instruction.name() {
        // A wave of 32 has no other half to swap with.
        "v_nop" | "v_permlane64_b32" => on_wave(|_| {}),
        "v_readfirstlane_b32" => {
            let source = row(Role::Source)?;
            // With no active lane it reads lane 0.
            let first = |wave: &Wave| lanes_in(wave.exec()).next().unwrap_or(0);
            on_wave(move |wave| wave.write(scalar, wave.rows[source].0[first(wave)].into()))
        }
        "v_readlane_b32" => {
            let (source, lane) = (row(Role::Source)?, uniform(1)?);
            on_wave(move |wave| wave.write(scalar, wave.rows[source].0[chosen(lane, wave)].into()))
        }
        "v_writelane_b32" => {
            let (destination, value, lane) = (row(Role::Destination)?, uniform(0)?, uniform(1)?);
            on_wave(move |wave| {
                let (lane, value) = (chosen(lane, wave), value.read(wave));
                wave.rows[destination].0[lane] = value as u32;
            })
        }
        name @ ("v_swap_b32" | "v_swap_b16") => {
            let place =
                |role| Some((row(role)?, instruction.argument(role)?.part.shift_and_width().0));
            let places = [place(Role::Destination)?, place(Role::Source)?];
            let mask = if name == "v_swap_b16" { 0xffff } else { u32::MAX };
            on_wave(move |wave| {
                for lane in lanes_in(wave.exec()) {
                    let [a, b] = places.map(|(row, shift)| wave.rows[row].0[lane] >> shift & mask);
                    for (row, shift) in places {
                        wave.rows[row].0[lane] ^= (a ^ b) << shift;
                    }
                }
            })
        }
        name @ ("v_permlane16_b32"
        | "v_permlanex16_b32"
        | "v_permlane16_var_b32"
        | "v_permlanex16_var_b32") => {
            let (destination, source) = (row(Role::Destination)?, row(Role::Source)?);
            let other_row = 16 * usize::from(name.contains('x'));
            let choices = match name.contains("_var") {
                true => Choices::EachLanes(first_row(instruction.sources().nth(1)?.operand)?),
                false => Choices::Shared([uniform(1)?, uniform(2)?]),
            };
            // Its first two `op_sel` bits have DPP's meanings.
            let flag = |index| Some(instruction.sources().nth(index)?.part == Part::Half(1));
            let (reads_inactive_lanes, reads_zero) = (flag(0)?, flag(1)?);
            on_wave(move |wave| {
                let (exec, values) = (wave.exec(), wave.rows[source].0);
                for lane in lanes_in(exec) {
                    let from = (lane & !15 ^ other_row) + choices.of(wave, lane);
                    if reads_inactive_lanes || exec >> from & 1 != 0 {
                        wave.rows[destination].0[lane] = values[from];
                    } else if reads_zero {
                        wave.rows[destination].0[lane] = 0;
                    }
                }
            })
        }
        "ds_bpermute_b32" => {
            let (address, offset) = (row(Role::Address)?, instruction.offset as usize);
            gather(instruction, row(Role::Data)?, move |wave, lane| {
                Some(addressed(wave, address, offset, lane))
            })?
        }
        "ds_permute_b32" => {
            let (address, offset) = (row(Role::Address)?, instruction.offset as usize);
            // Of the lanes that send to one, the highest wins.
            gather(instruction, row(Role::Data)?, move |wave, lane| {
                let senders = lanes_in(wave.exec());
                senders.filter(|&sender| addressed(wave, address, offset, sender) == lane).last()
            })?
        }
        // From 0xc000 up are rotations and FFT patterns.
        "ds_swizzle_b32" if instruction.offset < 0xc000 => {
            let pattern = instruction.offset as usize;
            gather(instruction, row(Role::Address)?, move |_, lane| Some(swizzled(pattern, lane)))?
        }
        _ => return None,
    })
}

/// Where `v_permlane16` finds the column that each lane reads.
#[derive(Clone, Copy)]
enum Choices {
    /// Four bits for each column, in two scalars.
    Shared([Uniform; 2]),
    EachLanes(usize),
}

impl Choices {
    fn of(self, wave: &Wave, lane: usize) -> usize {
        let bits = match self {
            Self::Shared(words) => words[lane / 8 % 2].read(wave) >> (lane % 8 * 4),
            Self::EachLanes(row) => wave.rows[row].0[lane].into(),
        };
        bits as usize % 16
    }
}

fn chosen(lane: Uniform, wave: &Wave) -> usize {
    lane.read(wave) as usize % wave.lanes
}

/// A move through the LDS unit. A lane with no source, or an inactive one, gets zero.
fn gather(
    instruction: &Instruction,
    data: usize,
    source_of: impl Fn(&Wave, usize) -> Option<usize> + Send + Sync + 'static,
) -> Option<Action> {
    let destination = first_row(instruction.operand(Role::Destination))?;
    let request = Request::of(instruction);
    Some(on_wave(move |wave| {
        let (exec, mut values) = (wave.exec(), wave.rows[destination].0);
        for lane in lanes_in(exec) {
            let from = source_of(wave, lane).filter(|from| exec >> from & 1 != 0);
            values[lane] = from.map_or(0, |from| wave.rows[data].0[from]);
        }
        wave.rows[destination].0 = values;
        wave.counters.issue(Queue::Lds, &request);
    }))
}

/// The lane that the byte address of `lane` stands for.
fn addressed(wave: &Wave, address: usize, offset: usize, lane: usize) -> usize {
    (wave.rows[address].0[lane] as usize + offset) / 4 % wave.lanes
}

/// `pattern` has a choice for each lane of four, or else masks to and, or and xor the lane with.
fn swizzled(pattern: usize, lane: usize) -> usize {
    match pattern >> 15 {
        0 => lane & 32 | ((lane & pattern | pattern >> 5) ^ pattern >> 10) & 31,
        _ => lane & !3 | pattern >> (lane % 4 * 2) & 3,
    }
}
