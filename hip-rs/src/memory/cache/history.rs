//! The large allocations since the cache began to evict, in which a loop's step can be recognised.

/// Room for several steps of a large model.
const MOST_ENTRIES: usize = 1 << 15;

/// One buffer's life, in the times of the layout's clock.
pub(super) struct Lifetime {
    pub(super) size: usize,
    pub(super) start: u64,
    /// `None` while the buffer lives.
    pub(super) end: Option<u64>,
    /// The bytes in large buffers just before it started.
    pub(super) level: usize,
    /// The most that the level had been by then.
    peak: usize,
}

#[derive(Default)]
pub(super) struct History {
    entries: Vec<Lifetime>,
    peak: usize,
    /// Nothing is recorded while this is 0, so a program with enough memory pays nothing.
    pub(super) evictions: usize,
    /// The time of the latest eviction, unless a repeated step has been reported since.
    unexplained: Option<u64>,
    /// Whether some step has had the same sizes and levels as the one before it.
    pub(super) repeats: bool,
}

impl History {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn note_eviction(&mut self, time: u64) {
        self.evictions += 1;
        self.unexplained = Some(time);
    }

    pub(super) fn note_start(&mut self, size: usize, level: usize, start: u64) {
        if self.entries.len() == MOST_ENTRIES {
            *self = History::default();
        }
        if self.evictions > 0 {
            self.entries.push(Lifetime { size, start, end: None, level, peak: self.peak });
            self.peak = self.peak.max(level + size);
        }
    }

    pub(super) fn note_end(&mut self, start: u64, end: u64) {
        if let Ok(index) = self.entries.binary_search_by_key(&start, |entry| entry.start) {
            self.entries[index].end = Some(end);
        }
    }

    /// The step that has just ended, if a request for `size` at `level` begins the next step of a
    /// loop that evicts. A step runs from one low point to an equal one, and repeats the one before.
    ///
    /// With `may_guess`, one that passed the highest peak will do though it repeats nothing. A
    /// second step differs from a first that made the optimiser's state.
    pub(super) fn finished_step(
        &mut self,
        size: usize,
        level: usize,
        may_guess: bool,
    ) -> Option<&[Lifetime]> {
        let (eviction, mut peak) = (self.unexplained?, level);
        let backwards = self.entries.iter().enumerate().rev();
        for (index, first) in backwards.take_while(|(_, entry)| entry.level >= level) {
            peak = peak.max(first.level + first.size);
            if (first.size, first.level) != (size, level) || eviction < first.start {
                continue;
            }
            let (earlier, step) = self.entries.split_at(index);
            if ends_with(earlier, step) {
                (self.repeats, self.unexplained) = (true, None);
                return Some(step);
            }
            // A point on the way up to the first peak is no low point, though it may come again.
            let follows_a_fall = 2 * first.peak.saturating_sub(level) >= peak - level;
            if may_guess && follows_a_fall && peak >= first.peak {
                return Some(step);
            }
        }
        None
    }
}

fn ends_with(earlier: &[Lifetime], step: &[Lifetime]) -> bool {
    let mut pairs = earlier.iter().rev().zip(step.iter().rev());
    earlier.len() >= step.len()
        && pairs.all(|(old, new)| (old.size, old.level) == (new.size, new.level))
}
