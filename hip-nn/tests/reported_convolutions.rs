//! Convolutions that MIOpen got wrong for its users, in every direction.
//!
//! The simulator runs them with a small batch, and an NVIDIA GPU as they were reported.

use hip_nn::half::f16;
use hip_nn::hip_rs::Stream;
use hip_nn::{Conv2dPlan, ErrorKind, Float, Tensor};
use hip_nn_reference::{Conv2d, Number, Tolerance, seeded};

fn plan<T: Float>(stream: &Stream, conv: &Conv2d) -> hip_nn::Result<Conv2dPlan<T>> {
    let settings = hip_nn::Conv2d::new().stride(conv.stride).padding(conv.padding);
    settings.groups(conv.groups).plan(stream, &conv.input, &conv.weights)
}

/// A batch of `filler`, but for its first and last image, which `ends` holds.
fn with_ends<T: Float + Number>(
    stream: &Stream,
    shape: &[usize],
    filler: f64,
    ends: &[T],
) -> Tensor<T> {
    let mut tensor = Tensor::full(stream, shape, T::nearest(filler)).unwrap();
    let (len, image) = (tensor.len(), tensor.len() / shape[0]);
    for (start, values) in [0, len - image].into_iter().zip(ends.chunks(image)) {
        stream
            .write(values, tensor.as_mut_slice().slice_mut(start..start + image).unwrap())
            .unwrap();
    }
    tensor
}

fn ends<T: Float>(stream: &Stream, tensor: &Tensor<T>) -> Vec<T> {
    let (batch, image) = (tensor.shape()[0], tensor.len() / tensor.shape()[0]);
    let read = |at: usize| {
        stream.download(tensor.as_slice().slice(at * image..(at + 1) * image).unwrap()).unwrap()
    };
    [0, batch - 1][..batch.min(2)].iter().flat_map(|&at| read(at)).collect()
}

/// Only the first and last image have a gradient, so a convolution of those two is the reference.
fn check<T: Float + Number>(stream: &Stream, conv: Conv2d) {
    let (plan, mut small) = (plan::<T>(stream, &conv).unwrap(), conv);
    small.input[0] = conv.input[0].min(2);
    let operands = hip_nn_reference::Operands { bias: None, ..small.seeded_operands::<T>(1) };
    let x = with_ends(stream, &conv.input, 0.5, &operands.input);
    let w = Tensor::from_slice(stream, &operands.weights, &conv.weights).unwrap();
    let forward = || ends(stream, &plan.forward(stream, &x, &w, None).unwrap());
    let y = forward();
    let mut comparisons =
        vec![small.compare_sample(&operands, &y, Tolerance::RandomSigns, 1 << 24)];
    assert!(forward() == y, "the second run of {conv:?} differs");

    // Past this, the reference would take minutes.
    if small.products() < 1 << 29 {
        let slopes = seeded::<T>(y.len(), 2);
        let dy = with_ends(stream, plan.output_shape(), 0.0, &slopes);
        let dx = ends(stream, &plan.backward_data(stream, &w, &dy).unwrap());
        let whole = |tensor: hip_nn::Result<Tensor<T>>| tensor.unwrap().to_vec(stream).unwrap();
        let (dw, db) =
            (whole(plan.backward_weights(stream, &x, &dy)), whole(plan.backward_bias(stream, &dy)));
        comparisons.extend(small.compare_gradients(&operands, &slopes, [&dx, &dw, &db]));
    }
    for comparison in comparisons {
        assert!(comparison.wrong == 0 && comparison.checked > 0, "{conv:?}: {comparison}");
    }
}

fn conv(input: [usize; 4], weights: [usize; 4], stride: [usize; 2], padding: [usize; 2]) -> Conv2d {
    Conv2d { stride, padding, groups: input[1] / weights[1], ..Conv2d::new(input, weights) }
}

/// Each takes a stream, and what to make of the reported batch.
macro_rules! cases {
    ($($name:ident: $type:ty, $conv:expr;)+) => {$(
        mod $name {
            use super::*;

            #[test]
            fn gfx803() {
                let mut conv = $conv;
                conv.input[0] = conv.input[0].min(if conv.products() < 1 << 26 { 16 } else { 1 });
                check::<$type>(&hip_sim::device("gfx803").unwrap().create_stream().unwrap(), conv);
            }

            #[test]
            #[ignore = "needs an NVIDIA GPU, and 16 GiB of memory on it"]
            fn nvidia() {
                check::<$type>(&hip_cuda::device().unwrap().create_stream().unwrap(), $conv);
            }
        }
    )+};
}

