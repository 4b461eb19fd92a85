//! Which processors can run one another's machine code.
//!
//! The rules follow the features and hardware workarounds in LLVM's processor definitions.

use crate::error::{Error, ErrorKind, Result};
use crate::kernel::Kernel;
use crate::processor::Processor;
use crate::target::Target;

/// The vector registers of one SIMD, counted for one lane of the waves that HIP uses.
#[derive(Clone, Copy)]
pub(crate) struct RegisterFile {
    pub(crate) registers: u32,
    /// A wave is given a multiple of this many.
    step: u32,
}

/// Whether code built for `code` has only instructions that `gpu` has, and every workaround that it
/// needs.
pub(crate) fn is_portable(code: Processor, gpu: Processor) -> bool {
    let (Some(from), Some(to)) = (code.number(), gpu.number()) else { return code.covers(gpu) };
    match (from, to) {
        // gfx904 and gfx906 fuse the mixed multiply-add that these round twice.
        (0x900 | 0x902 | 0x909 | 0x90c, 0x900 | 0x902 | 0x909 | 0x90c) => true,
        (0x1010, 0x1011..=0x1013) => true,
        (0x1030..=0x1036, 0x1030..=0x1036) => true,
        // These two need a workaround for user SGPRs, which the other two's code lacks.
        (0x1100 | 0x1102, 0x1100..=0x1103) | (0x1101 | 0x1103, 0x1101 | 0x1103) => true,
        _ => from == to,
    }
}

pub(crate) fn register_file(processor: Processor) -> Option<RegisterFile> {
    let (registers, step) = match processor.number()? {
        0x600..=0x906 | 0x909 | 0x90c => (256, 4),
        0x1010..=0x1013 => (1024, 8),
        0x1030..=0x1036 | 0x1102 | 0x1103 | 0x1150 | 0x1152 | 0x1153 => (1024, 16),
        0x1100 | 0x1101 | 0x1151 | 0x1200 | 0x1201 => (1536, 24),
        _ => return None,
    };
    Some(RegisterFile { registers, step })
}

/// All of a workgroup's waves must be resident at once, or they wait at a barrier for ever.
pub(crate) fn check_registers(kernel: &Kernel, code: Target, gpu: Target) -> Result<()> {
    // Before gfx10, siblings have equal register files.
    let Some(file) = register_file(gpu.processor).filter(|_| gpu.major() >= 10) else {
        return Ok(());
    };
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
