use hip_rs::{Device, ErrorKind};

use crate::support::{busy_stream, simulated};

on_each_device! {
    fn it_starts_as_zeros_and_may_be_empty(device: &Device) {
        assert_eq!(device.pinned::<u64>(1000).unwrap().as_slice().unwrap(), [0; 1000]);
        let (stream, mut empty) = (device.create_stream().unwrap(), device.pinned::<u64>(0).unwrap());
        stream.read_pinned(&stream.zeros(0).unwrap(), &mut empty).unwrap();
        assert_eq!(empty.as_mut_slice().unwrap(), []);
    }

    fn changing_it_waits_for_a_copy_from_it(device: &Device) {
        let mut staging = device.pinned::<u32>(4).unwrap();
        let mut buffer = device.create_stream().unwrap().zeros(4).unwrap();
        let stream = busy_stream(device);
        staging.as_mut_slice().unwrap().fill(1);
        stream.write_pinned(&staging, &mut buffer).unwrap();
        staging.as_mut_slice().unwrap().fill(2);
        assert_eq!(stream.download(&buffer).unwrap(), [1; 4]);
    }

    fn reading_it_waits_for_a_copy_into_it(device: &Device) {
        let mut staging = device.pinned::<u32>(4).unwrap();
        let buffer = device.create_stream().unwrap().upload(&[3; 4]).unwrap();
        let stream = busy_stream(device);
        stream.read_pinned(&buffer, &mut staging).unwrap();
        assert_eq!(staging.as_slice().unwrap(), [3; 4]);
    }

    fn streams_that_share_it_are_ordered(device: &Device) {
        let (mut staging, second) = (device.pinned::<u32>(4).unwrap(), device.create_stream().unwrap());
        let (source, mut copy) = (second.upload(&[4; 4]).unwrap(), second.zeros(4).unwrap());
        let first = busy_stream(device);
        first.read_pinned(&source, &mut staging).unwrap();
        second.write_pinned(&staging, &mut copy).unwrap();
        assert_eq!(second.download(&copy).unwrap(), [4; 4]);
    }

    fn a_plain_copy_blocks_even_if_its_slice_is_pinned(device: &Device) {
        let mut staging = device.pinned::<u32>(4).unwrap();
        let mut buffer = device.create_stream().unwrap().zeros(4).unwrap();
        let (slice, stream) = (staging.as_mut_slice().unwrap(), busy_stream(device));
        slice.fill(5);
        stream.write(slice, &mut buffer).unwrap();
        slice.fill(6);
        busy_stream(device).read(&buffer, slice).unwrap();
        assert_eq!(slice, [5; 4]);
    }

    fn anything_may_be_dropped_or_forgotten_in_the_middle_of_a_copy(device: &Device) {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            for forgotten in 0..4 {
                let (mut staging, observer) = (device.pinned(4).unwrap(), device.create_stream().unwrap());
                let (mut between, mut end) = (observer.zeros(4).unwrap(), observer.zeros(4).unwrap());
                staging.as_mut_slice().unwrap().fill(7_u32);
                let stream = busy_stream(device);
                stream.write_pinned(&staging, &mut between).unwrap();
                stream.copy(&between, &mut end).unwrap();
                let mut all: [Option<Box<dyn Send>>; 3] =
                    [Some(Box::new(staging)), Some(Box::new(between)), Some(Box::new(stream))];
                for index in order {
                    let taken = all[index].take();
                    if index == forgotten { std::mem::forget(taken) } else { drop(taken) }
                }
                assert_eq!(observer.download(&end).unwrap(), [7; 4]);
            }
        }
    }
}

#[test]
fn the_host_waits_for_its_copy_and_not_for_later_work() {
    let device = simulated();
    let (stream, mut staging) = (device.create_stream().unwrap(), device.pinned::<u32>(4).unwrap());
    let mut buffer = stream.zeros(4).unwrap();
    stream.write_pinned(&staging, &mut buffer).unwrap();
    let copied = stream.record().unwrap();
    staging.as_slice().unwrap();
    assert!(!copied.is_complete().unwrap(), "reading waited for a read");

    stream.fill(1, &mut buffer).unwrap();
    let filled = stream.record().unwrap();
    staging.as_mut_slice().unwrap();
    assert!(!filled.is_complete().unwrap());
}

#[test]
fn lengths_and_devices_are_checked() {
    let (stream, other) = (simulated().create_stream().unwrap(), simulated());
    let mut buffer = stream.zeros::<u32>(4).unwrap();
    let own = |len| stream.device().pinned(len).unwrap();
    for (mut staging, kind) in [
        (own(3), ErrorKind::InvalidArgument),
        (own(5), ErrorKind::InvalidArgument),
        (other.pinned(4).unwrap(), ErrorKind::WrongDevice),
    ] {
        assert_eq!(stream.write_pinned(&staging, &mut buffer).unwrap_err().kind(), kind);
        assert_eq!(stream.read_pinned(&buffer, &mut staging).unwrap_err().kind(), kind);
    }
}
