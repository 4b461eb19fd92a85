use std::fmt::Debug;

use bytemuck::Pod;
use hip_rs::hip_sys::hipError_t;
use hip_rs::{Device, DeviceBuffer, ErrorKind};

use crate::support::{busy_stream, simulated};

fn assert_fills<T: Pod + PartialEq + Debug>(device: &Device, value: T) {
    let stream = device.create_stream().unwrap();
    for range in [0..0, 0..1, 1..2, 3..70, 0..71] {
        let mut buffer = stream.zeros::<T>(71).unwrap();
        stream.fill(value, buffer.slice_mut(range.clone()).unwrap()).unwrap();
        let mut expected = vec![T::zeroed(); 71];
        expected[range].fill(value);
        assert_eq!(stream.download(&buffer).unwrap(), expected);
    }
}

on_each_device! {
    fn foreign_memory_is_used_in_place_and_never_freed(device: &Device) {
        let stream = device.create_stream().unwrap();
        let mut owner = stream.upload(&[1u32, 2, 3, 4]).unwrap();
        let address = stream.submit(|access| access.write(&mut owner)).unwrap().unwrap();
        // SAFETY: the owner outlives each buffer, and is not used until their work has ended.
        let lend = |address, len| unsafe { DeviceBuffer::<u32>::from_raw(device, address, len) };
        let mut middle = lend(address.wrapping_add(1), 2).unwrap();
        stream.fill(7, &mut middle).unwrap();
        assert_eq!(device.create_stream().unwrap().download(&middle).unwrap(), [7, 7]);
        drop(middle);
        assert_eq!(stream.download(&owner).unwrap(), [1, 7, 7, 4]);

        assert!(lend(std::ptr::null_mut(), 0).unwrap().is_empty());
        for unusable in [std::ptr::null_mut(), address.wrapping_byte_add(1)] {
            assert_eq!(lend(unusable, 1).unwrap_err().kind(), ErrorKind::InvalidArgument);
        }
    }

    fn elements_of_any_size_are_filled(device: &Device) {
        assert_fills(device, 0x81_u8);
        assert_fills(device, 0x8102_u16);
        assert_fills(device, [1_u8, 2, 3]);
        assert_fills(device, -1.5_f32);
        assert_fills(device, 0x0102_0102_u32);
        assert_fills(device, [1_u16, 2, 3]);
        assert_fills(device, 0.1_f64);
        assert_fills(device, [7.5_f32; 3]);
        assert_fills(device, [1_u32, 2, 3, 4, 5]);
    }

    fn memory_dropped_in_use_is_not_reused_early(device: &Device) {
        let (slow, fast) = (busy_stream(device), device.create_stream().unwrap());
        let mut first = fast.zeros::<u32>(1001).unwrap();
        slow.fill(1, &mut first).unwrap();
        drop(first);
        let second = fast.upload(&[2_u32; 1001]).unwrap();
        slow.synchronize().unwrap();
        assert_eq!(fast.download(&second).unwrap(), [2; 1001]);
    }

    fn running_out_of_memory_leaves_the_device_usable(device: &Device) {
        let stream = device.create_stream().unwrap();
        let kept = stream.upload(&[1, 2, 3]).unwrap();
        let error = stream.zeros::<u8>(device.total_memory() + 1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfMemory);
        // SAFETY: it takes no argument.
        assert_eq!(unsafe { device.runtime().api().hipGetLastError() }, hipError_t::hipSuccess);
        let mut copy = stream.zeros(3).unwrap();
        stream.copy(&kept, &mut copy).unwrap();
        assert_eq!(stream.download(&copy).unwrap(), [1, 2, 3]);
    }

    fn sizes_that_overflow_are_refused(device: &Device) {
        let stream = device.create_stream().unwrap();
        for len in [usize::MAX / 2, usize::MAX / 4 + 2, usize::MAX / 4] {
            assert_eq!(stream.zeros::<f32>(len).unwrap_err().kind(), ErrorKind::InvalidArgument);
            assert_eq!(device.pinned::<f32>(len).unwrap_err().kind(), ErrorKind::InvalidArgument);
        }
    }
}

#[test]
fn statistics_follow_the_buffers() {
    let device =
        crate::support::caching(hip_sim::Options::new().memory(10_000).device("gfx906").unwrap());
    let stream = device.create_stream().unwrap();
    let state = || {
        let all = device.memory_statistics();
        let counts = [all.fresh_allocations, all.reused_allocations];
        ([all.in_use, all.peak_in_use, all.cached, device.free_memory().unwrap()], counts)
    };
    let (small, large) = (stream.zeros::<u8>(100).unwrap(), stream.zeros::<u8>(2000).unwrap());
    assert_eq!(state(), ([2100, 2100, 0, 7900], [2, 0]));
    drop((small, large));
    let again = stream.zeros::<u32>(25).unwrap();
    assert_eq!(state(), ([100, 2100, 2000, 7900], [2, 1]));
    device.trim().unwrap();
    assert_eq!(state(), ([100, 2100, 0, 9900], [2, 1]));
    device.set_cache_limit(0).unwrap();
    drop(again);
    assert_eq!(state(), ([0, 2100, 0, 10_000], [2, 1]));
}

#[test]
fn a_copy_between_devices_waits_for_both_and_is_over_when_it_returns() {
    let [here, there] = [(); 2].map(|()| simulated().create_stream().unwrap());
    let other_here = here.device().create_stream().unwrap();
    let (mut source, mut copy) = (there.zeros::<u32>(4).unwrap(), here.zeros(3).unwrap());
    there.fill(5, &mut source).unwrap();
    other_here.fill(9, &mut copy).unwrap();
    here.copy_from_peer(source.slice(1..).unwrap(), &mut copy).unwrap();
    other_here.synchronize().unwrap();
    assert_eq!(here.download(&copy).unwrap(), [5; 3]);
    let mut whole = here.zeros(4).unwrap();
    here.copy_from_peer(&source, &mut whole).unwrap();
    assert!(here.is_idle().unwrap());

    let kind = |outcome: hip_rs::Result<()>| outcome.unwrap_err().kind();
    assert_eq!(kind(here.copy_from_peer(&source, &mut copy)), ErrorKind::InvalidArgument);
    assert_eq!(
        kind(here.copy_from_peer(&copy, source.slice_mut(1..).unwrap())),
        ErrorKind::WrongDevice
    );
}

#[test]
fn an_element_may_be_larger_than_the_stack() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let values = stream.download(&stream.zeros::<[[f32; 1024]; 1024]>(1).unwrap()).unwrap();
    assert!(values[0].as_flattened().iter().all(|&value| value == 0.0));
}
