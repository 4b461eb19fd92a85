//! How long the 32 banks of LDS take over one access of a wave.
//!
//! The lanes are served in groups that ask for 32 words at most. A bank gives or takes one word a
//! cycle, so a group takes as many cycles as its busiest bank has different words.

use crate::execute::{Addresses, lanes_in};
use crate::semantics::Access;

const BANKS: usize = 32;

/// Groups of the first 32 lanes, as masks. The second 32 are grouped alike.
type Groups = &'static [u32];

const WHOLE: Groups = &[u32::MAX];
const SIXTEENS: Groups = &[0x0000_ffff, 0xffff_0000];
const EIGHTS: Groups = &[0x0000_00ff, 0x0000_ff00, 0x00ff_0000, 0xff00_0000];
const CROSSED_FOURS: Groups = &[0x00f0_000f, 0x000f_00f0, 0xf000_0f00, 0x0f00_f000];

#[derive(Clone, Copy, Debug)]
pub(super) struct Service {
    pub cycles: u64,
    /// Those beyond each group's first.
    pub lost: u64,
    /// The cycles if a wide access is grouped in whichever known way suits it best.
    pub least: u64,
}

pub(super) fn serve(access: Access, addresses: &Addresses, lanes: u64) -> Service {
    let (groups, other_groups) = match (access.bytes(), access) {
        (..=4, _) => (WHOLE, None),
        (..=8, _) => (SIXTEENS, None),
        (_, Access::Load { .. }) => (CROSSED_FOURS, Some(EIGHTS)),
        _ => (EIGHTS, Some(CROSSED_FOURS)),
    };
    let cycles_in = |groups| -> u64 {
        active(groups, lanes).map(|group| busiest_bank(access, addresses, group)).sum()
    };
    let cycles = cycles_in(groups);
    let lost = cycles - active(groups, lanes).count() as u64;
    let could_be_fewer = lost > 0 || lanes != u64::MAX && lanes != u32::MAX.into();
    let least = other_groups.filter(|_| could_be_fewer).map_or(cycles, cycles_in).min(cycles);
    Service { cycles, lost, least }
}

fn active(groups: Groups, lanes: u64) -> impl Iterator<Item = u64> {
    let all = groups.iter().flat_map(|&group| [u64::from(group), u64::from(group) << 32]);
    all.map(move |group| group & lanes).filter(|&group| group != 0)
}

fn busiest_bank(access: Access, addresses: &Addresses, group: u64) -> u64 {
    // Atomics on one word take turns. Loads share it, and of stores one wins.
    let shares_words = !matches!(access, Access::Atomic { .. });
    // A lane's bytes can straddle two words, so a group has up to 64.
    let (mut seen, mut seen_count) = ([0; 2 * BANKS], 0);
    let (mut depths, mut latest) = ([0_u8; BANKS], [0; BANKS]);
    for lane in lanes_in(group) {
        let start = addresses[lane] as u32 as usize;
        for word in start / 4..(start + access.bytes()).div_ceil(4) {
            let bank = word % BANKS;
            let is_seen = match depths[bank] {
                0 => false,
                1 => latest[bank] == word,
                _ => seen[..seen_count].contains(&word),
            };
            if !(is_seen && shares_words) {
                (seen[seen_count], latest[bank]) = (word, word);
                seen_count += 1;
                depths[bank] += 1;
            }
        }
    }
    depths.into_iter().max().map_or(0, u64::from)
}
