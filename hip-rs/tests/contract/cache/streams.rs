//! Memory that passes from one stream to another through the cache.

use fastrand::Rng;
use hip_rs::DeviceBuffer;

use super::{CARD, count_calls, percent, reserve, vary_sizes};
use crate::contents;
use crate::mock::{Mock, calls_of, world};

fn live_streams() -> usize {
    world(|world| world.streams.iter().filter(|stream| !stream.is_destroyed).count())
}

#[test]
fn cached_blocks_keep_no_dropped_stream_alive() {
    let hip = Mock::with_memory(CARD);
    let lasting = hip.stream(0);
    for request in 0..5000 {
        let stream = hip.stream(0);
        let (own, mut borrowed) = (stream.zeros::<u8>(64).unwrap(), reserve(&lasting, 64));
        stream.copy(&own, &mut borrowed).unwrap();
        if request % 2 == 0 {
            drop((own, borrowed, stream))
        } else {
            drop((stream, own, borrowed))
        }
        assert_eq!(live_streams(), 1);
    }
    // Each new stream took over the memory of the one before.
    assert_eq!(world(|world| (world.allocations_made, world.live_events.len())), (2, 0));
}

#[test]
fn streams_that_share_no_buffer_never_wait_for_each_other() {
    let hip = Mock::with_memory(CARD);
    let (streams, mut random) = ([(); 4].map(|()| hip.stream(0)), Rng::with_seed(1));
    for stream in streams.iter().cycle().take(2000) {
        drop(stream.zeros::<u8>(random.usize(1..100_000)).unwrap());
    }
    assert_eq!(world(|world| world.events.len()), 0);
}

#[test]
fn streams_take_turns_with_memory_that_the_card_has_only_once() {
    let hip = Mock::with_memory(CARD);
    let streams = [(); 2].map(|()| hip.stream(0));
    let round = || streams.iter().for_each(|stream| drop(reserve(stream, percent(60))));
    round();
    assert_eq!(calls_of(round), [""; 0]);
}

#[test]
fn each_part_of_a_merged_block_comes_after_its_readers_who_are_waited_for_once() {
    let hip = Mock::with_memory(CARD);
    let [owner, first, second] = [(); 3].map(|()| hip.stream(0));
    vary_sizes(&owner);
    let sources = [5, 6].map(|value| owner.upload(&[value; 64]).unwrap());
    let mut copies = [&first, &second].map(|stream| stream.zeros::<u32>(64).unwrap());
    first.copy(&sources[0], &mut copies[0]).unwrap();
    second.copy(&sources[1], &mut copies[1]).unwrap();
    drop(sources);

    let mut parts = Vec::new();
    let overwrite = || (0..4).for_each(|_| parts.push(owner.upload(&[9u32; 64]).unwrap()));
    assert_eq!(count_calls("hipStreamWaitEvent", overwrite), 2);
    assert_eq!([contents(&first, &copies[0]), contents(&second, &copies[1])], [[5; 64], [6; 64]]);
}

/// Copies stay queued while their sources are dropped, cut up, joined, planned anew and evicted.
#[test]
fn random_programs_on_a_full_card_equal_a_sequential_model() {
    for seed in 0..60 {
        let hip = Mock::with_memory(64 << 10);
        let (mut streams, mut random) = ([(); 3].map(|()| hip.stream(0)), Rng::with_seed(seed));
        let mut buffers: Vec<(DeviceBuffer<u32>, u32)> = Vec::new();
        // Half of the programs are loops, which repeat their random choices.
        let period = if seed % 2 == 0 { 60 } else { 600 };
        for step in 0..600 {
            if step % period == 0 {
                random.seed(seed);
                for (buffer, value) in buffers.drain(..) {
                    assert!(contents(&streams[0], &buffer).iter().all(|&found| found == value));
                }
            }
            let (on, len) = (random.usize(..3), random.usize(1..1500));
            let other = random.usize(..buffers.len().max(1));
            match (random.u32(..20), buffers.get(other)) {
                (0, _) => streams[on] = hip.stream(0),
                (1..6, _) | (_, None) => {
                    buffers.push((streams[on].upload(&vec![step; len]).unwrap(), step));
                }
                (6..8, Some((buffer, value))) => {
                    let found = contents(&streams[on], buffer);
                    assert!(found.iter().all(|found| found == value), "seed {seed}");
                }
                (_, Some((source, value))) => {
                    let len = len.min(source.len());
                    let mut copy = streams[random.usize(..3)].zeros(len).unwrap();
                    streams[on]
                        .copy(source.slice(source.len() - len..).unwrap(), &mut copy)
                        .unwrap();
                    buffers[other] = (copy, *value);
                }
            }
            if buffers.len() > 6 {
                buffers.swap_remove(other);
            }
        }
    }
}
