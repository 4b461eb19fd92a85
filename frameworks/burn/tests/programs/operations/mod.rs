//! Every operation beside burn-flex, which is Burn's own backend for the CPU.

mod inputs;
mod layers;
mod tensors;

use burn::prelude::*;
use burn::tensor::DType::{self, BF16, F16, F32, I32, I64, U8, U32};
use inputs::{Form, Inputs, Output};

type Case = (&'static str, fn(&Inputs) -> Vec<Output>);

/// Makes a table of expressions, in which `$inputs` gives the operands.
macro_rules! cases {
    ($name:ident, $inputs:ident: $($case:expr;)+) => {
        pub const $name: &[super::Case] =
            &[$((stringify!($case), |$inputs| super::inputs::Outputs::outputs($case))),+];
    };
}
use cases;

const DIFFERENTIABLE: [&[Case]; 2] = [tensors::DIFFERENTIABLE, layers::DIFFERENTIABLE];
const OF_FLOATS: [&[Case]; 4] =
    [DIFFERENTIABLE[0], DIFFERENTIABLE[1], tensors::FLOATS, layers::FORWARD];

fn run(case: &Case, inputs: &Inputs) -> Vec<Output> {
    let mut results = case.1(inputs);
    if inputs.form == Form::Tracked {
        results.extend(inputs.gradients(&results));
    }
    results
}

/// burn-flex always computes in f32, on dense operands.
fn compare(device: &Device, tables: &[&[Case]], form: Form, floats: DType, integers: DType) {
    let plain = if form == Form::View { Form::Dense } else { form };
    let tolerance = match floats {
        F32 => 2e-5,
        // A rounding for each of a few steps.
        _ => 4.0 * floats.finfo().unwrap().epsilon,
    };
    let mut wrong = Vec::new();
    for case in tables.concat() {
        let found = run(&case, &Inputs::new(device, form, [floats; 2], integers));
        let expected = run(&case, &Inputs::new(&Device::flex(), plain, [floats, F32], integers));
        assert_eq!(found.len(), expected.len(), "{}", case.0);
        for (at, (found, expected)) in found.into_iter().zip(expected).enumerate() {
            let checked = found
                .data
                .and_then(|found| differ(&found, &expected.data.unwrap(), floats, tolerance));
            wrong.extend(checked.err().map(|why| format!("{}, result {at}: {why}", case.0)));
        }
    }
    assert!(wrong.is_empty(), "{form:?}, {floats:?}, {integers:?}:\n{}", wrong.join("\n"));
}

fn differ(
    found: &TensorData,
    expected: &TensorData,
    floats: DType,
    tolerance: f64,
) -> Result<(), String> {
    let is_float = expected.dtype().is_float();
    let has_type = found.dtype() == expected.dtype() || (is_float && found.dtype() == floats);
    if found.shape() != expected.shape() || !has_type {
        let [found, expected] = [found, expected].map(|data| (data.shape(), data.dtype()));
        return Err(format!("it is {found:?}, and should be {expected:?}"));
    }
    let [found, expected] = [found, expected].map(|data| Vec::from_iter(data.iter::<f64>()));
    let largest = expected.iter().map(|x| x.abs()).filter(|x| x.is_finite()).fold(0.0, f64::max);
    let slack = if is_float { tolerance * largest } else { 0.0 };
    let is_right =
        |(a, b): (&f64, &f64)| a == b || (a - b).abs() <= slack || (a.is_nan() && b.is_nan());
    match found.iter().zip(&expected).position(|pair| !is_right(pair)) {
        Some(at) => Err(format!("element {at} is {}, and should be {}", found[at], expected[at])),
        None => Ok(()),
    }
}

fn floats(device: &Device) {
    for (form, floats, integers) in [
        (Form::Dense, F32, I32),
        (Form::View, F32, I64),
        (Form::View, F16, I32),
        (Form::Dense, BF16, U32),
    ] {
        compare(device, &OF_FLOATS, form, floats, integers);
    }
}

fn gradients(device: &Device) {
    compare(device, &DIFFERENTIABLE, Form::Tracked, F32, I32);
    compare(device, &[layers::DIFFERENTIABLE], Form::Tracked, F16, I64);
}

fn integers_and_booleans(device: &Device) {
    for (form, integers) in
        [(Form::Dense, I32), (Form::View, I64), (Form::View, U32), (Form::Dense, U8)]
    {
        compare(device, &[tensors::INTEGERS, tensors::BOOLEANS], form, F32, integers);
    }
    compare(device, &[tensors::SIGNED], Form::Dense, F32, I32);
    compare(device, &[tensors::SIGNED], Form::View, F32, I64);
}

#[test]
fn floats_match_in_every_type_and_in_views() {
    floats(&crate::simulated().1);
}

#[test]
fn gradients_match() {
    gradients(&crate::simulated().1);
}

#[test]
fn integers_and_booleans_match() {
    integers_and_booleans(&crate::simulated().1);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_matches() {
    let device = &crate::nvidia().1;
    [floats, gradients, integers_and_booleans].iter().for_each(|check| check(device));
}

#[test]
fn every_operation_passes_on_the_failure_of_each_operand() {
    let device = &crate::simulated().1;
    let kept = Tensor::<1>::from_floats([7.0], device);
    let others = [tensors::INTEGERS, tensors::SIGNED, tensors::BOOLEANS];
    for case in [OF_FLOATS.concat(), others.concat()].concat() {
        for operand in 0.. {
            let inputs = Inputs::new(device, Form::Failed(operand), [F32; 2], I32);
            let errors = Vec::from_iter(
                run(&case, &inputs).into_iter().filter_map(|found| found.data.err()),
            );
            if operand == inputs.count.get() {
                assert_eq!(errors, [""; 0], "{}", case.0);
                break;
            }
            let names_cause = |error: &String| error.contains("hip-burn has no tensors of");
            assert!(
                !errors.is_empty() && errors.iter().all(names_cause),
                "{}, {operand}: {errors:?}",
                case.0
            );
        }
    }
    assert_eq!(crate::values(kept), [7.0]);
}
