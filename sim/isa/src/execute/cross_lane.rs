//! Instructions that move values between lanes, or between a lane and a scalar register.

use super::counters::{Queue, Request};
use super::wave::{Uniform, Wave, first_row, lanes_in, scalar_span};
use super::{Action, on_wave};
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
        "v_nop" => on_wave(|_| {}),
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
        "v_swap_b32" => {
            let (first, second) = (row(Role::Destination)?, row(Role::Source)?);
            on_wave(move |wave| {
                for lane in lanes_in(wave.exec()) {
                    let values = (wave.rows[second].0[lane], wave.rows[first].0[lane]);
                    (wave.rows[first].0[lane], wave.rows[second].0[lane]) = values;
                }
            })
        }
        name @ ("v_permlane16_b32" | "v_permlanex16_b32") => {
            let (destination, source) = (row(Role::Destination)?, row(Role::Source)?);
            let (selectors, other_row) =
                ([uniform(1)?, uniform(2)?], 16 * usize::from(name.contains('x')));
            // Its first two `op_sel` bits have DPP's meanings.
            let flag = |index| Some(instruction.sources().nth(index)?.part == Part::Half(1));
            let (reads_inactive_lanes, reads_zero) = (flag(0)?, flag(1)?);
            on_wave(move |wave| {
                let (exec, values) = (wave.exec(), wave.rows[source].0);
                let selectors = selectors[0].read(wave) | selectors[1].read(wave) << 32;
                for lane in lanes_in(exec) {
                    let from =
                        (lane & !15 ^ other_row) + (selectors >> (lane % 16 * 4)) as usize % 16;
                    if reads_inactive_lanes || exec >> from & 1 != 0 {
                        wave.rows[destination].0[lane] = values[from];
                    } else if reads_zero {
                        wave.rows[destination].0[lane] = 0;
                    }
                }
            })
        }
        "ds_bpermute_b32" => {
            let (destination, address, data) =
                (row(Role::Destination)?, row(Role::Address)?, row(Role::Data)?);
            let (offset, request) = (instruction.offset as usize, Request::of(instruction));
            on_wave(move |wave| {
                let (exec, addresses, values) =
                    (wave.exec(), wave.rows[address].0, wave.rows[data].0);
                for lane in lanes_in(exec) {
                    let from = (addresses[lane] as usize + offset) / 4 % wave.lanes;
                    let value = if exec >> from & 1 != 0 { values[from] } else { 0 };
                    wave.rows[destination].0[lane] = value;
                }
                wave.counters.issue(Queue::Lds, &request);
            })
        }
        _ => return None,
    })
}

fn chosen(lane: Uniform, wave: &Wave) -> usize {
    lane.read(wave) as usize % wave.lanes
}
