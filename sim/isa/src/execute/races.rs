//! Finds races in device memory, and accesses that a cache keeps from an earlier store.
//!
//! For the length of a launch, each word remembers its last write, and two of its reads or atomic
//! updates that nothing orders. That is enough for any later access to meet one that it races with.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::caches::{Caches, Route};
use super::space::{PRIVATE_APERTURE, SHARED_APERTURE, is_in};
use super::wave::lanes_in;
use crate::fault::{Checked, Place, Violation};
use crate::semantics::Touch;
use crate::{FaultKind, Memory};

/// After this many reads by lanes, an allocation is taken for an input until the launch writes it.
const READS_BEFORE_A_WRITE: u64 = 1 << 16;

/// The lowest bit and the width of a field of a [`Stamp`].
type Field = (u32, u32);
const BYTES: Field = (0, 4);
const TOUCH: Field = (4, 2);
const TRACE: Field = (6, 17);
const WAVE: Field = (23, 5);
const BARRIERS: Field = (28, 16);
const WORKGROUP: Field = (44, 20);

/// One access to some bytes of a word. Zero stands for none.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp(u64);

impl Stamp {
    fn get(self, (lowest, width): Field) -> u64 {
        self.0 >> lowest & ((1 << width) - 1)
    }

    /// Sets a field that is still zero. `None` if the value does not fit.
    fn with(self, (lowest, width): Field, value: u64) -> Option<Self> {
        (value >> width == 0).then_some(Self(self.0 | value << lowest))
    }

    fn touch(self) -> Touch {
        [Touch::Read, Touch::Write, Touch::Update][self.get(TOUCH) as usize]
    }

    fn shares(self, other: Self, field: Field) -> bool {
        self.get(field) == other.get(field)
    }

    /// Whether both are of one wave, between the same two barriers.
    fn shares_turn(self, other: Self) -> bool {
        self.0 >> WAVE.0 == other.0 >> WAVE.0
    }

    fn is_ordered_with(self, other: Self) -> bool {
        self.shares(other, WORKGROUP) && (self.shares(other, WAVE) || !self.shares(other, BARRIERS))
    }

    /// Whether the order of the two matters.
    fn conflicts_with(self, other: Self) -> bool {
        self.get(BYTES) & other.get(BYTES) != 0 && self.touch().conflicts_with(other.touch())
    }

    /// Takes the place of `earlier`, and its bytes too if it is the same kind of access in one turn.
    fn after(self, earlier: Self) -> Self {
        let is_same = self.shares_turn(earlier) && self.shares(earlier, TOUCH);
        Self(self.0 | if is_same { earlier.get(BYTES) } else { 0 })
    }
}

/// A word's last write, the value written, and two of its other accesses.
type Word = [AtomicU64; 4];

/// Records a read or an update, and gives the accesses that it must be compared with.
#[inline]
fn share([write, _, first, second]: &Word, stamp: Stamp) -> [Stamp; 3] {
    let [a, b] = loop {
        let [a, b] = [first, second].map(|slot| Stamp(slot.load(SeqCst)));
        let (slot, old) = if b.0 != 0 && !a.shares(b, WORKGROUP) {
            // Whoever comes next is outside one of these two workgroups.
            break [a, b];
        } else if a.0 == 0 || stamp.is_ordered_with(a) {
            (first, a)
        } else {
            (second, b)
        };
        if slot.compare_exchange(old.0, stamp.after(old).0, SeqCst, Relaxed).is_ok() {
            break [a, b];
        }
    };
    // Loaded last, so that of a read and a write on two threads at least one sees the other.
    [Stamp(write.load(SeqCst)), a, b]
}

/// As [`share`], for a write. The caller holds the allocation's lock.
#[inline]
fn overwrite([write, value, first, second]: &Word, stamp: Stamp, new: u32) -> [Stamp; 3] {
    let (last, old) = (Stamp(write.load(Relaxed)), value.load(Relaxed) as u32);
    let bits =
        |bytes: u64| u32::from_le_bytes([0, 1, 2, 3].map(|at| 0xff * (bytes >> at & 1) as u8));
    let own = bits(stamp.get(BYTES));
    value.store((old & !own | new & own).into(), Relaxed);
    write.store(stamp.after(last).0, SeqCst);
    let differs = (old ^ new) & own & bits(last.get(BYTES)) != 0;
    let [a, b] = [first, second].map(|slot| Stamp(slot.load(SeqCst)));
    [if differs { last } else { Stamp(0) }, a, b]
}

struct Shadow {
    addresses: Range<u64>,
    /// Empty for an allocation that is not checked.
    words: Box<[Word]>,
    writing: Mutex<()>,
    is_written: AtomicBool,
    reads: AtomicU64,
}

