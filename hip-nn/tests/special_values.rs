//! NaN, infinity and empty tensors. The expected values are those of PyTorch 2.13 on the CPU.

use hip_nn::half::f16;
use hip_nn::hip_rs::Stream;
use hip_nn::*;

const NAN: f32 = f32::NAN;
const INF: f32 = f32::INFINITY;
const LN_2: f32 = std::f32::consts::LN_2;

fn tensor<T: Float>(stream: &Stream, values: &[f32], shape: &[usize]) -> Tensor<T> {
    Tensor::from_slice(stream, values, shape).unwrap().cast(stream).unwrap()
}

#[track_caller]
fn assert_near<T: Element>(stream: &Stream, found: Result<Tensor<T>>, expected: &[f32]) {
    let found = found.unwrap().cast::<f32>(stream).unwrap().to_vec(stream).unwrap();
    let agrees =
        |(a, b): (&f32, &f32)| a == b || (a.is_nan() && b.is_nan()) || (a - b).abs() < 3e-3;
    let all_agree = found.len() == expected.len() && found.iter().zip(expected).all(agrees);
    assert!(all_agree, "{}: {found:?}, not {expected:?}", stream.device());
}

fn functions_of_special_values<T: Float>(s: &Stream) {
    let (x, one) =
        (tensor::<T>(s, &[NAN, INF, -INF, 0., -200., 200.], &[6]), tensor(s, &[1.; 6], &[6]));
    for (function, values, slopes) in [
        (Unary::Abs, [NAN, INF, INF, 0., 200., 200.], [0., 1., -1., 0., -1., 1.]),
        (Unary::Exp, [NAN, INF, 0., 1., 0., INF], [NAN, INF, 0., 1., 0., INF]),
        (Unary::Log, [NAN, INF, NAN, -INF, NAN, 5.2983], [NAN, 0., 0., INF, -0.005, 0.005]),
        (Unary::Sqrt, [NAN, INF, NAN, 0., NAN, 14.1421], [NAN, 0., NAN, INF, NAN, 0.0354]),
        (Unary::Relu, [NAN, INF, 0., 0., 0., 200.], [1., 1., 0., 0., 0., 1.]),
        (Unary::Gelu, [NAN, INF, NAN, 0., 0., 200.], [NAN, NAN, NAN, 0.5, 0., 1.]),
        (Unary::Silu, [NAN, INF, NAN, 0., 0., 200.], [NAN, NAN, NAN, 0.5, 0., 1.]),
        (Unary::Sigmoid, [NAN, 1., 0., 0.5, 0., 1.], [NAN, 0., 0., 0.25, 0., 0.]),
        (Unary::Tanh, [NAN, 1., -1., 0., -1., 1.], [NAN, 0., 0., 1., 0., 0.]),
    ] {
        assert_near(s, function.forward(s, &x), &values);
        assert_near(s, function.backward(s, &x, &one), &slopes);
    }
    for (a, b) in [(&x, &one), (&one, &x)] {
        assert_near(s, Binary::Maximum.forward(s, a, b), &[NAN, INF, 1., 1., 1., 200.]);
        assert_near(s, Binary::Minimum.forward(s, a, b), &[NAN, 1., -INF, 0., -200., 1.]);
    }
    assert_near(s, x.cast::<u8>(s), &[0., 255., 0., 0., 0., 200.]);

    let (image, filter) = (x.reshape(&[1, 1, 1, 6]).unwrap(), tensor(s, &[1.], &[1; 4]));
    let plan = Conv2d::new().plan(s, image.shape(), filter.shape()).unwrap();
    let fused = plan.forward_fused(s, &image, &filter, Fusion::new().relu());
    assert_near(s, fused, &[NAN, INF, 0., 0., 0., 200.]);
}

fn rows_with_special_values<T: Float>(s: &Stream) {
    let rows = [[1., NAN, NAN, 2.], [1., INF, -INF, 2.], [-INF; 4], [0., -INF, 0., -INF]];
    let x = tensor::<T>(s, rows.as_flattened(), &[4, 4]);
    assert_near(s, Reduce::Sum.forward(s, &x, &[1]), &[NAN, NAN, -INF, -INF]);
    assert_near(s, Reduce::Max.forward(s, &x, &[1]), &[NAN, INF, -INF, 0.]);
    assert_near(s, x.argmax(s, 1), &[1., 1., 0., 0.]);
    let last_row = |row: [f32; 4]| [[NAN; 4], [NAN; 4], [NAN; 4], row].concat();
    assert_near(s, Softmax::new(1).forward(s, &x), &last_row([0.5, 0., 0.5, 0.]));
    assert_near(s, Softmax::log(1).forward(s, &x), &last_row([-LN_2, -INF, -LN_2, -INF]));
    let labels = Labels::from_slice(s, &[0, 0, 0, 1], &[4], 4).unwrap();
    assert_near(s, CrossEntropy::each().forward(s, &x, &labels), &[NAN, NAN, NAN, INF]);

    let (channels, norm) = (x.permute(s, &[1, 0]).unwrap(), BatchNorm::new());
    let (batch, one) = (norm.measure(s, &channels, None).unwrap(), tensor(s, &[1.; 4], &[4]));
    assert_near(s, norm.forward(s, &channels, &one, &one, &batch), &[NAN; 16]);
    assert_near(s, Reduce::Sum.forward(s, &channels, &[0]), &[NAN, NAN, -INF, -INF]);
    assert_near(s, channels.argmax(s, 0), &[1., 1., 0., 0.]);

    let (x, dy) = (x.reshape(&[1, 1, 4, 4]).unwrap(), tensor(s, &[1.; 4], &[1, 1, 4, 1]));
    assert_near(s, Pool2d::max([1, 4]).forward(s, &x), &[NAN, INF, -INF, 0.]);
    let chosen = [[0., 0., 1., 0.], [0., 1., 0., 0.], [1., 0., 0., 0.], [1., 0., 0., 0.]];
    assert_near(s, Pool2d::max([1, 4]).backward(s, &x, &dy), chosen.as_flattened());
    let averages = [NAN, NAN, INF, -INF, -INF, -INF, -INF, -INF];
    assert_near(s, Pool2d::average([1, 2]).forward(s, &x), &averages);
}

