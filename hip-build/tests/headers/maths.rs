//! Each maths function against the host's, within the bound that the manual states.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2};

use bytemuck::Pod;
use hip_build::Build;
use hip_rs::{LaunchConfig, Module};

use crate::{clang, load, run};

type Reference = fn(f64, f64) -> f64;

const UNARY: &[(&str, Reference)] = &[
    ("fabs", |x, _| x.abs()),
    ("floor", |x, _| x.floor()),
    ("ceil", |x, _| x.ceil()),
    ("trunc", |x, _| x.trunc()),
    ("round", |x, _| x.round()),
    ("rint", |x, _| x.round_ties_even()),
    ("nearbyint", |x, _| x.round_ties_even()),
    ("sqrt", |x, _| x.sqrt()),
    ("rsqrt", |x, _| x.sqrt().recip()),
    ("cbrt", |x, _| x.cbrt()),
    ("exp", |x, _| x.exp()),
    ("exp2", |x, _| x.exp2()),
    ("exp10", |x, _| 10f64.powf(x)),
    ("expm1", |x, _| x.exp_m1()),
    ("log", |x, _| x.ln()),
    ("log2", |x, _| x.log2()),
    ("log10", |x, _| x.log10()),
    ("log1p", |x, _| x.ln_1p()),
    ("sin", |x, _| x.sin()),
    ("cos", |x, _| libm::cos(x)),
    ("tan", |x, _| libm::tan(x)),
    ("asin", |x, _| x.asin()),
    ("acos", |x, _| x.acos()),
    ("atan", |x, _| x.atan()),
    ("sinh", |x, _| x.sinh()),
    ("cosh", |x, _| x.cosh()),
    ("tanh", |x, _| x.tanh()),
    ("asinh", |x, _| libm::asinh(x)),
    ("acosh", |x, _| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
    ("atanh", |x, _| libm::atanh(x)),
    ("erf", |x, _| libm::erf(x)),
    ("erfc", |x, _| libm::erfc(x)),
    ("normcdf", |x, _| normal_distribution(x)),
];

const BINARY: &[(&str, Reference)] = &[
    ("fmin", libm::fmin),
    ("fmax", libm::fmax),
    ("fdim", libm::fdim),
    ("copysign", f64::copysign),
    ("fmod", libm::fmod),
    ("pow", f64::powf),
    ("hypot", f64::hypot),
    ("atan2", f64::atan2),
];

/// With a first-order correction for the rounding of erfc's argument.
fn normal_distribution(x: f64) -> f64 {
    const LOW_PART: f64 = -4.833646656726457e-17;
    let z = -x * FRAC_1_SQRT_2;
    let lost = (-x).mul_add(FRAC_1_SQRT_2, -z) - x * LOW_PART;
    let slope = -std::f64::consts::FRAC_2_SQRT_PI * (-z * z).exp();
    (libm::erfc(z) + if x.abs() < 40.0 { slope * lost } else { 0.0 }) / 2.0
}

trait Real: Pod + Into<f64> {
    const NAME: &str;
    const DIGITS: i32;
    const LEAST_NORMAL: f64;
    /// Its column in the manual's table.
    const COLUMN: usize;
    fn nearest(value: f64) -> Self;
    fn any(random: &mut fastrand::Rng) -> Self;
}

impl Real for f32 {
    const NAME: &str = "float";
    const DIGITS: i32 = 24;
    const LEAST_NORMAL: f64 = f32::MIN_POSITIVE as f64;
    const COLUMN: usize = 2;
    fn nearest(value: f64) -> f32 {
        value as f32
    }
    fn any(random: &mut fastrand::Rng) -> f32 {
        f32::from_bits(random.u32(..))
    }
}

impl Real for f64 {
    const NAME: &str = "double";
    const DIGITS: i32 = 53;
    const LEAST_NORMAL: f64 = f64::MIN_POSITIVE;
    const COLUMN: usize = 3;
    fn nearest(value: f64) -> f64 {
        value
    }
    fn any(random: &mut fastrand::Rng) -> f64 {
        f64::from_bits(random.u64(..))
    }
}

fn stated_bound<T: Real>(name: &str) -> f64 {
    let manual = include_str!("../../../docs/custom-kernels.md");
    let (_, table) = manual.split_once("| Function |").unwrap();
    let row = table.lines().find(|row| row.contains(&format!("`{name}`"))).expect(name);
    row.split('|').nth(T::COLUMN).unwrap().trim().parse().unwrap()
}

/// Every pair of special values, then random ones. `HIP_BUILD_SAMPLES` asks for more of those.
fn arguments<T: Real>() -> Vec<[T; 2]> {
    #[rustfmt::skip]
    let sizes = [
        0.0, 5e-324, 1e-310, 1e-45, 1e-40, T::LEAST_NORMAL, 1e-20, 0.49999999999999994, 0.5, 1.0, 2.0,
        2.5, 3.0, 27.0, 88.7, 89.4, 103.9, 709.7, 710.4, 745.1, 1e22, f32::MAX.into(), f64::MAX,
        // The float and the double that are closest to a multiple of pi / 2.
        16367173.0 * 2f64.powi(72), 6381956970095103.0 * 2f64.powi(797),
        f64::INFINITY, f64::NAN,
    ];
    let special = Vec::from_iter(sizes.iter().flat_map(|&x| [x, -x]).map(T::nearest));
    let mut pairs =
        Vec::from_iter(special.iter().flat_map(|&x| special.iter().map(move |&y| [x, y])));

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..std::env::var("HIP_BUILD_SAMPLES").map_or(500, |count| count.parse().unwrap()) {
        let mut within = |limit: f64| (random.f64() * 2.0 - 1.0) * limit;
        let near_one = 1.0 + within(1.0) * within(12.0).abs().exp().recip();
        let base = within(3.0).exp();
        let overflow = -T::LEAST_NORMAL.ln();
        let drawn = [
            [within(1.0), within(1.0)],
            [within(4.0), within(30.0).round()],
            [within(40.0), within(40.0)],
            [within(overflow * 1.1), within(4.0)],
            [within(40.0).exp(), within(40.0).exp()],
            [within(25.0).exp().round() * FRAC_PI_2, within(1.0)],
            [(within(3.0).round() + 0.5) * LN_2 + within(0.01), within(1.0)],
            [near_one, within(overflow) / near_one.ln()],
            [base, within(overflow) / base.ln()],
        ];
        pairs.extend(drawn.map(|pair| pair.map(T::nearest)));
        pairs.push([T::any(&mut random), T::any(&mut random)]);
    }
    // A signalling NaN makes fmin and fmax differ from one C library to the next.
    let quiet = |x: T| if x.into().is_nan() { T::nearest(f64::NAN.copysign(x.into())) } else { x };
    pairs.into_iter().map(|pair| pair.map(quiet)).collect()
}

/// How many floats lie between `found` and the reference. A wrong class or sign is infinitely many.
fn ulps<T: Real>(found: f64, reference: f64) -> f64 {
    let wanted: f64 = T::nearest(reference).into();
    if found.is_nan() || wanted.is_nan() {
        return if found.is_nan() == wanted.is_nan() { 0.0 } else { f64::INFINITY };
    }
    if found.is_sign_negative() != wanted.is_sign_negative() {
        return f64::INFINITY;
    }
    let exponent = libm::ilogb(wanted.abs().clamp(T::LEAST_NORMAL, f64::MAX));
    if found == wanted {
        0.0
    } else {
        (found - wanted).abs() / libm::scalbn(1.0, exponent + 1 - T::DIGITS)
    }
}

fn kernel<T: Real>(name: &str, call: &str) -> String {
    format!(
        "extern \"C\" __global__ void test_{name}({0}* data) {{
            data += 2 * (blockIdx.x * 64 + threadIdx.x);
            {0} x = data[0], y = data[1];
            data[0] = {call};
        }}\n",
        T::NAME
    )
}

