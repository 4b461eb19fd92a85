//! Tensors to and from ndarray's arrays.

use hip_nn::ndarray::{Array, Array2, arr0, s};
use hip_nn::{ErrorKind, Tensor};
use hip_rs::Stream;

fn stream() -> Stream {
    hip_sim::device("gfx803").unwrap().create_stream().unwrap()
}

#[test]
fn every_memory_order_arrives_in_c_order() {
    let stream = stream();
    let matrix = Array::from_iter(0..6u32).into_shape_with_order((2, 3)).unwrap();
    let first_row = matrix.row(0);
    for (view, expected) in [
        (matrix.view(), &[0, 1, 2, 3, 4, 5][..]),
        (matrix.t(), &[0, 3, 1, 4, 2, 5]),
        (matrix.slice(s![..;-1, ..;2]), &[3, 5, 0, 2]),
        (first_row.broadcast((2, 3)).unwrap(), &[0, 1, 2, 0, 1, 2]),
    ] {
        let tensor = Tensor::from_ndarray(&stream, &view).unwrap();
        assert_eq!(tensor.to_vec(&stream).unwrap(), expected);
        assert_eq!(tensor.to_ndarray(&stream).unwrap(), view.into_dyn());
    }
}

#[test]
fn scalars_and_empty_arrays_keep_their_shapes() {
    let stream = stream();
    for array in [arr0(2.5f32).into_dyn(), Array2::zeros((0, 3)).into_dyn()] {
        let tensor = Tensor::from_ndarray(&stream, &array).unwrap();
        assert_eq!(tensor.to_ndarray(&stream).unwrap(), array);
    }
}

#[test]
fn shapes_that_the_other_side_cannot_hold_are_errors() {
    let (stream, one) = (stream(), arr0(1.0f32));
    let vast = Tensor::from_ndarray(&stream, &one.broadcast(1usize << 62).unwrap());
    assert_eq!(vast.unwrap_err().kind(), ErrorKind::TooLarge);
    let empty = Tensor::<u8>::zeros(&stream, &[0, usize::MAX]).unwrap();
    assert_eq!(empty.to_ndarray(&stream).unwrap_err().kind(), ErrorKind::TooLarge);
}