/// An image's 2x2 and 3x3 windows with a stride of 2 have kernels of their own, and a volume's do not.
#[test]
fn halving_pools_break_ties_and_ignore_stray_indices_as_the_others_do() -> Result<()> {
    let s = &hip_sim::device("gfx803").unwrap().create_stream()?;
    let mut random = fastrand::Rng::with_seed(1);
    let bits =
        |x: Tensor<f32>| x.to_vec(s).map(|all| Vec::from_iter(all.iter().map(|x| x.to_bits())));
    for taps in [2, 3].repeat(12) {
        let [height, width] = [random.usize(3..20), random.usize(3..8)];
        let [down, across] = [(); 2].map(|()| [random.usize(..taps), random.usize(..taps)]);
        let (rounds_up, kinds) = (random.bool(), [-INF, -INF, -0., 0., 1., 1., NAN]);
        let flat = Pool2d::max([taps; 2]).stride([2; 2]).uneven_padding([down, across]);
        let deep =
            Pool3d::max([1, taps, taps]).stride([1, 2, 2]).uneven_padding([[0; 2], down, across]);
        let (flat, deep) = (flat.ceil_mode(rounds_up), deep.ceil_mode(rounds_up));
        let (images, volume) = ([1, 2, height, width], [1, 1, 2, height, width]);
        let values = Vec::from_iter((0..2 * height * width).map(|_| kinds[random.usize(..7)]));

        let (y, indices) = flat.forward_with_indices(s, &tensor(s, &values, &images))?;
        let (expected, places) = deep.forward_with_indices(s, &tensor(s, &values, &volume))?;
        let (mut places, plane) = (places.to_vec(s)?, (height * width) as u32);
        let in_planes = |places: &[u32]| Vec::from_iter(places.iter().map(|place| place % plane));
        assert_eq!(indices.to_vec(s)?, in_planes(&places), "{flat:?} of {images:?}");

        for place in places.iter_mut().step_by(3) {
            *place = *place / plane * plane + random.u32(..plane);
        }
        let (dy, deep_shape) = (Tensor::<f32>::randn(s, y.shape(), 1)?, expected.shape());
        let indices = Tensor::from_slice(s, &in_planes(&places), y.shape())?;
        let dx = flat.backward_from_maxima(s, &images, &indices, &dy)?;
        let (places, dy) = (Tensor::from_slice(s, &places, deep_shape)?, dy.reshape(deep_shape)?);
        assert_eq!(
            bits(dx)?,
            bits(deep.backward_from_maxima(s, &volume, &places, &dy)?)?,
            "{flat:?}"
        );
        assert_eq!(bits(y)?, bits(expected)?, "{flat:?} of {images:?}");
    }
    Ok(())
}

#[test]
fn batch_statistics_survive_a_large_mean_an_outlier_and_overflow() -> Result<()> {
    // Its multiply-add is not fused, so a product can overflow by itself.
    let s = &hip_sim::device("gfx803").unwrap().create_stream()?;
    // So long that more than a crew of threads joins its parts.
    const LENGTH: usize = 280_000;
    let of = |value: &dyn Fn(usize) -> f32| -> Result<[f32; 2]> {
        let x = Tensor::from_slice(s, &Vec::from_iter((0..LENGTH).map(value)), &[1, 1, LENGTH])?;
        let batch = BatchNorm::new().measure(s, &x, None)?;
        Ok([batch.mean.item(s)?, batch.variance.item(s)?])
    };
    let is_near = |found: f32, exact: f32| (found / exact - 1.).abs() < 1e-5;
    let [mean, variance] = of(&|at| if at < LENGTH / 2 { 9999. } else { 10_001. })?;
    assert!(is_near(mean, 1e4) && is_near(variance, 1.), "{mean}, {variance}");
    let [mean, variance] = of(&|at| if at == 0 { LENGTH as f32 } else { 0. })?;
    assert!(is_near(mean, 1.) && is_near(variance, LENGTH as f32 - 1.), "{mean}, {variance}");
    assert!((0.0..1e-12).contains(&of(&|_| 0.7)?[1]));
    assert_eq!(of(&|at| f32::from_bits(1e30f32.to_bits() + (at * at % 11) as u32))?[1], INF);
    assert_eq!(of(&|at| if at == 5 { INF } else { 1. })?[0], INF);
    Ok(())
}

