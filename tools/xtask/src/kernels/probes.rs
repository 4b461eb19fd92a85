//! The interpreter's twin kernels, which `hip-doctor selftest` runs on a card and on the simulator.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::compile;
use crate::tree::Generated;

const SOURCE: &str = "sim/isa/tests/interpreter/kernels/twins.hip";
const FOLDER: &str = "hip-doctor/probes";

/// With one work-item to a workgroup the operands are uniform, and the scalar unit takes them.
const FORMS: [(&str, &str); 2] =
    [("vector.hipfb", "-DPER_WORKGROUP=100"), ("scalar.hipfb", "-DPER_WORKGROUP=1")];

const FLAGS: &[&str] = &[
    "--gpu-bundle-output",
    "--offload-compress",
    // Each result is then defined to the bit.
    "-ffp-contract=off",
    "-fno-gpu-flush-denormals-to-zero",
    // Every case declares its operands in all types, and uses few of them.
    "-w",
];

pub fn generate(generated: &mut Generated) -> Result<()> {
    let targets = Vec::from_iter(super::shipped_targets());
    let built = FORMS.par_iter().map(|(_, shape)| {
        compile::with_flags(Path::new(SOURCE), &targets, &[FLAGS, &[shape]].concat())
    });
    for ((name, _), contents) in FORMS.iter().zip(built.collect::<Result<Vec<_>>>()?) {
        generated.add(Path::new(FOLDER).join(name), contents);
    }
    generated.own_folder(FOLDER);
    Ok(())
}
