use hip_rs::ErrorKind;
use hip_rs::hip_sys::hipError_t;
use hip_sim::{inject, inject_panic};

use crate::support::{AXPY, TALLY, load, simulated};

const FAULT: hipError_t = hipError_t::hipErrorIllegalAddress;

#[test]
fn a_fault_loses_its_own_device_and_no_other() {
    let (device, other) = (simulated(), simulated().create_stream().unwrap());
    let (stream, module) = (device.create_stream().unwrap(), load(&device, &AXPY));
    let (mut buffer, mut staging) = (stream.zeros::<u32>(1).unwrap(), device.pinned(1).unwrap());
    let (untouched, mut kept) = (device.pinned::<u32>(1).unwrap(), other.upload(&[5]).unwrap());
    let borrowed = untouched.as_slice().unwrap();
    stream.read_pinned(&buffer, &mut staging).unwrap();
    let event = stream.record().unwrap();

    inject(&device, "hipStreamSynchronize", FAULT).unwrap();
    for error in [
        stream.synchronize().unwrap_err(),
        stream.fill(1, &mut buffer).unwrap_err(),
        staging.as_slice().unwrap_err(),
        event.is_complete().unwrap_err(),
        module.function("axpy").unwrap_err(),
        device.free_memory().unwrap_err(),
        other.copy_from_peer(&buffer, &mut kept).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::DeviceLost);
        assert!(
            error.to_string().contains("hipStreamSynchronize failed with hipErrorIllegalAddress"),
            "{error}"
        );
    }
    assert_eq!(borrowed, [0]);
    assert_eq!(other.download(&kept).unwrap(), [5]);
}

#[test]
fn hip_is_asked_for_a_kernel_only_until_it_answers() {
    let device = simulated();
    let (module, refusal) = (load(&device, &AXPY), hipError_t::hipErrorInvalidValue);
    inject(&device, "hipModuleGetFunction", refusal).unwrap();
    module.function("axpy").unwrap_err();
    let handle = module.function("axpy").unwrap().as_raw();
    inject(&device, "hipModuleGetFunction", refusal).unwrap();
    assert_eq!(module.function("axpy").unwrap().as_raw(), handle);
}

#[test]
fn memory_that_a_lost_device_was_copying_is_never_reused() {
    let [here, there] = [(); 2].map(|()| simulated().create_stream().unwrap());
    let (source, mut copy) = (there.upload(&[1]).unwrap(), here.zeros(1).unwrap());
    inject(here.device(), "hipStreamSynchronize", FAULT).unwrap();
    assert_eq!(here.copy_from_peer(&source, &mut copy).unwrap_err().kind(), ErrorKind::DeviceLost);
    drop(source);
    there.device().trim().unwrap();
    assert_eq!(there.device().memory_statistics().in_use, 4);
    assert!(there.device().free_memory().unwrap() < there.device().total_memory());
}

#[test]
fn a_panic_inside_the_simulator_is_an_error() {
    let device = simulated();
    inject_panic(&device, "hipStreamCreateWithFlags").unwrap();
    let error = device.create_stream().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DeviceLost);
    assert!(error.to_string().contains("panicked: it was injected"), "{error}");
}

#[test]
fn pinned_memory_whose_copy_cannot_be_waited_for_stays_out_of_reach() {
    let device = simulated();
    let (stream, mut staging) = (device.create_stream().unwrap(), device.pinned(1).unwrap());
    stream.read_pinned(&stream.upload(&[3]).unwrap(), &mut staging).unwrap();
    inject(&device, "hipEventSynchronize", hipError_t(123_456)).unwrap();
    assert_eq!(staging.as_mut_slice().unwrap_err().status(), Some(hipError_t(123_456)));
    assert_eq!(staging.as_slice().unwrap(), [3]);
}

#[test]
fn pinned_memory_whose_copy_cannot_be_waited_for_is_not_freed() {
    let device = simulated();
    let (stream, mut staging) = (device.create_stream().unwrap(), device.pinned(1).unwrap());
    stream.read_pinned(&stream.upload(&[3]).unwrap(), &mut staging).unwrap();
    inject(&device, "hipEventSynchronize", hipError_t(123_456)).unwrap();
    inject(&device, "hipHostFree", FAULT).unwrap();
    drop(staging);
    device.synchronize().unwrap();
}

#[test]
fn a_copy_that_gets_no_event_is_still_waited_for() {
    let device = simulated();
    let (stream, mut staging) = (device.create_stream().unwrap(), device.pinned(1).unwrap());
    let buffer = stream.upload(&[4]).unwrap();
    let full = hipError_t::hipErrorOutOfMemory;
    inject(&device, "hipEventCreateWithFlags", full).unwrap();
    stream.read_pinned(&buffer, &mut staging).unwrap();
    assert_eq!(staging.as_slice().unwrap(), [4]);
}

#[test]
fn only_a_known_function_can_be_made_to_fail() {
    let error = inject(&simulated(), "hipMaloc", FAULT).unwrap_err();
    assert_eq!(error.kind(), hip_sim::ErrorKind::InvalidArgument);
}

#[test]
fn a_call_that_does_nothing_cannot_be_made_to_succeed() {
    let error = inject(&simulated(), "hipHostMalloc", hipError_t::hipSuccess).unwrap_err();
    assert_eq!(error.kind(), hip_sim::ErrorKind::InvalidArgument);
}

#[test]
fn a_read_that_failed_does_not_land_later() {
    for status in [hipError_t::hipErrorECCNotCorrectable, hipError_t(123_456)] {
        let device = hip_sim::Options::new().reports(true).device("gfx803").unwrap();
        let (stream, mut staging) = (device.create_stream().unwrap(), device.pinned(1).unwrap());
        let (buffer, slice) = (stream.upload(&[7]).unwrap(), staging.as_mut_slice().unwrap());
        inject(&device, "hipStreamSynchronize", status).unwrap();
        stream.read(&buffer, slice).unwrap_err();
        slice[0] = 1;
        // This runs whatever is still queued.
        let _ = hip_sim::take_reports(&device);
        assert_eq!(std::hint::black_box(slice), [1]);
    }
}

/// The calls that the mock lacks. `contract/cache/eviction.rs` has the others.
#[test]
fn a_call_that_runs_out_of_memory_trims_and_is_made_again() {
    let device = simulated();
    let (stream, tally) = (device.create_stream().unwrap(), load(&device, &TALLY));
    let cases: [(_, &dyn Fn() -> hip_rs::Result<()>); _] = [
        ("hipHostMalloc", &|| device.pinned::<u8>(1).map(drop)),
        ("hipMemsetD16Async", &|| stream.fill(0x0102_u16, &mut stream.zeros(1)?)),
        ("hipMemsetD32Async", &|| stream.fill(1_u32, &mut stream.zeros(1)?)),
        ("hipModuleGetGlobal", &|| tally.global::<u32>("weights").map(drop)),
    ];
    for (function, action) in cases {
        drop(stream.zeros::<u8>(3 << 20).unwrap());
        inject(&device, function, hipError_t::hipErrorOutOfMemory).unwrap();
        action().unwrap();
        assert!(device.memory_statistics().cached < 3 << 20, "{function}");
    }
}
