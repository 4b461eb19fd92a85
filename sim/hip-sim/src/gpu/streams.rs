//! Streams as queues of operations, and the events that order them.
//!
//! Work runs as late as HIP allows: only when the host waits for it, directly or through an event.
//! So a missing wait gives the wrong order every time, not once in a while. With a seed, any
//! stream may also get ahead at any time.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::handles::{Handle, Handles};
use super::work::Work;
use crate::failure::{Outcome, failure, require};

/// A stream with this much queued is run before it takes more, which bounds its memory.
const QUEUE_DEPTH: usize = 1024;

/// A point in a stream.
pub(super) struct Marker {
    stream: Handle,
    reached: OnceLock<Instant>,
}

impl Marker {
    /// Its stream, unless it has been reached.
    pub(super) fn pending_in(&self) -> Option<Handle> {
        self.reached.get().is_none().then_some(self.stream)
    }
}

pub(super) enum Operation {
    Run(Work),
    Reach(Arc<Marker>),
    WaitFor(Arc<Marker>),
}

struct Event {
    is_timed: bool,
    /// Where it was last recorded.
    marker: Option<Arc<Marker>>,
}

pub(crate) struct Streams {
    queues: Handles<VecDeque<Operation>>,
    events: Handles<Event>,
    /// With the chance that one more step is taken which nothing has waited for.
    random: Option<(Rng, f32)>,
}

impl Streams {
    pub(super) fn new(seed: Option<u64>) -> Self {
        // Some seeds leave work queued for long, and others run it almost at once.
        let random =
            seed.map(Rng::with_seed).map(|mut random| (random.fork(), 0.6 * random.f32().powi(2)));
        Self { queues: Handles::new("stream"), events: Handles::new("event"), random }
    }

    pub(crate) fn create(&mut self) -> Handle {
        self.queues.insert(VecDeque::new())
    }

    /// Forgets a stream, which must have been run to its end.
    pub(super) fn remove(&mut self, stream: Handle) -> Outcome {
        self.queues.remove(stream).map(drop)
    }

    pub(super) fn all(&self) -> Vec<Handle> {
        self.queues.all()
    }

    pub(super) fn is_full(&self, stream: Handle) -> Outcome<bool> {
        Ok(self.queues.get(stream)?.len() >= QUEUE_DEPTH)
    }

    pub(super) fn push(&mut self, stream: Handle, operation: Operation) -> Outcome {
        self.queues.get_mut(stream)?.push_back(operation);
        Ok(())
    }

    /// Marks the present end of `stream`.
    pub(super) fn mark(&mut self, stream: Handle) -> Outcome<Arc<Marker>> {
        let marker = Arc::new(Marker { stream, reached: OnceLock::new() });
        self.push(stream, Operation::Reach(Arc::clone(&marker)))?;
        Ok(marker)
    }

    /// Passes to `run`, in order, the work that must precede `goal`. With no seed, that is all.
    pub(super) fn run_until(
        &mut self,
        goal: Arc<Marker>,
        run: impl Fn(Work) -> Outcome + Copy,
    ) -> Outcome {
        while let Some(stream) = goal.pending_in() {
            let was_busy = self.advance(stream, run)?;
            assert!(was_busy, "a marker stays in its stream until it is reached");
            self.run_at_random(run)?;
        }
        Ok(())
    }

    pub(super) fn run_at_random(&mut self, run: impl Fn(Work) -> Outcome + Copy) -> Outcome {
        while let Some((random, chance)) = &mut self.random
            && random.f32() < *chance
            && let Some(stream) = random.choice(self.queues.all())
        {
            self.advance(stream, run)?;
        }
        Ok(())
    }

    /// Takes the next step of `stream`, or of one that it waits for. `false` if it is empty.
    pub(super) fn advance(
        &mut self,
        mut stream: Handle,
        run: impl Fn(Work) -> Outcome,
    ) -> Outcome<bool> {
        // A wait names a marker that was queued before it, so these never form a cycle.
        while let Some(Operation::WaitFor(marker)) = self.queues.get(stream)?.front()
            && let Some(other) = marker.pending_in()
        {
            stream = other;
        }
        match self.queues.get_mut(stream)?.pop_front() {
            Some(Operation::Run(work)) => run(work)?,
            Some(Operation::Reach(marker)) => _ = marker.reached.set(Instant::now()),
            Some(Operation::WaitFor(_)) => {}
            None => return Ok(false),
        }
        Ok(true)
    }

    pub(crate) fn create_event(&mut self, is_timed: bool) -> Handle {
        self.events.insert(Event { is_timed, marker: None })
    }

    /// Queued waits for the event keep their meaning.
    pub(crate) fn destroy_event(&mut self, event: Handle) -> Outcome {
        self.events.remove(event).map(drop)
    }

    pub(super) fn record(&mut self, event: Handle, stream: Handle) -> Outcome {
        let marker = self.mark(stream)?;
        self.events.get_mut(event)?.marker = Some(marker);
        Ok(())
    }

    /// `None` for an event that has not been recorded.
    pub(super) fn marker_of(&self, event: Handle) -> Outcome<Option<Arc<Marker>>> {
        Ok(self.events.get(event)?.marker.clone())
    }

    /// The host's time between two events, in milliseconds. It says nothing about a real GPU's.
    pub(crate) fn elapsed_ms(&self, start: Handle, stop: Handle) -> Outcome<f32> {
        let (start, stop) = (self.time_of(start)?, self.time_of(stop)?);
        let ms = |duration: Duration| duration.as_secs_f32() * 1e3;
        Ok(ms(stop.saturating_duration_since(start)) - ms(start.saturating_duration_since(stop)))
    }

    fn time_of(&self, event: Handle) -> Outcome<Instant> {
        let event = self.events.get(event)?;
        require!(event.is_timed, hipErrorInvalidHandle, "the event was created without timing");
        let Some(marker) = &event.marker else {
            return Err(failure!(hipErrorInvalidHandle, "the event has not been recorded"));
        };
        let reached = marker.reached.get().copied();
        reached.ok_or_else(|| failure!(hipErrorNotReady, "nothing has waited for the event yet"))
    }
}
