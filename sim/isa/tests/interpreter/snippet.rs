//! Runs a few lines of assembly.

use hip_sim_isa::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use hip_sim_isa::{Fault, FaultKind, Processor};

use crate::build::{Buffers, assemble, processor};

/// Runs 128 work-items over a written buffer of 512 bytes. `None` if LLVM is missing.
pub fn run(processor: Processor, body: &str) -> Option<Result<Vec<u32>, Fault>> {
    let buffers = Buffers::default().holding(&[7_u32; 128]).unwritten(512);
    Some(buffers.run(&assemble(processor, body)?, 128, 128).map(|()| buffers.read(0)))
}

/// Spells out `BUFFER`, and `VCC`, which only GCN's `v_cmpx` names.
pub fn expand(processor: Processor, body: &str) -> String {
    let vcc = match processor.family() {
        Gfx8 | Gfx9 => "vcc,",
        Gfx10 | Gfx11 | Gfx12 => "",
    };
    body.replace("BUFFER", &buffer(processor, 512)).replace("VCC", vcc)
}

pub fn assert_on(processor: Processor, body: &str, expected: Option<FaultKind>) {
    let body = expand(processor, body);
    let Some(outcome) = run(processor, &body) else { return };
    let fault = outcome.err();
    assert_eq!(
        fault.as_ref().map(|fault| fault.kind),
        expected,
        "{}: {body}: {fault:?}",
        processor.name()
    );
}

pub fn assert_faults(body: &str, kind: FaultKind) {
    Processor::representatives().for_each(|processor| assert_on(processor, body, Some(kind)));
}

pub fn assert_runs(body: &str) {
    Processor::representatives().for_each(|processor| assert_on(processor, body, None));
}

/// What the first 32 work-items hold in `v2`, which starts as 99, after `instruction`.
pub fn lanes_after(name: &str, instruction: &str) -> Option<Vec<u32>> {
    let body =
        format!("{} | v_mov_b32 v2, 99 | {instruction} | {STORE_V2}", buffer(processor(name), 512));
    Some(run(processor(name), &body)?.unwrap()[..32].to_vec())
}

pub fn assert_lanes(names: &[&str], instructions: &str, expected: impl Fn(u32) -> u32) {
    for name in names {
        let Some(found) = lanes_after(name, instructions) else { return };
        assert_eq!(found, Vec::from_iter((0..32).map(&expected)), "{name}: {instructions}");
    }
}

/// Puts a descriptor of the first buffer in `s[4:7]`.
pub fn buffer(processor: Processor, len: u32) -> String {
    let flags = match processor.family() {
        Gfx8 => 0x0802_0000,
        Gfx9 => 0x0002_0000,
        Gfx10 => 0x3101_4000,
        Gfx11 | Gfx12 => 0x3000_4000,
    };
    format!("s_mov_b64 s[4:5], s[2:3] | s_mov_b32 s6, {len} | s_mov_b32 s7, {flags}")
}

pub const LOAD_V2: &str = "buffer_load_dword v2, v1, s[4:7], 0 offen";
pub const LOAD_V3: &str = "buffer_load_dword v3, v1, s[4:7], 0 offen";
pub const STORE_V2: &str = "buffer_store_dword v2, v1, s[4:7], 0 offen";
