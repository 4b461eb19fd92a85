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
