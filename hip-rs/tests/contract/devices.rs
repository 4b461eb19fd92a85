use std::collections::HashSet;
use std::time::Duration;

use hip_rs::hip_sys::hipError_t;
use hip_rs::hsaco::HipVersion;
use hip_rs::*;
use insta::assert_debug_snapshot;

use crate::kernel;
use crate::mock::{Mock, calls_of, fail, start_without, world};

#[test]
fn both_property_layouts_are_read() {
    for absent in [c"hipGetDevicePropertiesR0600", c"hipGetDeviceProperties"] {
        let runtime = start_without(&[absent]).unwrap();
        assert_eq!(runtime.version(), HipVersion::new(6, 4));
        let device = runtime.device(1).unwrap();
        assert_eq!((device.name(), device.compute_units()), ("AMD Radeon VII", 36));
        assert_eq!(device.target().to_string(), "gfx906:sramecc+:xnack-");
    }
}

#[test]
fn devices_are_equal_only_within_one_table() {
    let (first, second) = (Mock::new(), Mock::new());
    let runtimes = [&first.runtime, &first.runtime, &second.runtime];
    let devices: Vec<_> = runtimes.iter().flat_map(|runtime| runtime.devices().unwrap()).collect();
    assert_eq!(devices[..2], devices[2..4]);
    assert_eq!(HashSet::<&Device>::from_iter(&devices).len(), 4);
    assert_debug_snapshot!(
        first.runtime.device(2).unwrap_err(),
        @"NoDevice: there is no device 2: HIP sees 2, numbered from 0"
    );
}

#[test]
fn a_runtime_that_cannot_start_says_why() {
    let error = start_without(&[c"hipFree", c"hipMalloc"]).unwrap_err();
    assert_debug_snapshot!(
        error,
        @"UnusableLibrary: the library lacks hipFree, hipMalloc; install HIP 5.0 or later"
    );

    fail("hipInit", hipError_t::hipErrorNoDevice);
    assert_debug_snapshot!(start_without(&[]).unwrap_err(), @"
    NoDevice: the HIP runtime finds no usable AMD GPU: hipInit failed with hipErrorNoDevice (100)
    If this machine has one, check that:
      - /dev/kfd exists, and you may open it and /dev/dri/renderD* (group render);
      - HIP_VISIBLE_DEVICES, CUDA_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES do not hide it;
      - this HIP supports it. HIP 7 refuses gfx803 (RX 400 and 500 series): install HIP 5 or 6, and set HIP_RS_LIBRARY to its library.
    ");
    fail("hipInit", hipError_t::hipErrorInvalidDevice);
    assert_eq!(start_without(&[]).unwrap_err().kind(), ErrorKind::NoDevice);

    world(|world| world.version = Some(40_521_401));
    assert_debug_snapshot!(
        start_without(&[]).unwrap_err(),
        @"UnusableLibrary: the HIP runtime is version 4.5; install HIP 5.0 or later"
    );
}

#[test]
fn n24_a_later_hip_starts_or_else_is_named_as_newer() {
    world(|world| world.version = Some(80_100_000));
    assert_eq!(start_without(&[]).unwrap().version().major(), 8);
    assert_debug_snapshot!(
        start_without(&[c"hipFree"]).unwrap_err(),
        @"UnusableLibrary: the library lacks hipFree; it is HIP 8.1, which is newer than this hip-rs: update hip-rs, or name a HIP 7 in HIP_RS_LIBRARY"
    );
}

#[test]
fn the_current_device_is_set_and_restored() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    world(|world| world.current_device = 1);
    let buffer = stream.zeros::<u32>(4).unwrap();
    assert_eq!(stream.submit(|_| world(|world| world.current_device)).unwrap(), 0);
    drop((stream, buffer));
    assert_eq!(world(|world| world.current_device), 1);
}

