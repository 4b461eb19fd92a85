//! The fake MIOpen has no `miopenConvolutionBackwardBias`, which is what ROCm 7.13 leaves of it.

use fake_miopen::{Solution, install, take_calls};
use miopen_rs::{ErrorKind, Handle, Layout, TensorDescriptor};

#[test]
fn n23_the_bias_has_a_gradient_where_miopen_has_no_kernel_for_it() {
    install([3, 6, 0], &[Solution::new(1, 1.0)]);
    let stream = fake_miopen::stream("gfx1030");
    let mut handle = Handle::new(&stream).unwrap();
    let dy = stream.upload(&Vec::from_iter((0..24).map(|n| n as f32))).unwrap();
    let mut db = stream.upload(&[f32::NAN; 3]).unwrap();
    let tensor = TensorDescriptor::new([2, 3, 2, 2]).unwrap();
    for (layout, sums) in [(Layout::Nchw, [60.0, 92.0, 124.0]), (Layout::Nhwc, [84.0, 92.0, 100.0])]
    {
        handle.backward_bias(tensor.with_layout(layout), &dy, &mut db).unwrap();
        assert_eq!(stream.download(&db).unwrap(), sums);
    }

    take_calls();
    handle.backward_bias(tensor, &dy, &mut db).unwrap();
    assert_eq!(take_calls().compiled, [], "the plans are kept");
    let error = handle.backward_bias(tensor, &dy, db.slice_mut(..2).unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    assert!(error.to_string().ends_with("db has 2 elements, not 3"), "{error}");
}
