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
use crate::{
    Allocation, Dispatch, Fault, FaultKind, LoadError, Memory, Processor, Region, Sample,
    Statistics,
};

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

    /// The processor that it was loaded for.
    pub fn processor(&self) -> Processor {
        self.loaded.descriptor.processor
    }

    pub(crate) fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    /// Runs every workgroup to its end, on rayon's threads.
    ///
    /// Addresses from `0xffff_0000_0000` up are taken for the arguments and the dispatch packet.
    pub fn run(&self, dispatch: &Dispatch<'_>, memory: &dyn Memory) -> Result<Statistics, Fault> {
        self.run_with(dispatch, memory, false)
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
        self.run_with(dispatch, memory, true)
    }

    /// As [`run_leniently`](Self::run_leniently), but slower, and counts what the waves do.
    pub fn run_counting_leniently(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
    ) -> Result<Counts, Fault> {
        self.count(dispatch, memory, true)
    }

    /// Leniently runs only the few workgroups that an estimate needs, so the results are garbage.
    /// They may read memory that the others should have written.
    pub fn sample(&self, dispatch: &Dispatch<'_>, memory: &dyn Memory) -> Result<Sample, Fault> {
        let (dispatch, memory) =
            (Dispatch { race_check_limit: 0, ..*dispatch }, AllWritten(memory));
        let launch = self.launch(&dispatch, &memory)?;
        let numbers = Vec::from_iter(Sample::numbers(launch.workgroup_count));
        Ok(self.count_workgroups(&launch, numbers.into_par_iter(), true)?.sample)
    }

    fn count(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
        is_lenient: bool,
    ) -> Result<Counts, Fault> {
        let launch = self.launch(dispatch, memory)?;
        self.count_workgroups(&launch, (0..launch.workgroup_count).into_par_iter(), is_lenient)
    }

    fn count_workgroups(
        &self,
        launch: &Launch<'_>,
        numbers: impl ParallelIterator<Item = usize>,
        is_lenient: bool,
    ) -> Result<Counts, Fault> {
        let mut totals = Counts::default();
        totals.sample = Sample::empty(launch);
        let totals = Mutex::new(totals);
        self.run_workgroups(launch, numbers, is_lenient, Some(&totals))?;
        Ok(totals.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn run_with(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &dyn Memory,
        is_lenient: bool,
    ) -> Result<Statistics, Fault> {
        let launch = self.launch(dispatch, memory)?;
        self.run_workgroups(&launch, (0..launch.workgroup_count).into_par_iter(), is_lenient, None)
    }

    fn launch<'a>(
        &'a self,
        dispatch: &'a Dispatch<'a>,
        memory: &'a dyn Memory,
    ) -> Result<Launch<'a>, Fault> {
        Launch::new(&self.loaded, dispatch, memory).map_err(|detail| Fault {
            kind: FaultKind::InvalidDispatch,
            kernel: self.name().into(),
            detail,
            site: None,
            rival: None,
        })
    }

    fn run_workgroups(
        &self,
        launch: &Launch<'_>,
        numbers: impl ParallelIterator<Item = usize>,
        is_lenient: bool,
        totals: Option<&Mutex<Counts>>,
    ) -> Result<Statistics, Fault> {
        let (waves, instructions) = (AtomicU64::new(0), AtomicU64::new(0));
        let first_fault = numbers
            .map_init(
                || Worker::new(launch, &self.code, is_lenient, totals.map(Meter::new)),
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

/// Memory in which no byte counts as unwritten.
struct AllWritten<'a>(&'a dyn Memory);

impl Memory for AllWritten<'_> {
    fn region(&self, address: u64) -> Option<Region<'_>> {
        self.0.region(address).map(|region| Region { written: None, ..region })
    }
}
