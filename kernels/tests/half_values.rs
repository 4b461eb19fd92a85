//! Subnormals of f16, infinities and NaN in the tiles whose last step passes the end of the reduction.

use half::{bf16, f16};
use hip_kernels::conv::{Forward, Pass, Problem, Settings, candidates};
use hip_kernels::gemm::Gemm;
use hip_kernels::{Float, View};
use hip_nn_reference::{Comparison, Number};
use hip_rs::{DeviceBuffer, Stream};

/// A longer step is 16 or 32 terms. The last is for the loaders that take any length.
const REDUCTIONS: [usize; 4] = [8, 40, 56, 35];

/// A product of two matrices of f16 values, which may be stored in another type.
#[derive(Clone, Copy)]
struct Case {
    lines: usize,
    terms: usize,
    /// Takes whether it is in `a`, its line, its term, and the number of terms.
    element: fn(bool, usize, usize, usize) -> f16,
}

/// Line 0 of `a` and line 2 of `b` are subnormal.
fn small(is_a: bool, line: usize, term: usize, _: usize) -> f16 {
    let small = 1 + (3 * term + line) as u16 % 7;
    match line {
        0 | 2 if (line == 0) == is_a => f16::from_bits(small),
        _ => f16::from_f32(f32::from(small) * -0.5),
    }
}

/// Each of lines 0, 2 and 4 is followed by one that is not finite, which a read past its end would meet.
fn special(is_a: bool, line: usize, term: usize, terms: usize) -> f16 {
    match line {
        1 => f16::NAN,
        3 if term == 0 => f16::INFINITY,
        4 => small(is_a, line, term, terms) * f16::from_f32(-2048.0),
        5 if term == terms - 1 => f16::NEG_INFINITY,
        _ => small(is_a, line, term, terms),
    }
}

impl Case {
    fn value<T: Number>(self, is_a: bool, line: usize, term: usize) -> T {
        T::nearest((self.element)(is_a, line, term, self.terms).to_f64())
    }

    fn operand<T: Float + Number>(self, s: &Stream, is_a: bool, is_deep: bool) -> DeviceBuffer<T> {
        let Self { lines, terms, .. } = self;
        let at = |at| if is_deep { (at / terms, at % terms) } else { (at % lines, at / lines) };
        let values = (0..lines * terms).map(at).map(|(line, term)| self.value(is_a, line, term));
        s.upload(&Vec::from_iter(values)).unwrap()
    }

    fn check<T: Float + Number>(self, s: &Stream, way: &str, run: impl Fn(&mut DeviceBuffer<T>)) {
        let Self { lines, terms, .. } = self;
        let mut result = s.upload(&vec![T::nearest(65504.0); lines * lines]).unwrap();
        run(&mut result);
        let products = (0..lines * lines).flat_map(|at| {
            let factor = move |is_a, line, term| self.value::<T>(is_a, line, term).into();
            (0..terms).map(move |k| (at, factor(true, at / lines, k), factor(false, at % lines, k)))
        });
        let comparison = Comparison::of_sums(&s.download(&result).unwrap(), products);
        let (target, element) = (s.device().target(), T::KERNEL_TYPE);
        assert_eq!(comparison.wrong, 0, "{target}, {element} {way}, {terms} terms: {comparison}");
    }

    fn check_products<T: Float + Number>(self, s: &Stream) {
        let Self { lines, terms, .. } = self;
        for transposed in [[false, false], [false, true], [true, false], [true, true]] {
            let is_deep = [!transposed[0], transposed[1]];
            let shapes = is_deep.map(|deep| if deep { [lines, terms] } else { [terms, lines] });
            let buffers = [0, 1].map(|side| self.operand::<T>(s, side == 0, is_deep[side]));
            let operands = [0, 1].map(|side| View::dense(&buffers[side], &shapes[side]).unwrap());
            let gemm = Gemm::new(s, operands, transposed, None).unwrap();
            for way in gemm.problem().ways(s.device()).unwrap() {
                self.check(s, &way.to_string(), |c| gemm.run(s, way, c).unwrap());
            }
        }
    }

    fn check_convolutions<T: Float + Number>(self, s: &Stream) {
        let Self { lines, terms, .. } = self;
        let settings =
            Settings { stride: [1; 2], padding: [[0; 2]; 2], dilation: [1; 2], groups: 1 };
        let problem = Problem::new::<T>([1, terms, 1, lines], [lines, terms, 1, 1], &settings);
        let [weights, input] = [true, false].map(|is_a| self.operand::<T>(s, is_a, is_a));
        for candidate in candidates(&problem.unwrap(), s.device()) {
            let forward = Forward::with_choice(s, &candidate).unwrap();
            let run = |y: &mut _| forward.apply(s, [&input, &weights], y).unwrap();
            self.check(s, &candidate.to_string(), run);
        }
    }
}

fn check_special_values<T: Float + Number>(s: &Stream, reductions: &[usize]) {
    for &terms in reductions {
        let case = Case { lines: 8, terms, element: special };
        case.check_products::<T>(s);
        case.check_convolutions::<T>(s);
    }
    // With over eight lines, a long product gets the tiles with wide loads instead of teams.
    Case { lines: 12, terms: 40, element: special }.check_products::<T>(s);
}

fn simulated(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}

#[test]
fn special_values_reach_their_own_sums_and_no_others() {
    for target in ["gfx803", "gfx906", "gfx1030", "gfx1100"] {
        check_special_values::<f16>(&simulated(target), &REDUCTIONS);
    }
}

#[test]
fn special_values_stay_apart_in_each_kind_of_matrix_tile() {
    for target in ["gfx1151", "gfx1201", "gfx908", "gfx90a", "gfx942"] {
        check_special_values::<f16>(&simulated(target), &[40]);
    }
    check_special_values::<bf16>(&simulated("gfx1100"), &[35]);
    check_special_values::<bf16>(&simulated("gfx908"), &[40]);
    check_special_values::<f32>(&simulated("gfx942"), &[40]);
}

/// Its fast instruction would lose them. Each step goes round that in one of two ways.
#[test]
fn gfx90a_keeps_subnormals_in_steps_with_and_without_a_large_value() {
    // Each of eight steps has one peak, in another of a wave's four fragments of `a` and four of `b`.
    fn with_peaks<const BITS: u16>(is_a: bool, line: usize, term: usize, terms: usize) -> f16 {
        let step = term / 32;
        let is_peak = (is_a, line, term % 32) == (step < 4, step % 4 * 17, step * 9 % 32);
        if is_peak { f16::from_bits(BITS) } else { small(is_a, line, term, terms) }
    }
    // The largest value that can be lifted is the one before 64.
    const SIXTY_FOUR: u16 = 0x5400;
    let s = &simulated("gfx90a");
    Case { lines: 12, terms: 72, element: with_peaks::<{ SIXTY_FOUR - 1 }> }
        .check_products::<f16>(s);
    Case { lines: 52, terms: 256, element: with_peaks::<SIXTY_FOUR> }.check_products::<f16>(s);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_special_values_reach_their_own_sums_and_no_others() {
    check_special_values::<f16>(&hip_cuda::device().unwrap().create_stream().unwrap(), &REDUCTIONS);
}
