//! The captures that are under way. A capture only looks on: HIP's own capture mode is never entered.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use super::{Step, identity, not_replayable};
use crate::memory::{Memory, Mode, Region};
use crate::{Result, Stream, lock};

/// A buffer takes over a dropped one's memory if that is at most this many times its size.
const MOST_OVERSIZE: usize = 4;

/// At most one for each thread. Nothing that calls HIP is done under this lock.
static RECORDERS: Mutex<Vec<Recorder>> = Mutex::new(Vec::new());
/// Their number, so that other work pays one load.
static UNDER_WAY: AtomicUsize = AtomicUsize::new(0);

pub(crate) struct Recorder {
    thread: ThreadId,
    stream: Stream,
    is_paused: bool,
    refusal: Option<&'static str>,
    steps: Vec<Step>,
    /// By [`identity`].
    touched: BTreeMap<usize, Touched>,
    /// The size and identity of each memory that the step itself has allocated.
    temporaries: BTreeSet<(usize, usize)>,
    /// The identities of all that the thread has allocated meanwhile, in pauses too.
    new: BTreeSet<usize>,
}

struct Touched {
    memory: Arc<Memory>,
    /// `None` if it has only been allocated.
    mode: Option<Mode>,
}

pub(super) struct Recording {
    pub(super) steps: Vec<Step>,
    pub(super) touched: Vec<(Arc<Memory>, Mode)>,
}

impl Recorder {
    pub(crate) fn add<'a>(
        &mut self,
        step: Step,
        uses: impl IntoIterator<Item = (Region<'a>, Mode)>,
    ) {
        self.steps.push(step);
        for (region, mode) in uses {
            let Some(memory) = region.memory() else { continue };
            if memory.leased_bytes().is_none() {
                self.refuse(
                    "it uses memory from `DeviceBuffer::from_raw`, which a graph cannot keep",
                );
            }
            let touched = self.hold(memory);
            touched.mode = touched.mode.max(Some(mode));
        }
    }

    pub(super) fn refuse(&mut self, reason: &'static str) {
        self.refusal.get_or_insert(reason);
    }

    /// A replay would start from what a dropped buffer holds now, which is right only for the step's own
    /// temporaries and for tables that it has only read.
    fn check_dropped(&mut self) {
        let mut dropped = self.touched.iter().filter(|(_, each)| !each.memory.has_buffer());
        let reason = dropped.find_map(|(&key, Touched { memory, mode })| {
            let is_temporary = self.temporaries.contains(&(memory.leased_bytes()?, key));
            if !self.new.contains(&key) {
                Some("it drops a buffer that it was given; write that buffer in place")
            } else if !is_temporary && *mode == Some(Mode::Write) {
                Some("it overwrites and drops a buffer that it has made outside the capture")
            } else {
                None
            }
        });
        self.refusal = self.refusal.or(reason);
    }

    fn hold(&mut self, memory: &Arc<Memory>) -> &mut Touched {
        let unused = || Touched { memory: Arc::clone(memory), mode: None };
        self.touched.entry(identity(memory)).or_insert_with(unused)
    }

    fn is_noting(&self, stream: &Stream) -> bool {
        !self.is_paused && self.stream == *stream
    }

    /// The smallest temporary of at least `bytes` that nothing else holds any more.
    fn spare(&self, bytes: usize) -> Option<Arc<Memory>> {
        let sizes = (bytes, 0)..=(bytes.saturating_mul(MOST_OVERSIZE), usize::MAX);
        let mut all = self.temporaries.range(sizes).map(|(_, key)| &self.touched[key].memory);
        all.find(|memory| Memory::is_unshared(memory)).cloned()
    }
}

/// Calls `write` if this thread is capturing `stream`, on which it has work.
#[inline]
pub(crate) fn note(stream: &Stream, write: impl FnOnce(&mut Recorder)) {
    #[cold]
    fn look(stream: &Stream, write: impl FnOnce(&mut Recorder)) {
        let (thread, mut write) = (thread::current().id(), Some(write));
        for recorder in lock(&RECORDERS).iter_mut() {
            match (recorder.thread == thread, recorder.stream == *stream) {
                (true, _) if recorder.is_paused => {}
                (true, true) => write.take().into_iter().for_each(|write| write(recorder)),
                (true, false) => recorder.refuse("it uses another stream"),
                (false, true) => recorder.refuse("another thread has used its stream meanwhile"),
                (false, false) => {}
            }
        }
    }
    if UNDER_WAY.load(Ordering::Relaxed) > 0 {
        look(stream, write);
    }
}

