//! A shared tensor writes in place just when nobody else could see it.

use hip_nn::half::bf16;
use hip_nn::hip_rs::Stream;
use hip_nn::*;

fn stream() -> Stream {
    hip_sim::device("gfx1030").unwrap().create_stream().unwrap()
}

fn counting(s: &Stream) -> SharedTensor {
    Tensor::from_slice(s, &[1i64, 2, 3, 4, 5, 6], &[2, 3]).unwrap().into()
}

fn values(s: &Stream, tensor: &SharedTensor) -> Vec<i64> {
    tensor.get().unwrap().to_vec(s).unwrap()
}

#[test]
fn the_only_owner_writes_in_place() -> Result<()> {
    let s = &stream();
    let (x, row) = (counting(s).reshape(s, &[6])?, counting(s).select(0, 0)?);
    let view = x.reshaped(&[2, 3])?;
    assert!(!view.is_writable());
    drop(x);
    let before = s.device().memory_statistics();
    let negated = view.unary(s, Unary::Neg)?;
    let mut y = negated.binary(s, Binary::Add, &row)?.binary_scalar(s, Binary::Mul, 2)?;
    Unary::Abs.forward_in_place(s, y.make_mut::<i64>(s)?)?;
    assert_eq!(s.device().memory_statistics(), before);
    assert_eq!(values(s, &y), [0, 0, 0, 6, 6, 6]);
    Ok(())
}

#[test]
fn no_handle_sees_anothers_writes() -> Result<()> {
    let s = &stream();
    let x = counting(s);
    let before = s.device().memory_statistics();
    let (mut clone, column) = (x.clone(), x.select(1, 2)?);
    assert_eq!(s.device().memory_statistics(), before);
    clone.make_mut::<i64>(s)?.fill(s, 0)?;
    let mut owned = x.clone().into_tensor::<i64>(s)?;
    owned.fill(s, 1 << 40)?;
    let doubled = x.clone().binary(s, Binary::Add, &x)?;
    let negated = x.unary(s, Unary::Neg)?;
    assert_eq!(values(s, &column), [3, 6]);
    assert_eq!(values(s, &clone), [0; 6]);
    assert_eq!(owned.to_vec(s)?, [1 << 40; 6]);
    assert_eq!(values(s, &doubled), [2, 4, 6, 8, 10, 12]);
    assert_eq!(values(s, &negated), [-1, -2, -3, -4, -5, -6]);
    Ok(())
}

#[test]
fn a_view_that_outlives_its_tensor_is_written_as_it_shows() -> Result<()> {
    let s = &stream();
    let views = [
        counting(s).transposed(0, 1)?,
        counting(s).narrow(0, 1, 1)?,
        counting(s).broadcast(&[2, 2, 3])?,
    ];
    for view in views {
        let expected = Vec::from_iter(values(s, &view).iter().map(|value| value + 1));
        assert!(!view.is_writable());
        assert_eq!(values(s, &view.binary_scalar(s, Binary::Add, 1)?), expected);
    }
    let grown = counting(s).reshaped(&[2, 1, 3])?;
    assert_eq!(grown.binary(s, Binary::Sub, &counting(s))?.shape(), [2, 2, 3]);
    assert_eq!(values(s, &counting(s).transposed(0, 1)?.reshape(s, &[6])?), [1, 4, 2, 5, 3, 6]);
    Ok(())
}

#[test]
fn it_takes_every_type_and_crosses_threads() -> Result<()> {
    let s = &stream();
    for &data_type in DataType::ALL {
        let cast = counting(s).cast(s, data_type)?;
        let cast = std::thread::spawn(move || cast).join().unwrap();
        let size: Result<usize> =
            dispatch!(data_type, T: Element => cast.get::<T>().map(|_| size_of::<T>()));
        assert_eq!((cast.data_type(), size?), (data_type, data_type.size()));
        let expected = if data_type == DataType::Bool { [1; 6] } else { [1, 2, 3, 4, 5, 6] };
        assert_eq!(values(s, &cast.cast(s, DataType::I64)?), expected);
    }
    Ok(())
}

