//! Assembles a module, with guards against the hazards that LLVM leaves in it.
//!
//! `docs/internals/hardware.md` marks them. Any other is refused, not mended.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use hsaco::CodeObject;

use super::{compile, limits};

pub fn assemble(assembly: &str, target: &str) -> Result<Vec<u8>> {
    // With debug information, each hazard names its line of the assembly.
    let trial = CodeObject::parse(&compile::assemble(assembly, target, &["-g"])?)?;
    let mut guards = BTreeMap::new();
    for (_, hazard) in limits::hazards(&trial)? {
        if let Some(guard) = hazard.guard {
            let place = hazard.source.first().context("a hazard has no line of assembly")?;
            guards.insert(place.line, guard);
        }
    }
    let lines = (1..).zip(assembly.lines());
    let lines =
        lines.flat_map(|(number, line)| guards.get(&number).copied().into_iter().chain([line]));
    compile::assemble(&String::from_iter(lines.flat_map(|line| [line, "\n"])), target, &[])
}
