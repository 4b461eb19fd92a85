//! Making tensors and reading them back.

use hip_nn::{ErrorKind, Tensor};

#[test]
fn data_and_shape_come_back_unchanged() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let data = [1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0];
    let tensor = Tensor::from_slice(&stream, &data, &[2, 3]).unwrap();
    let mut copy = Tensor::<f32>::zeros(&stream, &[3, 2]).unwrap();
    assert_eq!(copy.to_vec(&stream).unwrap(), [0.0; 6]);

    stream.copy(tensor.as_slice(), copy.as_mut_slice()).unwrap();
    assert_eq!((copy.shape(), copy.to_vec(&stream).unwrap()), (&[3, 2][..], data.to_vec()));
    assert_eq!(Tensor::<f32>::zeros(&stream, &[]).unwrap().len(), 1);
}

#[test]
fn a_shape_must_match_its_data_and_fit_in_memory() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let error = Tensor::from_slice(&stream, &[0.0f32; 5], &[2, 3]).unwrap_err();
    assert_eq!(error.to_string(), "a tensor of [2, 3] has 6 elements, but 5 were given");
    let error = Tensor::from_buffer(stream.zeros::<f32>(7).unwrap(), &[2, 3]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidShape);

    let error = Tensor::<f32>::zeros(&stream, &[usize::MAX, 2]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert!(Tensor::<f32>::zeros(&stream, &[usize::MAX, 2, 0]).unwrap().is_empty());
}

#[test]
fn the_number_of_axes_is_limited() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let deepest = Tensor::<u8>::zeros(&stream, &[1; 32]).unwrap();
    assert_eq!(deepest.to_string(), format!("{}0{}", "[".repeat(32), "]".repeat(32)));
    assert_eq!(deepest.expand(&stream, &[1; 33]).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(deepest.reshape(&[1; 33]).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(Tensor::<u8>::zeros(&stream, &[0; 33]).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn printing_is_bounded() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let many = Tensor::<u8>::zeros(&stream, &[6; 6]).unwrap();
    assert_eq!(many.to_string(), "[...] (shape [6, 6, 6, 6, 6, 6])");
    let one = Tensor::<f32>::zeros(&stream, &[]).unwrap();
    assert_eq!(format!("{one:.65535}"), format!("{:.149}", 0.0));
}
