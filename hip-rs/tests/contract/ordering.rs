use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hip_rs::hip_sys::hipError_t;
use hip_rs::{DeviceBuffer, LaunchConfig};

use crate::mock::{Mock, calls_of, fail, world};
use crate::{contents, kernel};

const LEN: usize = 4;

#[test]
fn random_programs_on_three_streams_equal_a_sequential_model() {
    let hip = Mock::new();
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut streams = [(); 3].map(|()| hip.stream(0));
        let mut buffers = [(); 4].map(|()| streams[0].zeros::<u32>(LEN).unwrap());
        let mut model = [[0; LEN]; 4];
        for step in 1..60 {
            let (on, to) = (random.usize(..3), random.usize(..4));
            let stream = &streams[on];
            match random.u32(..12) {
                0 => assert_eq!(contents(stream, &buffers[to]), model[to], "seed {seed}"),
                1 => (buffers[to], model[to]) = (stream.zeros(LEN).unwrap(), [0; LEN]),
                2 | 3 => {
                    model[to] = [step, step + 100, step + 200, step + 300];
                    stream.write(&model[to], &mut buffers[to]).unwrap();
                }
                4 => streams[on] = hip.stream(0),
                _ => {
                    let (from, first) = ((to + random.usize(1..4)) % 4, random.usize(..LEN));
                    let [source, destination] = buffers.get_disjoint_mut([from, to]).unwrap();
                    let destination = destination.slice_mut(first..).unwrap();
                    stream.copy(source.slice(first..).unwrap(), destination).unwrap();
                    let copied = model[from];
                    model[to][first..].copy_from_slice(&copied[first..]);
                }
            }
        }
        for (buffer, expected) in buffers.iter().zip(model) {
            assert_eq!(contents(&streams[random.usize(..3)], buffer), expected, "seed {seed}");
        }
    }
    world(|world| {
        assert!(world.memory.is_empty() && world.live_events.is_empty());
        assert!(world.streams.iter().all(|stream| stream.is_destroyed));
    });
}

#[test]
fn no_event_is_recorded_unless_streams_conflict() {
    let hip = Mock::new();
    let (first, second) = (hip.stream(0), hip.stream(0));
    let weights = first.upload(&[1u32; LEN]).unwrap();
    for stream in [&first, &second, &first, &second] {
        let mut output = stream.zeros(LEN).unwrap();
        stream.copy(&weights, &mut output).unwrap();
        assert_eq!(contents(stream, &output), [1; LEN]);
        // Keeps the other stream from inheriting it.
        std::mem::forget(output);
    }
    assert_eq!(world(|world| world.events.len()), 0);
}

#[test]
fn the_next_owner_of_a_dropped_buffer_waits_for_its_users() {
    let hip = Mock::new();
    let (first, second) = (hip.stream(0), hip.stream(0));
    let mut copy = second.zeros(LEN).unwrap();
    let dropped = first.upload(&[5u32; LEN]).unwrap();
    second.copy(&dropped, &mut copy).unwrap();
    drop(dropped);

    let mut reused = first.upload(&[9u32; LEN]).unwrap();
    assert_eq!(world(|world| world.allocations_made), 2);
    assert_eq!(contents(&second, &copy), [5; LEN]);
    // It has not crossed streams under this owner, so it needs no events.
    assert!(!calls_of(|| first.write(&[1; LEN], &mut reused)).contains(&"hipEventRecord"));
}

#[test]
fn double_buffering_overlaps() {
    let hip = Mock::new();
    let (producer, consumer) = (hip.stream(0), hip.stream(0));
    let source = producer.upload(&[3u32; LEN]).unwrap();
    let mut halves: [DeviceBuffer<u32>; 2] = [(); 2].map(|()| producer.zeros(LEN).unwrap());
    for half in &halves {
        contents(&consumer, half);
    }

    for half in &mut halves {
        producer.copy(&source, half).unwrap();
    }
    assert_eq!(contents(&consumer, &halves[0]), [3; LEN]);
    let producers_backlog = world(|world| world.pending()[0]);
    assert!(producers_backlog > 0, "reading the first half waited for the second");
}

#[test]
fn a_read_that_is_still_being_queued_is_not_lost() {
    let hip = Mock::new();
    let (first, second) = (hip.stream(0), hip.stream(0));
    let mut shared = first.zeros::<u32>(LEN).unwrap();
    let mut scratch = first.zeros::<u32>(LEN).unwrap();
    let late = first.submit(|access| {
        access.read(&shared).unwrap();
        // What other threads might do between a use being marked and its work being queued.
        contents(&second, &shared);
        first.copy(&shared, &mut scratch).unwrap();
        first.record().unwrap();
        world(|world| world.events.len())
    });

    second.write(&[1; LEN], &mut shared).unwrap();
    assert!(world(|world| world.events[late.unwrap() - 1].reached_at.is_some()));
}

#[test]
fn a_panic_or_a_failed_wait_does_not_lose_a_use() {
    let hip = Mock::new();
    let (first, second) = (hip.stream(0), hip.stream(0));
    let mut buffer = first.upload(&[1u32; LEN]).unwrap();
    let panicked = catch_unwind(AssertUnwindSafe(|| {
        first.submit(|access| panic!("with {:?} in hand", access.write(&mut buffer)))
    }));
    assert!(panicked.is_err());

    fail("hipStreamWaitEvent", hipError_t::hipErrorUnknown);
    assert!(second.read(&buffer, &mut [0; LEN]).is_err());
    assert!(calls_of(|| contents(&second, &buffer)).contains(&"hipStreamWaitEvent"));
}

#[test]
fn resources_may_be_dropped_in_any_order_with_work_queued() {
    let hip = Mock::new();
    for seed in 0..100 {
        let stream = hip.stream(0);
        let function = kernel(stream.device(), "reverse");
        let mut buffer = stream.zeros::<u32>(64).unwrap();
        let launch = stream.launch(&function, LaunchConfig::new([1; 3], [64, 1, 1]));
        // SAFETY: the kernel uses 64 elements.
        unsafe { launch.arg(&mut buffer).enqueue() }.unwrap();
        let event = stream.record().unwrap();

        let mut resources: [Box<dyn Any>; 4] =
            [Box::new(stream), Box::new(function), Box::new(buffer), Box::new(event)];
        fastrand::Rng::with_seed(seed).shuffle(&mut resources);
        drop(resources);
        world(|world| {
            assert!(world.memory.is_empty() && world.live_events.is_empty());
            assert!(world.streams.iter().all(|queue| queue.is_destroyed && queue.work.is_empty()));
        });
    }
}
