//! NaN, infinity and signed zeros. The expected values are those of PyTorch 2.16 on the CPU.

use hip_nn::half::{bf16, f16};
use hip_nn::hip_rs::Stream;
use hip_nn::*;
use hip_nn_reference::Number as Rounding;

use crate::{list, stream_on};

const NAN: f32 = f32::NAN;
const INF: f32 = f32::INFINITY;

fn floats<T: Float + Rounding>(stream: &Stream, values: &[f32]) -> Tensor<T> {
    list(stream, &Vec::from_iter(values.iter().map(|&value| T::nearest(value.into()))))
}

/// The expected values have four decimals.
#[track_caller]
fn assert_close<T: Float + Rounding>(stream: &Stream, found: Tensor<T>, expected: &[f32]) {
    let found = Vec::from_iter(found.to_vec(stream).unwrap().into_iter().map(Into::<f64>::into));
    let agrees = |(&found, &expected): (&f64, &f32)| match f64::from(expected) {
        exact if exact.is_finite() => {
            (found - exact).abs() <= 1e-4 + 2.0 * T::ROUNDING * exact.abs()
        }
        exact => found == exact || (found.is_nan() && exact.is_nan()),
    };
    let all_agree = found.len() == expected.len() && found.iter().zip(expected).all(agrees);
    assert!(all_agree, "{}: {found:?}, not {expected:?}", stream.device());
}

fn orders<T: Float + Rounding>(s: &Stream) -> Result<()> {
    let x = floats::<T>(s, &[1., NAN, -0., INF, 0., -INF, -NAN, 1.]);
    assert_eq!(x.argsort(s, 0)?.to_vec(s)?, [5, 2, 4, 0, 7, 3, 1, 6]);
    assert_eq!(Sort::descending(0).positions(s, &x)?.to_vec(s)?, [1, 6, 3, 0, 7, 2, 4, 5]);
    assert_close(s, x.top_k(s, 0, 3)?.0, &[NAN, NAN, INF]);
    assert_eq!(
        Sort::ascending(0).first(3).forward(s, &x)?.0.to_string(),
        "[   -inf, -0.0000,  0.0000]"
    );
    assert_eq!(x.nonzero(s)?.to_vec(s)?, [0, 1, 3, 5, 6, 7]);
    let square = floats::<T>(s, &[NAN, INF, -INF, NAN]).reshape(&[2, 2])?;
    assert_close(s, square.tril(s, 0)?, &[NAN, 0., -INF, NAN]);
    assert_close(s, square.triu(s, 1)?, &[0., INF, 0., 0.]);
    Ok(())
}

fn combinations<T: Float + Rounding>(s: &Stream) -> Result<()> {
    let rows = [[1., INF, -INF, 2.], [2., NAN, 3., 0.], [0., 5., INF, 1.], [-INF, 3., -2., INF]];
    let x = floats::<T>(s, rows.as_flattened()).reshape(&[4, 4])?;
    let (target, indices) = (floats::<T>(s, &[1., NAN, INF, 0., 5.]), list(s, &[0, 0, 1, 2, 3]));
    let (source, second) = (floats(s, &[NAN, 2., 3., -INF, INF]), [2., NAN, NAN, NAN]);
    for (how, scanned, scattered) in [
        (
            Combine::Sum,
            [[1., INF, NAN, NAN], second, [0., 5., INF, INF], [-INF, -INF, -INF, NAN]],
            [NAN, NAN, NAN, INF, 5.],
        ),
        (
            Combine::Product,
            [[1., INF, -INF, -INF], second, [0., 0., NAN, NAN], [-INF, -INF, INF, INF]],
            [NAN, NAN, -INF, NAN, 5.],
        ),
        (
            Combine::Min,
            [[1., 1., -INF, -INF], second, [0.; 4], [-INF; 4]],
            [NAN, NAN, -INF, 0., 5.],
        ),
        (
            Combine::Max,
            [[1., INF, INF, INF], second, [0., 5., INF, INF], [-INF, 3., 3., INF]],
            [NAN, NAN, INF, INF, 5.],
        ),
    ] {
        assert_close(s, Scan::new(how, 1).forward(s, &x)?, scanned.as_flattened());
        assert_close(
            s,
            Scatter::elements(0).combine(s, how, &target, &indices, &source)?,
            &scattered,
        );
    }
    assert_close(s, target.scatter(s, 0, &indices, &source)?, &[2., 3., -INF, INF, 5.]);
    Ok(())
}

