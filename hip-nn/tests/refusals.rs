//! Bad input gets an error that names the tensor, and launches nothing.

use hip_nn::*;

#[test]
fn each_mistake_is_named() -> Result<()> {
    let s = &hip_sim::device("gfx906").unwrap().create_stream()?;
    let t = |shape: &[usize]| Tensor::<f32>::zeros(s, shape).unwrap();
    let (x, image, three) = (&t(&[2, 3]), &t(&[2, 3, 4, 4]), &t(&[3]));
    let (labels, one) = (&Labels::from_slice(s, &[0, 1], &[2], 3)?, &t(&[]));
    let (norm, statistics) = (BatchNorm::new(), &Statistics::initial(s, 3)?);
    let weights = &t(&[3, 3, 2, 2]);
    let conv = Conv2d::new().plan::<f32>(s, image.shape(), weights.shape())?;
    let transposed = |settings: ConvTranspose2d, weights: &[usize]| {
        settings.plan::<f32>(s, image.shape(), weights).err()
    };
    let errors = [
        Unary::Relu.forward_into(s, x, &mut t(&[3, 2])).err(),
        Unary::Tanh.backward(s, x, three).err(),
        Binary::Add.forward(s, x, &t(&[2])).err(),
        Binary::Mul
            .forward(s, &t(&[2, 1, 2, 1, 2, 1, 2, 1, 2]), &t(&[2, 1, 2, 1, 2, 1, 2, 1]))
            .err(),
        Compare::Less.forward_into(s, x, three, &mut Tensor::zeros(s, &[6])?).err(),
        x.permute(s, &[1, 1]).err(),
        x.expand(s, &[3]).err(),
        x.masked_select(s, &Tensor::<u8>::zeros(s, &[2])?).err(),
        x.item(s).err(),
        t(&[2, 3]).reshape(&[5]).err(),
        Reduce::Sum.forward(s, x, &[2]).err(),
        Reduce::Mean.forward(s, x, &[1, 1]).err(),
        Reduce::Max.forward(s, &t(&[2, 0]), &[1]).err(),
        Softmax::new(2).forward(s, x).err(),
        Labels::from_slice(s, &[0, u32::MAX], &[2], 3).err(),
        Labels::from_tensor(s, Tensor::full(s, &[1], 3)?, 3).err(),
        CrossEntropy::mean().forward(s, &t(&[2, 4]), labels).err(),
        CrossEntropy::mean().forward(s, &t(&[1, 3]), labels).err(),
        CrossEntropy::each().backward(s, x, labels, one).err(),
        Gemm::new().forward(s, x, x, None).err(),
        Gemm::new().forward(s, x, three, None).err(),
        Gemm::new().transpose_b().forward(s, x, x, Some(three)).err(),
        Gemm::new().forward(s, &t(&[1 << 16, 0]), &t(&[0, 1 << 13]), None).err(),
        Pool2d::max([2, 2]).forward(s, x).err(),
        Pool2d::max([5, 2]).forward(s, image).err(),
        Pool2d::max([2, 2]).padding([0, 2]).forward(s, image).err(),
        Pool2d::max([2, 2]).stride([0, 1]).forward(s, image).err(),
        Pool2d::average([2, 2]).dilation([2, 1]).forward(s, image).err(),
        Pool2d::global_average().padding([1, 1]).forward(s, image).err(),
        Pool2d::average([2, 2]).backward(s, image, image).err(),
        Pool2d::max([1, 1]).output_shape(&[1 << 15, 1 << 14, 2, 2]).err(),
        norm.forward(s, image, three, &t(&[4]), statistics).err(),
        norm.forward(s, three, three, three, statistics).err(),
        norm.measure(s, &t(&[1, 3]), None).err(),
        norm.measure(s, x, Some(&mut Statistics::initial(s, 2)?)).err(),
        norm.epsilon(f64::NAN).measure(s, x, None).err(),
        Sgd::new(-1.0).step(s, &mut t(&[3]), three, None).err(),
        Sgd::new(1.0).momentum(0.9).step(s, &mut t(&[3]), three, None).err(),
        Adam::new(1.0)
            .betas([0.9, 1.0])
            .step(s, &mut t(&[3]), three, &mut AdamState::initial(s, &[3])?)
            .err(),
        Adam::new(1.0).step(s, &mut t(&[3]), three, &mut AdamState::initial(s, &[4])?).err(),
        conv.forward_fused(s, image, weights, Fusion::new().residual(image)).err(),
        conv.backward_data(s, weights, image).err(),
        conv.backward_weights(s, x, image).err(),
        conv.backward_bias(s, image).err(),
        transposed(ConvTranspose2d::new(), &[2, 3, 2, 2]),
        transposed(ConvTranspose2d::new().output_padding([1, 0]), &[3, 3, 2, 2]),
        transposed(ConvTranspose2d::new().padding([0, 3]), &[3, 3, 2, 2]),
        transposed(ConvTranspose2d::new().groups(2), &[3, 3, 2, 2]),
    ];
    let messages =
        errors.map(|error| error.map_or("ACCEPTED".into(), |error| format!("{error:?}")));
    insta::assert_snapshot!(messages.join("\n"));
    assert_eq!(hip_sim::launched_kernels(s.device()), [""; 0]);
    Ok(())
}

#[test]
fn a_first_gradient_on_the_wrong_device_does_not_spoil_the_plan() -> Result<()> {
    let [own, other] = ["gfx803", "gfx1030"]
        .map(|target| hip_sim::device(target).unwrap().create_stream().unwrap());
    let plan = Conv2d::new().plan::<f32>(&own, &[1; 4], &[1; 4])?;
    let square = |stream| {
        let three = Tensor::full(stream, &[1; 4], 3.0)?;
        plan.backward_data(stream, &three, &three)?.item(stream)
    };
    assert_eq!(square(&other).unwrap_err().hip().unwrap().kind(), hip_rs::ErrorKind::WrongDevice);
    assert_eq!(square(&own)?, 9.0);
    Ok(())
}

#[test]
fn planning_takes_little_memory_whatever_the_shapes() -> Result<()> {
    let stream =
        hip_sim::Options::new().memory(1 << 20).device("gfx803").unwrap().create_stream()?;
    for patch in [[64, 65], [1, (1 << 29) - 1]] {
        let settings = ConvTranspose2d::new().stride(patch);
        let error =
            settings.plan::<f32>(&stream, &[1; 4], &[1, 1, patch[0], patch[1]]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    }
    // A table of its taps would not fit the device.
    let deep = [1, (1 << 24) + 1, 1, 1];
    Conv2d::new().plan::<f32>(&stream, &deep, &[16, deep[1], 1, 1]).map(drop)
}
