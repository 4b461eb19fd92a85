//! Bad input gets an error that names its cause, and launches nothing.

use hip_nn::Interpolation::Linear;
use hip_nn::*;

#[test]
fn each_mistake_is_named() -> Result<()> {
    let s = &crate::stream("gfx906");
    let t = |shape: &[usize]| Tensor::<f32>::zeros(s, shape).unwrap();
    let (image, volume, cube) = (&t(&[2, 3, 4, 4]), &t(&[1, 2, 3, 3, 3]), &[4, 2, 2, 2, 2]);
    let conv3d =
        |conv: Conv3d, weights: &[usize]| conv.plan::<f32>(s, volume.shape(), weights).err();
    let plan = Conv3d::new().plan::<f32>(s, volume.shape(), cube)?;
    let uneven = Conv2d::new().same_padding(Same::Lower).provider(Provider::Miopen);
    let double = Resize::by(&[2.0, 2.0], Linear);
    let deform = |offsets: &[usize], mask| {
        DeformConv2d::new().forward(s, image, &t(offsets), mask, &t(&[1, 3, 2, 2]), None).err()
    };
    let errors = [
        Conv1d::new().plan::<f32>(s, image.shape(), &[1, 3, 2]).err(),
        Conv1d::new().uneven_padding([[1, 0]]).plan::<f32>(s, &[1, 1, 2], &[1, 1, 4]).err(),
        conv3d(Conv3d::new(), &[4, 2, 2, 2]),
        conv3d(Conv3d::new(), &[4, 3, 2, 2, 2]),
        conv3d(Conv3d::new().dilation([3, 1, 1]), cube),
        conv3d(Conv3d::new().stride([0, 1, 1]).same_padding(Same::Upper), cube),
        conv3d(Conv3d::new().padding([1 << 29, 0, 0]), cube),
        conv3d(Conv3d::new().provider(Provider::Miopen), cube),
        plan.backward_data(s, &t(cube), volume).err(),
        ConvTranspose3d::new().padding([2, 0, 0]).plan::<f32>(s, volume.shape(), &[2; 5]).err(),
        Resize::to(&[], Linear).forward(s, image).err(),
        Resize::to(&[1; 4], Linear).forward(s, image).err(),
        Resize::to(&[0, 2], Linear).forward(s, image).err(),
        Resize::to(&[1 << 20, 1 << 20], Linear).forward(s, image).err(),
        Resize::by(&[1e300], Linear).forward(s, image).err(),
        Resize::by(&[f64::NAN], Linear).forward(s, image).err(),
        double.forward(s, &t(&[0, 3])).err(),
        double.cubic_coefficient(f64::INFINITY).forward(s, image).err(),
        double.backward(s, image.shape(), image).err(),
        Dropout::new(1.5).forward(s, image, 0).err(),
        Dropout::new(0.5).forward_into(s, image, 0, &mut t(&[3])).err(),
        Pool1d::max([2]).forward(s, image).err(),
        Pool2d::adaptive_average([0, 2]).forward(s, image).err(),
        Pool2d::adaptive_max([2, 2]).stride([1, 1]).forward(s, image).err(),
        Pool1d::adaptive_max([50_000]).output_shape(&[1, 1, 50_001]).err(),
        Pool2d::max([2, 2]).uneven_padding([[0, 2], [0, 0]]).forward(s, image).err(),
        Pool3d::average([2; 3]).forward_with_indices(s, volume).err(),
        Pool2d::max([2, 2])
            .backward_from_indices(s, image.shape(), &Tensor::<i64>::zeros(s, &[4])?, image)
            .err(),
        GridSample::linear().forward(s, image, &t(&[1, 4, 4, 2])).err(),
        GridSample::linear().forward(s, &t(&[1, 1, 0, 4]), &t(&[1, 4, 4, 2])).err(),
        GridSample::linear().backward(s, image, &t(&[2, 1, 1, 2]), image).err(),
        deform(&[2, 8, 4, 4], None),
        deform(&[2, 16, 3, 3], None),
        deform(&[2, 8, 3, 3], Some(image)),
    ];
    let messages =
        errors.map(|error| error.map_or("ACCEPTED".into(), |error| format!("{error:?}")));
    insta::assert_snapshot!(messages.join("\n"));
    assert_eq!(
        uneven.plan::<f32>(s, image.shape(), &[1, 3, 2, 2]).unwrap_err().kind(),
        ErrorKind::Miopen
    );
    assert_eq!(hip_sim::launched_kernels(s.device()), [""; 0]);
    Ok(())
}

#[test]
fn a_pooling_index_beyond_its_channel_fails_the_next_wait() -> Result<()> {
    let s = &crate::stream("gfx803");
    let (indices, dy) = (Tensor::full(s, &[1, 2, 1], 2i64)?, Tensor::<f32>::ones(s, &[1, 2, 1])?);
    let dx = Pool1d::max([2]).backward_from_indices(s, &[1, 2, 2], &indices, &dy)?;
    let error = dx.to_vec(s).unwrap_err().to_string();
    assert!(error.starts_with("max pooling's gradient: the index 2 is out of range"), "{error}");
    Ok(())
}

#[test]
fn an_offset_never_reaches_outside_the_input() -> Result<()> {
    let s = &crate::stream("gfx1100");
    let wild = [f32::INFINITY, -3e9, 4_294_967_296.0, f32::MIN, f32::NAN];
    let offsets = Tensor::from_slice(s, [wild, [0.0; 5]].as_flattened(), &[1, 2, 1, 5])?;
    let (x, w) = (Tensor::ones(s, &[1, 1, 1, 5])?, Tensor::ones(s, &[1; 4])?);
    let y = DeformConv2d::new().forward(s, &x, &offsets, None, &w, None)?.to_vec(s)?;
    assert!(y[..4] == [0.0; 4] && y[4].is_nan(), "{y:?}");
    let gradients = DeformConv2d::new().backward(s, &x, &offsets, None, &w, &x)?;
    assert_eq!(gradients.input.to_vec(s)?, [0.0; 5]);
    Ok(())
}
