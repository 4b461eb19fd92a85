//! What the cache gives back to HIP, and when.

use hip_rs::hip_sys::hipError_t;
use hip_rs::{ErrorKind, LaunchConfig};

use super::{CARD, MIB, count_calls, held, percent, reserve, vary_sizes};
use crate::mock::{Mock, fail, world};
use crate::{IMAGES, kernel, load};

#[test]
fn only_what_is_needed_is_evicted_and_the_oldest_first() {
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    drop([21, 22, 23, 24].map(|size| reserve(&stream, percent(size))));
    assert_eq!(count_calls("hipFree", || reserve(&stream, percent(20))), 1);
    assert_eq!(held(), percent(20 + 22 + 23 + 24));
}

#[test]
fn memory_is_left_for_hip_and_other_programs() {
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    world(|world| world.taken_by_others = percent(40));
    drop(reserve(&stream, percent(29)));
    let _buffer = reserve(&stream, percent(30));
    assert_eq!(held(), percent(30));
}

#[test]
fn a_card_that_cannot_tell_its_free_memory_still_allocates_and_evicts() {
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    (0..100).for_each(|_| fail("hipMemGetInfo", hipError_t::hipErrorInvalidValue));
    [21, 22, 23, 24, 25].into_iter().for_each(|size| drop(reserve(&stream, percent(size))));
    assert_eq!(held(), percent(23 + 24 + 25));
}

#[test]
fn a_refusal_evicts_though_hip_counts_enough_free() {
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    drop([21, 22].map(|size| reserve(&stream, percent(size))));
    fail("hipMalloc", hipError_t::hipErrorOutOfMemory);
    let _buffer = reserve(&stream, percent(20));
    assert_eq!(held(), percent(20 + 22));
}

#[test]
fn a_lasting_buffer_does_not_keep_a_huge_one_from_coming_back() {
    for lasting in [4, 2 * MIB, percent(8)] {
        let hip = Mock::with_memory(CARD);
        let stream = hip.stream(0);
        vary_sizes(&stream);
        drop(reserve(&stream, percent(60)));
        let _lasting = reserve(&stream, lasting);
        reserve(&stream, percent(84));
    }
}

#[test]
fn idle_memory_beside_a_live_buffer_is_used_before_failing() {
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    let [_live, first, second] = [(); 3].map(|()| reserve(&stream, MIB / 2));
    drop((first, second));
    world(|world| world.taken_by_others = world.free_bytes());
    assert_eq!(reserve(&stream, MIB + 1).len(), MIB + 1);
}

#[test]
fn the_limit_evicts_down_to_itself_and_trimming_evicts_the_rest() {
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    let device = stream.device();
    let state = || [held(), device.memory_statistics().cached].map(|bytes| bytes / MIB);
    drop([100, 200, 300].map(|size| reserve(&stream, size * MIB)));
    device.set_cache_limit(500 * MIB).unwrap();
    assert_eq!(state(), [500, 500]);
    drop(reserve(&stream, 150 * MIB));
    assert_eq!(state(), [450, 450]);
    device.trim().unwrap();
    assert_eq!(state(), [0, 0]);

    device.set_cache_limit(0).unwrap();
    let [_kept, dropped] = [1, 1000].map(|bytes| reserve(&stream, bytes));
    assert_eq!(held(), 1001);
    drop(dropped);
    assert_eq!(held(), 1);
}

#[test]
fn each_call_that_runs_out_of_memory_trims_and_is_made_again() {
    use hipError_t as Status;
    let hip = Mock::with_memory(CARD);
    let (stream, other) = (hip.stream(0), hip.stream(0));
    let (device, reverse) = (stream.device(), kernel(stream.device(), "reverse"));
    let zeros = || stream.zeros::<u32>(64);
    let load_module = || load(device, &IMAGES).map(drop);
    let launch = || {
        let launch = stream.launch(&reverse, LaunchConfig::new([1; 3], [64, 1, 1]));
        // SAFETY: the kernel uses 64 elements.
        unsafe { launch.arg(&mut zeros()?).enqueue() }
    };
    let full = Status::hipErrorOutOfMemory;
    let cases: [(_, _, &dyn Fn() -> hip_rs::Result<()>); _] = [
        ("hipStreamCreateWithFlags", full, &|| device.create_stream().map(drop)),
        ("hipEventCreateWithFlags", full, &|| stream.record().map(drop)),
        ("hipEventRecord", full, &|| stream.record().map(drop)),
        ("hipStreamWaitEvent", full, &|| other.download(&zeros()?).map(drop)),
        ("hipMemsetAsync", full, &|| zeros().map(drop)),
        ("hipMemcpyAsync", full, &|| stream.upload(&[1]).map(drop)),
        ("hipModuleLoadData", full, &load_module),
        ("hipModuleLoadData", Status::hipErrorSharedObjectInitFailed, &load_module),
        ("hipModuleLoadData", Status::hipErrorNoBinaryForGpu, &load_module),
        ("hipModuleGetFunction", full, &|| load(device, &IMAGES)?.function("axpy").map(drop)),
        ("hipModuleLaunchKernel", full, &launch),
    ];
    for (function, status, action) in cases {
        drop(reserve(&stream, 100 * MIB));
        fail(function, status);
        assert_eq!(count_calls(function, || action().unwrap()), 2, "{function}");
        assert!(held() < 100 * MIB && world(|world| world.last_error.is_none()), "{function}");
    }
}

#[test]
fn a_call_is_not_repeated_for_another_failure_or_with_nothing_to_trim() {
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    fail("hipEventRecord", hipError_t::hipErrorOutOfMemory);
    assert_eq!(stream.record().unwrap_err().kind(), ErrorKind::OutOfMemory);

    drop(reserve(&stream, 100 * MIB));
    fail("hipEventRecord", hipError_t::hipErrorUnknown);
    assert_eq!(stream.record().unwrap_err().kind(), ErrorKind::Runtime);
    assert_eq!(held(), 100 * MIB);
}
