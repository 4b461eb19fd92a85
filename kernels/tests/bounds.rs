//! Launchers keep their kernels in bounds, whatever they are given.

use std::borrow::Cow;

use hip_kernels::attention::Attention;
use hip_kernels::batch_norm::BatchNorm;
use hip_kernels::combine::Combine;
use hip_kernels::conv::{DataGradient, Pass, Problem, Settings, Volume, WeightGradient};
use hip_kernels::dropout::dropout;
use hip_kernels::elementwise::chain::{self, Step};
use hip_kernels::elementwise::{self, Binary, Input, Overflow, Unary};
use hip_kernels::gemm::Gemm;
use hip_kernels::index::{self, Addressing, Background, Indices};
use hip_kernels::loss::{PairLoss, Pairs};
use hip_kernels::norm::Norm;
use hip_kernels::optimizer::{AdamStep, Parameters, SgdStep};
use hip_kernels::resize::{Mapping, Resize};
use hip_kernels::rotary::{Angles, Rotation, Transfer};
use hip_kernels::sample::{GridEdge, GridFilter, GridSettings, Taps};
use hip_kernels::scan::Scan;
use hip_kernels::softmax::{Labelled, Softmax};
use hip_kernels::sort::Sort;
use hip_kernels::{Error, Layout, Result, View, copy, pool, reduce};
use hip_kernels::{clip, patterns};
use hip_rs::{DeviceBuffer, Stream};

/// `run` must work with buffers of these lengths, and refuse each being one element short.
#[track_caller]
fn check<const N: usize>(
    lengths: [usize; N],
    run: impl Fn(&Stream, &mut [DeviceBuffer<f32>; N]) -> Result,
) {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let attempt = |lengths: [usize; N]| {
        run(&stream, &mut lengths.map(|length| stream.zeros(length).unwrap()))
    };
    attempt(lengths).unwrap();
    for short in 0..N {
        let mut lengths = lengths;
        lengths[short] -= 1;
        assert!(matches!(attempt(lengths), Err(Error::Invalid(_))), "buffer {short}");
    }
    stream.synchronize().unwrap();
}

const SHAPE: &[usize] = &[2, 3];

fn all(buffer: &DeviceBuffer<f32>) -> View<'_, f32> {
    buffer.into()
}

fn matrix(buffer: &DeviceBuffer<f32>) -> Result<View<'_, f32>> {
    View::dense(buffer, SHAPE)
}

fn indices(buffer: &DeviceBuffer<u32>) -> Indices<'_, u32> {
    Indices::new(buffer.into(), None)
}

fn labelled<'a>(
    logits: &'a DeviceBuffer<f32>,
    labels: &'a DeviceBuffer<u32>,
) -> Result<Labelled<'a, f32, u32>> {
    Ok(Labelled { logits: matrix(logits)?, labels: indices(labels), smoothing: 0.0 })
}