fn evaluate<T: Real>(module: &Module, name: &str, pairs: &[[T; 2]]) -> Vec<f64> {
    let mut padded = pairs.to_vec();
    padded.resize(pairs.len().next_multiple_of(64), pairs[0]);
    let config = LaunchConfig::new([padded.len() as u32 / 64, 1, 1], [64, 1, 1]);
    let results = run(module, &format!("test_{name}"), config, &padded);
    results[..pairs.len()].iter().map(|&[result, _]| result.into()).collect()
}

fn check<T: Real>(build: &Build, target: &str) {
    let unary = UNARY.iter().map(|(name, _)| kernel::<T>(name, &format!("{name}(x)")));
    let binary = BINARY.iter().map(|(name, _)| kernel::<T>(name, &format!("{name}(x, y)")));
    let Some(module) = load(build, &String::from_iter(unary.chain(binary)), target) else { return };

    let flushes = target == "gfx803" && T::NAME == "float";
    let is_lost = |value: f64| flushes && value != 0.0 && value.abs() < 2.0 * T::LEAST_NORMAL;
    let pairs = arguments::<T>();
    let mut failures = Vec::new();
    for &(name, reference) in UNARY.iter().chain(BINARY) {
        let found = evaluate(&module, name, &pairs);
        let errors = pairs.iter().zip(found).filter_map(|(pair, found)| {
            let [x, y] = pair.map(Into::into);
            let wanted = reference(x, y);
            // C lets these give either zero.
            let is_open = matches!(name, "fmin" | "fmax") && x == 0.0 && y == 0.0;
            let counts = !is_open && ![x, y, wanted].into_iter().any(is_lost);
            counts.then(|| (ulps::<T>(found, wanted), [x, y, found, wanted]))
        });
        let (error, [x, y, found, wanted]) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let line = format!(
            "{name} {} {error} ulp: ({x:e}, {y:e}) gives {found:e}, not {wanted:e}",
            T::NAME
        );
        println!("{line}");
        failures.extend((error > stated_bound::<T>(name)).then_some(line));
    }
    assert!(failures.is_empty(), "on {target}:\n{}", failures.join("\n"));
}

