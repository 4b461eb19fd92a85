//! Programs that crashed for Radeon owners under other libraries, on machines like theirs.

use hip_nn::hip_rs::hip_sys::hipError_t;
use hip_nn::hip_rs::{CodeObjects, Stream};
use hip_nn::*;

fn stream(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}

/// Learns whether an image's stripes run down or across. Gives each step's loss.
fn train(s: &Stream) -> Result<Vec<f32>> {
    let classes = [0, 1, 1, 0, 1, 0, 0, 1];
    let stripes = |class: u32| (0..36).map(move |at| ([at, at / 6][class as usize] % 2) as f32);
    let images = Tensor::from_slice(
        s,
        &Vec::from_iter(classes.into_iter().flat_map(stripes)),
        &[8, 1, 6, 6],
    )?;
    let images = Binary::Add.forward(s, &images, &Tensor::rand(s, images.shape(), 1)?)?;
    let labels = Labels::from_slice(s, &classes, &[8], 2)?;
    let (mut filters, mut weights) =
        (Tensor::randn(s, &[4, 1, 3, 3], 2)?, Tensor::zeros(s, &[2, 16])?);
    let (conv, pool) =
        (Conv2d::new().plan(s, images.shape(), filters.shape())?, Pool2d::max([2, 2]));
    assert!(conv.reason().contains("MIOpen competes only in tuning"), "{}", conv.reason());

    let step = |_| {
        let features = conv.forward_fused(s, &images, &filters, Fusion::new().relu())?;
        let pooled = pool.forward(s, &features)?.reshape(&[8, 16])?;
        let logits = Gemm::new().transpose_b().forward(s, &pooled, &weights, None)?;
        let slopes = CrossEntropy::mean().backward(s, &logits, &labels, &Tensor::ones(s, &[])?)?;
        let back = Gemm::new().forward(s, &slopes, &weights, None)?.reshape(&[8, 4, 2, 2])?;
        let back = Unary::Relu.backward(s, &features, &pool.backward(s, &features, &back)?)?;
        let sgd = Sgd::new(0.03);
        sgd.step(s, &mut filters, &conv.backward_weights(s, &images, &back)?, None)?;
        sgd.step(
            s,
            &mut weights,
            &Gemm::new().transpose_a().forward(s, &slopes, &pooled, None)?,
            None,
        )?;
        CrossEntropy::mean().forward(s, &logits, &labels)?.item(s)
    };
    (0..40).map(step).collect()
}

#[test]
fn s1_an_rx_580_that_cannot_tell_its_free_memory_trains_and_repeats_bit_for_bit() -> Result<()> {
    let stream = stream("gfx803");
    let invalid = hipError_t::hipErrorInvalidValue;
    hip_sim::inject(stream.device(), "hipMemGetInfo", invalid).unwrap();
    let losses = train(&stream)?;
    assert!(losses[0] > 0.69 && losses[39] < 0.2, "{losses:?}");
    assert!(stream.device().free_memory().is_err(), "something else asked first");

    let shuffled = hip_sim::Options::new().seed(7).device("gfx803").unwrap();
    assert_eq!(train(&shuffled.create_stream()?)?, losses);
    Ok(())
}

#[test]
fn s2_a_radeon_vii_says_why_miopen_is_not_used_and_trains_on_the_gpu() -> Result<()> {
    let stream = stream("gfx906");
    assert!(train(&stream)?[39] < 0.2);
    assert!(
        hip_sim::launched_kernels(stream.device()).iter().any(|name| name.starts_with("conv_f32"))
    );
    Ok(())
}

#[test]
fn s3_siblings_of_gfx1030_make_ones_and_random_numbers_with_no_override() -> Result<()> {
    for target in ["gfx1031", "gfx1032", "gfx1035", "gfx1036", "gfx1100"] {
        let s = &stream(target);
        let ratio =
            Binary::Div.forward(s, &Tensor::<f32>::ones(s, &[2])?, &Tensor::rand(s, &[2], 0)?)?;
        assert_eq!(format!("{ratio} {}", ratio.is_finite(s)?), "[2.5060, 1.1357] [1, 1]");
    }
    Ok(())
}

#[test]
fn s4_an_rx_7900_adds_a_bias_after_a_convolution_beside_an_integrated_gpu() -> Result<()> {
    let (s, _integrated) = (&stream("gfx1100"), stream("gfx1036"));
    let (image, filters) =
        (Tensor::<f32>::ones(s, &[1, 3, 3, 3])?, Tensor::ones(s, &[2, 3, 3, 3])?);
    let sums = Conv2d::new()
        .plan(s, image.shape(), filters.shape())?
        .forward(s, &image, &filters, None)?;
    let bias = Tensor::from_slice(s, &[0.5, -1.0], &[2, 1, 1])?;
    assert_eq!(Binary::Add.forward(s, &sums, &bias)?.to_vec(s)?, [27.5, 26.0]);
    // A program pays only for what it uses.
    let launched = hip_sim::launched_kernels(s.device());
    assert!(launched.len() == 2 && launched[0] == "binary_floats", "{launched:?}");
    Ok(())
}

#[test]
fn s5_an_rx_570_prints_a_random_tensor_and_names_both_sides_of_a_mismatch() -> Result<()> {
    let s = &stream("gfx803");
    let x = Binary::Sub.forward(
        s,
        &Tensor::<f32>::rand(s, &[2, 2], 0)?,
        &Tensor::full(s, &[], 0.5)?,
    )?;
    assert_eq!(x.to_string(), "[[-0.1010,  0.3805],\n [ 0.2357,  0.1055]]");
    let magnitudes = Unary::Abs.forward(s, &x.masked_select(s, &x.is_finite(s)?)?)?;
    assert_eq!(magnitudes.to_string(), "[0.1010, 0.3805, 0.2357, 0.1055]");

    let others = CodeObjects::from_files(["../hip-rs/tests/kernels/hsaco/gfx1030/axpy.hsaco"])?;
    // SAFETY: it is our own code object.
    let refusal = unsafe { hip_rs::Module::load(s.device(), &others) }.unwrap_err().to_string();
    assert!(refusal.contains("can run on a gfx803. On offer:\n  gfx1030"), "{refusal}");
    Ok(())
}

#[test]
fn printing_shows_the_corners_of_a_large_tensor() -> Result<()> {
    let s = &stream("gfx803");
    let counted = Tensor::from_slice(s, &Vec::from_iter(0..2000u32), &[2, 1, 1000])?;
    let extreme = Tensor::from_slice(s, &[1e-6f32, f32::NAN, -f32::INFINITY], &[3])?;
    let (scalar, empty) = (Tensor::full(s, &[], half::f16::PI)?, Tensor::<u8>::zeros(s, &[2, 0])?);
    insta::assert_snapshot!(format!("{counted}\n{extreme:.1}\n{scalar}\n{empty}"), @"
    [[[   0,    1,    2, ...,  997,  998,  999]],

     [[1000, 1001, 1002, ..., 1997, 1998, 1999]]]
    [1.0e-6,    NaN,   -inf]
    3.1406
    [] (shape [2, 0])
    ");
    Ok(())
}