#[test]
fn a_fault_loses_the_device_for_good() {
    let hip = Mock::new();
    let (stream, other_device) = (hip.stream(0), hip.stream(1));
    let (buffer, event) = (stream.zeros::<u32>(4).unwrap(), stream.record().unwrap());
    let function = kernel(stream.device(), "axpy");
    drop(stream.zeros::<u32>(8));

    fail("hipStreamSynchronize", hipError_t::hipErrorIllegalAddress);
    assert_debug_snapshot!(
        stream.synchronize().unwrap_err(),
        @"DeviceLost: hipStreamSynchronize failed with hipErrorIllegalAddress (700): lane 3 read past a buffer"
    );
    assert_debug_snapshot!(
        stream.record().unwrap_err(),
        @"DeviceLost: device 0 is unusable until the process restarts, because earlier hipStreamSynchronize failed with hipErrorIllegalAddress (700): lane 3 read past a buffer"
    );
    // SAFETY: nothing is read.
    assert_eq!(unsafe { stream.uninit::<u32>(8) }.unwrap_err().kind(), ErrorKind::DeviceLost);

    assert_eq!(calls_of(|| drop((buffer, event, function, stream))), [""; 0]);
    let reopened = hip.runtime.device(0).unwrap();
    assert_eq!(reopened.create_stream().unwrap_err().kind(), ErrorKind::DeviceLost);
    other_device.synchronize().unwrap();
}

#[test]
fn an_unknown_status_is_an_error_and_is_cleared() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    fail("hipMemsetAsync", hipError_t(123_456));
    let error = stream.zeros::<u32>(4).unwrap_err();
    assert_debug_snapshot!(
        error,
        @"Runtime: hipMemsetAsync failed with hipErrorUnknown (123456)"
    );
    assert_eq!(
        (error.status(), world(|world| world.last_error)),
        (Some(hipError_t(123_456)), None)
    );
    stream.zeros::<u32>(4).unwrap();
}

#[test]
fn events_measure_the_work_between_them() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let start = stream.record().unwrap();
    let _buffer = stream.zeros::<u32>(4).unwrap();
    let end = stream.record().unwrap();
    // In the mock, the first event and the fill take a millisecond each.
    assert_eq!(end.elapsed_since(&start).unwrap(), Duration::from_millis(2));
    assert_debug_snapshot!(
        start.elapsed_since(&end).unwrap_err(),
        @"InvalidArgument: the start event came 2 ms after the end"
    );

    let foreign = hip.stream(1).record().unwrap();
    assert_eq!(end.elapsed_since(&foreign).unwrap_err().kind(), ErrorKind::WrongDevice);
    assert_eq!(stream.wait(&foreign).unwrap_err().kind(), ErrorKind::WrongDevice);
}

#[test]
fn n22_the_card_is_chosen_though_hip_calls_no_gpu_integrated() {
    let hip = Mock::new();
    world(|world| {
        world.first_target = Some("gfx1103");
        world.clocks_and_integration = [(2700, 0), (1200, 0)];
    });
    assert!(hip.runtime.device(0).unwrap().is_integrated());
    assert_eq!(hip.runtime.best_device().unwrap().index(), 1);
}

#[test]
fn the_best_device_is_discrete_then_fast_then_first() {
    let hip = Mock::new();
    let best_of = |cards| {
        world(|world| world.clocks_and_integration = cards);
        hip.runtime.best_device().unwrap()
    };
    assert_eq!(best_of([(1000, 0), (1000, 0)]).index(), 0);
    assert_eq!(best_of([(1000, 0), (1001, 0)]).pci_address(), "0000:2b:00.0");
    assert_eq!(best_of([(2000, 1), (1000, 0)]).index(), 1);
    fail("hipGetDevicePropertiesR0600", hipError_t::hipErrorInvalidDevice);
    assert_eq!(best_of([(2000, 0), (1000, 0)]).index(), 1);
}

#[test]
fn an_ordinary_status_that_never_clears_loses_the_device() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    crate::mock::fail("hipStreamSynchronize", hipError_t::hipErrorInvalidValue);
    assert_eq!(stream.synchronize().unwrap_err().kind(), ErrorKind::Runtime);
    world(|world| world.sticky_error = Some(hipError_t::hipErrorInvalidValue));
    assert_eq!(stream.synchronize().unwrap_err().kind(), ErrorKind::DeviceLost);
    world(|world| world.sticky_error = None);
    assert_eq!(stream.zeros::<u8>(1).unwrap_err().kind(), ErrorKind::DeviceLost);
}
