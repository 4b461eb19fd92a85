//! Buffer descriptors and their range check.
//!
//! The check counts the scalar offset, as rocBLAS's kernels rely on. Families differ on an
//! offset that wraps, and on an access that straddles the end. Those are faults, so that a kernel
//! that passes does not rest on a reading of a manual.

use crate::Family::{self, Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::FaultKind;
use crate::fault::Checked;

/// The bit of the last word that adds the lane's index, as only private memory's descriptor does.
const ADD_LANE_INDEX: u32 = 1 << 23;
const SWIZZLE: u32 = 1 << 31;

/// The descriptor with which kernels before gfx11 reach private memory. Its MTYPE is 0, as ROCr's
/// is: a lane writes such memory before it reads it, so no stale line can be met.
pub(crate) const PRIVATE_BUFFER: [u32; 4] = [0, SWIZZLE, u32::MAX, ADD_LANE_INDEX];

pub(super) enum Buffer {
    Raw(Raw),
    /// `offset` counts the bytes of all the wave's lanes.
    Private {
        offset: u64,
    },
}

pub(super) struct Raw {
    base: u64,
    len: u64,
}

impl Buffer {
    pub fn new(family: Family, words: [u32; 4], is_lenient: bool) -> Checked<Self> {
        let [low, high, len, flags] = words;
        let base = u64::from(high & 0xffff) << 32 | u64::from(low);
        if flags == ADD_LANE_INDEX && high & SWIZZLE != 0 {
            return Ok(Self::Private { offset: base });
        }
        let field = |lowest: u32, width: u32| flags >> lowest & ((1 << width) - 1);
        let (format, lacks_resource_level, lacks_raw_check) = match family {
            Gfx8 | Gfx9 => (field(15, 4), false, false),
            Gfx10 => (field(12, 7), field(24, 1) == 0, field(28, 2) != 3),
            Gfx11 | Gfx12 => (field(12, 6), false, field(28, 2) != 3),
        };
        // A launch drops only volatile lines from L1. gfx8 has MTYPE here, and gfx9 the bit NV.
        let is_non_volatile = match family {
            Gfx8 => field(27, 3) == 0,
            Gfx9 => field(27, 1) == 1,
            Gfx10 | Gfx11 | Gfx12 => false,
        };
        let is_compressed = match family {
            Gfx8 | Gfx9 | Gfx10 | Gfx11 => false,
            Gfx12 => field(25, 3) != 0,
        };
        let selects_one = [0, 3, 6, 9].into_iter().any(|lowest| field(lowest, 3) == 1);
        let flaws = [
            (field(30, 2) != 0, "is not a buffer's"),
            (format == 0, "has no format, which makes every access out of range"),
            (lacks_resource_level, "lacks RESOURCE_LEVEL"),
            (lacks_raw_check, "lacks the raw range check"),
            (is_compressed, "is for compressed memory"),
            (selects_one, "has a DST_SEL of 1, with which a load out of range may not give zero"),
            (
                is_non_volatile && !is_lenient,
                "is non-volatile (MTYPE 0 on gfx8, NV on gfx9), so a load may give what an earlier \
                 launch left in the L1 cache",
            ),
        ];
        if let Some((_, flaw)) = flaws.iter().find(|(applies, _)| *applies) {
            let detail = format!("the descriptor {words:08x?} {flaw}");
            return Err(FaultKind::InvalidBuffer.because(detail));
        }
        if high >> 16 != 0 || flags & ADD_LANE_INDEX != 0 {
            let detail = "a buffer with a stride or a swizzle is not simulated";
            return Err(FaultKind::Unimplemented.because(detail));
        }
        Ok(Self::Raw(Raw { base, len: len.into() }))
    }
}

impl Raw {
    /// The address of an access, or `None` if the range check drops it.
    #[inline]
    pub fn address(&self, offset: u64, scalar_offset: u64, bytes: u64) -> Checked<Option<u64>> {
        if offset + scalar_offset + bytes <= self.len {
            Ok(Some(self.base + offset + scalar_offset))
        } else if offset < 1 << 32 && offset + scalar_offset >= self.len {
            Ok(None)
        } else {
            Err(FaultKind::InvalidBuffer.because(format!(
                "{bytes} bytes at offset {offset:#x} plus scalar offset {scalar_offset:#x} are \
                 neither clearly inside a buffer of {:#x} bytes nor clearly outside it",
                self.len
            )))
        }
    }
}
