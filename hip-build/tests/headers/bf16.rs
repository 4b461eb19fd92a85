//! `<hip/hip_bf16.h>` beside the crate `half`. The kernels are in `bf16.hip`.

use half::bf16;
use hip_rs::{LaunchConfig, Module};

use crate::{assert_no_line_fails, clang, load, run};

const SOURCE: &str = include_str!("bf16.hip");
const BLOCK: usize = 256;

fn every_value() -> impl Iterator<Item = bf16> {
    (0..=u16::MAX).map(bf16::from_bits)
}

/// Rounds `value` plus a far smaller `rest` once. `bf16::from_f64` ignores a double's last 32 bits.
fn rounded(value: f64, rest: f64) -> bf16 {
    let near = value as f32;
    let lost = if f64::from(near) == value { rest } else { value - f64::from(near) };
    // An inexact float that ends in a 1 is never a tie.
    bf16::from_f32(match near.is_finite() && near.to_bits().is_multiple_of(2) {
        true if lost > 0.0 => near.next_up(),
        true if lost < 0.0 => near.next_down(),
        _ => near,
    })
}

fn word(values: impl IntoIterator<Item = bf16>) -> u64 {
    values.into_iter().zip([0, 16, 32, 48]).map(|(x, at)| u64::from(x.to_bits()) << at).sum()
}

fn values(word: u64) -> [bf16; 4] {
    bytemuck::cast(word)
}

/// Runs the kernel on each input. It must give the expected bits, once both have been through `view`.
fn compare(
    (module, kernel): (&Module, &str),
    inputs: &[u64],
    view: fn(u64) -> u64,
    expected: impl Fn(u64) -> u64,
) {
    let mut padded = inputs.to_vec();
    padded.resize(inputs.len().next_multiple_of(BLOCK), 0);
    let config = LaunchConfig::new([(padded.len() / BLOCK) as u32, 1, 1], [BLOCK as u32, 1, 1]);
    for (&input, found) in inputs.iter().zip(run(module, kernel, config, &padded)) {
        let (wanted, target) = (expected(input), module.target());
        assert!(
            view(found) == view(wanted),
            "{kernel}({input:#x}) on {target} is {found:#x}, not {wanted:#x}"
        );
    }
}

fn exactly(bits: u64) -> u64 {
    bits
}

/// Which NaN arithmetic gives is the hardware's choice.
fn any_nan(bits: u64) -> u64 {
    word(values(bits).map(|value| if value.is_nan() { bf16::NAN } else { value }))
}

/// Each value, and the tie above it with its two neighbours.
fn check_conversions(module: &Module) {
    let all = Vec::from_iter(0..1 << 16);
    compare((module, "to_float"), &all, exactly, |bits| bits << 16);
    let floats =
        all.iter().flat_map(|high| [0, 0x7fff, 0x8000, 0x8001].map(|low| high << 16 | low));
    let floats = Vec::from_iter(floats);
    let float = |bits: u64| f32::from_bits(bits as u32);
    compare((module, "from_float"), &floats, exactly, |bits| word([bf16::from_f32(float(bits))]));

    let ties = || all.iter().map(|high| f64::from(float(high << 16 | 0x8000)));
    let doubles = ties().flat_map(|tie| [tie.next_down(), tie, tie.next_up()]);
    let far = [f64::MAX, -1e39, 1e-42, -1e-300, 5e-324, f64::from_bits(0x7ff0 << 48 | 1)];
    let doubles = doubles.chain(every_value().map(bf16::to_f64)).chain(far).map(f64::to_bits);
    compare((module, "from_double"), &Vec::from_iter(doubles), any_nan, |bits| {
        word([rounded(f64::from_bits(bits), 0.0)])
    });

    let ties = ties().filter(|tie| (256.0..4.3e9).contains(&tie.abs())).map(|tie| tie as i64);
    let integers = ties.flat_map(|tie| [tie - 1, tie, tie + 1]).map(i64::cast_unsigned);
    let integers = Vec::from_iter(integers.chain(all.iter().copied()));
    compare((module, "from_integers"), &integers, exactly, |n| {
        let each = [(n as i32).into(), (n as u32).into(), (n as i16).into(), (n as u16).into()];
        word(each.map(|value| rounded(value, 0.0)))
    });
    let fitting = every_value().filter(|value| value.to_f64().abs() < 9e18).map(|it| word([it]));
    compare((module, "to_integer"), &Vec::from_iter(fitting), exactly, |bits| {
        (values(bits)[0].to_f64() as i64).cast_unsigned()
    });
}

