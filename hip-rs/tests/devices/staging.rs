//! Uploads through pinned memory that takes turns.

use hip_rs::{Device, ErrorKind, Staging};

on_each_device! {
    fn a_piece_is_not_reused_before_its_copy_has_run(device: &Device) {
        let (stream, mut staging) = (device.create_stream().unwrap(), Staging::new(device));
        let uploads = Vec::from_iter((0..100u32).map(|at| staging.upload(&stream, &[at; 3]).unwrap()));
        for (at, buffer) in (0..).zip(&uploads) {
            assert_eq!(stream.download(buffer).unwrap(), [at; 3]);
        }
    }

    fn a_transfer_of_more_than_all_the_pieces_goes_there_and_back(device: &Device) {
        let (stream, mut staging) = (device.create_stream().unwrap(), Staging::new(device));
        for count in [0, 5, 3_000_000u32] {
            let elements = Vec::from_iter((0..count).map(|at| [at, !at, at ^ 7]));
            let (mut buffer, mut back) = (stream.zeros(elements.len() + 1).unwrap(), vec![[0; 3]; elements.len()]);
            staging.write(&stream, &elements, buffer.slice_mut(1..).unwrap()).unwrap();
            staging.read(&stream, buffer.slice(1..).unwrap(), &mut back).unwrap();
            assert!(back == elements);
            assert_eq!(staging.read(&stream, &buffer, &mut back).unwrap_err().kind(), ErrorKind::InvalidArgument);
            assert_eq!(staging.write(&stream, &back, &mut buffer).unwrap_err().kind(), ErrorKind::InvalidArgument);
        }
    }

    fn unaligned_bytes_of_several_pieces_arrive_whole(device: &Device) {
        let (stream, mut staging) = (device.create_stream().unwrap(), Staging::new(device));
        // No piece holds a whole number of these.
        let elements = Vec::from_iter((0..200_000u32).map(|at| [at, !at, at ^ 7]));
        let message = [&[0], hip_rs::bytemuck::cast_slice::<_, u8>(&elements)].concat();
        let buffer = staging.upload_bytes::<[u32; 3]>(&stream, &message[1..]).unwrap();
        assert!(stream.download(&buffer).unwrap() == elements);
        assert!(staging.upload::<f32>(&stream, &[]).unwrap().is_empty());
        assert_eq!(staging.upload_bytes::<f32>(&stream, &[0; 5]).unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
}

#[test]
fn another_devices_stream_is_refused() {
    let [own, other] = [(); 2].map(|()| crate::support::simulated());
    let refused = Staging::new(&own).upload(&other.create_stream().unwrap(), &[1u8]);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::WrongDevice);
}