/// Whether the work that this thread now queues on `stream` becomes part of a graph.
pub fn is_captured(stream: &Stream) -> bool {
    let mut is_noted = false;
    note(stream, |_| is_noted = true);
    is_noted
}

/// Memory for a new buffer of `bytes` on `stream`. A capture keeps all that it touches from the device's
/// cache, so it reuses its dropped temporaries itself.
#[inline]
pub(crate) fn temporary(
    stream: &Stream,
    bytes: usize,
    allocate: impl FnOnce() -> Result<Arc<Memory>>,
) -> Result<Arc<Memory>> {
    if UNDER_WAY.load(Ordering::Relaxed) == 0 {
        return allocate();
    }
    let spare = with_own(|own| own.is_noting(stream).then(|| own.spare(bytes))?).flatten();
    if let Some(spare) = spare {
        return Ok(spare);
    }
    let memory = allocate()?;
    with_own(|own| {
        own.new.insert(identity(&memory));
        if own.is_noting(stream) {
            own.temporaries.insert((bytes, identity(&memory)));
            own.hold(&memory);
        }
    });
    Ok(memory)
}

/// Makes the capture that this thread is making fail, whatever its stream.
pub fn forbid_replay_on_this_thread(reason: &'static str) {
    if UNDER_WAY.load(Ordering::Relaxed) > 0 {
        with_own(|recorder| (!recorder.is_paused).then(|| recorder.refuse(reason)));
    }
}

fn with_own<R>(action: impl FnOnce(&mut Recorder) -> R) -> Option<R> {
    let thread = thread::current().id();
    lock(&RECORDERS).iter_mut().find(|recorder| recorder.thread == thread).map(action)
}

/// The thread's capture, which ends when this is dropped.
pub(super) struct Capture(());

impl Capture {
    pub(super) fn begin(stream: &Stream) -> Result<Capture> {
        if with_own(|_| ()).is_some() {
            return Err(not_replayable("its thread is capturing another"));
        }
        lock(&RECORDERS).push(Recorder {
            thread: thread::current().id(),
            stream: stream.clone(),
            is_paused: false,
            refusal: None,
            steps: Vec::new(),
            touched: BTreeMap::new(),
            temporaries: BTreeSet::new(),
            new: BTreeSet::new(),
        });
        UNDER_WAY.fetch_add(1, Ordering::Relaxed);
        Ok(Capture(()))
    }

    pub(super) fn finish(self) -> Result<Recording> {
        let mut recorder = self.end().expect("it has begun");
        recorder.check_dropped();
        let Recorder { refusal, steps, touched, .. } = recorder;
        if let Some(reason) = refusal {
            return Err(not_replayable(reason));
        }
        let touched = touched.into_values().filter_map(|each| Some((each.memory, each.mode?)));
        Ok(Recording { steps, touched: touched.collect() })
    }

    fn end(&self) -> Option<Recorder> {
        let (thread, mut all) = (thread::current().id(), lock(&RECORDERS));
        let index = all.iter().position(|recorder| recorder.thread == thread)?;
        UNDER_WAY.fetch_sub(1, Ordering::Relaxed);
        Some(all.swap_remove(index))
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        self.end();
    }
}

/// While this lives, the thread's capture notes nothing.
pub(super) struct Pause {
    is_outermost: bool,
}

impl Pause {
    pub(super) fn begin() -> Pause {
        let is_outermost = UNDER_WAY.load(Ordering::Relaxed) > 0
            && with_own(|own| std::mem::replace(&mut own.is_paused, true)) == Some(false);
        Pause { is_outermost }
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        if self.is_outermost {
            with_own(|own| own.is_paused = false);
        }
    }
}