fn pair_losses<T: Float + Rounding>(s: &Stream) -> Result<()> {
    const LN_2: f32 = std::f32::consts::LN_2;
    let (x, ones) = (floats::<T>(s, &[NAN, INF, -INF, 0., -200., 200.]), Tensor::ones(s, &[6])?);
    let (squared, zeros) = (SquaredError::each(), floats(s, &[0.; 6]));
    assert_close(s, squared.forward(s, &x, &zeros)?, &[NAN, INF, INF, 0., 4e4, 4e4]);
    assert_close(s, squared.backward(s, &x, &zeros, &ones)?, &[NAN, INF, -INF, 0., -400., 400.]);
    let (triple, binary) = (floats(s, &[3.]), BinaryCrossEntropy::each());
    for (target, weight, losses, slopes) in [
        (0., None, [NAN, INF, NAN, LN_2, 0., 200.], [NAN, 1., 0., 0.5, 0., 1.]),
        (1., None, [NAN, NAN, NAN, LN_2, 200., 0.], [NAN, 0., -1., -0.5, -1., 0.]),
        (
            0.25,
            Some(&triple),
            [NAN, INF, NAN, 1.0397, 150., 150.],
            [NAN, 0.75, -0.75, 0., -0.75, 0.75],
        ),
    ] {
        let targets = floats(s, &[target; 6]);
        assert_close(s, binary.forward(s, &x, &targets, weight)?, &losses);
        assert_close(s, binary.backward(s, &x, &targets, weight, &ones)?, &slopes);
    }
    Ok(())
}

fn cross_entropy<T: Float + Rounding>(s: &Stream) -> Result<()> {
    let rows = [[1., NAN, 2.], [0., -INF, 0.], [0., -INF, 0.], [1., 2., 3.]];
    let (x, labels) =
        (floats::<T>(s, rows.as_flattened()).reshape(&[4, 3])?, list(s, &[-100, 0, -100, 2]));
    let smoothed = CrossEntropy::each().ignore_index(-100).label_smoothing(0.25);
    assert_close(s, smoothed.forward(s, &x, &labels)?, &[0., INF, 0., 0.6576]);
    let slopes = [[NAN; 3], [-0.3333, -0.0833, 0.4167], [0.; 3], [0.0067, 0.1614, -0.1681]];
    assert_close(
        s,
        smoothed.backward(s, &x, &labels, &Tensor::ones(s, &[4])?)?,
        slopes.as_flattened(),
    );

    let (mean, one) = (CrossEntropy::mean().ignore_index(-100), Tensor::ones(s, &[])?);
    let x = floats::<T>(s, &[1., 2., 3., 0., 0., 4., 5., 1., 1.]).reshape(&[3, 3])?;
    let (some, none) = (list(s, &[0, -100, 1]), list(s, &[-100; 3]));
    assert_close(s, mean.forward(s, &x, &some)?, &[3.2218]);
    assert_close(s, mean.label_smoothing(0.25).forward(s, &x, &some)?, &[2.9301]);
    assert_close(s, mean.forward(s, &x, &none)?, &[NAN]);
    assert_close(s, mean.backward(s, &x, &none, &one)?, &[0.; 9]);
    Ok(())
}

fn clipping<T: Float + Rounding>(s: &Stream) -> Result<()> {
    for (before, norm, after) in [
        ([3., 4.], 5., [0.6, 0.8]),
        ([INF, 1.], INF, [NAN, 0.]),
        ([NAN, 1.], NAN, [NAN; 2]),
        ([0.; 2], 0., [0.; 2]),
    ] {
        let mut gradient = floats::<T>(s, &before);
        assert_close(s, ClipNorm::new(1.0).apply(s, &mut [&mut gradient])?, &[norm]);
        assert_close(s, gradient, &after);
    }
    Ok(())
}

fn all<T: Float + Rounding>(s: &Stream) -> Result<()> {
    let checks =
        [orders::<T>, combinations::<T>, pair_losses::<T>, cross_entropy::<T>, clipping::<T>];
    checks.into_iter().try_for_each(|check| check(s))
}

fn all_types(s: &Stream) -> Result<()> {
    all::<f32>(s).and_then(|()| all::<f16>(s)).and_then(|()| all::<bf16>(s))
}

#[test]
fn nan_and_infinity_propagate_as_in_pytorch() -> Result<()> {
    ["gfx803", "gfx906", "gfx1100"].into_iter().try_for_each(|target| all_types(&stream_on(target)))
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_propagates_them_too() -> Result<()> {
    all_types(&hip_cuda::device().unwrap().create_stream()?)
}

#[test]
fn edges_are_as_in_pytorch() -> Result<()> {
    let s = &stream_on("gfx803");
    assert_eq!(list(s, &[1e-45f32, -0.0]).nonzero(s)?.to_vec(s)?, [0]);
    assert_close(s, Tensor::<f32>::arange_f64(s, 1.0, 1.3, 0.1)?, &[1.0, 1.1, 1.2, 1.3]);
    let halves = Tensor::<f16>::arange(s, 2047, 2052, 1)?.cast::<u32>(s)?;
    assert_eq!(halves.to_vec(s)?, [2047, 2048, 2048, 2050, 2052]);
    let factors = list(s, &[1e-30f32, 1., 1., 1., 1., 1., 1., 1., 1e30, 1e30, 1e-30]);
    assert_eq!(
        format!("{:.3e}", Scan::new(Combine::Product, 0).forward(s, &factors)?.to_vec(s)?[9]),
        "1.000e30"
    );
    let (truths, indices) = (list(s, &[true, false, false].map(Bool::from)), list(s, &[0, 1, 1]));
    let either = truths.scatter_add(s, 0, &indices, &Tensor::ones(s, &[3])?)?;
    assert_eq!(either.to_vec(s)?, [true, true, false]);
    assert_eq!(indices.masked_select(s, &either)?.to_vec(s)?, [0, 1]);
    Ok(())
}