fn check_special_values(device: hip_rs::Device) {
    let stream = device.create_stream().unwrap();
    functions_of_special_values::<f32>(&stream);
    functions_of_special_values::<f16>(&stream);
    rows_with_special_values::<f32>(&stream);
    rows_with_special_values::<f16>(&stream);
}

#[test]
fn nan_and_infinity_propagate_as_in_pytorch() {
    for target in ["gfx803", "gfx900", "gfx906", "gfx1010", "gfx1030", "gfx1100"] {
        check_special_values(hip_sim::device(target).unwrap());
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_propagates_them_too() {
    check_special_values(hip_cuda::device().unwrap());
}

#[test]
fn empty_tensors_work() -> Result<()> {
    let s = &hip_sim::device("gfx803").unwrap().create_stream()?;
    let (mut none, three) = (Tensor::<f32>::randn(s, &[0, 3], 1)?, Tensor::ones(s, &[3])?);
    let mask = Compare::Less.forward(s, &none, &three)?;
    let labels = Labels::from_slice(s, &[], &[0], 3)?;
    let (norm, mut running) = (BatchNorm::new(), Statistics::initial(s, 3)?);
    let batch = norm.measure(s, &none, Some(&mut running))?;
    let gradients = norm.backward_training(s, &none, &three, &batch, &none)?;
    for result in [
        Unary::Gelu.backward(s, &none, &Unary::Gelu.forward(s, &none)?)?,
        Binary::Add.forward(s, &none, &three)?,
        Softmax::new(0).backward(s, &none, &Softmax::log(1).forward(s, &none)?)?,
        CrossEntropy::mean().backward(s, &none, &labels, &Tensor::ones(s, &[])?)?,
        Gemm::new().forward(s, &none, &Tensor::ones(s, &[3, 3])?, Some(&three))?,
        norm.forward(s, &none, &three, &three, &batch)?,
        gradients.input,
        none.permute(s, &[1, 0])?.permute(s, &[1, 0])?,
        none.is_finite(s)?.cast(s)?,
        three.expand(s, &[0, 3])?,
    ] {
        assert_eq!(result.shape(), [0, 3]);
    }
    assert_eq!([none.masked_select(s, &mask)?.shape(), none.argmax(s, 1)?.shape()], [[0]; 2]);
    assert_near(s, Reduce::Sum.forward(s, &none, &[0]), &[0.; 3]);
    assert_near(s, Reduce::Mean.forward(s, &none, &[0, 1]), &[NAN]);
    assert_near(s, CrossEntropy::mean().forward(s, &none, &labels), &[NAN]);
    assert_near(s, Gemm::new().transpose_a().forward(s, &none, &none, Some(&three)), &[1.; 9]);
    assert_near(s, Ok(gradients.scale), &[0.; 3]);
    assert_near(s, Ok(running.variance), &[1.; 3]);

    let (gradient, mut state) = (none.cast(s)?, AdamState::initial(s, &[0, 3])?);
    Adam::new(0.1).step(s, &mut none, &gradient, &mut state)?;
    Sgd::new(0.1).step(s, &mut none, &gradient, None)?;
    let (vast, one) =
        (Tensor::<f32>::zeros(s, &[0, 1 << 40, 1 << 40, 1, 1])?, Tensor::zeros(s, &[1, 1])?);
    assert_eq!(Gemm::new().forward(s, &vast, &one, None)?.shape(), vast.shape());
    let (images, pool) = (Tensor::<f32>::zeros(s, &[0, 3, 4, 4])?, Pool2d::max([2, 2]));
    assert_eq!(pool.backward(s, &images, &pool.forward(s, &images)?)?.shape(), [0, 3, 4, 4]);
    assert_eq!(Pool2d::global_average().forward(s, &images)?.shape(), [0, 3, 1, 1]);
    Ok(s.synchronize()?)
}

/// Here PyTorch gives 0, and ONNX's tests ask for the true value.
#[test]
fn a_near_certainty_keeps_its_logarithm() {
    let stream = &hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    for length in [3, 5000] {
        let mut row = vec![-30.0; length];
        row[1] = 0.0;
        let (x, label) =
            (tensor::<f32>(stream, &row, &[1, length]), Tensor::<u32>::ones(stream, &[1]).unwrap());
        let logarithm = Softmax::log(1).forward(stream, &x).unwrap().to_vec(stream).unwrap()[1];
        let loss = CrossEntropy::sum().forward(stream, &x, &label).unwrap().item(stream).unwrap();
        for found in [-logarithm, loss] {
            assert!((found / ((length - 1) as f32 * (-30f32).exp()) - 1.0).abs() < 1e-4, "{found}");
        }
    }
}
