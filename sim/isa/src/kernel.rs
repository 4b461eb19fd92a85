//! A decoded kernel, and how it is dispatched.

use std::sync::Arc;

use crate::{Allocation, Fault, FaultKind, LoadError, Memory, Processor};

/// One launch of a kernel.
#[derive(Clone, Copy, Debug)]
pub struct Dispatch<'a> {
    /// The grid in work-items, as in an AQL packet: HIP's grid times its block.
    pub grid: [u32; 3],
    /// The workgroup in work-items.
    pub workgroup: [u32; 3],
    /// Bytes of LDS on top of the kernel's own.
    pub dynamic_lds: u32,
    /// The whole kernel argument segment, hidden arguments included.
    pub kernarg: &'a [u8],
    /// How many instructions one wave may execute before it is taken never to end.
    pub instruction_budget: u64,
}

impl Dispatch<'_> {
    /// Far more than a wave of a sound kernel needs, and spent in seconds.
    pub const DEFAULT_INSTRUCTION_BUDGET: u64 = 1 << 28;
}

/// What a dispatch did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Waves run.
    pub waves: u64,
    /// Instructions executed, each counted once a wave.
    pub instructions: u64,
}

/// A decoded kernel. Clones share it, and keep its program's memory alive.
#[derive(Clone)]
pub struct Kernel(Arc<(String, Processor)>);

impl Kernel {
    /// Decodes the kernel whose descriptor someone else has loaded at `descriptor` in `memory`.
    pub fn at(
        processor: Processor,
        name: &str,
        _descriptor: u64,
        _memory: &dyn Memory,
    ) -> Result<Self, LoadError> {
        Ok(Self(Arc::new((name.to_owned(), processor))))
    }

    pub(crate) fn in_image(
        processor: Processor,
        name: &str,
        descriptor: u64,
        image: &[Arc<Allocation>],
        _base: u64,
    ) -> Result<Self, LoadError> {
        Self::at(processor, name, descriptor, &image.to_vec())
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.0
    }

    /// Runs every workgroup to its end, on rayon's threads.
    ///
    /// Addresses from `0xffff_0000_0000` up are taken for the arguments and the dispatch packet.
    pub fn run(&self, _dispatch: &Dispatch<'_>, _memory: &dyn Memory) -> Result<Statistics, Fault> {
        let detail = format!("{:?} cannot be executed yet", self.0.1.generation);
        Err(Fault {
            kind: FaultKind::Unimplemented,
            kernel: self.name().into(),
            detail,
            site: None,
        })
    }
}
