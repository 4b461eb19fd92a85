//! Chooses one of MIOpen's solutions for a convolution.

use std::time::Instant;

use super::direction::{Addresses, Descriptors, Direction};
use crate::handle::Call;
use crate::{Convolution, Element, Error, Handle, Result, Search};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Solution {
    pub(super) id: u64,
    pub(super) workspace: usize,
}

/// `lengths` are those of the descriptors' tensors. The solution is compiled, and fits the limit.
pub(super) fn choose<T: Element>(
    handle: &mut Handle,
    conv: &Convolution<T>,
    descriptors: &Descriptors,
    lengths: [usize; 3],
) -> Result<Solution> {
    // rocBLAS's gfx803 kernels give wrong numbers, and a search would run them too.
    let trusts_rocblas = handle.stream().device().target().major() != 8;
    if conv.search == Search::Find && trusts_rocblas {
        log::info!(
            "MIOpen is timing its solutions for {conv:?}; the first time, that can take minutes"
        );
        let start = Instant::now();
        match find::<T>(handle, descriptors, lengths) {
            // One solution that does not compile ends the whole search, and others may still work.
            Err(error) if error.status().is_some() => {
                log::warn!("MIOpen's search failed, so its estimates decide: {error}")
            }
            outcome => {
                outcome.map(|()| log::info!("MIOpen's search took {:.1?}", start.elapsed()))?
            }
        }
    }

    let (limit, mut chosen) = (handle.workspace_limit(), Solution::default());
    let last_resort = naive_solution(descriptors.direction, conv.is_transposed());
    let fits_naive_grid = fits_naive_grid(conv)?;
    handle.submit(0, |call| {
        let mut refusals = Vec::new();
        let suggested = descriptors.solutions(call, trusts_rocblas).unwrap_or_else(|error| {
            refusals.push(error.to_string());
            Vec::new()
        });
        let last_resort = Some(last_resort).filter(|id| !suggested.contains(id));
        for id in suggested.into_iter().chain(last_resort) {
            if NAIVE.contains(&id) && !fits_naive_grid {
                refusals.push(format!("solution {id}: it would need 2^32 threads or more"));
                continue;
            }
            match prepare(call, descriptors, id, limit) {
                Ok(solution) => {
                    chosen = solution;
                    return Ok(());
                }
                Err(error) => refusals.push(format!("solution {id}: {error}")),
            }
        }
        let message =
            format_args!("none of MIOpen's solutions can be used:\n  {}", refusals.join("\n  "));
        Err(Error::unsupported(message))
    })?;
    Ok(chosen)
}

fn prepare(
    call: &Call<'_, '_>,
    descriptors: &Descriptors,
    id: u64,
    limit: usize,
) -> Result<Solution> {
    let workspace = descriptors.workspace_of(call, id)?;
    if workspace > limit {
        let message =
            format_args!("it needs {workspace} bytes of workspace, and the limit is {limit}");
        return Err(Error::unsupported(message));
    }
    descriptors.compile(call, id).map(|()| Solution { id, workspace })
}

/// MIOpen's plain loops, for each direction. They need no workspace. Its estimates may omit them.
const NAIVE: [u64; 3] = [85, 86, 87];

fn naive_solution(direction: Direction, is_transposed: bool) -> u64 {
    match (direction, is_transposed) {
        (Direction::Forward, false) | (Direction::BackwardData, true) => NAIVE[0],
        (Direction::BackwardData, false) | (Direction::Forward, true) => NAIVE[1],
        (Direction::BackwardWeights, _) => NAIVE[2],
    }
}

/// They take 256 threads for each plane, or in NHWC each row, and MIOpen cuts the count to 32 bits.
fn fits_naive_grid<T: Element>(conv: &Convolution<T>) -> Result<bool> {
    let blocks =
        |[batch, channels, height, _]: [usize; 4]| batch * channels.max(height * conv.groups);
    Ok(blocks(conv.input.lengths()).max(blocks(conv.output()?.lengths())) < 1 << 24)
}

fn find<T: Element>(
    handle: &mut Handle,
    descriptors: &Descriptors,
    lengths: [usize; 3],
) -> Result<()> {
    let (stream, mut bytes) = (handle.stream().clone(), handle.workspace_limit());
    handle.submit(0, |call| {
        descriptors.largest_workspace(call).map(|most| bytes = bytes.min(most))
    })?;
    let (a, b) = (stream.zeros::<T>(lengths[0])?, stream.zeros::<T>(lengths[1])?);
    // The search's workspace is not the handle's, which would then stay as large.
    let (mut out, mut workspace) = (stream.zeros::<T>(lengths[2])?, stream.zeros::<u8>(bytes)?);
    handle.submit(0, |call| {
        call.workspace = call.write("the workspace", (&mut workspace).into(), bytes)?;
        let addresses = Addresses(
            call.read("scratch", (&a).into(), lengths[0])?,
            call.read("scratch", (&b).into(), lengths[1])?,
            call.write("scratch", (&mut out).into(), lengths[2])?,
        );
        // SAFETY: each buffer was made with its tensor's length.
        unsafe { descriptors.find(call, addresses, bytes) }
    })
}

#[cfg(test)]
mod tests {
    use crate::{Convolution, FilterDescriptor, TensorDescriptor};

    #[test]
    fn the_naive_solutions_are_not_given_a_grid_that_would_wrap() {
        let fits = |batch| {
            let input = TensorDescriptor::<f32>::new([batch, 1, 1, 1]).unwrap();
            super::fits_naive_grid(&Convolution::new(
                input,
                FilterDescriptor::new([256, 1, 1, 1]).unwrap(),
            ))
        };
        assert!(fits(65_535).unwrap() && !fits(65_536).unwrap());
    }
}
