//! The norm of several tensors, and scaling them down by it. The kernels are in `device/clip.hip`.

use hip_rs::internal::ensure_all_on;
use hip_rs::{DeviceBuffer, Stream};

use crate::launch::{
    Declared, Extent, PLAIN_THREADS, check_count, check_length, element_count, grid_for, narrow,
};
use crate::modules::CLIP;
use crate::{Float, Result, View};

/// The runs of four that a thread loads before it waits for any.
const CLIP_QUADS: Declared = 4;
/// Enough to fill any card. It is not the card's own figure, so that every card sums in one order.
const MOST_WORKGROUPS: usize = 1024;

fn workgroups_for(length: usize) -> usize {
    length.div_ceil(4 * CLIP_QUADS * PLAIN_THREADS).min(MOST_WORKGROUPS)
}

/// Queues the root of the sum of the squares of all the elements of `tensors`.
pub fn norm<T: Float>(
    stream: &Stream,
    tensors: Vec<View<T>>,
    norm: &mut DeviceBuffer<f32>,
) -> Result {
    check_length("norm", norm, 1)?;
    let count = element_count(&[tensors.iter().map(|x| workgroups_for(x.len())).sum()])?;
    let (squares, root) =
        (CLIP.kernel::<T>(stream, "sum_squares")?, CLIP.named(stream, "root_of_sum")?);
    // SAFETY: each workgroup of each tensor writes its own sum, and the last launch reads only those.
    unsafe {
        let (mut sums, mut first) = (stream.uninit::<f32>(count)?, 0);
        for x in tensors.into_iter().filter(|x| !x.is_empty()) {
            let length = element_count(x.shape())?;
            let (x, workgroups) = (x.packed(stream, "gradient", length)?, workgroups_for(length));
            let launch = stream.launch(&squares, grid_for(workgroups * PLAIN_THREADS, 1));
            let launch = launch.arg(x.span()).arg(sums.slice_mut(first..first + workgroups)?);
            launch.arg(narrow(length)).arg(narrow(workgroups)).enqueue()?;
            first += workgroups;
        }
        let launch = stream.launch(&root, grid_for(1, 1)).arg(&sums).arg(norm);
        Ok(launch.arg(narrow(count)).enqueue()?)
    }
}

/// Queues the scaling of `tensors` by `most` over `norm`, if that is below 1. If one is refused, none changes.
pub fn scale_down<T: Float>(
    stream: &Stream,
    norm: View<f32>,
    most: f32,
    tensors: Vec<&mut DeviceBuffer<T>>,
) -> Result {
    check_count("norm", norm.len(), 1)?;
    ensure_all_on(stream, tensors.iter().map(|x| x.device()))?;
    let extents: Vec<_> = tensors.iter().map(|x| Extent::dense(x.len())).collect::<Result<_>>()?;
    for (x, extent) in tensors.into_iter().zip(extents) {
        let Some(extent) = extent else { continue };
        let kernel = CLIP.kernel::<T>(stream, "clip")?;
        let launch = stream.launch(&kernel, extent.config()).arg(x).arg(norm.span());
        // SAFETY: the extent is that of `x`, and there is one norm.
        unsafe { launch.arg(most).arg(extent).enqueue() }?;
    }
    Ok(())
}
