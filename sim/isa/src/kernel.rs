//! A decoded kernel, and how it is dispatched.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, atomic::AtomicU64};

use rayon::prelude::*;

use crate::code::Code;
use crate::count::{Counts, Meter};
use crate::descriptor::Descriptor;
use crate::launch::Launch;
use crate::loaded::Loaded;
use crate::source::DebugInformation;
use crate::workgroup::Worker;
use crate::{Allocation, Dispatch, Fault, FaultKind, LoadError, Memory, Processor, Statistics};

/// A kernel, whose code is decoded as it is first reached. Clones share it, and keep its program's
/// memory alive.
#[derive(Clone)]
pub struct Kernel {
    loaded: Arc<Loaded>,
    code: Arc<Code>,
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
        let loaded = Loaded { name: name.into(), descriptor, image, base, debug };
        Self { loaded: Arc::new(loaded), code: Arc::default() }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.loaded.name
    }

    pub(crate) fn loaded(&self) -> &Loaded {
        &self.loaded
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
        self.count(dispatch, memory, false)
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

    /// As [`run_leniently`](Self::run_leniently), but slower, and counts what the waves do.
    pub fn run_counting_leniently(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
    ) -> Result<Counts, Fault> {
        self.count(dispatch, memory, true)
    }

    fn count(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
        is_lenient: bool,
    ) -> Result<Counts, Fault> {
        let totals = Mutex::default();
        self.run_with(dispatch, memory, is_lenient, Some(&totals))?;
        Ok(totals.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn run_with(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
        is_lenient: bool,
        totals: Option<&Mutex<Counts>>,
    ) -> Result<Statistics, Fault> {
        let launch = Launch::new(&self.loaded, dispatch, memory).map_err(|detail| Fault {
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
                || Worker::new(&launch, &self.code, is_lenient, totals.map(Meter::new)),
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
