//! Keeps the elements under a mask. The kernels are in `device/select.hip`.

use hip_rs::{DeviceBuffer, Stream};

use crate::launch::{Declared, PLAIN_THREADS, element_count, grid_for, narrow};
use crate::modules::SELECT;
use crate::{Element, Result, View};

/// The elements for one thread of a selection.
const SELECT_RUN: Declared = 8;

/// The elements whose mask is not 0, in order. It waits for the device, to learn how many they are.
pub fn masked<T: Element>(stream: &Stream, x: View<T>, mask: View<u8>) -> Result<DeviceBuffer<T>> {
    let length @ 1.. = element_count(x.shape())? else { return Ok(stream.zeros(0)?) };
    let (x, mask) =
        (x.made_dense(stream, "input", length)?, mask.made_dense(stream, "mask", length)?);
    let (x, mask) = (x.span(), mask.span());
    let (config, workgroups) =
        (grid_for(length, SELECT_RUN), length.div_ceil(PLAIN_THREADS * SELECT_RUN));
    let count = SELECT.named(stream, "select_count")?;
    let add_up = SELECT.named(stream, "select_starts")?;
    let copy = SELECT.mover::<T>(stream, "select")?;
    // SAFETY: each kernel writes all of its result, and the next reads only that. The mask is
    // borrowed throughout, so the last kernel keeps exactly as many elements as the first counted.
    unsafe {
        let mut counts = stream.uninit::<u32>(workgroups)?;
        let mut starts = stream.uninit::<u32>(workgroups + 1)?;
        stream.launch(&count, config).arg(mask).arg(&mut counts).arg(narrow(length)).enqueue()?;
        let launch = stream.launch(&add_up, grid_for(1, 1)).arg(&counts).arg(&mut starts);
        launch.arg(narrow(workgroups)).enqueue()?;

        let mut total = [0];
        stream.read(starts.slice(workgroups..)?, &mut total)?;
        let mut kept = stream.uninit::<T>(total[0] as usize)?;
        let launch = stream.launch(&copy, config).arg(x).arg(mask).arg(&starts).arg(&mut kept);
        launch.arg(narrow(length)).enqueue()?;
        Ok(kept)
    }
}
