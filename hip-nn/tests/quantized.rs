//! Quantised weights, and products of few rows, through the public interface.

use hip_nn::half::f16;
use hip_nn::{Embedding, ErrorKind, Gemm, Quantization, QuantizedMatrix, Result, Tensor};
use hip_rs::Stream;

const BOTH: [Quantization; 2] = [Quantization::Bits8, Quantization::Bits4];

fn stream() -> Stream {
    hip_sim::device("gfx803").unwrap().create_stream().unwrap()
}

fn values(s: &Stream, matrix: &QuantizedMatrix) -> Result<Vec<f32>> {
    matrix.dequantize(s)?.to_vec(s)
}

/// `found` must be `x` times the transposed `weights`.
#[track_caller]
fn assert_is_product(
    s: &Stream,
    found: &Tensor<f32>,
    [x, weights]: [&Tensor<f32>; 2],
) -> Result<()> {
    let (terms, x, weights) = (weights.shape()[1], x.to_vec(s)?, weights.to_vec(s)?);
    let dot =
        |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum();
    let exact: Vec<f64> =
        x.chunks(terms).flat_map(|row| weights.chunks(terms).map(|it| dot(row, it))).collect();
    assert_eq!(found.len(), exact.len());
    for (found, exact) in found.to_vec(s)?.into_iter().zip(exact) {
        assert!((f64::from(found) - exact).abs() < 2e-5, "{found} is not {exact}");
    }
    Ok(())
}

#[test]
fn few_rows_are_multiplied_from_any_view() -> Result<()> {
    let s = &stream();
    let (inputs, memory) = (Tensor::randn(s, &[80, 80], 1)?, Tensor::randn(s, &[84, 84], 2)?);
    let views = |all: &Tensor<f32>, rows, check: &mut dyn FnMut(&Tensor<f32>) -> Result<()>| {
        for side in [all.narrow(0, 0, 80)?, all.transposed(0, 1)?] {
            check(&*side.narrow(0, 4, rows)?.narrow(1, 8, 40)?)?;
            check(&*side.narrow(0, 1, rows)?.narrow(1, 3, 40)?)?;
            check(&*side.slice(0, ..2 * rows, 2)?.slice(1, ..80, 2)?)?;
            check(&*side.narrow(0, 0, 1)?.narrow(1, 0, 40)?.broadcast(&[rows, 40])?)?;
        }
        check(&*all.narrow(0, 0, rows)?.narrow(1, 0, 1)?.broadcast(&[rows, 40])?)
    };
    for rows in [1, 3] {
        views(&memory, 12, &mut |weights| {
            views(&inputs, rows, &mut |x| {
                let found = Gemm::new().transpose_b().forward(s, x, weights, None)?;
                assert_is_product(s, &found, [x, weights])
            })
        })?;
        views(&inputs, rows, &mut |x| {
            let matrix = QuantizedMatrix::new(s, x, Quantization::Bits4)?;
            assert_eq!(
                values(s, &matrix)?,
                values(s, &QuantizedMatrix::new(s, &x.copy(s)?, BOTH[1])?)?
            );
            assert_is_product(s, &matrix.linear(s, x, None)?, [x, &matrix.dequantize(s)?])
        })?;
    }
    Ok(())
}

#[test]
fn a_product_is_one_launch_that_writes_only_its_result() -> Result<()> {
    let s = &hip_sim::Options::new().reports(true).device("gfx803").unwrap().create_stream()?;
    let (x, mut y) = (Tensor::<f32>::ones(s, &[1, 1024])?, Tensor::zeros(s, &[1, 64])?);
    for (how, bytes) in BOTH.into_iter().zip([69_632, 40_960]) {
        let matrix = QuantizedMatrix::zeros(s, [64, 1024], how)?;
        assert_eq!(
            (matrix.bytes(), matrix.quantization(), matrix.shape()),
            (bytes, how, [64, 1024])
        );
        hip_sim::take_reports(s.device()).unwrap();
        matrix.linear_into(s, &x, None, &mut y)?;
        let reports = hip_sim::take_reports(s.device()).unwrap();
        assert_eq!(Vec::from_iter(reports.iter().map(|it| it.global_bytes_written())), [256]);
    }
    Ok(())
}

#[test]
fn rows_can_be_assigned_and_looked_up() -> Result<()> {
    let s = &stream();
    let weights = Tensor::<f32>::randn(s, &[5, 70], 3)?;
    let tokens = Tensor::from_slice(s, &[4i64, 0, 4, 1], &[2, 2])?;
    for how in BOTH {
        let (whole, mut pieces) =
            (QuantizedMatrix::new(s, &weights, how)?, QuantizedMatrix::zeros(s, [5, 70], how)?);
        pieces.assign_rows(s, 3, &*weights.narrow(0, 3, 2)?)?;
        assert_eq!(values(s, &pieces)?[..210], [0.0; 210]);
        pieces.assign_rows(s, 0, &*weights.narrow(0, 0, 3)?)?;
        assert_eq!(values(s, &pieces)?, values(s, &whole)?);

        let expected = Embedding::new().forward(s, &whole.dequantize::<f16>(s)?, &tokens)?;
        let found = whole.embedding::<f16>(s, &tokens)?;
        assert_eq!((found.shape(), found.to_vec(s)?), (expected.shape(), expected.to_vec(s)?));
        let stray =
            whole.embedding::<f32>(s, &Tensor::full(s, &[1], 5u32)?)?.to_vec(s).unwrap_err();
        assert!(stray.to_string().starts_with("embedding: the index 5"), "{stray}");
    }
    Ok(())
}

