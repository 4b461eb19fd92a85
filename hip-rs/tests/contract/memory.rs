use std::ops::Bound;

use hip_rs::ErrorKind;
use hip_rs::hip_sys::hipError_t;
use insta::assert_debug_snapshot;

use crate::contents;
use crate::mock::{Mock, calls_of, fail, world};

#[test]
fn a_host_slice_may_change_as_soon_as_the_copy_returns() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let mut source = [1, 2, 3];
    let mut buffer = stream.upload(&source).unwrap();
    source.fill(7);
    stream.write(&source[..1], buffer.slice_mut(2..).unwrap()).unwrap();
    source.fill(9);
    assert_eq!(contents(&stream, &buffer), [1, 2, 7]);
}

#[test]
fn a_host_copy_that_cannot_be_waited_for_loses_the_device() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    fail("hipStreamSynchronize", hipError_t::hipErrorUnknown);
    assert_eq!(stream.upload(&[1u32]).unwrap_err().kind(), ErrorKind::DeviceLost);
    assert_eq!(stream.synchronize().unwrap_err().kind(), ErrorKind::DeviceLost);
}

#[test]
fn slices_nest_and_know_their_alignment() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let source = stream.upload(&Vec::from_iter(0..8u32)).unwrap();
    let mut buffer = stream.zeros::<u32>(5).unwrap();
    let from = source.slice(2..).unwrap().slice(1..=2).unwrap();
    let mut tail = buffer.slice_mut(1..).unwrap();
    stream.copy(from, tail.slice_mut(1..3).unwrap()).unwrap();
    assert_eq!(contents(&stream, &buffer), [0, 0, 3, 4, 0]);

    let alignments = [0, 1, 2, 4].map(|first| source.slice(first..).unwrap().alignment());
    assert_eq!(alignments, [256, 4, 8, 16]);
}

#[test]
fn ranges_and_lengths_are_checked() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let (source, mut buffer) = (stream.zeros::<u32>(3).unwrap(), stream.zeros::<u32>(4).unwrap());
    assert!(buffer.slice(4..).unwrap().is_empty());
    assert_debug_snapshot!(
        buffer.slice(1..5).unwrap_err(),
        @"InvalidArgument: cannot take the range 1..5 of 4 elements"
    );
    assert!(buffer.slice(5..).is_err() && buffer.slice_mut(..=usize::MAX).is_err());
    assert!(buffer.slice((Bound::Excluded(usize::MAX), Bound::Unbounded)).is_err());

    let calls = calls_of(|| {
        assert_debug_snapshot!(
            stream.copy(&source, &mut buffer).unwrap_err(),
            @"InvalidArgument: cannot copy 3 elements into 4: slice the longer side so that the lengths are equal"
        );
        for len in [0, 3, 5] {
            assert!(stream.write(&vec![0; len], &mut buffer).is_err());
            assert!(stream.read(&buffer, &mut vec![0; len]).is_err());
        }
        for len in [usize::MAX / 2, usize::MAX / 4] {
            assert_eq!(stream.zeros::<f32>(len).unwrap_err().kind(), ErrorKind::InvalidArgument);
        }
    });
    assert_eq!(calls, [""; 0]);
}

#[test]
fn empty_buffers_make_no_call() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let calls = calls_of(|| {
        let (source, mut buffer) = (stream.upload::<u32>(&[]).unwrap(), stream.zeros(0).unwrap());
        stream.copy(&source, &mut buffer).unwrap();
        assert_eq!(contents(&stream, &buffer), []);
    });
    assert_eq!(calls, [""; 0]);
}

#[test]
fn another_devices_buffer_is_refused_with_nothing_queued() {
    let (hip, other) = (Mock::new(), Mock::new());
    let stream = hip.stream(0);
    let mut own = stream.zeros::<u32>(1).unwrap();
    let mut foreign = hip.stream(1).zeros::<u32>(1).unwrap();
    let alien = other.stream(0).zeros::<u32>(1).unwrap();
    let calls = calls_of(|| {
        assert_debug_snapshot!(
            stream.copy(&own, &mut foreign).unwrap_err(),
            @"WrongDevice: the destination belongs to device 1 (AMD Radeon VII, gfx906:sramecc+:xnack-), and cannot be used on device 0 (Radeon RX 580 Series, gfx803)"
        );
        assert_debug_snapshot!(
            stream.copy(&alien, &mut own).unwrap_err(),
            @"WrongDevice: the source belongs to device 0 (Radeon RX 580 Series, gfx803) of another runtime, and cannot be used on device 0 (Radeon RX 580 Series, gfx803)"
        );
        let pointer = stream.submit(|access| access.read(&foreign)).unwrap();
        assert_eq!(pointer.unwrap_err().kind(), ErrorKind::WrongDevice);
    });
    assert_eq!(calls, [""; 0]);
}

#[test]
fn a_cached_allocation_makes_no_call_and_zeros_clears_it() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    drop(stream.upload(&[7u32; 4]));
    world(|world| world.calls.clear());
    // SAFETY: nothing is read.
    drop(unsafe { stream.uninit::<u32>(4) }.unwrap());
    assert_eq!(world(|world| world.calls.len()), 0);
    assert_eq!(contents(&stream, &stream.zeros(4).unwrap()), [0; 4]);
    assert_eq!(world(|world| world.allocations_made), 1);
}

#[test]
fn running_out_of_memory_frees_the_cache_and_leaves_the_device_usable() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    drop(stream.zeros::<u8>(400_000));
    let large = stream.zeros::<u8>(800_000).unwrap();
    assert_eq!(world(|world| (world.memory.len(), world.last_error)), (1, None));

    assert_debug_snapshot!(
        stream.zeros::<f32>(100_000).unwrap_err(),
        @"OutOfMemory: cannot allocate 100000 elements of f32 on device 0 (Radeon RX 580 Series, gfx803), which has 1 MiB: hipMalloc failed with hipErrorOutOfMemory (2)"
    );
    drop(large);
    stream.zeros::<f32>(100_000).unwrap();
    stream.synchronize().unwrap();
}
