//! Whether a sibling's kernel fits a processor's vector registers.

use crate::error::{Error, ErrorKind, Result};
use crate::kernel::Kernel;
use crate::processor::{RegisterFile, register_file};
use crate::target::Target;

/// All of a workgroup's waves must be resident at once, or they wait at a barrier for ever.
pub(crate) fn check_registers(kernel: &Kernel, code: Target, gpu: Target) -> Result<()> {
    // The compiler has made it fit its own processor's.
    let is_smaller = |file: &RegisterFile| Some(file.registers) < code.vector_registers_per_simd();
    let Some(file) = register_file(gpu.processor).filter(is_smaller) else { return Ok(()) };
    const WORKGROUP_PROCESSOR_MODE: u32 = 1 << 29;
    let resources = kernel.resources();
    let simds = if resources & WORKGROUP_PROCESSOR_MODE != 0 { 4 } else { 2 };
    // In units of 32 lanes: a wave of 64 takes two for each of its registers.
    let asked = ((resources & 0x3f) + 1) * 8;
    let waves_each = file.registers / asked.next_multiple_of(file.step);
    let most_threads = waves_each * simds * kernel.wave_size();
    if kernel.max_workgroup_size() <= most_threads {
        return Ok(());
    }
    let message = format!(
        "kernel {:?}, built for {code}, takes {} vector registers for each of up to {} threads, and \
         the smaller register file of {gpu} holds {most_threads} such threads; build it with \
         --offload-arch={}",
        kernel.name(),
        kernel.vgpr_count(),
        kernel.max_workgroup_size(),
        gpu.processor
    );
    Err(Error::new(ErrorKind::TooManyRegisters, message))
}
