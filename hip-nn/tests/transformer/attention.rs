//! Attention on special values. The expected values are those of PyTorch 2.16's
//! `scaled_dot_product_attention` on the CPU, with its math backend where its backends disagree.

use hip_nn::hip_rs::Stream;
use hip_nn::*;
use hip_nn_reference::Number;

use crate::{INF, NAN, assert_near, on_every_device, stream, tensor};

on_every_device!(
    masks_are_as_in_pytorch,
    special_values_are_as_in_pytorch,
    grouped_heads_are_as_in_pytorch,
    rotations_are_as_in_transformers
);

const QUERIES: &[f64] = &[1., -1.];
const KEYS: &[f64] = &[0., 1., 2.];
const VALUES: &[f64] = &[1., 2., 4.];
const USUAL: [&[f64]; 3] = [QUERIES, KEYS, VALUES];

/// The output, and the three gradients of its sum.
type Answers<'a> = [&'a [f64]; 4];

#[track_caller]
fn check<T: Float + Number>(
    s: &Stream,
    (attention, mask): (Attention, Option<AttentionMask<T>>),
    inputs: [&[f64]; 3],
    expected: Answers,
) -> Result<()> {
    let [q, k, v] = inputs.map(|column| tensor::<T>(s, column, &[column.len(), 1]));
    assert_near(s, &attention.forward(s, &q, &k, &v, mask)?, expected[0]);

    // Heads this large are not decoded, and so go to the kernel that takes tiles.
    let widened = |x: &Tensor<T>| x.pad(s, &[[0, 0], [0, 256]], Padding::Constant(T::nearest(0.)));
    let by_tiles = attention.forward(s, &q, &k, &widened(&v)?, mask)?;
    assert_near(s, &*by_tiles.select(1, 0)?, expected[0]);

    let gradients = attention.backward(s, [&q, &k, &v], mask, &Tensor::ones(s, q.shape())?)?;
    assert_near(s, &gradients.queries, expected[1]);
    assert_near(s, &gradients.keys, expected[2]);
    assert_near(s, &gradients.values, expected[3]);
    Ok(())
}

#[rustfmt::skip]
fn masks_are_as_in_pytorch<T: Float + Number>(s: &Stream) -> Result<()> {
    let plain = Attention::new();
    let settings: [(_, _, Answers); 6] = [
        (plain, USUAL, [&[3.2405, 1.5148], &[0.707, 0.5662], &[0.1408, -0.4223, 0.2815], &[0.7553, 0.4895, 0.7553]]),
        (plain.scale(0.), USUAL, [&[2.3333; 2], &[0.; 2], &[0.; 3], &[0.6667; 3]]),
        (plain.scale(-2.), USUAL, [&[1.1649, 3.7178], &[-0.376, -0.5756], &[0.1996, -0.5989, 0.3993], &[0.8827, 0.2346, 0.8827]]),
        (plain.causal_top_left(), USUAL, [&[1., 1.2689], &[0., 0.1966], &[0.1966, -0.1966, 0.], &[1.7311, 0.2689, 0.]]),
        (plain.causal(), USUAL, [&[1.7311, 1.5148], &[0.1966, 0.5662], &[0.1459, 0.0779, -0.2237], &[0.9342, 0.9758, 0.09]]),
        (plain.causal(), [KEYS, QUERIES, &[1., 2.]], [&[0., 1., 1.018], &[0., 0., -0.0353], &[-0.0353, 0.0353], &[1.982, 0.018]]),
    ];
    for (attention, inputs, expected) in settings {
        check::<T>(s, (attention, None), inputs, expected)?;
    }

    let lowest = -T::LARGEST;
    let biases: [(_, Answers); 4] = [
        ([-INF, -INF, -INF, 0., -INF, 1.], [&[0., 1.8068], &[0., 1.1797], &[0.5898, 0., -0.5898], &[0.7311, 0., 0.2689]]),
        ([0., INF, 0., 0., 0., 0.], [&[NAN, 1.5148], &[NAN, 0.5662], &[NAN; 3], &[NAN; 3]]),
        ([-INF, NAN, -INF, 0., 0., 0.], [&[NAN, 1.5148], &[NAN, 0.5662], &[NAN; 3], &[NAN; 3]]),
        ([lowest, lowest, lowest, 0., lowest, 1.], [&[2.3333, 1.8068], &[1., 1.1797], &[0.1454, -0.1111, -0.0343], &[1.0644, 0.3333, 0.6023]]),
    ];
    // The lowest f16 is too small to swallow a score in f32.
    for (bias, expected) in &biases[..if lowest > -1e5 { 3 } else { 4 }] {
        let bias = tensor::<T>(s, bias, &[2, 3]);
        check(s, (plain, Some(AttentionMask::bias(&bias))), USUAL, *expected)?;
    }

    let mask = Tensor::from_slice(s, &[false, false, false, true, false, true].map(Bool::from), &[2, 3])?;
    let masked = (plain, Some(AttentionMask::<T>::visible(&mask)));
    check(s, masked, USUAL, [&[0., 1.3576], &[0., 0.63], &[0.315, 0., -0.315], &[0.8808, 0., 0.1192]])?;
    // A mask does not hide a NaN.
    check(s, masked, [QUERIES, &[0., NAN, 2.], VALUES], [&[NAN; 2], &[NAN; 2], &[NAN; 3], &[NAN; 3]])
}

