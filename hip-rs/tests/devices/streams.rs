use std::collections::BTreeSet;

use hip_rs::Device;
use hip_rs::hip_sys::hipError_t;

use crate::support::{busy_stream, seeded, simulated};

on_each_device! {
    fn a_read_waits_for_a_write_on_another_stream(device: &Device) {
        let reader = device.create_stream().unwrap();
        let (mut buffer, writer) = (reader.zeros::<u32>(4).unwrap(), busy_stream(device));
        writer.fill(1, &mut buffer).unwrap();
        assert_eq!(reader.download(&buffer).unwrap(), [1; 4]);
    }

    fn a_write_waits_for_a_read_on_another_stream(device: &Device) {
        let writer = device.create_stream().unwrap();
        let (mut buffer, mut copy) = (writer.upload(&[1; 4]).unwrap(), writer.zeros(4).unwrap());
        let reader = busy_stream(device);
        reader.copy(&buffer, &mut copy).unwrap();
        writer.write(&[2; 4], &mut buffer).unwrap();
        assert_eq!(reader.download(&copy).unwrap(), [1; 4]);
    }

    fn polling_ends_and_leaves_no_error_behind(device: &Device) {
        let (first, second) = (busy_stream(device), device.create_stream().unwrap());
        let (start, _buffer) = (first.record().unwrap(), first.zeros::<u32>(4).unwrap());
        let end = first.record().unwrap();
        second.wait(&end).unwrap();
        while !second.is_idle().unwrap() {
            // SAFETY: it takes no argument.
            assert_eq!(unsafe { device.runtime().api().hipGetLastError() }, hipError_t::hipSuccess);
        }
        assert!(start.is_complete().unwrap() && end.is_complete().unwrap());
        end.elapsed_since(&start).unwrap();
    }
}

#[test]
fn a_buffer_does_not_keep_every_stream_that_has_read_it() {
    let device = simulated();
    let weights = device.create_stream().unwrap().upload(&[1_u32]).unwrap();
    let serve = |_| {
        let stream = device.create_stream().unwrap();
        assert_eq!(stream.download(&weights).unwrap(), [1]);
        stream.as_raw()
    };
    let handles: Vec<_> = (0..200).map(serve).collect();
    let stream = device.create_stream().unwrap();
    // SAFETY: the simulator looks handles up, and refuses those that were destroyed.
    let is_alive = |&&handle: &&_| unsafe { device.runtime().api().hipStreamQuery(handle) } == hipError_t::hipSuccess;
    let alive = stream.submit(|_| handles.iter().filter(is_alive).count()).unwrap();
    assert!((1..=16).contains(&alive), "{alive}");
}

#[test]
fn a_dropped_streams_queued_read_is_still_waited_for() {
    let device = simulated();
    let writer = device.create_stream().unwrap();
    let mut source = writer.upload(&[1_u32]).unwrap();
    let read = |_| {
        let stream = device.create_stream().unwrap();
        let mut copy = stream.zeros(1).unwrap();
        (0..50).for_each(|_| stream.copy(&source, &mut copy).unwrap());
        copy
    };
    let copies: Vec<_> = (0..20).map(read).collect();
    writer.write(&[2], &mut source).unwrap();
    copies.iter().for_each(|copy| assert_eq!(writer.download(copy).unwrap(), [1]));
}

/// The other tests would prove little on a simulator that always chose the same order.
#[test]
fn unordered_work_runs_in_an_order_that_the_seed_decides() {
    let last_writer = |seed| {
        let device = seeded("gfx803", seed);
        let streams = [(); 3].map(|()| device.create_stream().unwrap());
        let mut buffer = streams[0].upload(&[0_u8]).unwrap();
        let address = streams[0].submit(|access| access.write(&mut buffer)).unwrap().unwrap();
        for (value, stream) in (0..).zip(&streams) {
            let api = device.runtime().api();
            // SAFETY: the byte outlives the work, and on the simulator a race does no harm.
            let queue = |_: &mut _| unsafe {
                api.hipMemsetAsync(address.cast(), value, 1, stream.as_raw())
            };
            assert_eq!(stream.submit(queue).unwrap(), hipError_t::hipSuccess);
        }
        device.synchronize().unwrap();
        streams[0].download(&buffer).unwrap()[0]
    };
    let outcomes: Vec<u8> = (0..1000).map(last_writer).collect();
    assert!(BTreeSet::from_iter(&outcomes).len() > 1);
    assert!(outcomes.into_iter().eq((0..1000).map(last_writer)));
}