impl Shadow {
    /// Whether to record an access. A kernel spends its time reading inputs, which cannot race.
    fn follows(&self, touch: Touch, lanes: u64) -> bool {
        if self.words.is_empty() || self.is_written.load(Relaxed) {
            return !self.words.is_empty();
        }
        if touch != Touch::Read {
            self.is_written.store(true, Relaxed);
            return true;
        }
        let has_room = self.reads.load(Relaxed) < READS_BEFORE_A_WRITE;
        if has_room {
            self.reads.fetch_add(lanes.count_ones().into(), Relaxed);
        }
        has_room
    }
}

/// What all the workgroups of a launch have done.
#[derive(Default)]
pub(crate) struct History {
    largest_allocation: usize,
    shadows: Mutex<BTreeMap<u64, Arc<Shadow>>>,
    /// A number for each instruction that has made an access, with the calls that led to it.
    traces: Mutex<BTreeMap<Vec<u64>, u64>>,
}

impl History {
    pub fn new(largest_allocation: usize) -> Self {
        Self { largest_allocation, ..Self::default() }
    }

    fn shadow(&self, address: u64, memory: &dyn Memory) -> Option<Arc<Shadow>> {
        let region = memory.region(address)?;
        let is_checked = !region.read_only && region.len <= self.largest_allocation;
        let mut shadows = lock(&self.shadows);
        let shadow = shadows.entry(region.base).or_insert_with(|| {
            let words = if is_checked { region.len.div_ceil(4) } else { 0 };
            Arc::new(Shadow {
                addresses: region.base..region.base + region.len as u64,
                words: bytemuck::zeroed_slice_box(words),
                writing: Mutex::new(()),
                is_written: AtomicBool::new(false),
                reads: AtomicU64::new(0),
            })
        });
        Some(Arc::clone(shadow))
    }

    /// The two accesses race, unless `staleness` says how a cache comes between them.
    #[cold]
    fn fault(
        &self,
        [own, other]: [Stamp; 2],
        staleness: Option<&str>,
        word: u64,
        len: u64,
    ) -> Box<Violation> {
        let byte = 4 * word + u64::from((own.get(BYTES) & other.get(BYTES)).trailing_zeros());
        let (kind, who, why) = match staleness {
            Some(why) if own.shares(other, WAVE) => (FaultKind::StaleCache, "this wave", why),
            Some(why) => (FaultKind::StaleCache, "another wave", why),
            None if own.shares(other, WORKGROUP) => {
                (FaultKind::GlobalRace, "another wave", "with no barrier between")
            }
            None => (FaultKind::GlobalRace, "another workgroup", "in the same launch"),
        };
        let mut violation = kind.because(format!(
            "it {} byte {byte} of an allocation of {len} bytes, which {who} {}, {why}",
            own.touch().verb(),
            other.touch().verb()
        ));
        let traces = lock(&self.traces);
        let trace = traces.iter().find(|(_, number)| **number == other.get(TRACE));
        violation.rival = trace.map(|(trace, _)| Place {
            trace: trace.clone(),
            workgroup: other.get(WORKGROUP) as usize,
            wave: other.get(WAVE) as usize,
            lane: None,
        });
        violation
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One memory instruction of the running wave.
pub(super) struct Accesses<'a> {
    pub touch: Touch,
    pub route: Route,
    pub bytes: usize,
    pub addresses: &'a [u64],
    pub lanes: u64,
    /// The calls that the wave is inside, and the instruction's own address.
    pub calls: &'a [u64],
    pub instruction: u64,
}

/// One thread's view of the [`History`].
pub(crate) struct Races<'a> {
    history: &'a History,
    memory: &'a dyn Memory,
    /// The running wave. `None` if it is not followed.
    turn: Option<Stamp>,
    /// Whether the workgroup may have learnt, through memory, that others are done with something.
    pub(super) has_synchronised: bool,
    pub(super) caches: Caches,
    /// Copies of the history's, which spare the threads its locks.
    shadows: Vec<Arc<Shadow>>,
    traces: BTreeMap<Vec<u64>, u64>,
    trace: Vec<u64>,
}

impl<'a> Races<'a> {
    pub(super) fn new(history: &'a History, memory: &'a dyn Memory, caches: Caches) -> Self {
        let (shadows, traces, trace) = Default::default();
        Self {
            history,
            memory,
            turn: None,
            has_synchronised: false,
            caches,
            shadows,
            traces,
            trace,
        }
    }