#[rustfmt::skip]
fn special_values_are_as_in_pytorch<T: Float + Number>(s: &Stream) -> Result<()> {
    let cases: [([&[f64]; 3], Answers); 6] = [
        ([&[NAN, -1.], KEYS, VALUES], [&[NAN, 1.5148], &[NAN, 0.5662], &[NAN; 3], &[NAN; 3]]),
        ([QUERIES, &[0., INF, 2.], VALUES], [&[NAN, 1.3576], &[NAN; 2], &[NAN; 3], &[NAN; 3]]),
        ([QUERIES, KEYS, &[1., INF, 4.]], [&[INF; 2], &[NAN; 2], &[NAN; 3], &[0.7553, 0.4895, 0.7553]]),
        ([QUERIES, KEYS, &[1., NAN, 4.]], [&[NAN; 2], &[NAN; 2], &[NAN; 3], &[0.7553, 0.4895, 0.7553]]),
        ([&[INF, 1.], &[-1., -2., -3.], VALUES], [&[0., 1.5148], &[0., -0.5662], &[NAN; 3], &[0.6652, 0.2447, 0.09]]),
        // These scores overflow f16.
        ([&[256., -256.], &[0., 256., 512.], VALUES], [&[4., 1.], &[0.; 2], &[0.; 3], &[1., 0., 1.]]),
    ];
    cases.into_iter().try_for_each(|(inputs, expected)| check::<T>(s, (Attention::new(), None), inputs, expected))
}

fn grouped_heads_are_as_in_pytorch<T: Float + Number>(s: &Stream) -> Result<()> {
    let q = tensor::<T>(s, &[1., 0., 0., 1., 1., 1., -1., 2.], &[4, 1, 2]);
    let k = tensor(s, &[1., 0., 0., 1., 2., 0., 0., -1.], &[2, 2, 2]);
    let v = tensor(s, &[1., 2., 4., 8.], &[2, 2, 1]);
    let y = Attention::new().merge_heads().forward(s, &q, &k, &v, None)?;
    assert_eq!(y.shape(), [1, 4]);
    assert_near(s, &y, &[1.3302, 1.6698, 4.4282, 6.]);
    Ok(())
}

/// The expected values are those of `apply_rotary_pos_emb` for Llama and for GPT-J.
fn rotations_are_as_in_transformers<T: Float + Number>(s: &Stream) -> Result<()> {
    let x = tensor::<T>(s, &[1., 2., 3., 4., INF, 1., 0., NAN], &[2, 4]);
    let rotary = Rotary::new(s, 4, 100.0)?;
    let llama = [-1.4134, 0.7286, -2.8289, 4.4124, -INF, NAN, -INF, NAN];
    assert_near(s, &rotary.forward(s, &x, 3)?, &llama);
    let gpt_j = [-1.2722, -1.8389, 1.6839, 4.7079, -INF, -INF, NAN, NAN];
    assert_near(s, &rotary.interleaved().forward(s, &x, 3)?, &gpt_j);
    Ok(())
}

