//! Lays out one step of a loop in one segment, where buffers that never live together overlap.
//!
//! Cutting segments up as requests come can leave the free memory in pieces that are each too small,
//! and a loop that fits the device would then fail. A plan is known to fit before it is used.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::history::Lifetime;

/// The requests that share places: those of one size.
///
/// A buffer that outlives its step, such as new weights, must stay out of the segment. So where one
/// does, the requests of its size are also told apart by the [level](Lifetime::level) at which they come.
type Kind = (usize, Option<usize>);

pub(super) struct Plan {
    /// Each kind's places in the segment. A request takes the first that is idle.
    offsets: BTreeMap<Kind, Vec<usize>>,
    /// The size of the segment.
    pub(super) size: usize,
    /// The bytes that the step needs outside the segment, besides those that are live now.
    pub(super) outside: usize,
}

/// The times, in order, at which one place is in use.
type Turns = Vec<Range<u64>>;

impl Plan {
    pub(super) fn new(step: &[Lifetime]) -> Plan {
        let lasting = step.iter().filter(|buffer| buffer.end.is_none());
        let lasting: BTreeSet<_> = lasting.map(|buffer| (buffer.size, buffer.level)).collect();
        let lasting_sizes: BTreeSet<usize> = lasting.iter().map(|&(size, _)| size).collect();
        let (left_out, planned): (Vec<_>, Vec<_>) =
            step.iter().partition(|buffer| lasting.contains(&(buffer.size, buffer.level)));
        let places = places_by_kind(&planned, |buffer| {
            (buffer.size, lasting_sizes.contains(&buffer.size).then_some(buffer.level))
        });
        // One more of each size, since a lasting buffer is made before its forerunner is dropped.
        let others = places_by_kind(&left_out, |buffer| (buffer.size, None));
        let others = others.iter().map(|((size, _), places)| size * places.len());
        let outside = others.chain(lasting_sizes).sum();

        let mut plan = Plan { offsets: BTreeMap::new(), size: 0, outside };
        // In the order of their offsets.
        let mut placed: Vec<(Range<usize>, Turns)> = Vec::new();
        for (kind @ (size, _), places) in places.into_iter().rev() {
            for turns in places {
                let mut offset = 0;
                for (bytes, _) in placed.iter().filter(|(_, other)| coincide(&turns, other)) {
                    if offset + size <= bytes.start {
                        break;
                    }
                    offset = offset.max(bytes.end);
                }
                let index = placed.partition_point(|(bytes, _)| bytes.start < offset);
                placed.insert(index, (offset..offset + size, turns));
                plan.offsets.entry(kind).or_default().push(offset);
                plan.size = plan.size.max(offset + size);
            }
        }
        plan
    }

    pub(super) fn offsets(&self, size: usize, level: usize) -> &[usize] {
        let of_kind = |level| self.offsets.get(&(size, level));
        of_kind(None).or_else(|| of_kind(Some(level))).map_or(&[], Vec::as_slice)
    }
}

/// Gives each buffer that ends within the step the first idle place of its kind, as the cache will.
fn places_by_kind(
    buffers: &[&Lifetime],
    kind: impl Fn(&Lifetime) -> Kind,
) -> BTreeMap<Kind, Vec<Turns>> {
    let mut by_kind: BTreeMap<Kind, Vec<Turns>> = BTreeMap::new();
    for buffer in buffers {
        let Some(end) = buffer.end else { continue };
        let places = by_kind.entry(kind(buffer)).or_default();
        let is_idle = |turns: &Turns| turns.last().is_none_or(|last| last.end <= buffer.start);
        let index = places.iter().position(is_idle).unwrap_or(places.len());
        places.resize_with(places.len().max(index + 1), Turns::new);
        places[index].push(buffer.start..end);
    }
    by_kind
}

fn coincide(ours: &Turns, theirs: &Turns) -> bool {
    ours.iter().any(|turn| {
        let next = theirs.partition_point(|other| other.end <= turn.start);
        theirs.get(next).is_some_and(|other| other.start < turn.end)
    })
}
