//! Every elementwise function agrees with PyTorch on special values. `tools/pytorch/elementwise.py` gives its answers.

use std::fmt::Debug;
use std::str::FromStr;

use hip_nn::hip_rs::Stream;
use hip_nn::*;

fn row<T: FromStr<Err: Debug>>(label: &str) -> Vec<T> {
    let mut rows = include_str!("samples/pytorch/elementwise.txt").lines();
    let row = rows.find_map(|row| row.strip_prefix(label)?.strip_prefix(": ")).expect(label);
    row.split(' ').map(|value| value.parse().unwrap()).collect()
}

fn operand<T: Element + FromStr<Err: Debug>>(stream: &Stream, label: &str) -> Tensor<T> {
    let values = row(label);
    Tensor::from_slice(stream, &values, &[values.len()]).unwrap()
}

/// The functions of a table that take `$wanted`, with their names and the script's parameters.
macro_rules! functions {
    ($wanted:literal $type:ident $(
        $(#[$_doc:meta])+ $variant:ident $(($($parameter:ident: $_type:ty),+))? $name:literal:
        $($class:ident[$($_formula:literal),*])+;
    )+) => {
        [$((
            [$(stringify!($class)),+].contains(&$wanted),
            ($type::$variant $(($(if stringify!($parameter) == "p" { 0.25 } else { 1.5 }),+))?, $name),
        )),+]
        .into_iter()
        .filter_map(|(is_wanted, function)| is_wanted.then_some(function))
    };
}

fn differences(stream: &Stream, label: &str, found: Result<Tensor<f32>>) -> Vec<String> {
    let (found, expected) = (found.unwrap().to_vec(stream).unwrap(), row::<f32>(label));
    assert_eq!(found.len(), expected.len());
    // GELU's tail has an absolute error, as it has in PyTorch's f32.
    let floor = if ["gelu", "gelu slope"].contains(&label) { 3e-7 } else { f32::MIN_POSITIVE };
    let agree = |a: f32, b: f32| {
        let is_near = b.is_finite() && (a - b).abs() <= 1e-6 * b.abs() + floor;
        a == b || is_near || (a.is_nan() && b.is_nan())
    };
    let wrong = (0..found.len()).filter(|&at| !agree(found[at], expected[at]));
    wrong.map(|at| format!("{label} at {at}: {:e}, not {:e}", found[at], expected[at])).collect()
}

fn streams() -> [Stream; 2] {
    ["gfx803", "gfx1100"].map(|target| hip_sim::device(target).unwrap().create_stream().unwrap())
}

#[test]
fn functions_of_floats() {
    for s in &streams() {
        let [x, a, b] = &["x", "f32 a", "f32 b"].map(|label| operand::<f32>(s, label));
        let (one, mut wrong) = (&Tensor::ones(s, x.shape()).unwrap(), Vec::new());
        for (function, name) in hip_kernels::unary_functions!([functions] "floats" Unary) {
            wrong.extend(differences(s, name, function.forward(s, x)));
            wrong.extend(differences(s, &format!("{name} slope"), function.backward(s, x, one)));
        }
        for (function, name) in hip_kernels::binary_functions!([functions] "floats" Binary) {
            wrong.extend(differences(s, &format!("f32 {name}"), function.forward(s, a, b)));
        }
        assert!(wrong.is_empty(), "{}: {wrong:#?}", s.device());
    }
}

fn arithmetic<T: Integer + FromStr<Err: Debug>>(s: &Stream) {
    let kind = DataType::of::<T>();
    let [a, b] = &["a", "b"].map(|name| operand::<T>(s, &format!("{kind} {name}")));
    for (function, name) in hip_kernels::binary_functions!([functions] "integers" Binary) {
        let found = function.forward(s, a, b).unwrap().to_vec(s).unwrap();
        assert_eq!(found, row::<T>(&format!("{kind} {name}")), "{name} of {kind}");
    }
}

#[test]
fn functions_of_integers() {
    for s in &streams() {
        arithmetic::<i32>(s);
        arithmetic::<i64>(s);
    }
}
