//! Lays out one step of a loop in a large segment, where buffers that never live together overlap.
//!
//! Cutting segments up as requests come can leave the free memory in pieces that are each too small,
//! and a loop that fits the device would then fail. A plan is known to fit before it is used.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::history::Lifetime;

/// The requests that share places: those of one size.
///
/// A buffer that outlives its step, such as new weights, must stay out of the plan. So where one
/// does, the requests of its size are also told apart by their [level](Lifetime::level).
type Kind = (usize, Option<usize>);

pub(super) struct Place {
    /// An index into the plan's `segment_sizes`.
    pub(super) segment: usize,
    pub(super) offset: usize,
}

pub(super) struct Plan {
    places: BTreeMap<Kind, Vec<Place>>,
    /// The size and level of each request that has a place.
    requests: BTreeSet<(usize, usize)>,
    /// There is one segment, unless it would be larger than HIP allows.
    pub(super) segment_sizes: Vec<usize>,
    /// The bytes that the step needs outside the segments, besides those that are live now.
    pub(super) outside: usize,
}

/// The times, in order, at which one place is in use.
type Turns = Vec<Range<u64>>;
/// The bytes and the turns of each place in a segment, in the order of their offsets.
type Occupants = Vec<(Range<usize>, Turns)>;

impl Plan {
    /// Places the largest buffers first, each as low as it can go.
    pub(super) fn new(step: &[Lifetime], largest_segment: usize) -> Plan {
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

        let (mut segments, mut by_kind) = (Vec::<Occupants>::new(), BTreeMap::<_, Vec<_>>::new());
        for (kind @ (size, _), places) in places.into_iter().rev() {
            for turns in places {
                let offsets = segments.iter().map(|others| first_gap(others, size, &turns));
                let found =
                    offsets.enumerate().find(|(_, offset)| offset + size <= largest_segment);
                let (segment, offset) = found.unwrap_or((segments.len(), 0));
                segments.resize_with(segments.len().max(segment + 1), Occupants::new);
                let index = segments[segment].partition_point(|(bytes, _)| bytes.start < offset);
                segments[segment].insert(index, (offset..offset + size, turns));
                by_kind.entry(kind).or_default().push(Place { segment, offset });
            }
        }
        let size = |all: &Occupants| all.iter().map(|(bytes, _)| bytes.end).fold(0, usize::max);
        let segment_sizes = segments.iter().map(size).collect();
        let requests = planned.iter().map(|buffer| (buffer.size, buffer.level)).collect();
        Plan { places: by_kind, requests, segment_sizes, outside }
    }

    /// Whether the step made a request of `size` at `level`, for a buffer that ended within it.
    pub(super) fn has_seen(&self, size: usize, level: usize) -> bool {
        self.requests.contains(&(size, level))
    }

    /// The bytes in its segments.
    pub(super) fn size(&self) -> usize {
        self.segment_sizes.iter().sum()
    }

    /// The places for a request of `size` at `level`, which takes the first that is idle.
    pub(super) fn places(&self, size: usize, level: usize) -> &[Place] {
        let of_kind = |level| self.places.get(&(size, level));
        of_kind(None).or_else(|| of_kind(Some(level))).map_or(&[], Vec::as_slice)
    }
}

/// The lowest offset at which `size` bytes are idle during all of `turns`.
fn first_gap(others: &Occupants, size: usize, turns: &Turns) -> usize {
    let mut offset = 0;
    for (bytes, _) in others.iter().filter(|(_, other)| coincide(turns, other)) {
        if offset + size <= bytes.start {
            break;
        }
        offset = offset.max(bytes.end);
    }
    offset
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
