//! Subnormals, infinities and NaN in f16 tiles, whose last step passes the end of the reduction.

use half::f16;
use hip_kernels::View;
use hip_kernels::conv::{Forward, Pass, Problem, Settings, candidates};
use hip_kernels::gemm::Gemm;
use hip_nn_reference::Comparison;
use hip_rs::{DeviceBuffer, Stream};

const LINES: usize = 8;
/// A packed step is 16 or 32 terms. The last is for the loaders that take any length.
const REDUCTIONS: [usize; 4] = [8, 40, 56, 35];

/// Line 0 of `a` and line 2 of `b` are subnormal. Each of lines 0, 2 and 4 is followed by one that
/// is not finite, which a read past its end would meet.
fn element(is_a: bool, line: usize, term: usize, terms: usize) -> f16 {
    let small = 1 + (3 * term + line) as u16 % 7;
    match line {
        1 => f16::NAN,
        3 if term == 0 => f16::INFINITY,
        5 if term == terms - 1 => f16::NEG_INFINITY,
        0 | 2 if (line == 0) == is_a => f16::from_bits(small),
        _ => f16::from_f32(f32::from(small) * if line == 4 { 1024.0 } else { -0.5 }),
    }
}

fn operand(stream: &Stream, is_a: bool, is_deep: bool, terms: usize) -> DeviceBuffer<f16> {
    let at = |at| if is_deep { (at / terms, at % terms) } else { (at % LINES, at / LINES) };
    let values = (0..LINES * terms).map(at).map(|(line, term)| element(is_a, line, term, terms));
    stream.upload(&Vec::from_iter(values)).unwrap()
}

fn check(stream: &Stream, terms: usize, name: &str, run: impl FnOnce(&mut DeviceBuffer<f16>)) {
    let mut result = stream.upload(&[f16::MAX; LINES * LINES]).unwrap();
    run(&mut result);
    let products = (0..LINES * LINES).flat_map(|at| {
        let factor = move |is_a, line, term| element(is_a, line, term, terms).to_f64();
        (0..terms).map(move |k| (at, factor(true, at / LINES, k), factor(false, at % LINES, k)))
    });
    let comparison = Comparison::of_sums(&stream.download(&result).unwrap(), products);
    assert_eq!(comparison.wrong, 0, "{name}, {terms} terms: {comparison}");
}

fn check_products(stream: &Stream, terms: usize) {
    for transposed in [[false, false], [false, true], [true, false], [true, true]] {
        let is_deep = [!transposed[0], transposed[1]];
        let shapes = is_deep.map(|is_deep| if is_deep { [LINES, terms] } else { [terms, LINES] });
        let [a, b] = [0, 1].map(|side| operand(stream, side == 0, is_deep[side], terms));
        let operands =
            [(&a, &shapes[0]), (&b, &shapes[1])].map(|(x, shape)| View::dense(x, shape).unwrap());
        let gemm = Gemm::new(stream, operands, transposed, None).unwrap();
        for way in gemm.problem().ways(stream.device()).unwrap() {
            let run = |c: &mut _| gemm.run(stream, way, c).unwrap();
            check(stream, terms, &way.to_string(), run);
        }
    }
}

fn check_convolutions(stream: &Stream, terms: usize) {
    let settings = Settings { stride: [1; 2], padding: [[0; 2]; 2], dilation: [1; 2], groups: 1 };
    let problem = Problem::new::<f16>([1, terms, 1, LINES], [LINES, terms, 1, 1], &settings);
    let [weights, input] = [true, false].map(|is_a| operand(stream, is_a, is_a, terms));
    for candidate in candidates(&problem.unwrap(), stream.device()) {
        let forward = Forward::with_choice(stream, &candidate).unwrap();
        let run = |y: &mut _| forward.apply(stream, [&input, &weights], y).unwrap();
        check(stream, terms, &candidate.to_string(), run);
    }
}

fn check_all(device: hip_rs::Device) {
    let stream = device.create_stream().unwrap();
    for terms in REDUCTIONS {
        check_products(&stream, terms);
        check_convolutions(&stream, terms);
    }
}

#[test]
fn special_values_reach_their_own_sums_and_no_others() {
    for target in ["gfx803", "gfx906", "gfx1030", "gfx1100"] {
        check_all(hip_sim::device(target).unwrap());
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_special_values_reach_their_own_sums_and_no_others() {
    check_all(hip_cuda::device().unwrap());
}
