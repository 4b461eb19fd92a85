use hip_nn::half::f16;
use hip_nn::safetensors::{Reader, Writer};
use hip_nn::*;

use crate::{Outcome, stream};

/// A user's own trait may have the names that come first to mind.
trait Named {
    const NAME: &str = "ours";
    const ONE: u8 = 1;
}

impl Named for f32 {}

fn describe<T: Float + Named>(tensor: &Tensor<T>) -> (&'static str, u8, usize) {
    (T::NAME, T::ONE, tensor.len())
}

#[test]
fn tensors_are_made_and_rearranged() -> Outcome {
    let s = &stream();
    let x: Tensor<f32> = Tensor::from_slice(s, &[1.0, -2.0, 3.0, 4.0], &[2, 2])?;
    assert_eq!((describe(&x), x.shape()), (("ours", 1, 4), &[2usize, 2][..]));
    assert_eq!(x.permute(s, &[1, 0])?.reshape(&[4])?.to_vec(s)?, [1.0, 3.0, -2.0, 4.0]);
    assert_eq!(x.argmax(s, 1)?.to_vec(s)?, [0u32, 1]);
    assert_eq!(x.cast::<f16>(s)?.is_finite(s)?.to_vec(s)?, [1u8; 4]);
    let positive = Compare::Greater.forward(s, &x, &Tensor::zeros(s, &[])?)?;
    assert_eq!(x.masked_select(s, &positive)?.to_vec(s)?, [1.0, 3.0, 4.0]);

    let mut y = Tensor::full(s, &[1], 2.0)?.expand(s, &[2, 2])?;
    Binary::Mul.forward_into(s, &x, &Tensor::ones(s, &[2])?, &mut y)?;
    let total = Reduce::Sum.forward(s, &Unary::Abs.forward(s, &y)?, &[0, 1])?;
    assert_eq!(total.item(s)?, 10.0);
    s.copy(x.as_slice(), y.as_mut_slice())?;
    y.fill(s, 0.0)?;
    y.fill_randn(s, 7u64)?;
    assert_eq!(y.to_vec(s)?, Tensor::<f32>::randn(s, &[2, 2], 7)?.to_vec(s)?);
    assert!(Tensor::<f32>::rand(s, &[], 7)?.item(s)? < 1.0);

    let error: Error = Tensor::from_buffer(s.zeros::<u8>(3)?, &[2])
        .and_then(|mut tensor| tensor.set_shape(&[1]))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidShape);
    let _: (Option<&hip_rs::Error>, Option<&miopen_rs::Error>) = (error.hip(), error.miopen());
    Ok(())
}

#[test]
fn tensors_go_to_arrays_and_files() -> Outcome {
    let (s, folder) = (&stream(), tempfile::tempdir()?);
    let x = Tensor::from_ndarray(s, &ndarray::array![[1.0f32, 2.0]])?;
    let mut writer = Writer::new();
    writer.add_tensor(s, "x", &x)?;
    writer.add_slice("steps", &[3u32], &[])?;
    writer.add_metadata("epoch", 1.to_string());
    writer.save(folder.path().join("a.safetensors"))?;

    let reader = Reader::open(folder.path().join("a.safetensors"))?;
    assert_eq!((reader.names().count(), reader.metadata("epoch")), (2, Some("1")));
    let again: Tensor<f32> = reader.tensor(s, "x", reader.shape("x").unwrap())?;
    assert_eq!(again.to_ndarray(s)?, ndarray::array![[1.0, 2.0]].into_dyn());
    Ok(())
}
