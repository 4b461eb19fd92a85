//! Code objects: parsed, chosen for a GPU, and loaded by the simulator.

#![no_main]

use hip_sim_isa::{Processor, Program};
use hsaco::{CodeObject, HipVersion};

/// The simulator really takes the memory that a segment asks for.
const MOST_LOADED: u64 = 1 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let gpu = ["gfx906:xnack-", "gfx1031", "gfx1102"][bytes.len() % 3].parse().unwrap();
    if let Ok(chosen) = hsaco::choose(&[bytes], gpu, HipVersion::new(6, 4)) {
        let parsed = CodeObject::parse(chosen.bytes()).unwrap();
        parsed.check_runs_on(gpu, HipVersion::new(6, 4)).unwrap();
    }

    let Ok(object) = CodeObject::parse(bytes) else { return };
    assert!(bytes.starts_with(object.bytes()));
    for kernel in object.kernels() {
        for argument in kernel.arguments() {
            assert!(argument.offset() + argument.size() <= kernel.kernarg_size());
        }
    }

    let last = object.segments().last().unwrap();
    if let Some(processor) = Processor::named(&object.target().processor())
        && last.address() + last.memory_size() <= MOST_LOADED
        && let Ok(program) = Program::load(object.bytes(), processor, |_| 1 << 32)
    {
        object.kernels().iter().for_each(|kernel| _ = program.kernel(kernel.name()));
    }
});
