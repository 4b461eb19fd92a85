//! The device memory cache: the HIP calls that it makes, and the memory that it holds.

mod eviction;
mod fitting;
mod loops;
mod network;
mod streams;

use hip_rs::{DeviceBuffer, Stream};

use crate::mock::{calls_of, world};

const MIB: usize = 1 << 20;
const CARD: usize = 8 << 30;

#[track_caller]
fn reserve(stream: &Stream, bytes: usize) -> DeviceBuffer<u8> {
    // SAFETY: these buffers are never read.
    unsafe { stream.uninit(bytes) }.unwrap()
}

/// Has the cache merge blocks from now on, as sizes that never repeat do.
fn vary_sizes(stream: &Stream) {
    (1..400).rev().for_each(|index| drop(reserve(stream, 256 * index)));
}

fn percent(of_the_card: usize) -> usize {
    CARD / 100 * of_the_card
}

/// The bytes that HIP has given out.
fn held() -> usize {
    world(|world| world.held())
}

fn count_calls<R>(function: &str, action: impl FnOnce() -> R) -> usize {
    calls_of(action).into_iter().filter(|&name| name == function).count()
}