/// Every value with partners of any size or of its own, and every three special values.
fn operands() -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(16);
    let mut partner = |of: bf16| {
        let changing = random.choice([0xffff, 0x87ff]).unwrap();
        bf16::from_bits(of.to_bits() ^ random.u16(..) & changing)
    };
    let mut all = Vec::from_iter(every_value().map(|a| {
        let b = partner(a);
        word([a, b, partner(a * b)])
    }));
    // Half of these products are ties, which only the tiny addend breaks.
    all.extend(
        (0x3f80..0x4000).flat_map(|a| [0x0001, 0x8001, 0xae80].map(|c| a | 0x3fc0 << 16 | c << 32)),
    );
    let special = [0, 1, 0x7f, 0x80, 0x3f80, 0x4000, 0x7f7f, 0x7f80, 0x7f81, 0x7fc0];
    let special = || special.into_iter().flat_map(|bits| [bits, bits | 0x8000]);
    let pairs = special().flat_map(|a| special().map(move |b| a | b << 16));
    all.extend(pairs.flat_map(|pair: u64| special().map(move |c| pair | c << 32)));
    all
}

fn check_arithmetic(module: &Module) {
    let operands = &operands();
    compare((module, "arithmetic"), operands, any_nan, |bits| {
        let [a, b, ..] = values(bits);
        word([a + b, a - b, a * b, a / b])
    });
    compare((module, "fused"), operands, any_nan, |bits| {
        let [a, b, c, _] = values(bits).map(bf16::to_f64);
        let (sum, product) = (a * b + c, a * b);
        let rest = if c.abs() > product.abs() { c - sum + product } else { product - sum + c };
        word([rounded(sum, rest)])
    });
    compare((module, "extremes"), operands, exactly, |bits| {
        let [a, b, ..] = values(bits);
        let extreme = |first_wins| match (a.is_nan(), b.is_nan()) {
            (true, true) => bf16::from_bits(0x7fff),
            (_, second_loses) if first_wins || second_loses => a,
            _ => b,
        };
        word([extreme(a > b), extreme(a < b), -a, a.copysign(bf16::ONE)])
    });
    compare((module, "comparisons"), operands, exactly, |bits| {
        let [a, b, ..] = values(bits);
        let ordered = [a == b, a < b, a <= b, a > b, a >= b, a != b];
        let unordered = ordered.map(|holds| holds || a.is_nan() || b.is_nan());
        let all = ordered.into_iter().chain(unordered).chain([a.is_nan(), a.is_infinite()]);
        all.enumerate().map(|(at, holds)| u64::from(holds) << at).sum()
    });
}

fn check_names(module: &Module) {
    let lines = run(module, "names", LaunchConfig::new([1, 1, 1], [64, 1, 1]), &[0; 64]);
    assert_no_line_fails(SOURCE, &lines, module.target());
}

#[test]
fn with_each_compiler() {
    for (compiler, target) in
        [("clang-14", "gfx906"), ("clang-19", "gfx1030"), ("clang-22", "gfx1100")]
    {
        let Some(module) = load(clang().compiler(compiler), SOURCE, target) else { continue };
        check_conversions(&module);
        check_arithmetic(&module);
        check_names(&module);
    }
}

#[test]
fn conversions_keep_subnormals_where_arithmetic_flushes_them() {
    let Some(module) = load(&clang(), SOURCE, "gfx803") else { return };
    check_conversions(&module);
    check_names(&module);
}

#[test]
fn the_maths_of_every_value_is_the_float_result_rounded() {
    let Some(module) = load(&clang(), SOURCE, "gfx1030") else { return };
    type Function = fn(f64) -> f64;
    let kernels: [(_, [Function; 4]); 4] = [
        ("roundings", [f64::floor, f64::ceil, f64::trunc, f64::round_ties_even]),
        ("roots", [f64::sqrt, |x| x.sqrt().recip(), f64::recip, libm::sin]),
        ("powers", [libm::exp, libm::exp2, libm::exp10, libm::cos]),
        ("logarithms", [libm::log, libm::log2, libm::log10, |_| 0.0]),
    ];
    for (kernel, functions) in kernels {
        compare((&module, kernel), &Vec::from_iter(0..1 << 16), any_nan, |bits| {
            word(
                functions.map(|function| bf16::from_f32(function(values(bits)[0].to_f64()) as f32)),
            )
        });
    }
}
