//! The pairings of card, Linux and HIP that are known to go wrong. `docs/cards.md` prints them.
//!
//! Outside a row's ranges, its cards work. `advice` works out from that what to install.

use std::ops::Range;

use hsaco::Target;

use crate::libraries::version::Release;

pub(super) type Linux = [u32; 3];
pub(super) type Hip = [u32; 2];

pub(super) const FIRST_LINUX: Linux = [0; 3];
pub(super) const LAST_LINUX: Linux = [u32::MAX; 3];
const FIRST_HIP: Hip = [0; 2];
const LAST_HIP: Hip = [u32::MAX; 2];

/// The first Linux whose nodes have a `cwsr_size`. One that has it has the driver's fixes until
/// then, whatever its number.
pub(super) const LINUX_WITH_QUEUE_SIZES: Linux = [6, 18, 4];
/// The first Linux that lets HIP use all of an integrated GPU's reserved memory.
pub(super) const LINUX_WITH_WHOLE_MEMORY: Linux = [6, 16, 9];
/// The first HIP that passes over a dropped card, instead of failing for every card
/// (ROCm/rocm-systems#4936).
pub(super) const HIP_THAT_SKIPS_DROPPED: Hip = [7, 16];

pub(super) struct Pairing {
    /// How the processors' names start.
    processors: &'static [&'static str],
    /// The kernels at fault, or none if the kernel does not matter.
    pub(super) linux: &'static [Range<Linux>],
    /// The releases at fault, or `None` if HIP does not matter.
    pub(super) hip: Option<Range<Hip>>,
    pub(super) effect: Effect,
    /// The report or the source code that shows it.
    pub(super) source: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    /// HIP is older than the card. Some builds from `maybe_from` on know it all the same.
    Unknown { maybe_from: Hip },
    /// HIP no longer supports the card.
    Dropped,
    /// HIP fails or crashes at its first stream, for this reason.
    NoQueue(&'static str),
    /// HIP usually starts, and programs may crash later, for this reason.
    Unstable(&'static str),
    /// HIP gets only a part of an integrated GPU's reserved memory.
    MemoryOutOfReach,
}

const fn arrival(processors: &'static [&'static str], maybe_from: Hip, sure: Hip) -> Pairing {
    let (effect, source) = (Effect::Unknown { maybe_from }, "ROCr's isa.cpp at each release");
    Pairing { processors, linux: &[], hip: Some(FIRST_HIP..sure), effect, source }
}

const fn gfx1151_registers(hip: Range<Hip>) -> Pairing {
    Pairing {
        processors: &["gfx1151"],
        linux: &[[6, 12, 64]..[6, 13, 0], LINUX_WITH_QUEUE_SIZES..LAST_LINUX],
        hip: Some(hip),
        effect: Effect::NoQueue("they disagree on the size of its register file"),
        source: "ROCm/TheRock#2991",
    }
}

#[allow(clippy::single_range_in_vec_init)]
pub(super) static PAIRINGS: &[Pairing] = &[
    arrival(&["gfx1036", "gfx1100", "gfx1102", "gfx1103"], [5, 3], [5, 7]),
    arrival(&["gfx1101"], [5, 5], [5, 7]),
    arrival(&["gfx940", "gfx941", "gfx942"], [5, 6], [6, 1]),
    arrival(&["gfx1150", "gfx1151"], [5, 7], [6, 1]),
    arrival(&["gfx1200", "gfx1201"], [6, 1], [6, 4]),
    arrival(&["gfx1152"], [6, 2], [6, 4]),
    arrival(&["gfx950", "gfx1153"], [6, 4], [7, 0]),
    Pairing {
        processors: &["gfx7", "gfx8"],
        linux: &[],
        hip: Some([7, 0]..LAST_HIP),
        effect: Effect::Dropped,
        source: "ROCm/clr#269",
    },
    Pairing {
        processors: &["gfx7", "gfx8"],
        linux: &[[6, 12, 0]..[6, 12, 21]],
        hip: None,
        effect: Effect::NoQueue("its driver refuses every compute queue on such a card"),
        source: "Debian bug 1093124",
    },
    Pairing {
        processors: &["gfx7", "gfx8"],
        linux: &[[6, 13, 0]..[6, 15, 8]],
        hip: None,
        effect: Effect::NoQueue("its driver refuses or crashes on such a card's compute queues"),
        source: "ROCm/ROCm#4965",
    },
    Pairing {
        processors: &["gfx101"],
        linux: &[[6, 12, 0]..LAST_LINUX],
        hip: Some([7, 14]..[8, 0]),
        effect: Effect::NoQueue("they disagree on the size of a queue's save area"),
        source: "ROCm/rocm-systems#11299",
    },
    gfx1151_registers(FIRST_HIP..[7, 2]),
    gfx1151_registers([7, 9]..[7, 11]),
    Pairing {
        processors: &["gfx1151"],
        linux: &[FIRST_LINUX..[6, 12, 64], [6, 13, 0]..LINUX_WITH_QUEUE_SIZES],
        hip: None,
        effect: Effect::Unstable("its driver leaves too little room to save the card's registers"),
        source: "ROCm/TheRock#2991",
    },
    Pairing {
        processors: &["gfx"],
        linux: &[FIRST_LINUX..LINUX_WITH_WHOLE_MEMORY],
        hip: None,
        effect: Effect::MemoryOutOfReach,
        source: "ROCm/ROCm#5444",
    },
];

impl Pairing {
    pub(super) fn is_about(&self, target: Target) -> bool {
        let name = target.processor();
        self.processors.iter().any(|start| name.starts_with(start))
    }

    pub(super) fn covers_linux(&self, linux: Option<Linux>) -> bool {
        self.linux.is_empty()
            || linux.is_some_and(|linux| self.linux.iter().any(|range| range.contains(&linux)))
    }

    /// Whether `release` is sure to be at fault.
    pub(super) fn covers_hip(&self, release: &Release) -> bool {
        self.hip.as_ref().is_none_or(|Range { start, end }| {
            let end =
                if let Effect::Unknown { maybe_from } = &self.effect { maybe_from } else { end };
            release.is_at_least(start[0], start[1]) && release.is_before(end[0], end[1])
        })
    }

    /// Whether `release` is sure not to be at fault, on any kernel.
    pub(super) fn spares_hip(&self, release: &Release) -> bool {
        self.hip.as_ref().is_none_or(|Range { start, end }| {
            release.is_before(start[0], start[1]) || release.is_at_least(end[0], end[1])
        })
    }
}