#[test]
fn extreme_blocks_keep_their_size_and_spoil_no_other() -> Result<()> {
    let s = &stream();
    let ramp = |scale: f32| (0..32).map(move |at| (at as f32 / 15.5 - 1.0) * scale);
    let spoilt = |value| ramp(1.0).skip(1).chain([value]);
    let finite =
        Vec::from_iter([0.0, 1e-30, 1.0, 1e38].into_iter().flat_map(ramp).chain([-3.0; 32]));
    let all =
        Vec::from_iter(spoilt(f32::NAN).chain(spoilt(f32::NEG_INFINITY)).chain(finite.clone()));
    let weights = Tensor::from_slice(s, &all, &[1, all.len()])?;
    for (how, share) in BOTH.into_iter().zip([0.004, 0.08]) {
        let found = values(s, &QuantizedMatrix::new(s, &weights, how)?)?;
        assert!(found[..64].iter().all(|value| value.is_nan()));
        for (found, given) in found[64..].chunks(32).zip(finite.chunks(32)) {
            let is_near =
                |(found, value): (&f32, &f32)| (found - value).abs() <= share * given[0].abs();
            assert!(found.iter().zip(given).all(is_near), "{found:?} for {given:?}");
        }
    }
    Ok(())
}

#[test]
fn the_largest_f16_stay_finite() -> Result<()> {
    let s = &stream();
    let ends = Vec::from_iter((0..32).map(|at| [half::f16::MAX, half::f16::MIN][at % 2]));
    for how in BOTH {
        let matrix = QuantizedMatrix::new(s, &Tensor::from_slice(s, &ends, &[1, 32])?, how)?;
        let found = matrix.dequantize::<half::f16>(s)?.to_vec(s)?;
        assert!(
            found.iter().all(|end| end.is_finite() && end.to_f32().abs() > 56_000.0),
            "{found:?}"
        );
    }
    Ok(())
}

#[test]
fn empty_matrices_and_inputs_work() -> Result<()> {
    let s = &stream();
    for [rows, outputs, inputs] in [[0, 3, 32], [2, 0, 32], [2, 3, 0]] {
        let matrix =
            QuantizedMatrix::new(s, &Tensor::<f32>::ones(s, &[outputs, inputs])?, BOTH[1])?;
        assert_eq!(values(s, &matrix)?.len(), outputs * inputs);
        let (x, bias) = (Tensor::ones(s, &[rows, inputs])?, Tensor::full(s, &[outputs], 2.0f32)?);
        assert_eq!(matrix.linear(s, &x, Some(&bias))?.to_vec(s)?, vec![2.0; rows * outputs]);
        assert_eq!(matrix.linear(s, &x, None)?.to_vec(s)?, vec![0.0; rows * outputs]);
        assert_eq!(
            matrix.embedding::<f32>(s, &Tensor::<u32>::zeros(s, &[0])?)?.shape(),
            [0, inputs]
        );
    }
    Ok(())
}

#[test]
fn each_mistake_is_named() -> Result<()> {
    let s = &stream();
    let t = |shape: &[usize]| Tensor::<f32>::zeros(s, shape).unwrap();
    let mut matrix = QuantizedMatrix::zeros(s, [3, 32], BOTH[0])?;
    let errors = [
        QuantizedMatrix::new(s, &t(&[32]), BOTH[0]).err(),
        QuantizedMatrix::zeros(s, [1 << 16, 1 << 15], BOTH[1]).err(),
        QuantizedMatrix::zeros(s, [0, usize::MAX], BOTH[1]).err(),
        matrix.assign_rows(s, 2, &t(&[2, 32])).err(),
        matrix.assign_rows(s, usize::MAX, &t(&[1, 32])).err(),
        matrix.assign_rows(s, 0, &t(&[1, 31])).err(),
        matrix.linear(s, &t(&[2, 33]), None).err(),
        matrix.linear(s, &t(&[]), None).err(),
        matrix.linear(s, &t(&[2, 32]), Some(&t(&[2]))).err(),
        matrix.linear_into(s, &t(&[2, 32]), None, &mut t(&[3, 2])).err(),
        matrix.dequantize_into(s, &mut t(&[32, 3])).err(),
    ];
    assert_eq!(errors[1].as_ref().map(|error| error.kind()), Some(ErrorKind::TooLarge));
    insta::assert_snapshot!(errors.map(|error| format!("{:?}", error.unwrap())).join("\n"));
    assert_eq!(hip_sim::launched_kernels(s.device()), [""; 0]);
    Ok(())
}
