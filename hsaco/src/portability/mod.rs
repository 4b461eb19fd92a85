//! Which processors can run one another's machine code, by the features that LLVM gives them.

#[cfg(test)]
mod against_llvm;
mod families;

use crate::processor::Processor;
use families::{FAMILIES, Family, Role};

/// Whether one processor's code is right for another, given enough registers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Portability {
    /// The GPU has every instruction of the code, and the code every workaround for the GPU.
    Sound,
    /// It is not. The text says why, and follows the words "gfx1030 code".
    Harmful(String),
    /// The two are of one generation, and one of them is newer than this crate.
    Unknown,
}

pub(crate) fn judge(code: Processor, gpu: Processor) -> Portability {
    let foreign = || Portability::Harmful("is in another instruction set".to_owned());
    if code.covers(gpu) {
        return Portability::Sound;
    }
    let (Some(from), Some(to)) = (code.number(), gpu.number()) else { return foreign() };
    let place = |number| FAMILIES.iter().position(|family| family.members.contains(&number));
    match (place(from), place(to)) {
        _ if code.major() != gpu.major() => foreign(),
        (Some(one), Some(other)) if one != other => foreign(),
        (Some(one), Some(_)) if !code.is_variant() && !gpu.is_variant() => {
            harm(&FAMILIES[one], from, to).map_or(Portability::Sound, Portability::Harmful)
        }
        _ => Portability::Unknown,
    }
}

fn harm(family: &Family, code: u32, gpu: u32) -> Option<String> {
    family.differences.iter().find_map(|(role, features, holders)| {
        let flaw = match (role, holders.contains(&code), holders.contains(&gpu)) {
            (Role::Instructions, true, false) => {
                format!("has instructions that a gfx{gpu:x} lacks")
            }
            (Role::Workaround, false, true) => {
                format!("lacks a workaround that a gfx{gpu:x} needs")
            }
            _ => return None,
        };
        Some(format!("{flaw} (LLVM's {})", features[0]))
    })
}
