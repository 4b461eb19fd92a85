//! Whether a sibling's kernel fits a processor's vector registers.

use crate::error::{Error, ErrorKind, Result};
use crate::kernel::Kernel;
use crate::processor::Processor;
use crate::target::Target;

/// The vector registers of one SIMD, counted for one lane of the waves that HIP uses.
#[derive(Clone, Copy)]
pub(crate) struct RegisterFile {
    pub(crate) registers: u32,
    /// A wave is given a multiple of this many.
    pub(crate) step: u32,
}

pub(crate) fn register_file(processor: Processor) -> Option<RegisterFile> {
    let (registers, step) = match processor.facts().and(processor.number())? {
        0x600..=0x909 | 0x90c => (256, 4),
        0x90a | 0x940..=0x950 => (512, 8),
        0x1010..=0x1013 => (1024, 8),
        0x1030..=0x1036 | 0x1102 | 0x1103 | 0x1150 | 0x1152..=0x1154 | 0x1250 | 0x1251 => {
            (1024, 16)
        }
        0x1100 | 0x1101 | 0x1151 | 0x1200 | 0x1201 => (1536, 24),
        _ => return None,
    };
    Some(RegisterFile { registers, step })
}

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
