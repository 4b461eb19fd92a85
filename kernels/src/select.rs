//! Keeps the elements under a mask, or their positions. The kernels are in `device/select.hip`.

use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use crate::divisor::Divisor;
use crate::launch::{Declared, PLAIN_THREADS, element_count, grid_for, narrow};
use crate::modules::SELECT;
use crate::{Element, Result, View};

/// The elements for one thread of a selection.
const SELECT_RUN: Declared = 8;

/// A dense mask of bytes, and how many of them are not 0. The mask stays borrowed, so a later kernel
/// keeps exactly as many elements as were counted.
struct Counted<'a, M> {
    mask: View<'a, M>,
    /// For each workgroup, the count before it.
    starts: DeviceBuffer<u32>,
    total: usize,
    config: LaunchConfig,
}

impl<'a, M: Element> Counted<'a, M> {
    /// For a mask of `length` elements, which is not 0. It waits for the device.
    fn new(stream: &Stream, mask: View<'a, M>, length: usize) -> Result<Self> {
        const { assert!(size_of::<M>() == 1) };
        let mask = mask.made_dense(stream, "mask", length)?;
        let (config, workgroups) =
            (grid_for(length, SELECT_RUN), length.div_ceil(PLAIN_THREADS * SELECT_RUN));
        let count = SELECT.named(stream, "select_count")?;
        let add_up = SELECT.named(stream, "select_starts")?;
        // SAFETY: each kernel writes all of its result, and the next reads only that.
        let starts = unsafe {
            let mut counts = stream.uninit::<u32>(workgroups)?;
            let mut starts = stream.uninit::<u32>(workgroups + 1)?;
            let launch = stream.launch(&count, config).arg(mask.span()).arg(&mut counts);
            launch.arg(narrow(length)).enqueue()?;
            let launch = stream.launch(&add_up, grid_for(1, 1)).arg(&counts).arg(&mut starts);
            launch.arg(narrow(workgroups)).enqueue()?;
            starts
        };
        let mut total = [0];
        stream.read(starts.slice(workgroups..)?, &mut total)?;
        Ok(Self { mask, starts, total: total[0] as usize, config })
    }
}

/// The elements whose mask is not 0, in order. It waits for the device, to learn how many they are.
/// `M` is a byte.
pub fn masked<T: Element, M: Element>(
    stream: &Stream,
    x: View<T>,
    mask: View<M>,
) -> Result<DeviceBuffer<T>> {
    let length @ 1.. = element_count(x.shape())? else { return Ok(stream.zeros(0)?) };
    let x = x.made_dense(stream, "input", length)?;
    let Counted { mask, starts, total, config } = Counted::new(stream, mask, length)?;
    let kernel = SELECT.mover::<T>(stream, "select")?;
    // SAFETY: the kernel writes one element for each that was counted.
    unsafe {
        let mut kept = stream.uninit::<T>(total)?;
        let launch = stream.launch(&kernel, config).arg(x.span()).arg(mask.span()).arg(&starts);
        launch.arg(&mut kept).arg(narrow(length)).enqueue()?;
        Ok(kept)
    }
}

/// The position along every axis of each element that is not 0, in order, and how many those are. It
/// waits for the device. `M` is a byte.
pub fn positions<M: Element>(stream: &Stream, mask: View<M>) -> Result<(DeviceBuffer<u32>, usize)> {
    let length @ 1.. = element_count(mask.shape())? else { return Ok((stream.zeros(0)?, 0)) };
    let Counted { mask, starts, total, config } = Counted::new(stream, mask, length)?;
    let (shape, kernel) = (mask.shape(), SELECT.named(stream, "select_positions")?);
    // SAFETY: each launch writes one column, with a row for each element that was counted.
    unsafe {
        let mut positions = stream.uninit::<u32>(element_count(&[total, shape.len()])?)?;
        for (axis, &own) in shape.iter().enumerate() {
            let inner = Divisor::of(shape[axis + 1..].iter().product());
            let launch = stream.launch(&kernel, config).arg(mask.span()).arg(&starts);
            let launch = launch.arg(&mut positions).arg(narrow(length)).arg(narrow(shape.len()));
            launch.arg(narrow(axis)).arg(inner).arg(Divisor::of(own)).enqueue()?;
        }
        Ok((positions, total))
    }
}