#[test]
fn empty_operands_are_as_in_pytorch() -> Result<()> {
    let (s, attention) = (&stream("gfx803"), Attention::new());
    let ones = |shape: [usize; 4]| Tensor::<f32>::ones(s, &shape).unwrap();
    for [q, k] in [
        [[1, 1, 2, 2], [1, 1, 0, 2]],
        [[1, 1, 0, 2], [1, 1, 3, 2]],
        [[1, 0, 2, 2], [1, 0, 3, 2]],
        [[0, 2, 2, 2], [0, 1, 3, 2]],
    ] {
        let (q, k) = (&ones(q), &ones(k));
        assert_near(s, &attention.forward(s, q, k, k, None)?, &vec![0.; q.len()]);
        let gradients = attention.backward(s, [q, k, k], None, q)?;
        assert_near(s, &gradients.queries, &vec![0.; q.len()]);
        assert_near(s, &gradients.values, &vec![0.; k.len()]);
        assert_eq!(Rotary::new(s, 2, 10.0)?.forward(s, k, 0)?.shape(), k.shape());
    }
    let (sizeless, values) = (&ones([1, 1, 2, 0]), &tensor(s, &[1., 3.], &[1, 1, 2, 1]));
    assert_near(s, &attention.forward(s, sizeless, sizeless, values, None)?, &[2.; 2]);
    assert_near(
        s,
        &attention.backward(s, [sizeless, sizeless, values], None, values)?.values,
        &[2.; 2],
    );
    Ok(())
}

/// In a large batch the last few queries go to another kernel than in a small one.
#[test]
fn queries_after_the_last_whole_tile_have_the_same_output_in_any_batch() -> Result<()> {
    let s = &stream("gfx803");
    let (batch, queries, keys) = (64, 131, 6);
    let random = |shape: &[usize], seed| Tensor::<f32>::randn(s, shape, seed);
    let q = random(&[batch, 2, queries, 4], 0)?;
    let (k, v) = (random(&[batch, 1, keys, 4], 1)?, random(&[batch, 1, keys, 4], 2)?);
    let bias = random(&[queries, keys], 3)?;
    let seen = Vec::from_iter((0..queries * keys).map(|at| Bool::from(at % 5 > 0)));
    let seen = Tensor::from_slice(s, &seen, &[queries, keys])?;
    for (attention, mask) in [
        (Attention::new().causal().merge_heads(), AttentionMask::bias(&bias)),
        (Attention::new().causal_top_left(), AttentionMask::visible(&seen)),
    ] {
        let whole = attention.forward(s, &q, &k, &v, Some(mask))?;
        let [q, k, v, whole] = [&q, &k, &v, &whole].map(|x| x.narrow(0, batch - 1, 1).unwrap());
        let alone = attention.forward(s, &q, &k, &v, Some(mask))?.to_vec(s)?;
        assert!(alone.iter().zip(whole.to_vec(s)?).all(|(a, b)| (a - b).abs() < 1e-5));
    }
    Ok(())
}

/// The simulator checks for races, and this shows that a real GPU's order of work changes nothing.
#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_repeats_a_long_sequence_and_agrees_with_separate_operators() -> Result<()> {
    let s = &hip_cuda::device().unwrap().create_stream()?;
    let random = |seed| Tensor::<f32>::randn(s, &[2, 4, 3000, 64], seed);
    let (q, k, v, dy, attention) =
        (random(0)?, random(1)?, random(2)?, random(3)?, Attention::new());
    let last = q.narrow(2, 2999, 1)?;
    let run = || -> Result<Vec<Vec<f32>>> {
        let gradients = attention.backward(s, [&q, &k, &v], None, &dy)?;
        let [y, decoded] = [&q, &last].map(|q| attention.forward(s, q, &k, &v, None));
        let all = [y?, gradients.values, gradients.queries, gradients.keys, decoded?];
        all.iter().map(|each| each.to_vec(s)).collect()
    };
    let first = run()?;
    for _ in 0..3 {
        assert!(run()? == first);
    }

    let eighth = Tensor::full(s, &[], 0.125)?;
    let scores = Gemm::new().transpose_b().forward(s, &q, &k, None)?;
    let weights = Softmax::new(3).forward(s, &Binary::Mul.forward(s, &scores, &eighth)?)?;
    let slopes = Gemm::new().transpose_b().forward(s, &dy, &v, None)?;
    let slopes =
        Binary::Mul.forward(s, &Softmax::new(3).backward(s, &weights, &slopes)?, &eighth)?;
    let y = Gemm::new().forward(s, &weights, &v, None)?;
    let separate = [
        y.copy(s)?,
        Gemm::new().transpose_a().forward(s, &weights, &dy, None)?,
        Gemm::new().forward(s, &slopes, &k, None)?,
        Gemm::new().transpose_a().forward(s, &slopes, &q, None)?,
        y.narrow(2, 2999, 1)?.copy(s)?,
    ];
    for (fused, separate) in first.iter().zip(separate) {
        assert!(fused.iter().zip(separate.to_vec(s)?).all(|(a, b)| (a - b).abs() < 1e-5));
    }
    Ok(())
}