#[test]
fn a_short_buffer_is_refused() {
    let abs = (Unary::Abs, [0.0; 2]);
    check([6, 6], |s, [x, y]| elementwise::unary(s, abs, all(x).into(), y));
    check([6, 6, 6], |s, [x, dy, dx]| {
        elementwise::unary_gradient(s, abs, [all(x).into(), all(dy).into()], dx)
    });
    check([6, 3, 6], |s, [a, b, y]| {
        elementwise::binary(s, Binary::Add, [matrix(a)?.into(), all(b).broadcast(SHAPE)?.into()], y)
    });
    check([6, 6], |s, [b, y]| {
        elementwise::binary(s, Binary::Add, [Input::InPlace, all(b).into()], y)
    });
    check([6, 6], |s, [a, y]| {
        elementwise::choose::<_, u8>(s, (&s.zeros(6)?).into(), [all(a).into(), Input::InPlace], y)
    });
    check([6, 6, 6], |s, [a, b, y]| {
        let inputs = [all(a).into(), Input::InPlace, all(b).into()];
        chain::run(s, &inputs, &[Step::WithInput(Binary::Add, 2)], y)
    });
    check([6, 2], |s, [x, y]| reduce::fold(s, Combine::Product, matrix(x)?, &[1], y));
    check([6, 2], |s, [x, y]| reduce::variance(s, matrix(x)?, &[1], 1.0, y));
    let turned = Layout::dense(&[64, 64]).and_then(|all| all.transposed(0, 1)).unwrap();
    check([4096, 4096], |s, [x, y]| copy::gather(s, View::new(&*x, Cow::Borrowed(&turned))?, y));
    check([6, 6], |s, [x, y]| elementwise::cast(s, all(x), Overflow::Saturate, y));
    let reversed = Layout::dense(&[3, 4]).and_then(|all| all.sliced(1, 2, 2, -2)).unwrap();
    check([11, 6], |s, [x, y]| copy::gather(s, View::new(&*x, Cow::Borrowed(&reversed))?, y));
    check([6, 11], |s, [x, y]| {
        let x = View::dense(&*x, &[3, 2])?;
        copy::place(s, x, y, &reversed)
    });
    check([6, 2], |s, [x, y]| reduce::sum(s, matrix(x)?, &[1], 1.0, y));
    check([6, 2], |s, [x, y]| reduce::max(s, matrix(x)?, &[1], Some(y), None));
    let rows = Softmax { axis: 1, is_log: false };
    check([6, 6], |s, [x, y]| rows.forward(s, matrix(x)?, y));
    check([6, 6, 6], |s, [y, dy, dx]| rows.backward(s, [matrix(y)?, all(dy)], dx));
    check([6, 2], |s, [x, losses]| labelled(x, &s.zeros(2)?)?.losses(s, losses));
    check([6, 1, 6], |s, [x, slope, dx]| {
        labelled(x, &s.zeros(2)?)?.gradient(s, (all(slope), 1.0), dx)
    });

    let norm = BatchNorm { shape: [2, 3, 1], epsilon: 1.0 };
    check([6, 3, 3, 3, 3, 6, 6], |s, [x, a, b, c, d, residual, y]| {
        norm.apply(s, all(x), [&*a, b, c, d].map(all), (Some(all(residual)), true), y)
    });
    check([6, 6, 3, 3, 3, 6, 3, 3], |s, [x, dy, a, b, c, dx, d, e]| {
        norm.gradients(s, [all(x), all(dy)], [&*a, b, c].map(all), true, (dx, [d, e]))
    });
    check([6, 3, 3, 3, 3], |s, [x, a, b, c, d]| {
        norm.measure(s, all(x), [a, b], Some(([c, d], 0.5)))
    });
    let (sgd, adam): (SgdStep, AdamStep) =
        (bytemuck::Zeroable::zeroed(), bytemuck::Zeroable::zeroed());
    check([6; 4], |s, [values, r, g, v]| {
        sgd.run(s, Parameters { values, remainders: Some(r) }, all(g), Some(v))
    });
    check([6; 5], |s, [values, r, g, m, v]| {
        adam.run(s, Parameters { values, remainders: Some(r) }, all(g), [m, v])
    });

    let (one, two) = ([1; 2], [2; 2]);
    let regular = pool::Windows::Regular {
        taps: 2,
        stride: 1,
        dilation: 1,
        padding: [0; 2],
        rounds_up: false,
    };
    let windows = [pool::Windows::Adaptive(1), pool::Windows::Adaptive(2), regular];
    let settings = pool::Settings { is_max: true, windows, counts_padding: true };
    let pool = pool::Pool::new(&[1, 1, 3, 3], settings).unwrap();
    check([9, 4, 4], |s, [x, y, indices]| pool.maxima(s, all(x), y, &mut s.zeros(indices.len())?));
    check([9, 4], |s, [x, y]| pool.forward(s, all(x), y));
    check([9, 4, 9], |s, [x, dy, dx]| pool.backward(s, [all(x), all(dy)], dx));
    check([4, 4, 9], |s, [at, dy, dx]| {
        pool.backward_at(s, (&s.zeros(at.len())?).into(), all(dy), dx)
    });

    check([6, 12, 4, 8], |s, [a, b, bias, c]| {
        let gemm =
            Gemm::new(s, [matrix(a)?, View::dense(&*b, &[3, 4])?], [false; 2], Some(all(bias)))?;
        gemm.run(s, gemm.problem().ways(s.device())?[0], c)
    });
    let settings = Settings { stride: two, padding: [[0; 2]; 2], dilation: one, groups: 1 };
    let conv = Problem::new::<f32>([1, 2, 3, 3], [3, 2, 1, 1], &settings).unwrap();
    check([12, 6, 2, 18], |s, [dy, w, bias, dx]| {
        DataGradient::new(s, &conv)?.run(s, [all(dy), all(w)], Some(all(bias)), dx)
    });
    check([18, 12, 6], |s, [x, dy, dw]| {
        WeightGradient::new(s, &conv)?.apply(s, [all(x), all(dy)], dw)
    });
}

