//! Attention with matrix instructions, whose weights are split into parts of 16 bits.

use std::collections::BTreeSet;

use hip_kernels::targets::shipped_targets;
use hip_nn::half::{bf16, f16};
use hip_nn::hip_rs::Stream;
use hip_nn::{Attention, AttentionMask, Float, Result, Tensor};
use hip_nn_reference::{self as reference, Comparison, Number};

use crate::{INF, MATRIX_TARGETS, NAN, stream, tensor};

/// One head, with a scale of 1.
struct Case {
    /// The queries, the keys, the keys' size and the values' size.
    lengths: [usize; 4],
    /// Queries, keys, values, the output's gradient, and a bias for each key.
    operands: [Vec<f64>; 5],
    attention: Attention,
    has_gradients: bool,
}

impl Case {
    /// Each operand is uniform in its range.
    fn seeded(
        lengths @ [queries, keys, size, value_size]: [usize; 4],
        ranges: [[f64; 2]; 5],
    ) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let counts = [queries * size, keys * size, keys * value_size, queries * value_size, keys];
        let operands = std::array::from_fn(|operand| {
            let [low, high] = ranges[operand];
            (0..counts[operand]).map(|_| low + (high - low) * random.f64()).collect()
        });
        Self { lengths, operands, attention: Attention::new().scale(1.), has_gradients: true }
    }

    fn shapes(&self) -> [[usize; 4]; 5] {
        let [queries, keys, size, value_size] = self.lengths;
        [[queries, size], [keys, size], [keys, value_size], [queries, value_size], [1, keys]]
            .map(|[rows, columns]| [1, 1, rows, columns])
    }

    /// The output, and the three gradients if the case has them.
    fn run<T: Float + Number>(&self, s: &Stream) -> Result<Vec<Vec<T>>> {
        let [q, k, v, dy, bias] =
            std::array::from_fn(|at| tensor::<T>(s, &self.operands[at], &self.shapes()[at]));
        let mask = Some(AttentionMask::bias(&bias));
        let y = self.attention.forward(s, &q, &k, &v, mask)?;
        if !self.has_gradients {
            return Ok(vec![y.to_vec(s)?]);
        }
        let gradients = self.attention.backward(s, [&q, &k, &v], mask, &dy)?;
        let all = [y, gradients.queries, gradients.keys, gradients.values];
        all.iter().map(|result| result.to_vec(s)).collect()
    }

    /// Beyond its own rounding, an element may be off by 32 roundings to f32 of its tensor's largest.
    #[track_caller]
    fn assert_accurate<T: Float + Number>(&self) -> Result<()> {
        let rounded = |values: &Vec<f64>| values.iter().map(|&x| T::nearest(x).into()).collect();
        let [q, k, v, dy, bias]: [Vec<f64>; 5] = self.operands.each_ref().map(rounded);
        let [shapes @ .., _, _] = self.shapes();
        let exact = reference::Attention { shapes, scale: 1., terms: bias.repeat(self.lengths[0]) };
        let [dq, dk, dv] = exact.gradients([&q, &k, &v], &dy);
        let exact = [exact.apply([&q, &k, &v]), dq, dk, dv];
        for target in MATRIX_TARGETS {
            for (result, (found, exact)) in
                self.run::<T>(&stream(target))?.iter().zip(&exact).enumerate()
            {
                let largest = exact.iter().fold(0., |largest, x| x.abs().max(largest));
                let slack = |_| 32. * f32::ROUNDING * largest;
                let comparison = Comparison::within(found, exact, slack);
                assert_eq!(comparison.wrong, 0, "result {result} on {target}: {comparison}");
            }
        }
        Ok(())
    }
}

const SIGNED: [f64; 2] = [-1., 1.];

fn within(limit: f64) -> [f64; 2] {
    [-limit, limit]
}

#[test]
fn results_that_cancel_keep_the_precision_of_f32() -> Result<()> {
    let case = Case::seeded([70, 5, 4, 40], [SIGNED; 5]);
    case.assert_accurate::<f16>()?;
    case.assert_accurate::<bf16>()
}

#[test]
fn weights_below_the_range_of_f16_add_up() -> Result<()> {
    // The first key has no value, and 2^17 to 2^22 times the weight of each other.
    let mut case =
        Case::seeded([17, 300, 4, 16], [SIGNED, within(0.25), [1e4, 2e4], SIGNED, [-15., -12.]]);
    case.operands[2][..16].fill(0.);
    case.operands[4][0] = 0.;
    Case { has_gradients: false, ..case }.assert_accurate::<f16>()
}

#[test]
fn score_gradients_may_lie_outside_the_range_of_f16() -> Result<()> {
    // The scores' gradients reach about 2^22, and then 2^-24.
    let (small, large) = (within(0.001), within(8000.));
    Case::seeded([40, 40, 4, 4], [small, small, large, large, SIGNED]).assert_accurate::<f16>()?;
    let mut case = Case::seeded([40, 40, 4, 4], [large, large, small, small, SIGNED]);
    // Queries and keys have their large elements in different columns, so that no score is large.
    for operand in 0..2 {
        case.operands[operand].iter_mut().skip(operand).step_by(2).for_each(|x| *x = 0.);
    }
    case.assert_accurate::<f16>()
}

