//! Runs gfx12's load that transposes a matrix of 16-bit values.
//!
//! Section 11.6.2 of RDNA 4's guide describes it, and hipBLASLt's kernels check the lanes.

use super::action::Action;
use crate::FaultKind;

/// The values that a lane loads, and the lanes that trade them.
const SIDE: usize = 8;

/// Runs `load`, which fills four registers from `first_row`, and then transposes what each eight
/// lanes hold.
pub(super) fn transposed(load: Action, first_row: usize) -> Action {
    Box::new(move |wave, memories| {
        if wave.exec() == 0 {
            return Ok(());
        }
        if wave.exec() != wave.all_lanes() {
            return Err(FaultKind::InvalidMatrix.because("a transposing load needs every lane"));
        }
        load(wave, memories)?;
        let rows = &mut wave.rows[first_row..][..SIDE / 2];
        let loaded: [_; SIDE / 2] = std::array::from_fn(|row| rows[row].0);
        for lane in 0..wave.lanes {
            let (first_lane, place) = (lane / SIDE * SIDE, lane % SIDE);
            let value = |at: usize| loaded[place / 2][first_lane + at] >> (place % 2 * 16) & 0xffff;
            for (pair, row) in rows.iter_mut().enumerate() {
                row.0[lane] = value(2 * pair) | value(2 * pair + 1) << 16;
            }
        }
        Ok(())
    })
}
