//! The expected values are those of PyTorch 2.16 on the CPU.

use hip_nn::Interpolation::*;
use hip_nn::hip_rs::Stream;
use hip_nn::*;

use crate::stream;

const NAN: f32 = f32::NAN;
const INF: f32 = f32::INFINITY;

fn ramp(s: &Stream, shape: &[usize]) -> Result<Tensor<f32>> {
    let values = (0..shape.iter().product()).map(|at: usize| (at * at % 7) as f32 - 3.0);
    Tensor::from_slice(s, &Vec::from_iter(values), shape)
}

#[track_caller]
fn assert_near<T: Element>(s: &Stream, found: Tensor<T>, expected: &[f32]) {
    let found = found.cast::<f32>(s).unwrap().to_vec(s).unwrap();
    let agrees =
        |(a, b): (&f32, &f32)| a == b || (a.is_nan() && b.is_nan()) || (a - b).abs() < 6e-4;
    let all_agree = found.len() == expected.len() && found.iter().zip(expected).all(agrees);
    assert!(all_agree, "{found:?}, not {expected:?}");
}

#[test]
fn same_padding_puts_the_odd_zero_last() -> Result<()> {
    let s = &stream("gfx906");
    let (x, w) = (ramp(s, &[1, 1, 2, 2, 3])?, ramp(s, &[1, 1, 2, 1, 2])?);
    let plan = Conv3d::new().same_padding(Same::Upper).dilation([1, 1, 3]).plan(
        s,
        x.shape(),
        w.shape(),
    )?;
    assert_near(
        s,
        plan.forward(s, &x, &w, None)?,
        &[0., 7., 3., -1., 4., 2., 4., 6., 9., 2., -3., 3.],
    );
    Ok(())
}

#[test]
fn an_infinite_weight_reaches_only_the_slices_where_it_has_a_term() -> Result<()> {
    let s = &stream("gfx803");
    let x = Tensor::ones(s, &[1, 1, 3, 1, 1])?;
    let w = Tensor::from_slice(s, &[f32::INFINITY, 1.0, 2.0], &[1, 1, 3, 1, 1])?;
    let y = ConvTranspose3d::new().plan(s, x.shape(), w.shape())?.forward(s, &x, &w, None)?;
    assert_eq!(y.to_vec(s)?, [f32::INFINITY, f32::INFINITY, f32::INFINITY, 3.0, 2.0]);
    Ok(())
}

#[test]
fn antialiasing_copies_an_axis_that_keeps_its_length() -> Result<()> {
    let s = &stream("gfx803");
    let x = Tensor::<f32>::arange(s, 0, 4, 1)?;
    for interpolation in [Linear, Cubic] {
        assert_near(
            s,
            Resize::by(&[1.1], interpolation).antialias(true).forward(s, &x)?,
            &[0., 1., 2., 3.],
        );
    }
    assert_near(s, Resize::by(&[1.1], Cubic).forward(s, &x)?, &[-0.0311, 0.8088, 1.7248, 2.7533]);
    Ok(())
}

#[test]
fn a_transposed_convolution_with_same_padding_multiplies_the_length() -> Result<()> {
    let s = &stream("gfx803");
    let x = ramp(s, &[1, 1, 3])?;
    let doubled = |same, taps| {
        let (conv, w) =
            (ConvTranspose1d::new().stride([2]).same_padding(same), ramp(s, &[1, 1, taps])?);
        conv.plan(s, x.shape(), w.shape())?.forward(s, &x, &w, None)
    };
    let whole = [9., 6., 3., 4., -5., -2., 1.];
    assert_near(s, doubled(Same::Upper, 3)?, &whole[..6]);
    assert_near(s, doubled(Same::Lower, 3)?, &whole[1..]);
    assert_near(s, doubled(Same::Upper, 1)?, &[9., 0., 6., 0., -3., 0.]);
    Ok(())
}

#[test]
fn resizing_has_pytorchs_defaults() -> Result<()> {
    let s = &stream("gfx1100");
    for (resize, expected) in [
        (Resize::to(&[1, 7], Nearest), &[-3., -3., -2., 1., 1., -1., -1.][..]),
        (Resize::to(&[1, 3], NearestExact), &[1., -3., 1.]),
        (
            Resize::by(&[0.5, 1.7], Linear),
            &[-1., -1.382, -1.971, -1.441, -1.074, -1.368, -1.015, -0.132],
        ),
        (Resize::by(&[0.5, 1.1], Linear), &[-1., -2., -1., -1.5, 0.]),
        (Resize::to(&[1, 4], Linear).align_corners(true), &[-3., -1., -0.333, -1.]),
        (Resize::to(&[1, 6], Cubic), &[-0.947, -1.879, -1.429, -1.211, -1.213, 0.079]),
        (Resize::to(&[1, 2], Linear).antialias(true), &[-1.432, -0.932]),
        (Resize::to(&[1, 3], Cubic).antialias(true), &[-1.431, -1.407, -0.608]),
        (Resize::to(&[1, 3], Lanczos).antialias(true), &[-1.413, -1.484, -0.573]),
    ] {
        assert_near(s, resize.forward(s, &ramp(s, &[1, 1, 2, 5])?)?, expected);
    }
    Ok(())
}

#[test]
fn a_nearest_input_is_found_with_pytorchs_rounding() -> Result<()> {
    let s = &stream("gfx906");
    let x = Tensor::from_slice(s, &Vec::from_iter((0..26u8).map(f32::from)), &[26])?;
    // Exact arithmetic would give 13.
    assert_eq!(Resize::to(&[22], Nearest).forward(s, &x)?.to_vec(s)?[11], 12.0);
    Ok(())
}