    pub fn start_turn(&mut self, workgroup: usize, barriers: u64, wave: usize) {
        self.has_synchronised &= (barriers, wave) != (0, 0);
        self.caches.start_turn(barriers, wave);
        let fields = [(WORKGROUP, workgroup as u64), (BARRIERS, barriers), (WAVE, wave as u64)];
        let turn =
            fields.into_iter().try_fold(Stamp(0), |stamp, (field, value)| stamp.with(field, value));
        self.turn = turn.filter(|_| self.history.largest_allocation > 0);
    }

    pub fn stop(&mut self) {
        self.turn = None;
    }

    /// `stored` gives a byte of what a lane writes. An address outside memory is left to fault.
    pub(super) fn check(
        &mut self,
        accesses: &Accesses<'_>,
        stored: impl Fn(usize, usize) -> u8,
    ) -> Checked {
        let mut rest = if self.turn.is_some() { accesses.lanes } else { 0 };
        while let Some(first) = lanes_in(rest).next() {
            let Some(index) = self.find_shadow(accesses.addresses[first]) else {
                rest &= rest - 1;
                continue;
            };
            let Range { start, end } = self.shadows[index].addresses;
            let inside =
                accesses.addresses.iter().rev().map(|at| at.wrapping_sub(start) < end - start);
            let lanes = rest & inside.fold(0, |lanes, is_inside| lanes << 1 | u64::from(is_inside));
            rest &= !lanes;
            if self.shadows[index].follows(accesses.touch, lanes)
                && let Some(stamp) = self.stamp(accesses)
            {
                self.check_in(
                    &self.shadows[index],
                    &Accesses { lanes, ..*accesses },
                    stamp,
                    &stored,
                )?;
            }
        }
        Ok(())
    }

    fn check_in(
        &self,
        shadow: &Shadow,
        accesses: &Accesses<'_>,
        stamp: Stamp,
        stored: impl Fn(usize, usize) -> u8,
    ) -> Checked {
        let Range { start: base, end: limit } = shadow.addresses;
        let _writing = (accesses.touch == Touch::Write).then(|| lock(&shadow.writing));
        for lane in lanes_in(accesses.lanes) {
            let start = (accesses.addresses[lane] - base) as usize;
            let end = start + accesses.bytes;
            for (index, word) in (start / 4..end.div_ceil(4)).zip(&shadow.words[start / 4..]) {
                let bytes = start.max(4 * index)..end.min(4 * index + 4);
                let stamp = Stamp(stamp.0 | ((1 << bytes.len()) - 1) << (bytes.start % 4));
                let others = if accesses.touch == Touch::Write {
                    let value = bytes.map(|at| u32::from(stored(lane, at - start)) << (at % 4 * 8));
                    overwrite(word, stamp, value.sum())
                } else {
                    share(word, stamp)
                };
                for other in others {
                    if self.has_synchronised || !stamp.conflicts_with(other) {
                        continue;
                    }
                    let staleness = self.staleness(stamp, other, accesses.route);
                    if staleness.is_some() || !stamp.is_ordered_with(other) {
                        let (word, len) = (index as u64, limit - base);
                        let fault = self.history.fault([stamp, other], staleness, word, len);
                        return Err(fault.in_lane(lane));
                    }
                }
            }
        }
        Ok(())
    }

    /// How a cache may hide `earlier` from `own`, if it is a store that the program puts first.
    fn staleness(&self, own: Stamp, earlier: Stamp, route: Route) -> Option<&'static str> {
        if !own.is_ordered_with(earlier) || earlier.touch() == Touch::Read {
            return None;
        }
        let store = (earlier.get(WAVE) as usize, earlier.get(BARRIERS));
        self.caches.may_hide(store, own.touch(), route)
    }

    fn find_shadow(&mut self, address: u64) -> Option<usize> {
        if is_in(SHARED_APERTURE, address) || is_in(PRIVATE_APERTURE, address) {
            return None;
        }
        self.shadows.iter().position(|shadow| shadow.addresses.contains(&address)).or_else(|| {
            self.shadows.push(self.history.shadow(address, self.memory)?);
            Some(self.shadows.len() - 1)
        })
    }

    fn stamp(&mut self, accesses: &Accesses<'_>) -> Option<Stamp> {
        self.trace.clear();
        self.trace.extend(accesses.calls.iter().chain([&accesses.instruction]));
        let number = self.traces.get(&self.trace).copied().or_else(|| {
            let mut all = lock(&self.history.traces);
            let next = Some(all.len() as u64).filter(|next| next >> TRACE.1 == 0)?;
            let number = *all.entry(self.trace.clone()).or_insert(next);
            self.traces.insert(self.trace.clone(), number);
            Some(number)
        })?;
        self.turn?.with(TRACE, number)?.with(TOUCH, accesses.touch as u64)
    }
}