cases! {
    c1_a_stride_with_one_output: f32, conv([256, 2048, 2, 2], [1024, 2048, 1, 1], [2, 2], [0, 0]);
    c2_a_tall_filter_of_stride_3: f32, conv([64, 512, 14, 14], [512, 512, 7, 1], [3, 1], [0, 0]);
    c2_a_tall_filter_of_stride_5: f32, conv([32, 128, 32, 32], [128, 128, 7, 1], [5, 1], [0, 0]);
    c3_an_input_of_one_pixel: f32, conv([3, 1, 1, 1], [3, 1, 3, 2], [2, 1], [2, 1]);
    c4_32_groups: f16, conv([64, 256, 56, 56], [256, 8, 3, 3], [1, 1], [1, 1]);
    c6_a_batch_past_2_to_the_31: f16, conv([4097, 2, 512, 512], [2, 2, 8, 8], [8, 8], [0, 0]);
    c7_a_batch_of_60000: f32, conv([60_000, 3, 14, 14], [1024, 3, 14, 14], [14, 14], [0, 0]);
    c9_the_error_of_f16: f16, conv([2, 32, 80, 80], [64, 32, 3, 3], [1, 1], [1, 1]);
    c10_a_second_run: f32, conv([16, 76, 9, 9], [32, 76, 1, 1], [1, 1], [0, 0]);
}

#[test]
fn c9_holds_with_dot2_and_wmma() {
    for target in ["gfx906", "gfx1100"] {
        let stream = hip_sim::device(target).unwrap().create_stream().unwrap();
        check::<f16>(&stream, conv([1, 32, 20, 80], [64, 32, 3, 3], [1, 1], [1, 1]));
    }
}

fn huge_images() -> Conv2d {
    conv([5, 24, 4903, 5078], [1, 24, 3, 3], [1, 1], [4, 6])
}

#[test]
#[ignore = "needs an NVIDIA GPU, and 16 GiB of memory on it and on the host"]
fn c6_huge_images_run_on_nvidia_in_f16() {
    check::<f16>(&hip_cuda::device().unwrap().create_stream().unwrap(), huge_images());
}

#[test]
#[ignore = "needs an NVIDIA GPU, and 16 GiB of memory on it"]
fn an_output_past_2_to_the_31_has_gradients_on_nvidia() {
    let wide = conv([4097, 1, 512, 512], [2, 1, 1, 1], [1, 1], [0, 0]);
    check::<f16>(&hip_cuda::device().unwrap().create_stream().unwrap(), wide);
}

/// The bias's gradient is summed in pieces. The second has four images, and starts at an odd element.
#[test]
#[ignore = "needs an NVIDIA GPU, and 16 GiB of memory on it"]
fn an_odd_plane_past_2_to_the_31_has_gradients_on_nvidia() {
    let odd = conv([8559, 1, 501, 501], [1, 1, 1, 1], [1, 1], [0, 0]);
    check::<f16>(&hip_cuda::device().unwrap().create_stream().unwrap(), odd);
}

#[test]
fn c5_bad_groups_and_c6_an_image_past_the_limit_are_refused() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let bad_groups = Conv2d { groups: 4, ..Conv2d::new([3, 2, 8, 8], [4, 2, 4, 4]) };
    assert_eq!(plan::<f32>(&stream, &bad_groups).unwrap_err().kind(), ErrorKind::InvalidShape);
    assert_eq!(plan::<f32>(&stream, &huge_images()).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn c8_an_empty_batch_has_an_empty_result_and_zero_gradients() -> hip_nn::Result<()> {
    let s = &hip_sim::device("gfx803").unwrap().create_stream()?;
    let plan = plan::<f32>(s, &conv([0, 1, 5, 5], [2, 1, 1, 1], [2, 2], [0, 0]))?;
    let (x, w) = (Tensor::zeros(s, &[0, 1, 5, 5])?, Tensor::ones(s, &[2, 1, 1, 1])?);
    let y = plan.forward(s, &x, &w, None)?;
    assert_eq!([y.shape(), plan.backward_data(s, &w, &y)?.shape()], [[0, 2, 3, 3], [0, 1, 5, 5]]);
    assert_eq!(plan.backward_weights(s, &x, &y)?.to_vec(s)?, [0.0; 2]);
    assert_eq!(plan.backward_bias(s, &y)?.to_vec(s)?, [0.0; 2]);
    Ok(())
}