#[test]
fn a_short_buffer_beside_indices_is_refused() {
    let rows = Addressing::Slices(0);
    check([6, 12], |s, [x, y]| index::gather(s, matrix(x)?, (rows, indices(&s.zeros(4)?)), y));
    check([6, 12], |s, [source, y]| {
        index::scatter(
            s,
            matrix(source)?,
            (rows, indices(&s.zeros(2)?)),
            (&[4, 3], Background::Kept, y),
        )
    });
    check([6, 12], |s, [source, y]| {
        let source = (matrix(source)?, Combine::Sum);
        index::scatter_combined(
            s,
            source,
            (rows, indices(&s.zeros(2)?)),
            (&[4, 3], Background::Kept, y),
        )
    });
    check([6], |s, [y]| index::one_hot(s, indices(&s.zeros(2)?), 3, y));
    check([2], |s, [marks]| index::mark_counted(s, indices(&s.zeros(2)?), marks));
}

#[test]
fn a_short_buffer_of_a_scan_a_sort_or_a_loss_is_refused() {
    let scan = Scan { how: Combine::Sum, axis: 1, is_exclusive: false, is_reversed: true };
    check([6, 6], |s, [x, y]| scan.run(s, matrix(x)?, y));
    let sort = Sort { axis: 1, is_descending: false, kept: Some(2) };
    check([6, 4, 4], |s, [x, y, positions]| {
        sort.run(s, matrix(x)?, Some(y), &mut s.zeros(positions.len())?)
    });
    check([6, 6], |s, [x, y]| patterns::band(s, matrix(x)?, 0..=1, y));
    fn pairs([input, targets, weights]: [&DeviceBuffer<f32>; 3]) -> Pairs<'_, f32> {
        Pairs { input: all(input), targets: all(targets), weights: Some(all(weights)) }
    }
    check([6; 4], |s, [x, t, w, losses]| PairLoss::Logistic.forward(s, &pairs([x, t, w]), losses));
    check([6; 5], |s, [x, t, w, slopes, dx]| {
        PairLoss::Logistic.backward(s, &pairs([x, t, w]), (all(slopes), 1.0), dx)
    });
    check([1], |s, [norm]| clip::norm(s, vec![all(&s.zeros(5)?)], norm));
    check([1], |s, [norm]| clip::scale_down(s, all(norm), 1.0, vec![&mut s.zeros::<f32>(5)?]));
}

#[test]
fn a_short_image_or_volume_is_refused() {
    check([6, 6], |s, [x, y]| dropout(s, (0.5, 0), all(x), y));
    let halving = Mapping { lengths: [4, 2], step: 2.0, ..Mapping::identity(4) };
    let resize = Resize::new(3, &[Mapping::identity(1), Mapping::identity(2), halving]).unwrap();
    check([24, 12], |s, [x, y]| resize.forward(s, all(x), y));
    check([12, 24], |s, [dy, dx]| resize.backward(s, all(dy), dx));
    for step in [-1.0, 7.0, f64::NAN] {
        assert!(Resize::new(1, &[Mapping { step, ..halving }; 3]).is_err(), "{step}");
    }

    let planes = Settings { stride: [1; 2], padding: [[0; 2]; 2], dilation: [1; 2], groups: 1 };
    let volume = Volume::new::<f32>([1, 1, 3, 2, 2], [1, 1, 2, 1, 1], [1; 2], [0; 2], &planes);
    let [input, output] = volume.unwrap().slicings();
    check([12, 16], |s, [x, images]| input.gather(s, all(x), 1, images));
    check([8, 8], |s, [images, y]| output.scatter(s, images, 1, y));

    let settings =
        GridSettings { filter: GridFilter::Cubic, edge: GridEdge::Border, aligns_corners: false };
    check([6, 8, 6, 8, 9], |s, [grid, x, y, dx, slopes]| {
        let taps = Taps::of_grid(s, settings, [1, 2, 2, 2], (all(grid), 3), true)?;
        taps.sample(s, all(x), y)?;
        taps.input_gradient(s, all(y), dx)?;
        taps.point_gradients(s, [all(x), all(y)], slopes)
    });
    check([8, 4], |s, [offsets, mask]| {
        let points = (all(offsets), Some(all(mask)));
        Taps::of_offsets(s, (&planes, 1), [[1, 1, 2, 2], [1; 4]], points, false).map(drop)
    });
}

