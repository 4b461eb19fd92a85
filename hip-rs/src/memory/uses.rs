//! Which queued work may still touch an allocation, and the waits that keep it in order.
//!
//! Borrows, and for graphs claims, make sure that a write is never begun while another use is being queued.
//! Reads may be queued from several threads at once. Functions that call HIP expect the device to
//! be current.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::event::RawEvent;
use crate::stream::RawStream;
use crate::{Result, lock};

/// Beyond this, uses by streams that are gone are looked for. Weights that a new stream reads for
/// each request would otherwise keep all those streams alive.
const MANY_USES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mode {
    Read = 0,
    Write = 1,
}

/// How to wait for a use.
#[derive(Clone)]
pub(crate) enum End {
    /// By waiting for all that its stream holds.
    Tail,
    /// The same, until [`UseRecord::end`] supplies an event.
    Queuing,
    At(Arc<RawEvent>),
}

impl End {
    #[inline]
    pub(crate) fn wants_event(&self) -> bool {
        matches!(self, End::Queuing)
    }
}

#[derive(Clone)]
struct Use {
    stream: Arc<RawStream>,
    mode: Mode,
    end: End,
}

impl Use {
    fn conflicts_with(&self, mode: Mode) -> bool {
        (mode == Mode::Write || self.mode == Mode::Write) && !self.stream.is_finished()
    }

    fn is_on(&self, stream: &Arc<RawStream>) -> bool {
        Arc::ptr_eq(&self.stream, stream)
    }

    /// Only for a use that is fully queued, since its end is fixed from now on.
    fn event(&mut self) -> Result<Arc<RawEvent>> {
        if let End::At(event) = &self.end {
            return Ok(Arc::clone(event));
        }
        let event = RawEvent::at_tail(&self.stream)?;
        self.end = End::At(Arc::clone(&event));
        Ok(event)
    }
}

struct State {
    /// The last write, and for each stream its reads since then.
    uses: Vec<Use>,
    /// Whether one stream has had to wait for another. From then on each use gets its own event,
    /// because waiting for a stream's tail would serialise double buffering.
    crossed: bool,
    /// Whether a lost device may still be reading the memory.
    is_stranded: bool,
}

pub(crate) struct UseRecord {
    /// The [`key`] of a use that `state` already covers, or 0. Repeating it takes no lock.
    covered: AtomicUsize,
    /// How many launches that can raise an alarm the last write's stream had queued by then.
    written_after: AtomicU64,
    state: Mutex<State>,
}

/// A stream's address is even, which leaves the lowest bit for the mode.
#[inline]
fn key(stream: &Arc<RawStream>, mode: Mode) -> usize {
    Arc::as_ptr(stream).addr() | mode as usize
}

impl UseRecord {
    pub(super) fn new() -> UseRecord {
        // With room for the first use, so that a launch allocates nothing.
        let state = State { uses: Vec::with_capacity(1), crossed: false, is_stranded: false };
        UseRecord {
            covered: AtomicUsize::new(0),
            written_after: AtomicU64::new(0),
            state: Mutex::new(state),
        }
    }

    /// For memory that the host waits for, which should not have to wait for later work too.
    pub(super) fn with_an_event_for_each_use() -> UseRecord {
        let record = UseRecord::new();
        lock(&record.state).crossed = true;
        record
    }

    /// Makes `stream` wait for conflicting uses on other streams, and records the new use.
    #[inline]
    pub(crate) fn begin(&self, stream: &Arc<RawStream>, mode: Mode) -> Result<End> {
        let covered = self.covered.load(Ordering::Acquire);
        let is_covered = covered == key(stream, Mode::Write) || covered == key(stream, mode);
        let end = if is_covered { End::Tail } else { self.begin_uncovered(stream, mode)? };
        if mode == Mode::Write {
            self.written_after.store(stream.alarms().launches(), Ordering::Relaxed);
        }
        Ok(end)
    }

    fn begin_uncovered(&self, stream: &Arc<RawStream>, mode: Mode) -> Result<End> {
        let mut state = lock(&self.state);
        let is_own_read = |earlier: &Use| earlier.mode == Mode::Read && earlier.is_on(stream);
        let conflicts = |earlier: &Use| !earlier.is_on(stream) && earlier.conflicts_with(mode);

        // An earlier read on this stream has done the waiting that another read needs.
        let has_waited = mode == Mode::Read && state.uses.iter().any(is_own_read);
        if !has_waited {
            // Even a stream that has finished may have left a bad result here.
            let writes = state.uses.iter().filter(|earlier| earlier.mode == Mode::Write);
            for write in writes.filter(|write| !write.is_on(stream)) {
                stream
                    .alarms()
                    .follow(write.stream.alarms(), self.written_after.load(Ordering::Relaxed));
            }
        }
        if !has_waited && state.uses.iter().any(conflicts) {
            self.cross(&mut state, mode);
            for earlier in state.uses.iter_mut().filter(|earlier| conflicts(earlier)) {
                stream.wait(&*earlier.event()?)?;
            }
        }

        let mut end = if state.crossed { End::Queuing } else { End::Tail };
        if mode == Mode::Write {
            state.uses.clear();
        }
        if let Some(read) = state.uses.iter_mut().find(|earlier| is_own_read(earlier)) {
            // Another thread may still be queuing its read, which our event would not cover.
            if !matches!(read.end, End::At(_)) {
                end = End::Tail;
            }
            read.end = end.clone();
        } else {
            state.uses.push(Use { stream: Arc::clone(stream), mode, end: end.clone() });
        }
        if !state.crossed {
            self.covered.store(key(stream, mode), Ordering::Release);
        }
        if state.uses.len() > MANY_USES {
            state.uses.retain(|earlier| !earlier.stream.is_finished());
        }
        Ok(end)
    }