#[test]
fn floats_keep_the_stated_bounds() {
    crate::TARGETS.iter().for_each(|target| check::<f32>(&clang(), target));
}

#[test]
fn doubles_keep_the_stated_bounds() {
    crate::TARGETS.iter().for_each(|target| check::<f64>(&clang(), target));
}

#[test]
fn older_compilers_keep_the_stated_bounds() {
    for compiler in crate::OLDER_COMPILERS {
        check::<f32>(clang().compiler(compiler), "gfx1030");
        check::<f64>(clang().compiler(compiler), "gfx1030");
    }
}

#[test]
fn the_standard_library_calls_the_accurate_functions() {
    let source = format!("#include <cmath>\n{}", kernel::<f32>("sin", "std::sin(x)"));
    let Some(module) = load(&clang(), &source, "gfx906") else { return };
    let found = evaluate(&module, "sin", &[[1e22_f32, 0.0]])[0];
    assert!(ulps::<f32>(found, f64::from(1e22_f32).sin()) <= stated_bound::<f32>("sin"), "{found}");
}

#[test]
fn the_fast_functions_are_close_for_small_arguments() {
    let functions: [(&str, &str, Reference); 10] = [
        ("__expf", "x", |x, _| x.exp()),
        ("__exp10f", "x", |x, _| 10f64.powf(x)),
        ("__logf", "x", |x, _| x.ln()),
        ("__log2f", "x", |x, _| x.log2()),
        ("__log10f", "x", |x, _| x.log10()),
        ("__sinf", "x", |x, _| x.sin()),
        ("__cosf", "x", |x, _| x.cos()),
        ("__tanf", "x / 4", |x, _| (x / 4.0).tan()),
        ("__powf", "x, y", f64::powf),
        ("__fdividef", "x, y", |x, y| x / y),
    ];
    let source = functions.map(|(name, given, _)| kernel::<f32>(name, &format!("{name}({given})")));
    let pairs = Vec::from_iter((1..=64).map(|step| [step as f32 / 16.0, 1.5]));
    for target in crate::TARGETS {
        let Some(module) = load(&clang(), &source.concat(), target) else { return };
        for (name, _, reference) in functions {
            for (&[x, y], found) in pairs.iter().zip(evaluate(&module, name, &pairs)) {
                let wanted = reference(x.into(), y.into());
                assert!(
                    (found - wanted).abs() <= 1e-6 * wanted.abs().max(1.0),
                    "{name}({x}) = {found}"
                );
            }
        }
    }
}

/// The flag may drop the care for zeros and infinities, but must not undo a reduction's order.
#[test]
fn fast_math_keeps_large_angles() {
    let source = [kernel::<f32>("sin", "sin(x)"), kernel::<f32>("cos", "cos(x)")].concat();
    let Some(module) = load(clang().flag("-ffast-math"), &source, "gfx1030") else { return };
    let angles = [3.0, 355.0, 31_000.0, 1e6, 1e10, 1e20, -3e38].map(|angle: f32| [angle; 2]);
    for (name, reference) in [("sin", f64::sin as fn(f64) -> f64), ("cos", f64::cos)] {
        for (found, [angle, _]) in evaluate(&module, name, &angles).into_iter().zip(angles) {
            assert!(ulps::<f32>(found, reference(angle.into())) <= 1.0, "{name}({angle}): {found}");
        }
    }
}

#[test]
fn fast_math_ends_on_an_infinity() {
    let source = kernel::<f32>("fmod", "fmod(x, y)");
    let Some(module) = load(clang().flag("-ffast-math"), &source, "gfx1030") else { return };
    let found = evaluate(&module, "fmod", &[[7.0, 4.0], [f32::INFINITY, 4.0], [f32::NAN, 0.0]]);
    assert_eq!(found[0], 3.0);
}