#[test]
fn a_label_out_of_range_reads_nothing_and_gives_nan() -> Result {
    let s = &hip_sim::device("gfx803").unwrap().create_stream()?;
    let (logits, labels) = (s.zeros::<f32>(6)?, s.upload(&[u32::MAX, 3])?);
    let (mut losses, mut gradient) = (s.zeros(2)?, s.zeros(6)?);
    labelled(&logits, &labels)?.losses(s, &mut losses)?;
    labelled(&logits, &labels)?.gradient(s, (all(&losses), 1.0), &mut gradient)?;
    assert!(s.download(&gradient)?.iter().all(|value| value.is_nan()));
    Ok(())
}

#[test]
fn a_short_buffer_is_refused_by_a_transformers_layers() {
    let norm = Norm { shape: [2, 3, 1], groups: 1, is_centred: true, epsilon: 1.0 };
    check([6, 3, 3, 6], |s, [x, w, b, y]| norm.forward(s, all(x), [Some(all(w)), Some(all(b))], y));
    check([6, 6, 3, 6, 3, 3], |s, [x, dy, w, dx, dw, db]| {
        norm.backward(s, [all(x), all(dy)], Some(all(w)), [dx, dw, db])
    });

    check([6, 3, 3, 12], |s, [x, cosines, sines, destination]| {
        let angles = Angles::Tables([View::dense(&*cosines, &[3, 1])?, all(sines)].into());
        let whole = Transfer::whole(matrix(x)?, destination);
        let transfer = Transfer { capacity: Some(4), first_row: 2, ..whole };
        Rotation { angles, offset: 1, ..Rotation::NONE }.run(s, [transfer])
    });

    check([6, 4, 6, 6, 6, 6, 6], |s, [x, bias, y, dy, dq, dk, dv]| {
        let (inputs, bias) = ([matrix(x)?, matrix(x)?, matrix(x)?], View::dense(&*bias, &[2, 2])?);
        let problem = Attention::default().problem(s, inputs, None, Some(bias))?;
        problem.forward(s, y)?;
        problem.backward(
            s,
            View::dense(dy.slice(..dy.len() / 2 * 2)?, &[2, dy.len() / 2])?,
            [dq, dk, dv],
        )
    });
}

#[test]
fn a_transformers_layers_refuse_rows_that_they_cannot_reach() -> Result {
    let s = &hip_sim::device("gfx803").unwrap().create_stream()?;
    let (x, mut y) = (s.zeros::<f32>(6)?, s.zeros(12)?);
    for (capacity, first_row) in [(4, 3), (4, usize::MAX)] {
        let whole = Transfer::whole(matrix(&x)?, &mut y);
        let past_the_end = Transfer { capacity: Some(capacity), first_row, ..whole };
        assert!(matches!(Rotation::NONE.run(s, [past_the_end]), Err(Error::Invalid(_))));
    }
    let uneven = Norm { shape: [2, 3, 2], groups: 2, is_centred: true, epsilon: 1.0 };
    let twelve = s.zeros::<f32>(12)?;
    assert!(matches!(
        uneven.forward(s, all(&twelve), [None, None], &mut y),
        Err(Error::Invalid(_))
    ));
    let vast = Norm { shape: [1 << 16, 1 << 15, 1], groups: 1, is_centred: true, epsilon: 1.0 };
    assert!(matches!(vast.forward(s, all(&x), [None, None], &mut y), Err(Error::TooLarge(_))));
    Ok(())
}

#[test]
fn two_threads_never_write_one_place() -> Result {
    let s = &hip_sim::device("gfx803").unwrap().create_stream()?;
    let (x, mut y) = (s.zeros::<f32>(6)?, s.zeros(3)?);
    let repeated = Layout::dense(&[3])?.broadcast(SHAPE)?;
    assert!(matches!(copy::place(s, matrix(&x)?, &mut y, &repeated), Err(Error::Invalid(_))));
    Ok(())
}

#[test]
fn a_misaligned_matrix_gets_no_kernel_with_wide_loads() -> Result {
    let s = &hip_sim::device("gfx803").unwrap().create_stream()?;
    let memory = s.zeros::<f32>(68)?;
    for (start, is_misaligned) in [(1, true), (4, false)] {
        let a = View::dense(memory.slice(start..start + 64)?, &[8, 8])?;
        let ways = Gemm::new(s, [a.borrowed(), a.borrowed()], [false; 2], None)?
            .problem()
            .ways(s.device())?;
        assert_eq!(ways.iter().all(|way| way.to_string().starts_with("strided")), is_misaligned);
    }
    Ok(())
}