#[test]
fn special_values_spread_as_in_pytorch() -> Result<()> {
    for s in &["gfx803", "gfx1100"].map(stream) {
        let x = &Tensor::from_slice(s, &[1., INF, 2., 3., 4., NAN, 5., -INF], &[1, 1, 8])?;
        assert_near(s, Resize::to(&[5], Nearest).forward(s, x)?, &[1., INF, 3., 4., 5.]);
        assert_near(s, Resize::to(&[4], Linear).forward(s, x)?, &[INF, 2.5, NAN, -INF]);
        assert_near(
            s,
            Resize::to(&[13], Linear).forward(s, x)?.is_finite(s)?,
            &[0., 0., 0., 0., 1., 1., 1., 0., 0., 0., 0., 0., 0.],
        );
        assert_near(s, Dropout::new(1.0).forward(s, x, 0)?, &[0., NAN, 0., 0., 0., NAN, 0., NAN]);
        assert_near(s, Dropout::new(0.0).forward(s, x, 0)?, &[1., INF, 2., 3., 4., NAN, 5., -INF]);
        assert_near(s, Pool1d::adaptive_average([5]).forward(s, x)?, &[INF, INF, 3.5, NAN, -INF]);
        for (pool, maxima, indices) in [
            (Pool1d::adaptive_max([3]), &[INF, NAN, NAN], &[1., 5., 5.]),
            (
                Pool1d::max([2]).stride([3]).padding([1]).dilation([2]),
                &[INF, 4., NAN],
                &[1., 4., 5.],
            ),
        ] {
            let found = pool.forward_with_indices(s, x)?;
            assert_near(s, found.0, maxima);
            assert_near(s, found.1, indices);
        }
        let dx = Pool1d::adaptive_max([3]).backward(s, x, &Tensor::ones(s, &[1, 1, 3])?)?;
        assert_near(s, dx, &[0., 1., 0., 0., 0., 2., 0., 0.]);
    }
    Ok(())
}

#[test]
fn a_grid_reads_special_coordinates_as_in_pytorch() -> Result<()> {
    let s = &stream("gfx803");
    let points = [[NAN, 0.], [INF, 0.], [-INF, 0.], [0., NAN], [0., 0.], [1.25, -0.3]];
    let grid = Tensor::from_slice(s, points.as_flattened(), &[1, 1, 6, 2])?;
    let paddings = [GridPadding::Zeros, GridPadding::Border, GridPadding::Reflection];
    for (sample, rows) in [
        (
            GridSample::nearest(),
            [
                [0., 0., 0., 0., -3., 0.],
                [-3., -2., -3., -3., -3., -2.],
                [-3., -3., -3., -3., -3., -2.],
            ],
        ),
        (
            GridSample::linear(),
            [
                [NAN, NAN, NAN, NAN, -1.25, -0.45],
                [-1., -1.5, -1., -2.5, -1.25, -1.8],
                [-1., -1., -1., -2.5, -1.25, -1.8],
            ],
        ),
        (
            GridSample::cubic(),
            [
                [NAN, NAN, NAN, NAN, -1.763, -0.444],
                [NAN, NAN, NAN, NAN, -1.25, -1.807],
                [NAN, NAN, NAN, NAN, -1.25, -1.758],
            ],
        ),
    ] {
        for (padding, expected) in paddings.into_iter().zip(rows) {
            assert_near(
                s,
                sample.padding(padding).forward(s, &ramp(s, &[1, 1, 2, 2])?, &grid)?,
                &expected,
            );
        }
    }
    Ok(())
}

#[test]
fn empty_batches_work() -> Result<()> {
    let s = &stream("gfx803");
    let (none, w) = (&ramp(s, &[0, 1, 2, 2, 2])?, &ramp(s, &[1, 1, 1, 1, 1])?);
    let (resize, pool) = (Resize::to(&[2; 3], Cubic), Pool3d::adaptive_max([2; 3]));
    let mut results = vec![
        resize.backward(s, none.shape(), &resize.forward(s, none)?)?,
        pool.backward(s, none, &pool.forward_with_indices(s, none)?.0)?,
        Dropout::new(0.5).forward(s, none, 0)?,
    ];
    for plan in [
        Conv3d::new().plan(s, none.shape(), w.shape())?,
        ConvTranspose3d::new().plan(s, none.shape(), w.shape())?,
    ] {
        results.push(plan.backward_data(s, w, &plan.forward(s, none, w, None)?)?);
        assert_near(s, plan.backward_weights(s, none, none)?, &[0.]);
        assert_near(s, plan.backward_bias(s, none)?, &[0.]);
    }
    results.push(pool.backward_from_indices(s, none.shape(), &none.cast::<i64>(s)?, none)?);
    assert!(results.iter().all(|result| result.shape() == none.shape()), "{results:?}");

    let (images, w, deform) =
        (&ramp(s, &[0, 2, 2, 2])?, &ramp(s, &[2, 2, 1, 1])?, DeformConv2d::new());
    let y = deform.forward(s, images, images, None, w, None)?;
    assert_near(s, deform.backward(s, images, images, None, w, &y)?.weights, &[0.; 4]);
    let (x, grid) = (&ramp(s, &[1, 1, 1, 2])?, &ramp(s, &[1, 0, 3, 2])?);
    let y = GridSample::cubic().forward(s, x, grid)?;
    assert_near(s, GridSample::cubic().backward(s, x, grid, &y)?.input, &[0.; 2]);
    Ok(())
}