#[test]
fn a_wrong_type_names_both_sides() -> Result<()> {
    let s = &stream();
    let (mut integers, floats) = (counting(s), SharedTensor::from(Tensor::<bf16>::ones(s, &[3])?));
    let errors = [
        integers.make_mut::<bf16>(s).unwrap_err(),
        floats.clone().binary(s, Binary::Add, &integers).unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::InvalidType);
        assert_eq!(error.to_string(), "this needs a tensor of bf16, and was given one of i64");
    }
    Ok(())
}

#[test]
fn a_formula_of_any_length_or_width_writes_only_what_it_owns() -> Result<()> {
    let s = &stream();
    let x = counting(s).cast(s, DataType::F32)?;
    let term = || Formula::from(x.clone()).binary_scalar(s, Binary::Mul, 2);
    // Leaning either way, it passes the limits on steps, on inputs and on saved values.
    let [mut left, mut right] = [term()?, term()?];
    for _ in 0..20 {
        left = left.binary(s, Binary::Add, term()?)?;
        right = term()?.binary(s, Binary::Sub, right)?;
    }
    let total = left.binary(s, Binary::Add, right)?.evaluate(s)?;
    assert_eq!(values(s, &total.cast(s, DataType::I64)?), [44, 88, 132, 176, 220, 264]);
    assert_eq!(values(s, &x.cast(s, DataType::I64)?), [1, 2, 3, 4, 5, 6]);

    let before = s.device().memory_statistics();
    let doubled =
        Formula::from(x).unary(s, Unary::Neg)?.binary(s, Binary::Add, total.into())?.evaluate(s)?;
    assert_eq!(s.device().memory_statistics().reused_allocations, before.reused_allocations);
    assert_eq!(s.device().memory_statistics().fresh_allocations, before.fresh_allocations);
    assert_eq!(values(s, &doubled.cast(s, DataType::I64)?)[5], 258);
    Ok(())
}

#[test]
fn a_formula_takes_integers_and_refuses_what_its_functions_do() -> Result<()> {
    let s = &stream();
    let squares = Formula::from(counting(s)).squared(s)?.binary_scalar(s, Binary::Div, 2)?;
    assert_eq!(values(s, &squares.evaluate(s)?), [0, 2, 4, 8, 12, 18]);

    let floats = counting(s).cast(s, DataType::F32)?;
    let refusal = |other: SharedTensor| {
        Formula::from(floats.clone()).binary(s, Binary::Add, other.into()).unwrap_err().kind()
    };
    assert_eq!(refusal(counting(s)), ErrorKind::InvalidType);
    assert_eq!(refusal(floats.transposed(0, 1)?), ErrorKind::InvalidShape);
    Ok(())
}

#[test]
fn a_constant_keeps_its_transform_and_is_never_written_in_place() {
    let device = hip_sim::Options::new().reports(true).device("gfx906").unwrap();
    let s = &device.create_stream().unwrap();
    let image = Tensor::<f32>::ones(s, &[16, 256, 18, 18]).unwrap();
    let mut weights =
        SharedTensor::from(Tensor::<f32>::ones(s, &[256, 256, 3, 3]).unwrap().into_constant());
    let plan = hip_nn::Conv2d::new().plan::<f32>(s, image.shape(), weights.shape()).unwrap();
    let convolve = |weights: &SharedTensor| {
        hip_sim::take_reports(&device).unwrap();
        let output = plan.forward(s, &image, weights.get().unwrap(), None).unwrap();
        (output.to_vec(s).unwrap()[0].round(), hip_sim::take_reports(&device).unwrap().len())
    };
    let (sum, launches) = convolve(&weights);
    assert_eq!(convolve(&weights.clone()), (sum, launches - 1), "{plan:?}");

    assert!(!weights.is_writable());
    weights.make_mut::<f32>(s).unwrap().fill(s, 2.0).unwrap();
    assert_eq!(convolve(&weights), (2.0 * sum, launches));
}
