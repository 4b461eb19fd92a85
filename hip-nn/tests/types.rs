//! Scalars, in-place forms, and what each type of element can and cannot do.

use hip_nn::half::{bf16, f16};
use hip_nn::hip_rs::Stream;
use hip_nn::*;

fn stream() -> Stream {
    hip_sim::device("gfx803").unwrap().create_stream().unwrap()
}

fn list<T: Element>(s: &Stream, values: &[T]) -> Tensor<T> {
    Tensor::from_slice(s, values, &[values.len()]).unwrap()
}

#[test]
fn a_scalar_keeps_its_precision() -> Result<()> {
    let s = &stream();
    let large = list(s, &[f16::from_f32(32768.0)]);
    assert_eq!(
        Binary::Mul.forward_scalar(s, &large, 2f64.powi(-30))?.item(s)?,
        f16::from_f32(2f32.powi(-15))
    );
    let tenth = list(s, &[f16::from_f32(0.1)]);
    assert_eq!(Compare::Equal.holds_scalar(s, &tenth, 0.1)?.item(s)?, true);
    let integers = list(s, &[1i64, -1]);
    let differences = Binary::Sub.forward_scalar_first(s, i64::MAX - 1, &integers)?;
    assert_eq!(differences.to_vec(s)?, [i64::MAX - 2, i64::MAX]);
    assert_eq!(differences.to_string(), "[9223372036854775805, 9223372036854775807]");
    assert_eq!(differences.clamp(s, 0, i64::MAX - 1)?.to_vec(s)?, [i64::MAX - 2, i64::MAX - 1]);
    assert_eq!(Compare::Less.holds_scalar(s, &list(s, &[255u8]), 256.0)?.item(s)?, true);
    Ok(())
}

#[test]
fn in_place_forms_broadcast_and_read_views() -> Result<()> {
    let s = &stream();
    let mut x = Tensor::from_slice(s, &[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0], &[2, 3])?;
    let other = Tensor::from_slice(s, &[10.0, 20.0, 30.0, 40.0, 50.0, 60.0], &[3, 2])?;
    Binary::Sub.forward_in_place(s, &mut x, &*other.transposed(0, 1)?)?;
    Binary::Mul.forward_in_place(s, &mut x, &list(s, &[1.0, -1.0, 2.0]))?;
    Unary::Clamp(-100.0, 30.0).forward_in_place(s, &mut x)?;
    assert_eq!(x.to_vec(s)?, [-9.0, 28.0, -94.0, -16.0, 30.0, -100.0]);
    let rows = Tensor::from_slice(s, &[false, true].map(Bool::from), &[2, 1])?;
    assert_eq!(
        x.flipped(&[1])?.masked_fill(s, &rows, 0.0)?.to_vec(s)?,
        [-94.0, 28.0, -9.0, 0.0, 0.0, 0.0]
    );
    Ok(())
}

#[test]
fn bf16_rounds_to_even_and_keeps_every_nan() -> Result<()> {
    let bits = [0x3f80_8000, 0x3f81_8000, 0x3f80_8001, 0x7f7f_ffff, 0xff80_0000, 0x0001_8000];
    let nans = [0x7f80_0001, 0xff80_0001, 0x7fff_ffff, 0xffff_ffff].map(f32::from_bits);
    for target in ["gfx803", "gfx1100"] {
        let s = &hip_sim::device(target).unwrap().create_stream()?;
        let rounded = list(s, &bits.map(f32::from_bits)).cast::<bf16>(s)?.to_vec(s)?;
        assert_eq!(rounded, [0x3f80, 0x3f82, 0x3f81, 0x7f80, 0xff80, 0x0002].map(bf16::from_bits));
        assert!(list(s, &nans).cast::<bf16>(s)?.to_vec(s)?.iter().all(|value| value.is_nan()));
    }
    Ok(())
}

#[test]
fn any_byte_but_zero_is_true() -> Result<()> {
    let s = &stream();
    let odd = list(s, hip_rs::bytemuck::cast_slice::<u8, Bool>(&[0, 2, 255]));
    let all = Tensor::<Bool>::ones(s, &[3])?;
    assert_eq!(Binary::And.forward(s, &odd, &all)?.to_string(), "[false,  true,  true]");
    assert_eq!(Unary::Not.forward(s, &odd)?.to_vec(s)?, [true, false, false]);
    assert_eq!(Compare::Equal.holds(s, &odd, &all)?.to_vec(s)?, [false, true, true]);
    assert_eq!(odd.cast::<u8>(s)?.to_vec(s)?, [0, 1, 1]);
    Ok(())
}

#[test]
fn reductions_of_few_or_special_values_follow_pytorch() -> Result<()> {
    let s = &stream();
    let (none, one) = (&list::<f32>(s, &[]), &list(s, &[3.0f32]));
    assert_eq!(Reduce::Product.forward(s, none, &[0])?.item(s)?, 1.0);
    assert_eq!([none.any(s, &[0])?.item(s)?, none.all(s, &[0])?.item(s)?], [false, true]);
    let variance = Reduce::Variance { correction: 1 };
    assert!(
        [none, one].iter().all(|x| variance.forward(s, x, &[0]).unwrap().item(s).unwrap().is_nan())
    );
    assert_eq!(variance.forward(s, &list(s, &[1e6f32, 1e6 + 2.0]), &[0])?.item(s)?, 2.0);
    let x = list(s, &[1.0, f32::NEG_INFINITY, f32::NAN, f32::NAN]);
    assert!(Reduce::Min.forward(s, &x, &[0])?.item(s)?.is_nan());
    assert_eq!(x.argmin(s, 0)?.item(s)?, 2);
    Ok(())
}

#[test]
fn each_mistake_is_named() -> Result<()> {
    let s = &stream();
    let (floats, integers, bytes) =
        (&list(s, &[1.0f32; 2]), &list(s, &[1i32; 3]), &list(s, &[1u8; 3]));
    let errors = [
        Unary::Exp.forward(s, integers).err(),
        Unary::Not.forward(s, floats).err(),
        Unary::Not.forward(s, &floats.is_finite(s)?).err(),
        Binary::Div.forward_scalar(s, integers, usize::MAX).err(),
        Binary::Add.forward_scalar(s, &list(s, &[Bool::TRUE]), true).err(),
        Binary::Mul.forward_scalar(s, integers, 0.5).err(),
        Binary::Maximum.forward_scalar(s, bytes, 300).err(),
        Binary::Add.forward_in_place(s, &mut list(s, &[1]), integers).err(),
        Compare::Less.holds_scalar(s, integers, f32::NAN).err(),
        Reduce::Mean.forward(s, integers, &[0]).err(),
        Reduce::Sum.forward(s, bytes, &[0]).err(),
        Reduce::Min.forward_keepdim(s, floats, &[1]).err(),
        bytes.where_cond(s, floats, floats).err(),
        floats.masked_fill(s, bytes, 0.0).err(),
    ];
    insta::assert_snapshot!(errors.map(|error| format!("{:?}", error.unwrap())).join("\n"));
    Ok(())
}