    fn cross(&self, state: &mut State, mode: Mode) {
        if std::mem::replace(&mut state.crossed, true) {
            return;
        }
        self.covered.store(0, Ordering::Release);
        // The write has stood for reads on its stream too, and one may be being queued right now.
        if mode == Mode::Read
            && let Some(write) = state.uses.iter().find(|earlier| earlier.mode == Mode::Write)
        {
            let stream = Arc::clone(&write.stream);
            state.uses.push(Use { stream, mode: Mode::Read, end: End::Tail });
        }
    }

    /// Supplies the event, recorded after the work was queued, that [`Self::begin`] asked for.
    pub(crate) fn end(&self, stream: &Arc<RawStream>, mode: Mode, event: &Arc<RawEvent>) {
        let mut state = lock(&self.state);
        let ours = state.uses.iter_mut().find(|open| open.is_on(stream) && open.mode == mode);
        if let Some(open) = ours.filter(|open| open.end.wants_event()) {
            open.end = End::At(Arc::clone(event));
        }
    }

    /// Forgets every use. The caller must hold the only borrow, and know that all have ended.
    pub(crate) fn clear(&self) {
        let mut state = lock(&self.state);
        self.covered.store(0, Ordering::Release);
        state.uses.clear();
    }

    /// Keeps the memory from ever being reused or freed.
    pub(crate) fn strand(&self) {
        lock(&self.state).is_stranded = true;
    }

    pub(super) fn is_stranded(&mut self) -> bool {
        self.state.get_mut().map_or(true, |state| state.is_stranded)
    }

    /// Whether `stream` could write without waiting for another.
    pub(super) fn is_only_on(&mut self, stream: &Arc<RawStream>) -> bool {
        self.state_mut().uses.iter().all(|earlier| earlier.is_on(stream))
    }

    /// A record of the same uses, for a part of the memory that is cut off while nobody owns it.
    pub(super) fn duplicate(&self) -> UseRecord {
        let mut copy = UseRecord::new();
        copy.state_mut().uses.clone_from(&lock(&self.state).uses);
        copy
    }

    /// Adds the uses of memory that is joined to this while nobody owns either. The next owner waits
    /// for reads and writes alike, so one use is kept for each stream.
    pub(super) fn absorb(&mut self, mut other: UseRecord) {
        *self.covered.get_mut() = 0;
        let uses = &mut self.state_mut().uses;
        for theirs in other.state_mut().uses.drain(..) {
            match uses.iter_mut().find(|ours| ours.is_on(&theirs.stream)) {
                // Which of the two ends later is not known.
                Some(ours) => ours.end = End::Tail,
                None => uses.push(theirs),
            }
        }
    }

    /// Lets go of the streams that have been dropped, and have done all their work.
    pub(super) fn forget_finished(&mut self) {
        let uses = &mut self.state_mut().uses;
        let before = uses.len();
        uses.retain(|earlier| !earlier.stream.is_finished());
        if uses.len() < before {
            // A new stream may get the address of the old one.
            *self.covered.get_mut() = 0;
        }
    }

    fn state_mut(&mut self) -> &mut State {
        self.state.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hands the memory to a new owner on `stream`, which comes after all the old owner's work.
    pub(super) fn inherit(&mut self, stream: &Arc<RawStream>) -> Result<()> {
        if self.state_mut().uses.is_empty() {
            self.state_mut().crossed = false;
            return Ok(());
        }
        // With no other stream to wait for, HIP is not called at all.
        let must_wait = !self.is_only_on(stream);
        let _entered = must_wait.then(|| stream.context().enter()).transpose()?;
        if must_wait {
            // The old contents are never read, so the new owner must not follow their writer's alarms.
            self.state_mut().uses.iter_mut().for_each(|earlier| earlier.mode = Mode::Read);
        }
        self.begin(stream, Mode::Write)?;

        let state = self.state_mut();
        state.crossed = false;
        state.uses.iter_mut().for_each(|write| write.end = End::Tail);
        self.covered.store(key(stream, Mode::Write), Ordering::Release);
        Ok(())
    }

    /// Fails if the work that led to the last write has raised an alarm. That write must have ended.
    pub(crate) fn check_alarms(&self) -> Result<()> {
        let state = lock(&self.state);
        let write = state.uses.iter().find(|earlier| earlier.mode == Mode::Write);
        write.map_or(Ok(()), |write| {
            write.stream.alarms().check(self.written_after.load(Ordering::Relaxed))
        })
    }

    /// Blocks until the host could use the memory in `mode`. The caller's borrow must allow that.
    pub(crate) fn wait_on_host(&self, mode: Mode) -> Result<()> {
        let state = lock(&self.state);
        let conflicting = state.uses.iter().filter(|earlier| earlier.conflicts_with(mode));
        let conflicting: Vec<Use> = conflicting.cloned().collect();
        // Other threads may queue reads meanwhile.
        drop(state);
        conflicting.iter().try_for_each(|earlier| match &earlier.end {
            End::At(event) => event.synchronize(),
            End::Tail | End::Queuing => earlier.stream.synchronize(),
        })
    }
}
