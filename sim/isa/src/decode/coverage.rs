//! Measures how much of each instruction set is simulated, and holds the manual's table to it.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::tests::is_simulated;
use super::{Format, decode, table};
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::Processor;

const TARGETS: [&str; 6] = ["gfx803", "gfx906", "gfx942", "gfx1030", "gfx1100", "gfx1201"];

const CLASSES: [(&str, &[Format]); 7] = [
    ("Scalar ALU", &[Format::Sop2, Format::Sopk, Format::Sop1, Format::Sopc]),
    ("Program control", &[Format::Sopp]),
    ("Scalar memory", &[Format::Smem]),
    (
        "Vector ALU",
        &[Format::Vop2, Format::Vop1, Format::Vopc, Format::Vop3, Format::Vop3p, Format::Vopd],
    ),
    ("LDS", &[Format::Ds]),
    ("Flat, global and scratch", &[Format::Flat, Format::Global, Format::Scratch]),
    ("Buffer", &[Format::Mubuf]),
];

/// The instruction `op`, whose sources are `s0`, or `v0` where `vectors` has their bit.
fn encode(processor: Processor, format: Format, op: u32, vectors: u32) -> [u32; 3] {
    let (smem, vop3, vop3p, ds_op_at) = match processor.family() {
        Gfx8 | Gfx9 => (0xc000_0000, 0xd000_0000, 0xd380_0000, 17),
        Gfx10 | Gfx11 | Gfx12 => (0xf400_0000, 0xd400_0000, 0xcc00_0000, 18),
    };
    let (null, segment_at) = match processor.family() {
        Gfx8 | Gfx9 => (0, 14),
        Gfx10 => (125, 14),
        Gfx11 => (124, 16),
        Gfx12 => (124, 24),
    };
    let (smem_op_at, buffer, flat, memory_op_at) = match processor.family() {
        Gfx8 | Gfx9 | Gfx10 | Gfx11 => (18, 0xe000_0000, 0xdc00_0000, 18),
        Gfx12 => (13, 0xc400_0000, 0xec00_0000, 14),
    };
    let sources = (0..3).map(|index| (vectors >> index & 1) << (8 + 9 * index)).sum::<u32>();
    let (first, second) = match format {
        Format::Sop2 => (0x8000_0000 | op << 23, 0),
        // The MODE register, for those that name one.
        Format::Sopk => (0xb000_0001 | op << 23 | if vectors == 0 { null << 16 } else { 0 }, 0),
        // The message that asks for the time, and the workgroup's barrier, which is -1.
        Format::Sop1 => (0xbe80_0000 | op << 8 | [131, 193, 0][vectors.min(2) as usize], 0),
        Format::Sopc => (0xbf00_0000 | op << 16, 0),
        Format::Sopp => (0xbf80_0000 | op << 16 | [0, 3, 0xffff][vectors.min(2) as usize], 0),
        Format::Smem => (smem | op << smem_op_at, 0),
        Format::Vop2 => (op << 25 | sources & 0x1ff, 0),
        Format::Vop1 => (0x7e00_0000 | op << 9 | sources & 0x1ff, 0),
        Format::Vopc => (0x7c00_0000 | op << 17 | sources & 0x1ff, 0),
        Format::Vop3 => (vop3 | op << 16, sources),
        Format::Vop3p => (vop3p | op << 16, sources),
        Format::Vopd => (0xc800_0000 | op << 17, 0),
        Format::Ds => (0xd800_0000 | op << ds_op_at, 0),
        Format::Mubuf => (buffer | op << memory_op_at, 0),
        Format::Flat => (flat | op << memory_op_at, 0),
        Format::Scratch => (flat | op << memory_op_at | 1 << segment_at, 0),
        Format::Global => (flat | op << memory_op_at | 2 << segment_at, 0),
    };
    [first, second, 0]
}

/// Whether each instruction in `formats` runs. Its short and long encodings count as one.
fn measure(processor: Processor, formats: &[Format]) -> BTreeMap<&'static str, bool> {
    let mut names = BTreeMap::new();
    for (&format, op) in formats.iter().flat_map(|format| (0..1024).map(move |op| (format, op))) {
        let Some(opcode) = table::look_up(processor, format, op) else { continue };
        let mut forms =
            (0..8).map(|vectors| decode(processor, &encode(processor, format, op, vectors)));
        let runs = forms.any(|form| {
            form.is_ok_and(|form| {
                assert_eq!(form.dual.as_deref().unwrap_or(&form).mnemonic, opcode.mnemonic);
                is_simulated(processor, &form)
            })
        });
        let name = opcode.mnemonic.trim_end_matches("_e32").trim_end_matches("_e64");
        *names.entry(name).or_insert(true) &= runs;
    }
    names
}

/// `--nocapture` shows the instructions that are missing.
#[test]
fn the_manual_states_the_coverage() {
    let mut rows = format!(
        "| Instructions | {} |\n{}|\n",
        TARGETS.join(" | "),
        "|---".repeat(1 + TARGETS.len())
    );
    for (class, formats) in CLASSES {
        write!(rows, "| {class} |").unwrap();
        for target in TARGETS {
            let names = measure(Processor::named(target).unwrap(), formats);
            let missing =
                Vec::from_iter(names.iter().filter(|(_, runs)| !**runs).map(|each| *each.0));
            println!("{target} lacks {}", missing.join(" "));
            write!(rows, " {} of {} |", names.len() - missing.len(), names.len()).unwrap();
        }
        rows.push('\n');
    }
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/simulator.md");
    assert!(std::fs::read_to_string(manual).unwrap().contains(&rows), "it should have:\n{rows}");
}