#[test]
fn a_long_row_keeps_its_weights_small_parts() -> Result<()> {
    // All of a query's weights but the first are equal, so their small parts would be rounded alike.
    // Some means of 128 values near 1 lie where a small error turns the result's rounding.
    let ranges = [[-0.15, 0.], [1.; 2], [1., 1.03], SIGNED, [0.; 2]];
    let mut case = Case::seeded([17, 4096, 4, 64], ranges);
    case.operands[1][..4].fill(0.);
    case.operands[2] = case.operands[2][..128 * 64].repeat(4096 / 128);
    Case { has_gradients: false, ..case }.assert_accurate::<f16>()
}

fn check_special_values<T: Float + Number>() -> Result<()> {
    let kinds = |case: &Case, target| -> Result<Vec<Vec<String>>> {
        let kind = |x: f64| if x.is_finite() { String::new() } else { x.to_string() };
        let results = case.run::<T>(&stream(target))?.into_iter();
        Ok(results.map(|result| result.into_iter().map(Into::into).map(kind).collect()).collect())
    };
    let mut cases = Vec::new();
    // Keys whose weights are exactly 1, ordinary, far below f16's range, and zero.
    let mut weighted = Case::seeded([18, 4, 1, 4], [[0.; 2], SIGNED, SIGNED, SIGNED, SIGNED]);
    weighted.operands[4] = vec![0., -1., -80., -INF];
    (0..4).for_each(|key| weighted.operands[2][5 * key] = [INF, -INF][key % 2]);
    cases.push(weighted);
    // One infinite value makes the other keys' scores' gradients infinite.
    let mut sloped = Case::seeded([16, 3, 2, 1], [[0.5, 1.]; 5]);
    sloped.operands[2][1] = INF;
    cases.push(sloped);
    // An infinite gradient of the output meets the probabilities.
    let mut steep = Case::seeded([3, 40, 2, 2], [SIGNED, SIGNED, SIGNED, SIGNED, [-60., 0.]]);
    steep.operands[3][2] = -INF;
    cases.push(steep);
    // Causality hides these values from every query, and only some are read.
    let mut hidden = Case::seeded([18, 40, 2, 2], [SIGNED; 5]);
    hidden.attention = hidden.attention.causal_top_left();
    [hidden.operands[2][2 * 31], hidden.operands[2][2 * 32 + 1]] = [NAN; 2];
    cases.push(hidden);

    for (number, case) in cases.iter().enumerate() {
        let plain = kinds(case, "gfx1030")?;
        assert!(plain.concat().iter().collect::<BTreeSet<_>>().len() > 1, "case {number}");
        for target in MATRIX_TARGETS {
            assert_eq!(kinds(case, target)?, plain, "case {number} on {target}");
        }
    }
    Ok(())
}

#[test]
fn infinities_and_nans_are_where_plain_products_put_them() -> Result<()> {
    check_special_values::<f32>()?;
    check_special_values::<f16>()?;
    check_special_values::<bf16>()
}

/// Each kernel that takes tiles must execute just these matrix instructions. The first makes the scores.
fn check_instructions<T: Float>(target: &str, expected: &[&str]) -> Result<()> {
    let s = &hip_sim::Options::new().reports(true).device(target).unwrap().create_stream()?;
    let [x, wide] = [4, 68].map(|size| Tensor::<T>::zeros(s, &[17, size]).unwrap());
    Attention::new().forward(s, &x, &x, &x, None)?;
    Attention::new().forward(s, &x, &x, &wide, None)?;
    Attention::new().backward(s, [&x; 3], None, &x)?;
    let mut reports = hip_sim::take_reports(s.device()).unwrap();
    reports.retain(|report| report.kernel().starts_with("attention"));
    assert_eq!(reports.len(), 5);
    for report in reports {
        let (kernel, text) = (report.kernel(), format!("{report:#}"));
        let is_matrix = |word: &&str| word.starts_with("v_wmma") || word.starts_with("v_mfma");
        let found = BTreeSet::from_iter(text.split_whitespace().filter(is_matrix));
        let count = if kernel.ends_with("summarise") { 1 } else { 2 };
        let expected = expected.iter().copied().take(count).collect();
        assert_eq!(found, expected, "{kernel} on {target}");
        assert!(
            20 * report.lds_conflict_cycles() <= report.lds_cycles() || found.is_empty(),
            "{text}"
        );
    }
    Ok(())
}

#[test]
fn each_build_has_the_instructions_that_are_expected_of_it() -> Result<()> {
    const F32: &str = "v_mfma_f32_16x16x4f32";
    for target in shipped_targets() {
        let expected: [&[&str]; 3] = match target {
            "gfx1100" | "gfx1150" | "gfx1200" => {
                [&[], &["v_wmma_f32_16x16x16_f16"], &["v_wmma_f32_16x16x16_bf16"]]
            }
            "gfx908" => [&[F32], &["v_mfma_f32_16x16x16f16"], &["v_mfma_f32_16x16x8bf16", F32]],
            "gfx90a" => [&[F32], &[F32], &["v_mfma_f32_16x16x16bf16_1k"]],
            "gfx942" => [
                &["v_mfma_f32_16x16x4_f32"],
                &["v_mfma_f32_16x16x16_f16"],
                &["v_mfma_f32_16x16x16_bf16"],
            ],
            _ => [&[]; 3],
        };
        check_instructions::<f32>(target, expected[0])?;
        check_instructions::<f16>(target, expected[1])?;
        check_instructions::<bf16>(target, expected[2])?;
    }
    Ok(())
}
