//! The address spaces, and what each memory behind them can do.

use crate::fault::Checked;
use crate::semantics::Touch;

/// The 4 GiB of flat addresses from here mean LDS.
pub const SHARED_APERTURE: u64 = 1 << 48;
/// The 4 GiB of flat addresses from here mean private memory.
pub const PRIVATE_APERTURE: u64 = 2 << 48;

pub(super) fn is_in(aperture: u64, address: u64) -> bool {
    address >> 32 == aperture >> 32
}

/// An address for each lane: into LDS for a `ds` instruction, and otherwise flat.
pub(crate) type Addresses = [u64; 64];

pub(super) trait Space {
    fn read<const N: usize>(&mut self, lane: usize, address: u64) -> Checked<[u8; N]>;

    /// A faster way to read `WORDS` whole words in each of `lanes`. If it gives `false`, the caller reads
    /// lane by lane, which finds the fault if there is one.
    fn read_all<const N: usize, const WORDS: usize>(
        &mut self,
        _addresses: &Addresses,
        _lanes: u64,
        _rows: &mut [&mut [u32; 64]; WORDS],
    ) -> bool {
        false
    }

    fn write<const N: usize>(&mut self, lane: usize, address: u64, bytes: [u8; N]) -> Checked;

    /// Replaces a value atomically, and gives the old one.
    fn update<const N: usize>(
        &mut self,
        lane: usize,
        address: u64,
        touch: Touch,
        change: impl FnOnce([u8; N]) -> [u8; N],
    ) -> Checked<[u8; N]>;
}
