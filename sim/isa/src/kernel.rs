//! A decoded kernel, and how it is dispatched.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, atomic::AtomicU64};

use rayon::prelude::*;

use crate::code::Code;
use crate::count::{Counts, Meter};
use crate::descriptor::Descriptor;
use crate::launch::Launch;
use crate::source::DebugInformation;
use crate::workgroup::Worker;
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
    /// Races are looked for in allocations of up to this many bytes.
    pub race_check_limit: usize,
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

/// A kernel, whose code is decoded as it is first reached. Clones share it, and keep its program's
/// memory alive.
#[derive(Clone)]
pub struct Kernel(Arc<Loaded>);

pub(crate) struct Loaded {
    pub name: String,
    pub descriptor: Descriptor,
    pub code: Code,
    /// The program's segments, and where its address 0 was put.
    pub image: Vec<Arc<Allocation>>,
    pub base: u64,
    pub debug: Arc<DebugInformation>,
}

impl Kernel {
    /// The kernel whose descriptor someone else has loaded at `descriptor` in `memory`.
    pub fn at(
        processor: Processor,
        name: &str,
        descriptor: u64,
        memory: &dyn Memory,
    ) -> Result<Self, LoadError> {
        let descriptor = Descriptor::read(processor, descriptor, memory)?;
        Ok(Self::new(name, descriptor, Vec::new(), 0, Arc::default()))
    }

    pub(crate) fn new(
        name: &str,
        descriptor: Descriptor,
        image: Vec<Arc<Allocation>>,
        base: u64,
        debug: Arc<DebugInformation>,
    ) -> Self {
        let (name, code) = (name.into(), Code::default());
        Self(Arc::new(Loaded { name, descriptor, code, image, base, debug }))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn loaded(&self) -> &Loaded {
        &self.0
    }

    /// Runs every workgroup to its end, on rayon's threads.
    ///
    /// Addresses from `0xffff_0000_0000` up are taken for the arguments and the dispatch packet.
    pub fn run(&self, dispatch: &Dispatch<'_>, memory: &dyn Memory) -> Result<Statistics, Fault> {
        self.run_with(dispatch, memory, false, None)
    }

    /// As [`run`](Self::run), but slower, and counts what the waves do.
    pub fn run_counting(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
    ) -> Result<Counts, Fault> {
        let totals = Mutex::default();
        self.run_with(dispatch, memory, false, Some(&totals))?;
        Ok(totals.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// As [`run`](Self::run), but allows what some of AMD's kernels do: read LDS that was never
    /// written, which gives NaNs; store beyond its end, which the hardware drops; reach a barrier
    /// with a read of it outstanding; and mark a buffer of device memory as non-volatile.
    pub fn run_leniently(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
    ) -> Result<Statistics, Fault> {
        self.run_with(dispatch, memory, true, None)
    }

    fn run_with(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
        is_lenient: bool,
        totals: Option<&Mutex<Counts>>,
    ) -> Result<Statistics, Fault> {
        let launch = Launch::new(&self.0, dispatch, memory).map_err(|detail| Fault {
            kind: FaultKind::InvalidDispatch,
            kernel: self.name().into(),
            detail,
            site: None,
            rival: None,
        })?;
        let (waves, instructions) = (AtomicU64::new(0), AtomicU64::new(0));
        let first_fault = (0..launch.workgroup_count)
            .into_par_iter()
            .map_init(
                || Worker::new(&launch, is_lenient, totals.map(Meter::new)),
                Worker::run_workgroup,
            )
            .find_map_first(|outcome| {
                let counted = outcome.map(|statistics| {
                    waves.fetch_add(statistics.waves, Relaxed);
                    instructions.fetch_add(statistics.instructions, Relaxed);
                });
                counted.err()
            });
        let (waves, instructions) = (waves.into_inner(), instructions.into_inner());
        first_fault.map_or(Ok(Statistics { waves, instructions }), Err)
    }
}
